//! One learner in a classic maze.

use bevy::prelude::*;
use egui::Ui;

use super::playback::{Game, Playback, within_budget};
use super::view::View;
use super::{Frame, Worlds};
use crate::app::panels::inspector;
use crate::app::panels::learning::{LearningRequest, maze_controls};
use crate::app::panels::plots::{Chart, Series};
use crate::app::panels::widgets::count;
use crate::draw::palette::{self, GOOD, INK};
use crate::draw::world::{DrawWorld, MazeWalk};
use crate::sim::learners::problems::{COMPASS, Environment, Maze, Practice, ProblemState};
use crate::sim::learners::{LearnerKind, LearnerSettings, RuleSummary};
use crate::sim::math::random::Seed;

/// Trials that Skip plays unseen, and the most of those in a frame.
const SKIP: u64 = 500;
const SKIPPED_A_FRAME: usize = 10;
/// Greedy trials behind each point of the curve.
const WINDOW: usize = 50;

#[derive(Resource)]
pub struct Pupil {
    pub practice: Practice<Maze>,
    learner: LearnerKind,
    before: ProblemState,
    /// The steps that each greedy trial took.
    scores: Vec<f32>,
    skip_to: u64,
}

pub fn plugin(app: &mut App) {
    let is_open = || resource_exists::<Pupil>;
    app.add_systems(Game::Begin, begin.run_if(is_open()).in_set(Worlds::Maze))
        .add_systems(Game::Act, (|mut pupil: ResMut<Pupil>| pupil.step()).run_if(is_open()).in_set(Worlds::Maze))
        .add_systems(Update, (skip.in_set(Frame::Listen), show.in_set(Frame::Show)).run_if(is_open()));
}

pub fn enter(world: &mut World, maze: &Maze) {
    world.insert_resource(Pupil::new(maze.clone(), LearnerKind::Xcs, Seed(0)));
}

impl Pupil {
    fn new(maze: Maze, learner: LearnerKind, seed: Seed) -> Self {
        let practice =
            Practice::new(maze, learner, LearnerSettings::default(), seed).expect("the defaults suit every learner");
        Self { before: practice.state(), practice, learner, scores: Vec::new(), skip_to: 0 }
    }

    fn step(&mut self) {
        self.before = self.practice.state();
        self.scores.extend(self.practice.step().filter(|trial| trial.greedy).map(|trial| trial.score));
    }

    fn chart(&self) -> Chart {
        let stride = self.scores.len() / 500 + 1;
        let point = |end: usize| {
            let recent = &self.scores[end.saturating_sub(WINDOW)..end];
            [end as f64, f64::from(recent.iter().sum::<f32>() / recent.len() as f32)]
        };
        let points = (1..=self.scores.len()).step_by(stride).map(point);
        let maze = self.practice.problem();
        let (name, steps) = maze.optimum().map_or(("shortest way", maze.shortest_way()), |steps| ("optimum", steps));
        let ends = [0, self.scores.len().max(10)].map(|trial| [trial as f64, steps.into()]);
        let series = vec![
            Series::new(format!("mean of the last {WINDOW}"), INK, points),
            Series::new(format!("{name}, {steps:.2}"), GOOD, ends),
        ];
        Chart { title: "steps to food".into(), unit: "greedy trials".into(), series, ..default() }
    }
}

/// The first game of a seed is what `overrule learn` plays with it.
fn begin(mut pupil: ResMut<Pupil>, playback: Res<Playback>) {
    let seed = if playback.game == 0 { playback.seed } else { playback.seed.nth(playback.game.into()) };
    *pupil = Pupil::new(pupil.practice.problem().clone(), pupil.learner, seed);
}

fn skip(mut pupil: ResMut<Pupil>) {
    for trial in within_budget(pupil.practice.trials()..pupil.skip_to).take(SKIPPED_A_FRAME) {
        while pupil.practice.trials() == trial {
            pupil.step();
        }
    }
}

fn show(pupil: Res<Pupil>, playback: Res<Playback>, mut view: ResMut<View>) {
    let practice = &pupil.practice;
    let walk = MazeWalk { practice: practice.clone(), before: pupil.before };
    *view = View {
        picture: walk.picture(playback.progress(), None),
        title: "Each arrow is the move that it thinks best; thin red ones are mistakes".into(),
        status: format!(
            "{} trials; {}",
            count(practice.trials()),
            if practice.is_greedy() { "greedy" } else { "exploring" }
        ),
        ..default()
    };
}

pub fn side(InMut(ui): InMut<Ui>, mut pupil: ResMut<Pupil>, mut playback: ResMut<Playback>) {
    match maze_controls(ui, &mut pupil.learner) {
        Some(LearningRequest::Skip) => pupil.skip_to = pupil.skip_to.max(pupil.practice.trials()) + SKIP,
        Some(_) => playback.restart(),
        None => {}
    }
    if pupil.skip_to > pupil.practice.trials() {
        ui.ctx().request_repaint();
    }
    ui.allocate_ui(egui::vec2(ui.available_width(), ui.available_height() * 0.5), |ui| pupil.chart().show(ui));

    let (learner, maze) = (pupil.practice.learner(), pupil.practice.problem());
    let input = maze.input(pupil.practice.state());
    let values = learner.values(input);
    let named: Vec<_> = COMPASS.into_iter().enumerate().map(|(action, name)| (name, values.get(action))).collect();
    inspector::action_values(ui, &named, palette::series(0));
    let sentence = |belief: RuleSummary| {
        format!("{} → go {}; {}", maze.describe(belief.when), COMPASS[belief.action], belief.prediction_in_words())
    };
    let rules: Vec<_> = learner
        .rule_summaries()
        .into_iter()
        .filter(|belief| belief.when.matches(input))
        .take(20)
        .map(sentence)
        .collect();
    inspector::sentences(ui, &[("Its strongest rules here", &rules)]);
}
