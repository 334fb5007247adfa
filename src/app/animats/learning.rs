//! A course that is learned in the window: each game on show is the course's own, with learning on.

use std::sync::Arc;

use bevy::prelude::*;
use egui::Ui;

use super::Herd;
use super::evolution::Evolution;
use crate::app::Frame;
use crate::app::dialogues::Dialogues;
use crate::app::live::Live;
use crate::app::panels::learning::{LearningRequest, animat_controls};
use crate::app::panels::plots::{Chart, Series};
use crate::app::playback::{Playback, within_budget};
use crate::draw::palette::{self, INK};
use crate::format::{AnimatScene, AnimatTraining};
use crate::sim::animat::{AnimatLayer, Course, Game, Mind};
use crate::sim::learners::LearnerKind;
use crate::sim::math::random::Seed;

/// Games that Skip plays unseen, and the most of those in a frame, so that the curve is seen to grow.
const SKIP: u32 = 20;
const SKIPPED_A_FRAME: usize = 4;

#[derive(Default, Resource)]
pub struct School {
    learner: Option<LearnerKind>,
    term: Option<Term>,
}

struct Term {
    course: Course,
    seed: Seed,
    /// For each finished game, by species and layer: the mean reward for a step in control, if it had any.
    rewards: Vec<Vec<Vec<Option<f32>>>>,
    /// Games before this one are played unseen.
    skip_to: u32,
}

pub fn plugin(app: &mut App) {
    app.add_systems(Update, skip.run_if(resource_exists::<School>).in_set(Frame::Listen));
}

impl School {
    /// The course's game, if there is a course. It moves on by one when a later game is `wanted`, and never back.
    pub fn game(&mut self, wanted: u32) -> Option<Game> {
        let term = self.term.as_mut()?;
        if wanted > term.course.epoch() {
            term.play_one();
        }
        Some(term.course.game())
    }

    /// What the course has learned so far, if there is one.
    pub fn minds(&self) -> Option<&[Mind]> {
        self.term.as_ref().map(|term| term.course.minds())
    }

    pub fn dismiss(&mut self) {
        self.term = None;
    }

    pub fn title(&self) -> Option<String> {
        let course = &self.term.as_ref()?.course;
        let change = course.changes().iter().rfind(|change| change.epoch <= course.epoch());
        Some(match change.map(|change| (change.severity.name(), course.epoch() - change.epoch)) {
            Some((severity, 0)) => format!("Learning: a {severity} change has just come"),
            Some((severity, games)) => format!("Learning: {games} games since a {severity} change"),
            None => format!("Learning: {} games so far", course.epoch()),
        })
    }

    #[cfg(test)]
    pub fn course(&self) -> Option<&Course> {
        self.term.as_ref().map(|term| &term.course)
    }
}

impl Term {
    /// A watched game is played again here, to the same end, which is far quicker than showing it.
    fn play_one(&mut self) {
        let game = self.course.game().finish();
        self.rewards.push(rewards(self.course.minds(), &game));
        self.course.finish_epoch(game);
    }

    fn next_change(&self) -> Option<u32> {
        self.course.changes().iter().map(|change| change.epoch).find(|&epoch| epoch > self.course.epoch())
    }

    fn charts(&self, live: &Game, species: usize) -> [Chart; 2] {
        let come = self.course.changes().iter().filter(|change| change.epoch <= self.course.epoch());
        let marks: Vec<_> = come.map(|change| (change.epoch.into(), change.severity.name().to_owned())).collect();
        let lifetime = Series::counted("", INK, self.course.curve().iter().copied().map(Some));
        let (layers, now) = (self.course.minds()[species].layers(), rewards(self.course.minds(), live));
        let reward = layers.iter().enumerate().map(|(index, layer)| {
            let values = self.rewards.iter().chain([&now]).map(|game| *game.get(species)?.get(index)?);
            Series::counted(&layer.behaviour.name, palette::behaviour(&layer.behaviour.name), values)
        });
        [
            Chart {
                title: "lifetime in a test".into(),
                unit: "games".into(),
                series: vec![lifetime],
                marks: marks.clone(),
                ..default()
            },
            Chart { title: "reward a step".into(), unit: "games".into(), series: reward.collect(), marks, ..default() },
        ]
    }
}

