//! Evolution in the background, and its champions in the arena.

use std::sync::Arc;

use bevy::prelude::*;
use egui::Ui;

use super::worker::{News, Order, Worker};
use super::{Lineup, keeping};
use crate::app::dialogues::Dialogues;
use crate::app::playback::Playback;
use crate::app::{Frame, Machine};
use crate::evolve::{Job, Method, Trainer};
use crate::panels::evolve::{Choices, EvolvePanel, Phase, Request};
use crate::panels::widgets::count;
use crate::scene::{KeptRun, TankBrain, TankScene};
use crate::tank::{Layer, Task};

#[derive(Resource)]
pub struct Evolution {
    scene: TankScene,
    choices: Choices,
    run: Option<LiveRun>,
    showing: Showing,
}

struct LiveRun {
    worker: Worker,
    /// As the worker last reported it.
    trainer: Trainer,
    phase: Phase,
}

/// Which of the run's champions is in the arena.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Showing {
    None,
    Latest,
    Moment(usize),
}

pub fn plugin(app: &mut App) {
    app.add_systems(Update, listen.run_if(resource_exists::<Evolution>).in_set(Frame::Listen));
}

impl Evolution {
    pub fn new(scene: TankScene, machine: &Machine) -> Self {
        let choices = Choices { method: scene.training.method, ..default() };
        let run = keeping::unfinished_run(&scene, machine).map(|run| LiveRun::new(run, &scene, machine));
        Self { scene, choices, run, showing: Showing::None }
    }

    /// Stops sending champions to the arena, and gives the scene's task for whoever plays there instead.
    pub fn leave_arena(&mut self) -> Arc<Task> {
        self.showing = Showing::None;
        self.scene.task.clone()
    }

    fn start(&mut self, mut job: Job, machine: &Machine) -> Result<(), &'static str> {
        job.settings.method = self.choices.method;
        job.obstacle().map_or(Ok(()), Err)?;
        // The old worker must have saved before a run of the same job takes over its checkpoint.
        self.run = None;
        self.run = Some(LiveRun::new(keeping::new_run(&self.scene, job, machine), &self.scene, machine));
        self.resume();
        Ok(())
    }

    fn resume(&mut self) {
        self.showing = Showing::Latest;
        self.set_phase(Phase::Running, Order::Go(self.choices.pace));
    }

    fn set_phase(&mut self, phase: Phase, order: Order) {
        if let Some(run) = &mut self.run {
            run.phase = phase;
            run.worker.order(order);
        }
    }

    /// The champion that should be in the arena, on the task that it was training on.
    fn lineup(&self) -> Option<Lineup> {
        let LiveRun { trainer, phase, .. } = self.run.as_ref()?;
        let curve = &trainer.state().curve;
        let index = match self.showing {
            Showing::None => return None,
            Showing::Latest => curve.len().checked_sub(1),
            Showing::Moment(index) => Some(index),
        };
        let brain = TankBrain::from_run(&self.scene.name, trainer, index);
        let (games, stage) = index.map_or((0, 0), |index| (curve[index].games, curve[index].stage));
        let (stage, title) = (&trainer.stages()[stage], format!("The champion after {} games", count(games)));
        Some(match index {
            _ if self.showing == Showing::Latest && matches!(phase, Phase::Over(_)) => {
                Lineup { task: self.scene.task.clone(), brain, title: format!("{title}, on the whole task") }
            }
            Some(index) if trainer.job().settings.method == Method::Coevolve => {
                let task = Arc::new(stage.task.against(&curve[index / 2].champion(&trainer.job().layers)));
                Lineup { task, brain, title: format!("{title}, against an ancestor") }
            }
            _ => Lineup {
                task: stage.task.clone(), brain, title: format!("{title}, in the stage “{}”", stage.label)
            },
        })
    }
}

impl LiveRun {
    fn new(mut run: KeptRun, scene: &TankScene, machine: &Machine) -> Self {
        run.trainer.probe();
        let trainer = run.trainer.clone();
        Self { worker: Worker::spawn(run, scene.name.clone(), machine.runs.clone()), trainer, phase: Phase::Paused }
    }

    /// A game goes on under a new champion, unless this changes.
    fn setting(&self) -> (Option<usize>, bool) {
        (self.trainer.state().curve.last().map(|moment| moment.stage), matches!(self.phase, Phase::Over(_)))
    }
}

fn listen(
    mut evolution: ResMut<Evolution>,
    mut lineup: ResMut<Lineup>,
    mut playback: ResMut<Playback>,
    mut dialogues: ResMut<Dialogues>,
) {
    let Some(run) = &mut evolution.run else { return };
    let (before, news) = (run.setting(), run.worker.news());
    let has_news = !news.is_empty();
    for news in news {
        match news {
            News::Progress(trainer) => run.trainer = *trainer,
            News::Over(fresh) => run.phase = Phase::Over(fresh),
            News::Problem(problem) => {
                dialogues.report(format_args!("The run cannot be kept; save its brain yourself.\n{problem}"))
            }
        }
    }
    if run.worker.has_failed() {
        run.phase = Phase::Over(run.trainer.fresh());
        dialogues.report("Evolution stopped on a fault in the program. Its last champion can still be saved.");
    }
    let is_new_setting = run.setting() != before;
    if has_news && evolution.showing == Showing::Latest {
        *lineup = evolution.lineup().expect("there is a run");
        if is_new_setting {
            playback.restart();
        }
    }
}

pub fn panel(
    InMut(ui): InMut<Ui>,
    mut evolution: ResMut<Evolution>,
    mut lineup: ResMut<Lineup>,
    mut playback: ResMut<Playback>,
    mut dialogues: ResMut<Dialogues>,
    machine: Res<Machine>,
) {
    let evolution = &mut *evolution;
    let panel = EvolvePanel {
        run: evolution.run.as_ref().map(|run| (&run.trainer, &run.phase)),
        moment: if let Showing::Moment(index) = evolution.showing { Some(index) } else { None },
        has_brain: lineup.brain.layers.iter().any(Layer::is_trained),
    };
    let pace = evolution.choices.pace;
    let request = panel.show(ui, &mut evolution.choices);
    if let Some(run) = evolution.run.as_ref().filter(|run| run.phase == Phase::Running) {
        ui.ctx().request_repaint();
        if evolution.choices.pace != pace {
            run.worker.order(Order::Go(evolution.choices.pace));
        }
    }

    let changes_arena = match request {
        None => false,
        Some(request @ (Request::Evolve | Request::CarryOn)) => {
            let inherited = if request == Request::CarryOn { lineup.brain.layers.as_slice() } else { &[] };
            let job = evolution.scene.job_from(inherited, playback.seed);
            evolution.start(job, &machine).map_err(|cause| dialogues.report(cause)).is_ok()
        }
        Some(Request::Resume) => {
            let was_showing = evolution.showing;
            evolution.resume();
            was_showing != evolution.showing
        }
        Some(Request::Show(moment)) => {
            evolution.showing = moment.map_or(Showing::Latest, Showing::Moment);
            true
        }
        Some(Request::Pause) => return evolution.set_phase(Phase::Paused, Order::Pause),
        Some(Request::Stop) => return evolution.set_phase(Phase::Running, Order::Stop),
        Some(Request::Save) => return dialogues.save_brain(&evolution.scene.name, lineup.brain.to_text()),
    };
    if changes_arena && let Some(next) = evolution.lineup() {
        *lineup = next;
        playback.restart();
    }
}
