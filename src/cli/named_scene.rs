//! The scene that a command is given: by a built-in's name, a path or a link, and alone or in a bundle.

use std::path::Path;

use anyhow::Result;

use crate::format::lesson::LessonStep;
use crate::format::text::Source;
use crate::format::{self, Bookmark, Bundle, Document, Folder, Scene};
use crate::sim::math::Seed;
use crate::store::here;

pub(super) struct NamedScene {
    pub scene: Scene,
    /// The view at which its bundle opens, if it is in one. The brain's name starts from the folder of the source.
    bundled: Option<(LessonStep, Source)>,
    /// Whether that view is a moment of a game, and not just the scene.
    is_moment: bool,
    /// The bundle's seed, if it sets one.
    pub seed: Option<Seed>,
}

impl NamedScene {
    pub fn open(name: &Path) -> Result<Self> {
        let source = format::find_linked(name, here(), Scene::find)?;
        if !matches!(source.parse(), Ok(Document::Bundle(_))) {
            return Ok(Self { scene: Scene::from_source(&source)?, bundled: None, is_moment: false, seed: None });
        }
        let bundle = Bundle::from_source(&source)?;
        let (view, is_moment) = (bundle.view(Seed(0))?, !matches!(bundle.opens, Bookmark::Scene { .. }));
        let seed = if let Bookmark::Scene { seed, .. } = bundle.opens { seed } else { Some(view.seed) };
        let scene = Scene::open(view.scene.as_ref(), bundle.source.folder())?;
        Ok(Self { scene, bundled: Some((view, bundle.source)), is_moment, seed })
    }

    /// The brain that the user has `given`, or else the bundle's, and the folder that its name starts from.
    pub fn brain<'a>(&'a self, given: Option<&'a Path>) -> (Option<&'a Path>, Folder<'a>) {
        match &self.bundled {
            Some((view, source)) if given.is_none() => (view.brain.as_ref().map(Path::new), source.folder()),
            _ => (given, here()),
        }
    }

    /// The moment that was shared, if one was.
    pub fn moment(&self) -> Option<&LessonStep> {
        self.bundled.as_ref().filter(|_| self.is_moment).map(|(view, _)| view)
    }
}
