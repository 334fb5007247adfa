//! A course that is learned in the window: each game on show is the course's own, with learning on.

use std::sync::Arc;

use crate::app::opened;
use crate::app::panels::evolve::Showing;
use crate::app::panels::learning::{LearningRequest, animat_controls};
use crate::app::playback::within_budget;
use crate::app::prelude::*;
use crate::draw::chart::{Chart, Series};
use crate::draw::palette::{self, INK};
use crate::format::{AnimatScene, AnimatTraining};
use crate::sim::animat::{AnimatLayer, Course, Game, Mind};
use crate::sim::learners::LearnerKind;
use crate::sim::math::Seed;

/// Games that Skip plays unseen, and the most of those in a frame, so that the curve is seen to grow.
const SKIP: u32 = 20;
const SKIPPED_A_FRAME: usize = 4;

/// It is there while animats are learning.
#[derive(Resource)]
pub struct LearningRun {
    pub course: Course,
    seed: Seed,
    /// For each finished game, by species and layer: the mean reward for a step in control, if it had any.
    rewards: Vec<Vec<Vec<Option<f32>>>>,
    /// Games before this one are played unseen.
    skip_to: u32,
}

pub(super) fn plugin(app: &mut App) {
    let end = |mut commands: Commands| commands.remove_resource::<LearningRun>();
    let systems = (end.run_if(resource_exists_and_changed::<Players>), skip.run_if(resource_exists::<LearningRun>));
    let is_shown = in_state(Mode::Animats).and_then(shows(Panel::Learning));
    app.add_systems(OnExit(Mode::Animats), end)
        .add_systems(Update, systems.chain().after(AppSystems::Listen).before(AppSystems::Play))
        .add_systems(Panels, panel.run_if(is_shown).in_set(Area::Side));
}

impl LearningRun {
    /// The course's game. It moves on by one when a later game is `wanted`, and never back.
    pub fn game(&mut self, wanted: u32) -> Game {
        if wanted > self.course.epoch() {
            self.play_one();
        }
        self.course.game()
    }

    /// What has been learned so far.
    pub fn minds(&self) -> &[Mind] {
        self.course.minds()
    }

    pub fn title(&self) -> String {
        let epoch = self.course.epoch();
        let change = self.course.changes().iter().rfind(|change| change.epoch <= epoch);
        match change.map(|change| (change.severity.name(), epoch - change.epoch)) {
            Some((severity, 0)) => format!("Learning: a {severity} change has just come"),
            Some((severity, games)) => format!("Learning: {games} games since a {severity} change"),
            None => format!("Learning: {epoch} games so far"),
        }
    }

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

fn skip(mut run: ResMut<LearningRun>, mut playback: ResMut<Playback>) {
    for _ in within_budget(run.course.epoch()..run.skip_to).take(SKIPPED_A_FRAME) {
        run.play_one();
    }
    // A course cannot go back, so a new seed leaves it where it is.
    if playback.game < run.course.epoch() {
        playback.begin(run.course.epoch());
    }
}

fn panel(
    (mut ui, run, mut players): (ResMut<SideUi>, Option<ResMut<LearningRun>>, ResMut<Players>),
    (opened, live, mut playback): (Res<Opened>, Res<Live>, ResMut<Playback>),
    (mut dialogs, mut commands): (ResMut<Dialogs>, Commands),
    mut learner: Local<Option<LearnerKind>>,
) {
    let (scene, change) = (opened.animats(), run.as_ref().and_then(|run| run.next_change()));
    let request = animat_controls(&mut ui, &mut learner, run.is_some(), change.is_some());
    if let Some(run) = &run {
        Chart::side_by_side(&mut ui, run.charts(&live.animats().game, live.animats().animal().species));
        if run.skip_to > run.course.epoch() {
            ui.ctx().request_repaint();
        }
    } else {
        ui.centered_and_justified(|ui| {
            ui.weak("Press Learn anew to wipe every layer,\nand watch the curves as they learn again.")
        });
    }
    match (request, run) {
        (Some(request @ (LearningRequest::LearnAnew | LearningRequest::CarryOn)), _) => {
            let seed = playback.seed;
            let minds = match request {
                LearningRequest::CarryOn => opened::minds_in(scene, players.animats()),
                _ => scene.untrained_minds(*learner, seed),
            };
            let course = Course::new(scene.world.clone(), scene.changes.clone(), minds, seed);
            commands.insert_resource(LearningRun { course, seed, rewards: Vec::new(), skip_to: 0 });
            // A newer champion would end the course.
            players.bypass_change_detection().showing = Showing::None;
            playback.begin(0);
        }
        (Some(LearningRequest::Skip), Some(mut run)) => run.skip_to = run.skip_to.max(run.course.epoch()) + SKIP,
        (Some(LearningRequest::ToChange), Some(mut run)) => run.skip_to = change.unwrap_or(0),
        (Some(LearningRequest::Save), Some(run)) => {
            let scene = AnimatScene { training: AnimatTraining { nursery: 0, ..scene.training }, ..scene.clone() };
            dialogs.save_brain(&scene.name, scene.brain_of(&run.course, run.seed).to_text());
        }
        (Some(LearningRequest::Save), None) => dialogs.save_brain(&scene.name, players.brain_text(&opened)),
        _ => {}
    }
}
