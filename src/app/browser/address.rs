//! The page's address: following a link, and keeping the address true to what is open.

use wasm_bindgen::prelude::*;

use super::inbox;
use crate::app::opening::BundleOpened;
use crate::app::prelude::*;
use crate::app::sharing;
use crate::format::link::Link;
use crate::jobs::gallery::Exhibit;

#[wasm_bindgen(raw_module = "./address.js")]
extern "C" {
    /// `place` is a link's fragment, the path of a kept file, or empty.
    fn remember(place: &str);
}

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, note_what_is_open.in_set(AppSystems::Show));
}

/// What the page has to know of a link's fragment.
#[wasm_bindgen(getter_with_clone)]
pub struct Fragment {
    /// It names nothing to open.
    #[wasm_bindgen(js_name = isBlank)]
    pub is_blank: bool,
    /// It asks for only the world, the hierarchy and the play controls.
    #[wasm_bindgen(js_name = isEmbedded)]
    pub is_embedded: bool,
    /// The address of a file that it needs, from the page's own.
    #[wasm_bindgen(js_name = toFetch)]
    pub to_fetch: Option<String>,
}

/// Reads a fragment. Any mistake in it is reported when it is [opened](open_link).
#[wasm_bindgen(js_name = readFragment)]
pub fn read_fragment(fragment: &str) -> Fragment {
    let link = Link::parse(fragment).ok();
    Fragment {
        is_blank: link.as_ref().is_some_and(Link::is_blank),
        is_embedded: link.as_ref().map_or(fragment.ends_with("&embed"), |link| link.is_embedded),
        to_fetch: link.and_then(|link| link.to_fetch()),
    }
}

/// Opens what a fragment names. `fetched` holds the file that it needs, if it needs one.
#[wasm_bindgen(js_name = openLink)]
pub fn open_link(fragment: String, fetched: Option<Vec<u8>>) {
    inbox::post(Action::new(sharing::open_link, (fragment, fetched)));
}

/// Tells the page whenever the user has gone elsewhere, so that a reload comes back there.
fn note_what_is_open(
    (opened, editing, teaching): (Res<Opened>, Option<Res<Editing>>, Option<Res<Teaching>>),
    mut bundles: MessageReader<BundleOpened>,
    mut last: Local<Option<Option<String>>>,
) {
    let source = teaching.as_ref().map(|it| &it.lesson.source).or(editing.as_ref().map(|it| it.draft.source()));
    let name = source.map_or(opened.name(), |source| &source.name);
    let is_built_in = Exhibit::all().iter().any(|exhibit| exhibit.name == name);
    let place = match (source.and_then(|source| source.path.as_deref()), &teaching) {
        (Some(path), _) => Some(path.display().to_string()),
        // The address still leads to its bundle.
        _ if source.is_some_and(|source| source.bundled().is_some()) => None,
        (None, Some(teaching)) if is_built_in => Some(format!("#lesson={name}&step={}", teaching.index + 1)),
        (None, None) if is_built_in => Some(format!("#scene={name}")),
        (None, _) => Some(String::new()),
    };
    let has_moved = last.replace(place.clone()).is_some_and(|last| last != place);
    // A link says more than the place does, such as a seed.
    let place = match bundles.read().last() {
        Some(BundleOpened(file)) => file.as_ref().map(|path| path.display().to_string()),
        None => place.filter(|_| has_moved),
    };
    place.inspect(|place| remember(place));
}
