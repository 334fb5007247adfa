//! Lessons: views to step through, each with a caption.

use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

use super::{Document, Scene, built_in};
use crate::evolve::Method;
use crate::files::{self, Flaw, Problem, Source, Version, each, ensure, ensure_at_most, ensure_within, outline};
use crate::math::random::Seed;
use crate::math::vectors::Vectors;
use crate::study::{Cast, Company, Session, WhatIf};

pub const MAX_ZOOM: f32 = 40.0;
const MAX_STEPS: usize = 200;
/// Letters. More would leave a small screen no room for the world.
pub const MAX_CAPTION: usize = 400;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct LessonFile {
    #[serde(default, rename = "version")]
    _version: Version,
    #[serde(default)]
    title: String,
    steps: Vec<Step>,
}

#[derive(Clone, Debug)]
pub struct Lesson {
    pub title: String,
    pub source: Source,
    pub steps: Vec<Step>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Step {
    pub caption: String,
    /// A built-in's name, or a path from the lesson's folder, as is the brain.
    pub scene: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub brain: Option<String>,
    pub seed: Seed,
    /// Counted from 1, as is the animal that is watched.
    pub game: u32,
    #[serde(skip_serializing_if = "is_first")]
    pub animal: usize,
    /// The step of the game at which the view opens.
    pub moment: u32,
    /// How much larger than to fit the world is drawn, around the agent.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub zoom: Option<f32>,
    /// The speed at which it plays on from there. With none it is paused.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub play: Option<f32>,
    #[serde(skip_serializing_if = "WhatIf::is_idle")]
    pub what_if: WhatIf,
    /// Each takes the place of the what-if before it.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub changes: Vec<Change>,
    /// The step at which a ghost, or the game alongside, parts from the one on show.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fork: Option<u32>,
    /// Starts a run. Animats have only the default method.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub evolve: Option<Method>,
    pub show: Vec<Panel>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Change {
    pub at: u32,
    #[serde(default)]
    pub what_if: WhatIf,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Panel {
    Hierarchy,
    Timeline,
    ControlMap,
    Ghost,
    SideBySide,
    Wall,
    Inside,
    Learning,
    Evolution,
    Genes,
    WhatIf,
    Lesions,
}

impl Panel {
    /// The panels that take turns under the hierarchy.
    pub fn desks(has_tanks: bool) -> &'static [Self] {
        match has_tanks {
            true => &[Self::Inside, Self::Evolution, Self::WhatIf, Self::Lesions],
            false => &[Self::Inside, Self::Learning, Self::Evolution, Self::Genes, Self::WhatIf, Self::Lesions],
        }
    }

    pub fn is_desk(self) -> bool {
        Self::desks(false).contains(&self)
    }

    pub const COMPANIES: [(Self, Company); 3] =
        [(Self::Ghost, Company::Ghost), (Self::SideBySide, Company::SideBySide), (Self::Wall, Company::Wall)];

    pub fn company(self) -> Option<Company> {
        Self::COMPANIES.into_iter().find(|(panel, _)| *panel == self).map(|(_, company)| company)
    }
}

fn is_first(number: &usize) -> bool {
    *number == 1
}

impl Default for Step {
    fn default() -> Self {
        Self {
            caption: String::new(),
            scene: String::new(),
            brain: None,
            seed: Seed(1),
            game: 1,
            animal: 1,
            moment: 0,
            zoom: None,
            play: None,
            what_if: WhatIf::default(),
            changes: Vec::new(),
            fork: None,
            evolve: None,
            show: vec![Panel::Hierarchy, Panel::Timeline],
        }
    }
}

impl Lesson {
    /// `name` is a path, or a built-in's name.
    pub fn open(name: &Path) -> Result<Self, Problem> {
        Self::from_source(built_in::find_among(name, Some(Path::new("")), "lesson", built_in::LESSONS.iter().copied())?)
    }

    /// Each built-in's name and title, without opening its scenes.
    pub fn built_ins() -> &'static [(&'static str, String)] {
        static TITLES: LazyLock<Vec<(&str, String)>> = LazyLock::new(|| {
            let title = |&(name, text): &(&'static str, &str)| match Source::built_in(name, text).parse() {
                Ok(Document::Lesson(file)) => (name, file.title),
                _ => unreachable!("built-in lessons are valid"),
            };
            built_in::LESSONS.iter().map(title).collect()
        });
        &TITLES
    }

    pub fn from_source(source: Source) -> Result<Self, Problem> {
        match source.parse()? {
            Document::Lesson(file) => file.validate(&source).map_err(|flaw| source.locate(flaw)),
            other => Err(other.mistaken_for("a lesson", &source)),
        }
    }

    /// The text of a lesson with no steps yet.
    pub fn blank(title: &str) -> String {
        format!("Lesson(\n    version: 1,\n    title: {},\n    steps: [\n    ],\n)\n", outline::quoted(title))
    }