/// What each species' layers have earned a step in this game, beyond what their `minds` had before it.
fn rewards(minds: &[Mind], game: &Game) -> Vec<Vec<Option<f32>>> {
    let mean = |species: usize, AnimatLayer { behaviour, rewards: before, .. }: &AnimatLayer| {
        let members = game.animals().iter().filter(|animal| animal.species == species);
        // A what-if may have moved the layer, or put a forced one in its place.
        let layers = members.flat_map(|animal| animal.mind.layers());
        let after = layers.filter(|layer| Arc::ptr_eq(&layer.behaviour, behaviour)).map(|layer| layer.rewards);
        let (reward, steps) = after.fold((0.0, 0), |(reward, steps), after| {
            (reward + after.reward - before.reward, steps + after.steps.saturating_sub(before.steps))
        });
        (steps > 0).then(|| reward / steps as f32)
    };
    let layers = |(species, mind): (usize, &Mind)| mind.layers().iter().map(|layer| mean(species, layer)).collect();
    minds.iter().enumerate().map(layers).collect()
}

fn skip(mut school: ResMut<School>, mut playback: ResMut<Playback>) {
    let Some(term) = &mut school.term else { return };
    for _ in within_budget(term.course.epoch()..term.skip_to).take(SKIPPED_A_FRAME) {
        term.play_one();
    }
    // A course cannot go back, so a new seed leaves it where it is.
    if playback.game < term.course.epoch() {
        playback.begin(term.course.epoch());
    }
}

pub fn panel(
    InMut(ui): InMut<Ui>,
    school: ResMut<School>,
    (herd, live): (Res<Herd>, Res<Live>),
    mut playback: ResMut<Playback>,
    (mut dialogues, mut evolution): (ResMut<Dialogues>, ResMut<Evolution>),
) {
    let (School { learner, term }, scene) = (school.into_inner(), &herd.scene);
    let change = term.as_ref().and_then(Term::next_change);
    let request = animat_controls(ui, learner, term.is_some(), change.is_some());
    match term {
        Some(term) => {
            Chart::side_by_side(ui, term.charts(&live.animats().game, live.animats().animal().species));
            if term.skip_to > term.course.epoch() {
                ui.ctx().request_repaint();
            }
        }
        None => {
            _ = ui.centered_and_justified(|ui| {
                ui.weak("Press Learn anew to wipe every layer,\nand watch the curves as they learn again.")
            })
        }
    }
    match (request, term.as_mut()) {
        (Some(request @ (LearningRequest::LearnAnew | LearningRequest::CarryOn)), _) => {
            let seed = playback.seed;
            let minds = if request == LearningRequest::CarryOn {
                herd.adapted(&herd.world, &herd.minds)
            } else {
                scene.untrained_minds(*learner, seed)
            };
            let course = Course::new(scene.world.clone(), scene.changes.clone(), minds, seed);
            *term = Some(Term { course, seed, rewards: Vec::new(), skip_to: 0 });
            evolution.leave_world();
            playback.begin(0);
        }
        (Some(LearningRequest::Skip), Some(term)) => term.skip_to = term.skip_to.max(term.course.epoch()) + SKIP,
        (Some(LearningRequest::ToChange), Some(term)) => term.skip_to = change.unwrap_or(0),
        (Some(LearningRequest::Save), term) => {
            let brain = match term {
                Some(term) => {
                    AnimatScene { training: AnimatTraining { nursery: 0, ..scene.training }, ..scene.clone() }
                        .brain_of(&term.course, term.seed)
                }
                None => herd.brain(),
            };
            dialogues.save_brain(&scene.name, brain.to_text());
        }
        _ => {}
    }
}
