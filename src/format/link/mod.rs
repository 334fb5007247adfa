//! Links. All that one says is in its fragment, after the `#`, which a browser sends to no server.

mod fields;
mod packing;
mod site;

use std::fmt;
use std::path::Path;

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};

use self::fields::{Fields, quoted};
pub use self::packing::MAX_LETTERS;
pub use self::site::Site;
use super::text::{Problem, Source};
use super::{Bookmark, Bundle, BundledFiles, Document, Folder, built_in};
use crate::sim::math::Seed;

/// What messages call a link, which is too long to quote.
pub const NAME: &str = "The link";
/// Longer than any link, however it was wrapped and encoded.
const MAX_BYTES: usize = 1 << 20;
/// The longest name of a built-in, or path on a site.
const MAX_NAME: usize = 500;
/// What a path must have encoded in a URL.
const ENCODED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_');

/// What a link's fragment says. It displays as that fragment, with its `#`.
#[derive(Clone, Debug, PartialEq)]
pub struct Link {
    target: Option<Target>,
    /// Whether it asks for only the world, the hierarchy and the play controls.
    pub is_embedded: bool,
}

#[derive(Clone, Debug, PartialEq)]
enum Target {
    /// A scene, a maze or a lesson that comes with the program. It is never a view.
    BuiltIn(Bookmark),
    /// A file on the page's own site, and a step if that holds a lesson.
    OnSite { path: String, step: Option<usize> },
    /// A bundle's text, packed.
    Packed(String),
}

impl Link {
    /// Whether what stands in the place of a file's name is meant as a link, or as a link's fragment.
    pub fn is_meant_by(text: &str) -> bool {
        let text = text.trim_start_matches(|letter: char| letter.is_whitespace() || "<(\"'".contains(letter));
        text.starts_with("https://") || text.starts_with("http://") || text.starts_with('#') && text.contains('=')
    }

    /// Reads a whole link, or its fragment with the `#`. It unpacks nothing, so a damaged bundle is found only by
    /// [`open`](Self::open).
    pub fn parse(text: &str) -> Result<Self, Problem> {
        Self::read(text).map_err(|cause| Problem::with(NAME, cause))
    }

    fn read(text: &str) -> Result<Self, String> {
        if text.len() > MAX_BYTES {
            return Err(format!("is longer than the limit of {MAX_LETTERS} letters; ask for it as a file"));
        }
        let mut fields = Fields::of(text);
        let is_embedded = fields.take("embed").is_some_and(|value| !["0", "false"].contains(&value.as_str()));
        let target = if let Some(letters) = fields.take("bundle") {
            // A bundle has a checksum, so what a mail filter adds to the link cannot be a typing mistake.
            fields.drop_unknown();
            Some(Target::Packed(letters))
        } else if let Some(path) = fields.take("open") {
            Some(Target::OnSite { path: on_site(path)?, step: fields.take_number("step")? })
        } else if let Some(name) = fields.take("lesson") {
            let step = fields.take_number("step")?.unwrap_or(1);
            Some(Target::BuiltIn(Bookmark::Lesson { file: known(name, built_in::find_lesson)?, step }))
        } else if let Some(name) = fields.take("scene") {
            let (file, seed) = (known(name, built_in::find_world)?, fields.take_number("seed")?.map(Seed));
            let brain = fields.take("brain").map(|name| known(name, built_in::find_brain)).transpose()?;
            Some(Target::BuiltIn(Bookmark::Scene { file, brain, seed }))
        } else {
            None
        };
        fields.finish().map(|()| Self { target, is_embedded })
    }

    /// The shortest link that opens as a bundle does. There is none if it is too large.
    pub fn to(bundle: &Bundle) -> Option<Self> {
        let target = match bundle.files().is_empty() && !matches!(bundle.opens, Bookmark::View(_)) {
            true => Target::BuiltIn(bundle.opens.clone()),
            false => Target::Packed(packing::pack(&bundle.source.text)?),
        };
        Some(Self { target: Some(target), is_embedded: false })
    }

    /// Whether it names nothing to open, as a site's bare address does.
    pub fn is_blank(&self) -> bool {
        self.target.is_none()
    }

    /// The file that must be fetched before it can open, as an encoded URL that is relative to the page, and never
    /// leads out of the page's folder.
    pub fn to_fetch(&self) -> Option<String> {
        let Some(Target::OnSite { path, .. }) = &self.target else { return None };
        Some(utf8_percent_encode(path, ENCODED).to_string())
    }