    /// A lesson's text with one more step. Its comments stay.
    pub fn with_step(source: &Source, index: usize, step: &Step) -> Result<Source, Problem> {
        let text = outline::insert(&source.text, "steps", index, files::to_ron(step, 1).trim());
        Ok(Source { text: text.map_err(|cause| Problem::with(&source.name, cause))?, ..source.clone() })
    }
}

impl LessonFile {
    pub(super) fn validate(self, source: &Source) -> Result<Lesson, Flaw> {
        ensure(!self.steps.is_empty(), "steps", "a lesson needs a step")?;
        ensure_at_most("steps", &self.steps, MAX_STEPS)?;
        each("steps", &self.steps, |step| step.validate(source))?;
        let title = if self.title.is_empty() { source.stem() } else { self.title };
        Ok(Lesson { title, source: source.clone(), steps: self.steps })
    }
}

impl Step {
    /// Its scene's text, and its brain's path or built-in name.
    pub fn files(&self, lesson: &Source) -> Result<(Source, Option<PathBuf>), Flaw> {
        ensure(!self.scene.is_empty(), "scene", "a step needs a `scene`")?;
        let scene = Scene::find(self.scene.as_ref(), lesson.folder()).map_err(|problem| Flaw::new("scene", problem))?;
        let find = |name: &String| built_in::find_brain(name.as_ref(), lesson.folder());
        let brain = self.brain.as_ref().map(find).transpose().map_err(|problem| Flaw::new("brain", problem))?;
        Ok((scene, brain.map(|brain| brain.path.unwrap_or(brain.name.into()))))
    }

    pub fn cast(&self, lesson: &Source, vectors: Vectors) -> Result<Cast, Flaw> {
        let (scene, brain) = self.files(lesson)?;
        let scene = Scene::from_source(&scene).map_err(|problem| Flaw::new("scene", problem))?;
        Cast::open(&scene, brain.as_deref(), vectors).map_err(|problem| Flaw::new("brain", problem))
    }

    /// The game as the step shows it.
    pub fn session(&self, cast: &Cast) -> Session {
        let mut session = Session::new(cast.take(self.seed, self.game - 1), self.seed, self.game - 1);
        session.watch(self.animal - 1);
        let company = self.show.iter().find_map(|panel| panel.company());
        let mut company = company.map(|company| (self.fork.filter(|_| company.is_fork()).unwrap_or(0), company));
        let mut join_by = |session: &mut Session, step| {
            if let Some((at, company)) = company.take_if(|(at, _)| *at <= step) {
                session.seek(at);
                session.keep_company(company);
            }
        };
        for (at, what_if) in [(0, &self.what_if)].into_iter().chain(self.changes.iter().map(|it| (it.at, &it.what_if)))
        {
            join_by(&mut session, at);
            session.seek(at);
            session.alter(what_if);
        }
        join_by(&mut session, u32::MAX);
        session.seek(self.moment);
        session
    }

    fn validate(&self, lesson: &Source) -> Result<(), Flaw> {
        let letters = self.caption.chars().count();
        let cause = format_args!("the caption has {letters} letters, and the limit is {MAX_CAPTION}");
        ensure(letters <= MAX_CAPTION, "caption", cause)?;
        let cast = self.cast(lesson, Vectors::default())?;
        let (has_tanks, take) = (matches!(cast, Cast::Tanks(_)), cast.take(self.seed, 0));
        ensure_within("game", self.game, 1..=u32::MAX)?;
        ensure_within("animal", self.animal, 1..=if has_tanks { 1 } else { take.winners().len() })?;
        ensure_within("moment", self.moment, 0..=take.length())?;
        ensure_within("fork", self.fork.unwrap_or(0), 0..=take.length())?;
        ensure_within("zoom", self.zoom.unwrap_or(1.0), 1.0..=MAX_ZOOM)?;
        ensure_within("play", self.play.unwrap_or(1.0), 0.1..=64.0)?;
        let is_known = has_tanks || self.evolve.is_none_or(|method| method == Method::Default);
        ensure(is_known, "evolve", "animats evolve only by `Default`")?;
        cast.check(&self.what_if).map_err(|flaw| flaw.inside("what_if"))?;
        let mut earliest = 0;
        each("changes", &self.changes, |change| {
            ensure_within("at", change.at, std::mem::replace(&mut earliest, change.at)..=take.length())?;
            cast.check(&change.what_if).map_err(|flaw| flaw.inside("what_if"))
        })?;
        let desks: Vec<_> = self.show.iter().filter(|panel| panel.is_desk()).collect();
        ensure(desks.len() <= 1, "show", format_args!("only one of {desks:?} can be shown at a time"))?;
        ensure(desks.iter().all(|desk| Panel::desks(has_tanks).contains(desk)), "show", "tanks have no such panel")?;
        let companies = self.show.iter().filter_map(|panel| panel.company()).count();
        ensure(companies <= 1, "show", "only one of Ghost, SideBySide and Wall can be shown at a time")
    }
}
