//! Evolution in the background, and its champions in the arena.

use std::sync::Arc;

use bevy::prelude::*;
use egui::Ui;

use super::Lineup;
use crate::app::dialogues::Dialogues;
use crate::app::panels::curve;
use crate::app::panels::evolve::{EvolvePanel, EvolveRequest, Pace, RunPhase, Showing};
use crate::app::panels::widgets::count;
use crate::app::playback::Playback;
use crate::app::runs::{Evolves, LiveRun};
use crate::app::{Frame, Machine, Unfinished};
use crate::format::{TankBrain, TankScene};
use crate::sim::evolve::{Method, TankTrainer, Trainer, diagnose};
use crate::sim::tank::TankLayer;

#[derive(Resource)]
pub struct Evolution {
    scene: TankScene,
    method: Method,
    pace: Pace,
    run: Option<LiveRun<TankTrainer>>,
    showing: Showing,
}

impl Evolves for TankTrainer {
    fn brain(&self, scene: &str) -> String {
        TankBrain::from_run(scene, self, None).to_text()
    }

    fn verdict(&self) -> String {
        let (training, fresh, does) = (self.state().training_fitness, self.fresh(), self.job().task.success_verb());
        let (fitness, share) = (fresh.fitness(), 100.0 * fresh.success_rate());
        let diagnosis = diagnose(self.job(), &fresh).filter(|_| self.is_done());
        let diagnosis = diagnosis.map_or(String::new(), |diagnosis| format!("\n{diagnosis}"));
        format!("training fitness {training:.3}, fresh {fitness:.3}; it {does} in {share:.0}% of games{diagnosis}")
    }
}

pub fn plugin(app: &mut App) {
    app.add_systems(Update, listen.run_if(resource_exists::<Evolution>).in_set(Frame::Listen));
}

impl Evolution {
    pub fn new(scene: TankScene, machine: &Machine) -> Self {
        let run = LiveRun::unfinished(&scene.name, &scene, machine);
        Self { method: scene.training.method, pace: default(), scene, run, showing: Showing::None }
    }

    /// Stops sending champions to the arena.
    pub fn leave_arena(&mut self) {
        self.showing = Showing::None;
    }

    /// Takes an edited scene. A run goes on in the old one.
    pub fn rescene(&mut self, scene: TankScene) {
        let job = |scene: &TankScene| scene.job(default());
        if job(&scene) != job(&self.scene) {
            self.showing = Showing::None;
            self.run.iter_mut().for_each(|run| run.is_outdated = true);
        }
        if scene.training.method != self.scene.training.method {
            self.method = scene.training.method;
        }
        self.scene = scene;
    }

    fn start(&mut self, inherited: &[TankLayer], playback: &Playback, machine: &Machine) -> Result<(), String> {
        let mut job = self.scene.job_from(inherited, playback.seed);
        job.settings.method = self.method;
        job.refusal().map(Into::into).or_else(|| job.shortfall()).map_or(Ok(()), Err)?;
        LiveRun::start(&mut self.run, &self.scene.name, job, self.pace, machine);
        Ok(())
    }

    /// The champion that should be in the arena, on the task that it was training on.
    fn lineup(&self) -> Option<Lineup> {
        let run = self.run.as_ref()?;
        let (trainer, curve) = (&run.trainer, &run.trainer.state().curve);
        let index = match self.showing {
            Showing::None => return None,
            Showing::Latest => curve.len().checked_sub(1),
            Showing::Moment(index) => Some(index),
        };
        let brain = TankBrain::from_run(&self.scene.name, trainer, index);
        let (games, stage) = index.map_or((0, 0), |index| (curve[index].games, curve[index].stage));
        let (stage, title) = (&trainer.stages()[stage], format!("The champion after {} games", count(games)));
        Some(match index {
            _ if self.showing == Showing::Latest && run.is_over() => {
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

/// Starts a run from nothing, at a pace that a class can follow.
pub fn demonstrate(world: &mut World, method: Method) {
    world.resource_scope(|world, mut evolution: Mut<Evolution>| {
        (evolution.method, evolution.pace) = (method, Pace::Brisk);
        match evolution.start(&[], world.resource(), &world.resource::<Machine>().for_lessons()) {
            Ok(()) => evolution.showing = Showing::Latest,
            Err(cause) => return world.resource_mut::<Dialogues>().report(cause),
        }
        world.insert_resource(evolution.lineup().expect("there is a run"));
        world.resource_mut::<Playback>().restart();
    });
}

fn listen(
    mut evolution: ResMut<Evolution>,
    mut lineup: ResMut<Lineup>,
    mut playback: ResMut<Playback>,
    (mut dialogues, mut unfinished): (ResMut<Dialogues>, ResMut<Unfinished>),
) {
    let Some(run) = &mut evolution.run else { return };
    unfinished.0 |= run.phase == RunPhase::Running;
    // A game goes on under a new champion, unless this changes.
    let setting = |run: &LiveRun<TankTrainer>| (run.trainer.state().curve.last().map(|it| it.stage), run.is_over());
    let (before, has_news, after) = (setting(run), run.listen(&mut dialogues), setting(run));
    if has_news && evolution.showing == Showing::Latest {
        *lineup = evolution.lineup().expect("there is a run");
        if before != after {
            playback.restart();
        }
    }
}

pub fn panel(
    InMut(ui): InMut<Ui>,
    evolution: ResMut<Evolution>,
    mut lineup: ResMut<Lineup>,
    mut playback: ResMut<Playback>,
    mut dialogues: ResMut<Dialogues>,
    machine: Res<Machine>,
) {
    let evolution = evolution.into_inner();
    let (showing, has_brain) = (evolution.showing, lineup.brain.layers.iter().any(|layer| !layer.weights.is_empty()));
    let panel = EvolvePanel { run: evolution.run.as_ref().map(LiveRun::state), showing, has_brain };
    let mut request = panel.show(ui, &mut evolution.pace, Some(&mut evolution.method));
    if let Some(run) = &mut evolution.run {
        request = request
            .or(curve::show(ui, &run.trainer, showing.moment()).map(|it| EvolveRequest::Show(Showing::Moment(it))));
        run.obey(request, evolution.pace);
    }
    let mut start = |evolution: &mut Evolution, inherited: &[TankLayer]| {
        evolution
            .start(inherited, &playback, &machine)
            .map_err(|cause| dialogues.report(cause))
            .ok()
            .map(|()| Showing::Latest)
    };
    let wanted = match request {
        Some(EvolveRequest::Evolve) => start(evolution, &[]),
        Some(EvolveRequest::CarryOn) => start(evolution, &lineup.brain.layers),
        Some(EvolveRequest::CarryOver) => {
            let champion = evolution.run.as_ref().map_or(&[][..], |run| &run.trainer.state().layers);
            let fitted = evolution.scene.fitted(champion);
            start(evolution, &fitted)
        }
        Some(EvolveRequest::Resume) if showing != Showing::Latest => Some(Showing::Latest),
        Some(EvolveRequest::Show(wanted)) => Some(wanted),
        Some(EvolveRequest::Save) => return dialogues.save_brain(&evolution.scene.name, lineup.brain.to_text()),
        _ => None,
    };
    if let Some(wanted) = wanted {
        evolution.showing = wanted;
        *lineup = evolution.lineup().expect("there is a run");
        playback.restart();
    }
}
