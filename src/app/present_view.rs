//! What is on the screen, as a view that a lesson or a link can hold.

use std::path::Path;

use bevy::ecs::system::SystemParam;

use super::prelude::*;
use crate::format::lesson::{LessonStep, TimedWhatIf};
use crate::format::{Folder, Scene, ShelfEntry};
use crate::sim::replay::Agents;
use crate::sim::tank::Evaluator;

#[derive(SystemParam)]
pub struct PresentView<'w> {
    live: Option<Res<'w, Live>>,
    lens: Res<'w, Lens>,
    shown: Res<'w, Shown>,
    machine: Res<'w, Machine>,
    pub playback: ResMut<'w, Playback>,
}

/// The brain that is playing, by the shortest way to name it.
pub enum PlayingBrain {
    ScenesOwn,
    BuiltIn(&'static str),
    Text(String),
}

impl PresentView<'_> {
    pub fn brain(&self, scene: &Scene) -> PlayingBrain {
        let Some(text) = self.live.as_ref().map(|live| live.watched().agents().brain_text()) else {
            return PlayingBrain::ScenesOwn;
        };
        let is_it = |name| self.agents(scene, name).is_ok_and(|agents| agents.brain_text() == text);
        if is_it(None) {
            return PlayingBrain::ScenesOwn;
        }
        let shelved = ShelfEntry::of(scene.name()).find(|shelved| is_it(Some(&shelved.brain)));
        shelved.map_or(PlayingBrain::Text(text), |shelved| PlayingBrain::BuiltIn(&shelved.brain))
    }

    /// A step that names no scene and no brain yet, or the reason why no step leads to this view.
    pub fn step(&self, scene: &Scene) -> Result<LessonStep, &'static str> {
        let (live, playback) = (self.live.as_ref().ok_or("it has no game")?, &self.playback);
        let mut changes: Vec<_> =
            live.changes().iter().map(|(at, what_if)| TimedWhatIf { at: *at, what_if: what_if.clone() }).collect();
        let other_games = Panel::OTHER_GAMES.into_iter().find(|it| it.1 == live.other_games() && live.beside.is_none());
        let step = LessonStep {
            seed: playback.seed,
            game: playback.game.saturating_add(1),
            animal: live.watched().agent() + 1,
            moment: live.steps(),
            zoom: Some(self.lens.zoom).filter(|&zoom| zoom > 1.0),
            play: playback.transport.playing.then_some(playback.transport.speed),
            what_if: changes.extract_if(.., |change| change.at == 0).last().map_or_default(|it| it.what_if),
            changes,
            fork: live.fork().filter(|&step| step > 0),
            show: self.shown.iter().copied().chain(other_games.map(|it| it.0)).collect(),
            ..LessonStep::default()
        };
        let agents = match (self.agents(scene, None), live.watched().agents()) {
            (Ok(Agents::Tanks(own)), Agents::Tanks(shown)) => Agents::Tanks(Evaluator { task: own.task, ..shown }),
            (Ok(Agents::Animats(own, _)), Agents::Animats(_, minds)) => Agents::Animats(own, minds),
            _ => return Err("its scene has changed"),
        };
        match step.replay(&agents).watched().state_hash() == live.watched().state_hash() {
            true => Ok(step),
            false => Err("the scene and brain alone do not lead to it, as when the scene was edited in mid-game, \
                          or a brain is learning, or plays a stage of its run"),
        }
    }

    fn agents(&self, scene: &Scene, brain: Option<&str>) -> Result<Agents, Problem> {
        Agents::open(scene, brain.map(Path::new), Folder::NONE, self.machine.vectors)
    }
}