    /// What it opens, checked as a file would be. `fetched` holds the file that it asked [for](Self::to_fetch).
    pub fn open(&self, fetched: Option<&[u8]>) -> Result<Bundle, Problem> {
        let refusal = |cause: String| Problem::with(NAME, cause);
        match (
            self.target.as_ref().ok_or_else(|| refusal("names nothing to open; it may be cut short".into()))?,
            fetched,
        ) {
            (Target::BuiltIn(opens), _) => Bundle::new(NAME, opens.clone(), BundledFiles::default()),
            (Target::Packed(letters), _) => {
                Bundle::from_source(&Source::decode(NAME, &packing::unpack(letters).map_err(refusal)?)?)
            }
            (Target::OnSite { path, step }, Some(bytes)) => bundle_of(&Source::decode(path, bytes)?, *step),
            (Target::OnSite { path, .. }, None) => {
                Err(refusal(format!("names the file {path} on its site; open the link in a browser, or download that")))
            }
        }
    }

    /// The whole link.
    pub fn at(&self, site: &Site) -> String {
        format!("{site}{self}")
    }

    /// The HTML that embeds it in another page.
    pub fn iframe(&self, site: &Site) -> String {
        let address = Self { is_embedded: true, ..self.clone() }.at(site).replace('&', "&amp;");
        format!(r#"<iframe src="{address}" title="overrule" width="960" height="540" loading="lazy"></iframe>"#)
    }
}

/// The text of the bundle that `name` holds, if it is a link, and otherwise of what `find` takes it to name.
pub fn find_linked(
    name: &Path,
    folder: Folder,
    find: fn(&Path, Folder) -> Result<Source, Problem>,
) -> Result<Source, Problem> {
    match name.to_str().filter(|text| Link::is_meant_by(text) && !folder.has_file(name)) {
        Some(text) => Ok(Source { name: NAME.into(), ..Link::parse(text)?.open(None)?.source }),
        None => find(name, folder),
    }
}

/// A file from a site may be a bundle, or a scene, maze or lesson that names only built-ins.
fn bundle_of(source: &Source, step: Option<usize>) -> Result<Bundle, Problem> {
    let (opens, files) = match source.parse() {
        Ok(Document::Bundle(_)) => Bundle::from_source(source).map(|it| (it.opens.clone(), it.files().clone()))?,
        // A server often answers for a missing file with a page of its own.
        _ if source.text.trim_start().starts_with('<') => {
            return Err(Problem::with(&source.name, "is not on this site, which sent a web page in its place"));
        }
        document => {
            let mut files = BundledFiles::default();
            let file = files.add(source);
            match document {
                Ok(Document::Lesson(_)) => (Bookmark::Lesson { file, step: 1 }, files),
                _ => (Bookmark::Scene { file, brain: None, seed: None }, files),
            }
        }
    };
    match (opens, step) {
        (Bookmark::Lesson { file, .. }, Some(step)) => {
            Bundle::new(&source.name, Bookmark::Lesson { file, step }, files)
        }
        (opens, None) => Bundle::new(&source.name, opens, files),
        (_, Some(_)) => Err(Problem::with(NAME, format_args!("`step` is for a lesson, and {} is none", source.name))),
    }
}

/// Refuses a name that is no built-in's.
fn known(name: String, find: fn(&Path, Folder) -> Result<Source, Problem>) -> Result<String, String> {
    let start = String::from_iter(name.chars().take(MAX_NAME));
    find(start.as_ref(), Folder::NONE).map(|_| name).map_err(|problem| format!("{}: {}", quoted(&start), problem.cause))
}

/// Refuses all but a plain path from the page's folder, so that a link can make a browser fetch nothing else.
fn on_site(path: String) -> Result<String, String> {
    let is_plain = |letter: char| letter.is_alphanumeric() || "-_. ~+(),".contains(letter);
    let is_name = |part: &str| !part.is_empty() && !part.starts_with(['.', ' ']) && part.chars().all(is_plain);
    match path.len() <= MAX_NAME && path.split('/').all(is_name) {
        true => Ok(path),
        false => Err(format!("`open` takes a path on the same site, as in week3/lab.ron, and not {}", quoted(&path))),
    }
}

impl fmt::Display for Link {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        fn field(key: &str, value: Option<impl fmt::Display>) -> Option<String> {
            value.map(|value| format!("{key}={value}"))
        }
        let fields = match &self.target {
            None | Some(Target::BuiltIn(Bookmark::View(_))) => vec![],
            Some(Target::BuiltIn(Bookmark::Scene { file, brain, seed })) => {
                vec![field("scene", Some(file)), field("brain", brain.as_ref()), field("seed", *seed)]
            }
            Some(Target::BuiltIn(Bookmark::Lesson { file, step })) => {
                vec![field("lesson", Some(file)), field("step", Some(step).filter(|step| **step > 1))]
            }
            Some(Target::OnSite { step, .. }) => vec![field("open", self.to_fetch()), field("step", *step)],
            Some(Target::Packed(letters)) => vec![field("bundle", Some(letters))],
        };
        let fields = fields.into_iter().flatten().chain(self.is_embedded.then(|| "embed".into()));
        write!(formatter, "#{}", Vec::from_iter(fields).join("&"))
    }
}
