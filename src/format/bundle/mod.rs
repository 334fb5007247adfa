//! Bundles: one file that holds a scene or a lesson, all that it names, and the place at which it opens.

mod files;

use serde::{Deserialize, Serialize};

pub use self::files::BundledFiles;
use super::lesson::{Lesson, LessonStep};
use super::text::{self, FieldError, MAX_MEGABYTES, Problem, Source, Version, ensure, ensure_within};
use super::{Document, Scene, built_in, is_maze, read_maze};
use crate::sim::math::Seed;
use crate::sim::math::Vectors;

/// Where a bundle opens. Each name is a built-in's, or that of one of the bundle's files.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Bookmark {
    /// A scene or a maze, which plays from its start.
    Scene {
        /// Its name.
        file: String,
        /// A brain to play in the place of the scene's own.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        brain: Option<String>,
        /// The seed whose games are played. With none, the choice is the opener's.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        seed: Option<Seed>,
    },
    /// A moment of a game, and the panels round it.
    View(Box<LessonStep>),
    /// A lesson, at one of its steps.
    Lesson {
        /// Its name.
        file: String,
        /// Counted from 1.
        step: usize,
    },
}

/// A bundle as its file spells it, before it is checked.
#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct BundleFile {
    #[serde(default)]
    version: Version,
    opens: Bookmark,
    #[serde(default)]
    files: BundledFiles,
}

/// A validated bundle, whose bookmark can be shown.
#[derive(Clone, Debug)]
pub struct Bundle {
    /// Where it opens.
    pub opens: Bookmark,
    /// Its whole text. The names in `opens` start from its [folder](Source::folder), which holds only its own files.
    pub source: Source,
}

impl Bundle {
    /// Bundles a scene or a maze, to play from its start.
    pub fn of_scene(scene: &Source, brain: Option<&Source>, seed: Option<Seed>) -> Result<Self, Problem> {
        check_world(scene)?;
        Self::pack(scene, brain, |file, brain| Bookmark::Scene { file, brain, seed })
    }

    /// Bundles a scene at a view. The view's own names for its scene and its brain are replaced.
    pub fn of_view(scene: &Source, brain: Option<&Source>, view: LessonStep) -> Result<Self, Problem> {
        Scene::from_source(scene)?;
        Self::pack(scene, brain, |scene, brain| Bookmark::View(LessonStep { scene, brain, ..view }.into()))
    }

    /// Bundles a lesson, to open at a step, which is counted from 1.
    pub fn of_lesson(lesson: &Lesson, step: usize) -> Result<Self, Problem> {
        Self::pack(&lesson.source, None, |file, _| Bookmark::Lesson { file, step })
    }

    fn pack(
        source: &Source,
        brain: Option<&Source>,
        opens: impl FnOnce(String, Option<String>) -> Bookmark,
    ) -> Result<Self, Problem> {
        let mut files = BundledFiles::default();
        let opens = opens(files.add_with_named_files(source)?, brain.map(|brain| files.add(brain)));
        Self::new(&source.name, opens, files)
    }

    /// A problem is put down to `name`, since nobody has seen the text that would be quoted.
    pub(super) fn new(name: &str, opens: Bookmark, files: BundledFiles) -> Result<Self, Problem> {
        let file = BundleFile { version: Version, opens, files };
        let text = text::to_ron_verbatim(&Document::Bundle(file.clone().into()), 2);
        let cause = format_args!("with the files that it names, it is larger than the limit of {MAX_MEGABYTES} MB");
        ensure(text.len() as u64 <= MAX_MEGABYTES << 20, "", cause)
            .and_then(|()| file.validate(&Source::built_in("bundle", &text)))
            .map_err(|error| Problem::with(name, error.cause))
    }

    /// Parses a bundle's text, and checks all that it opens.
    pub fn from_source(source: &Source) -> Result<Self, Problem> {
        match source.parse()? {
            Document::Bundle(file) => file.validate(source).map_err(|error| source.locate(error)),
            other => Err(other.mistaken_for("a bundle", source)),
        }
    }

    /// The files that it holds.
    pub fn files(&self) -> &BundledFiles {
        self.source.bundled().expect("a bundle is among its files")
    }

    /// The text of the scene, maze or lesson that it opens.
    pub fn subject(&self) -> Result<Source, Problem> {
        match &self.opens {
            Bookmark::Scene { file, .. } => built_in::find_world(file.as_ref(), self.source.folder()),
            Bookmark::View(view) => Scene::find(view.scene.as_ref(), self.source.folder()),
            Bookmark::Lesson { file, .. } => built_in::find_lesson(file.as_ref(), self.source.folder()),
        }
    }

    /// What it shows first, with names that start from the folder of `source`. A scene's bookmark may set no seed,
    /// and then has the one that is given.
    pub fn view(&self, any_seed: Seed) -> Result<LessonStep, Problem> {
        Ok(match self.opens.clone() {
            Bookmark::Scene { file, brain, seed } => {
                LessonStep { scene: file, brain, seed: seed.unwrap_or(any_seed), ..LessonStep::default() }
            }
            Bookmark::View(view) => *view,
            Bookmark::Lesson { step, .. } => Lesson::from_source(self.subject()?)?.steps.swap_remove(step - 1),
        })
    }

    /// A name for its file, without the extension, that is not the name of what it holds.
    pub fn stem(&self) -> String {
        format!("{}-bundle", self.subject().map(|subject| subject.stem()).unwrap_or_default())
    }

    fn check(&self) -> Result<(), FieldError> {
        let in_file = |problem| FieldError::new("file", problem);
        match &self.opens {
            Bookmark::Scene { brain, .. } => {
                let subject = self.subject().map_err(in_file)?;
                check_world(&subject).map_err(in_file)?;
                ensure(brain.is_none() || !is_maze(&subject), "brain", "a maze takes no brain")?;
                if brain.is_some() {
                    self.view(Seed(0)).map_err(in_file)?.agents(&self.source, Vectors::default())?;
                }
                Ok(())
            }
            Bookmark::View(view) => view.validate(&self.source),
            Bookmark::Lesson { step, .. } => {
                let lesson = self.subject().and_then(Lesson::from_source).map_err(in_file)?;
                ensure_within("step", *step, 1..=lesson.steps.len())
            }
        }
    }
}

fn check_world(source: &Source) -> Result<(), Problem> {
    if is_maze(source) { read_maze(source).map(drop) } else { Scene::from_source(source).map(drop) }
}

impl BundleFile {
    pub(super) fn validate(self, source: &Source) -> Result<Bundle, FieldError> {
        self.files.validate().map_err(|error| FieldError::new("files", error.cause))?;
        let bundle = Bundle { opens: self.opens, source: self.files.beside(source.clone()) };
        bundle.check().map(|()| bundle).map_err(|error| error.inside("opens"))
    }
}
