//! One learner in a classic maze.

use super::panels::inspector;
use super::panels::learning::{LearningRequest, maze_controls};
use super::panels::widgets::count;
use super::playback::within_budget;
use super::prelude::*;
use crate::draw::chart::{Chart, Series};
use crate::draw::palette::{self, GOOD, INK};
use crate::draw::world::{DrawWorld, MazeWalk};
use crate::sim::learners::problems::{COMPASS, Environment, Practice};
use crate::sim::learners::{LearnerKind, LearnerSettings, RuleSummary};

/// Trials that Skip plays unseen, and the most of those in a frame.
const SKIP: u64 = 500;
const SKIPPED_A_FRAME: usize = 10;
/// Greedy trials behind each point of the curve.
const WINDOW: usize = 50;

#[derive(Resource, Deref)]
pub struct MazeRun {
    #[deref]
    walk: MazeWalk,
    learner: LearnerKind,
    steps: u64,
    /// The steps that each greedy trial took.
    scores: Vec<f32>,
    skip_to: u64,
}

pub(super) fn plugin(app: &mut App) {
    let is_on = || resource_exists::<MazeRun>;
    let side = side.run_if(in_state(SideTab(Tab::Agent))).in_set(Area::Side);
    app.add_systems(OnExit(Mode::Maze), |mut commands: Commands| commands.remove_resource::<MazeRun>())
        .add_systems(GameSchedule::Begin, begin.in_set(Mode::Maze))
        .add_systems(GameSchedule::Act, (|mut run: ResMut<MazeRun>| run.step()).in_set(Mode::Maze))
        .add_systems(Update, (skip.in_set(AppSystems::Listen), describe.in_set(AppSystems::Show)).run_if(is_on()))
        .add_systems(Panels, (side, draw.in_set(Area::Worlds)).run_if(is_on()));
}

impl MazeRun {
    fn step(&mut self) {
        (self.walk.before, self.steps) = (self.practice.state(), self.steps + 1);
        self.scores.extend(self.walk.practice.step().filter(|trial| trial.greedy).map(|trial| trial.score));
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
fn begin(opened: Res<Opened>, playback: Res<Playback>, last: Option<Res<MazeRun>>, mut commands: Commands) {
    let Opened::Maze(_, maze, _) = &*opened else { return };
    let seed = if playback.game == 0 { playback.seed } else { playback.seed.nth(playback.game.into()) };
    let learner = last.map_or(LearnerKind::Xcs, |last| last.learner);
    let practice = Practice::new(maze.clone(), learner, LearnerSettings::default(), seed);
    let practice = practice.expect("the defaults suit every learner");
    let walk = MazeWalk { before: practice.state(), practice };
    commands.insert_resource(MazeRun { walk, learner, steps: 0, scores: Vec::new(), skip_to: 0 });
}

fn skip(mut run: ResMut<MazeRun>) {
    for trial in within_budget(run.practice.trials()..run.skip_to).take(SKIPPED_A_FRAME) {
        while run.practice.trials() == trial {
            run.step();
        }
    }
}

fn describe(run: Res<MazeRun>, playback: Res<Playback>, mut view: ResMut<View>) {
    let (trials, kind) = (count(run.practice.trials()), if run.practice.is_greedy() { "greedy" } else { "exploring" });
    *view = View {
        size: run.size(),
        focus: run.focus(playback.progress),
        title: "Each arrow is the move that it thinks best; thin red ones are mistakes".into(),
        status: format!("{trials} trials; {kind}"),
        ..default()
    };
}

fn draw(ui: Res<WindowUi>, run: Res<MazeRun>, playback: Res<Playback>, mut viewports: ResMut<Viewports>) {
    for viewport in viewports.iter_mut() {
        viewport.set_ground(&run.walk, None, [playback.edition, run.steps, 0, 0]);
        viewport.show(&ui, viewport.foreground(&run.walk, playback.progress, true), None);
    }
}

fn side(ui: ResMut<SideUi>, mut run: ResMut<MazeRun>, mut playback: ResMut<Playback>) {
    let ui = &mut **ui.into_inner();
    match maze_controls(ui, &mut run.learner) {
        Some(LearningRequest::Skip) => run.skip_to = run.skip_to.max(run.practice.trials()) + SKIP,
        Some(_) => playback.restart(),
        None => {}
    }
    if run.skip_to > run.practice.trials() {
        ui.ctx().request_repaint();
    }
    ui.allocate_ui(egui::vec2(ui.available_width(), ui.available_height() * 0.5), |ui| run.chart().show(ui));

    let (learner, maze) = (run.practice.learner(), run.practice.problem());
    let input = maze.input(run.practice.state());
    let values = learner.values(input);
    let named: Vec<_> = COMPASS.into_iter().enumerate().map(|(action, name)| (name, values.get(action))).collect();
    inspector::action_values(ui, &named, palette::series(0));
    let sentence = |rule: RuleSummary| {
        format!("{} → go {}; {}", maze.describe(rule.when), COMPASS[rule.action], rule.prediction_in_words())
    };
    let rules: Vec<_> =
        learner.rule_summaries().into_iter().filter(|rule| rule.when.matches(input)).take(20).map(sentence).collect();
    inspector::sentences(ui, &[("Its strongest rules here", &rules)]);
}
