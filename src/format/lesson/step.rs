//! One view of a lesson, and the game that leads to it.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::Panel;
use crate::format::text::{FieldError, Source, each, ensure, ensure_within};
use crate::format::{Scene, built_in};
use crate::sim::evolve::Method;
use crate::sim::math::{Seed, Vectors};
use crate::sim::replay::{Agents, Replay, WhatIf};

/// How many times larger than to fit the world can be drawn.
pub const MAX_ZOOM: f32 = 40.0;
/// The most letters that a caption can have. More would leave a small screen no room for the world.
pub const MAX_CAPTION: usize = 400;

/// One slide of a lesson: a moment of a game, the panels round it, and a caption.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename = "Step", default, deny_unknown_fields)]
pub struct LessonStep {
    /// What the class reads, of at most [`MAX_CAPTION`] letters.
    pub caption: String,
    /// The scene to show: a built-in's name, or a path from the lesson's folder.
    pub scene: String,
    /// A brain to play in the place of the scene's own.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub brain: Option<String>,
    /// The seed whose fresh games are played.
    pub seed: Seed,
    /// Which of the seed's games is played, counted from 1.
    pub game: u32,
    /// Which animat is watched, counted from 1.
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
    /// The change to the hierarchy that holds from the start of the game.
    #[serde(skip_serializing_if = "WhatIf::is_idle")]
    pub what_if: WhatIf,
    /// Later what-ifs, each of which takes the place of the one before it.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub changes: Vec<TimedWhatIf>,
    /// The step at which a ghost, the game alongside or a wall joins the one on show.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fork: Option<u32>,
    /// The method of a run that the step starts. Animats have only the default method.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub evolve: Option<Method>,
    /// The panels that are open. All others are closed.
    pub show: Vec<Panel>,
}

/// A what-if that begins part of the way through a game.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename = "Change")]
#[serde(deny_unknown_fields)]
pub struct TimedWhatIf {
    /// The step of the game from which it holds.
    pub at: u32,
    /// The change to the hierarchy. Left out, it ends the change before it.
    #[serde(default)]
    pub what_if: WhatIf,
}

fn is_first(number: &usize) -> bool {
    *number == 1
}

impl Default for LessonStep {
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

impl LessonStep {
    /// Its scene's text, and its brain's path or built-in name.
    pub fn files(&self, lesson: &Source) -> Result<(Source, Option<PathBuf>), FieldError> {
        ensure(!self.scene.is_empty(), "scene", "a step needs a `scene`")?;
        let scene =
            Scene::find(self.scene.as_ref(), lesson.folder()).map_err(|problem| FieldError::new("scene", problem))?;
        let find = |name: &String| built_in::find_brain(name.as_ref(), lesson.folder());
        let brain = self.brain.as_ref().map(find).transpose().map_err(|problem| FieldError::new("brain", problem))?;
        Ok((scene, brain.map(|brain| brain.path.unwrap_or(brain.name.into()))))
    }

    /// Opens its scene and its brain, which are named from the lesson's folder.
    pub fn agents(&self, lesson: &Source, vectors: Vectors) -> Result<Agents, FieldError> {
        let (scene, brain) = self.files(lesson)?;
        let scene = Scene::from_source(&scene).map_err(|problem| FieldError::new("scene", problem))?;
        Agents::open(&scene, brain.as_deref(), lesson.folder().base(), vectors)
            .map_err(|problem| FieldError::new("brain", problem))
    }

    /// The game as the step shows it.
    pub fn replay(&self, agents: &Agents) -> Replay {
        let mut replay = Replay::new(agents.watch_game(self.seed, self.game - 1), self.seed, self.game - 1);
        replay.watch(self.animal - 1);
        let other_games = self.show.iter().find_map(|panel| panel.other_games());
        let mut other_games = other_games.map(|other_games| (self.fork.unwrap_or(0), other_games));
        let mut join_by = |replay: &mut Replay, step| {
            if let Some((at, other_games)) = other_games.take_if(|(at, _)| *at <= step) {
                replay.seek(at);
                replay.set_other_games(other_games);
            }
        };
        for (at, what_if) in [(0, &self.what_if)].into_iter().chain(self.changes.iter().map(|it| (it.at, &it.what_if)))
        {
            join_by(&mut replay, at);
            replay.seek(at);
            replay.alter(what_if);
        }
        join_by(&mut replay, u32::MAX);
        replay.seek(self.moment);
        replay
    }

    pub(in crate::format) fn validate(&self, lesson: &Source) -> Result<(), FieldError> {
        let letters = self.caption.chars().count();
        let cause = format_args!("the caption has {letters} letters, and the limit is {MAX_CAPTION}");
        ensure(letters <= MAX_CAPTION, "caption", cause)?;
        let agents = self.agents(lesson, Vectors::default())?;
        let (has_tanks, watched) = (matches!(agents, Agents::Tanks(_)), agents.watch_game(self.seed, 0));
        ensure_within("game", self.game, 1..=u32::MAX)?;
        ensure_within("animal", self.animal, 1..=if has_tanks { 1 } else { watched.winners().len() })?;
        ensure_within("moment", self.moment, 0..=watched.length())?;
        ensure_within("fork", self.fork.unwrap_or(0), 0..=watched.length())?;
        ensure_within("zoom", self.zoom.unwrap_or(1.0), 1.0..=MAX_ZOOM)?;
        ensure_within("play", self.play.unwrap_or(1.0), 0.1..=64.0)?;
        let is_known = has_tanks || self.evolve.is_none_or(|method| method == Method::Default);
        ensure(is_known, "evolve", "animats evolve only by `Default`")?;
        agents.check(&self.what_if).map_err(|error| error.inside("what_if"))?;
        let mut earliest = 0;
        each("changes", &self.changes, |change| {
            ensure_within("at", change.at, std::mem::replace(&mut earliest, change.at)..=watched.length())?;
            agents.check(&change.what_if).map_err(|error| error.inside("what_if"))
        })?;
        let lower_panels: Vec<_> = self.show.iter().filter(|panel| panel.is_lower()).collect();
        ensure(lower_panels.len() <= 1, "show", format_args!("only one of {lower_panels:?} can be shown at a time"))?;
        ensure(
            lower_panels.iter().all(|panel| Panel::lower_panels(has_tanks).contains(panel)),
            "show",
            "tanks have no such panel",
        )?;
        let forks = self.show.iter().filter_map(|panel| panel.other_games()).count();
        ensure(forks <= 1, "show", "only one of Ghost, SideBySide and Wall can be shown at a time")
    }
}
