//! Hierarchies evolving in the background, and their champions in the world.

use bevy::prelude::*;
use egui::Ui;

use super::Herd;
use super::learning::School;
use crate::app::dialogues::Dialogues;
use crate::app::live::Live;
use crate::app::panels::evolve::{EvolvePanel, EvolveRequest, Pace, RunPhase, Showing};
use crate::app::panels::generations::Generations;
use crate::app::playback::Playback;
use crate::app::runs::{Evolves, LiveRun};
use crate::app::{Frame, Machine, Unfinished};
use crate::format::{AnimatBrain, AnimatScene};
use crate::sim::animat::Mind;
use crate::sim::evolve::Trainer;
use crate::sim::evolve::animats::AnimatTrainer;
use crate::sim::gep::ExpressedGene;

/// A champion plays at least this many steps before a newer one takes its place.
const TURN_STEPS: u32 = 40;

#[derive(Resource)]
pub struct Evolution {
    pace: Pace,
    run: Option<LiveRun<AnimatTrainer>>,
    showing: Showing,
    generations: Generations,
}

impl Evolves for AnimatTrainer {
    const PRELUDE: u64 = 1;

    fn brain(&self, scene: &str) -> String {
        AnimatBrain::from_run(scene, self, None).to_text()
    }

    fn verdict(&self) -> String {
        let (kind, lifetime) = (&self.job().world.species[0].name, self.fresh().summary().mean);
        format!("the champion {kind} lives {lifetime:.0} steps on fresh maps")
    }
}

pub fn plugin(app: &mut App) {
    app.add_systems(Update, listen.run_if(resource_exists::<Evolution>).in_set(Frame::Listen));
}

impl Evolution {
    pub fn new(scene: &AnimatScene, machine: &Machine) -> Self {
        let run = LiveRun::unfinished(&scene.name, scene, machine);
        Self { pace: default(), run, showing: Showing::None, generations: default() }
    }

    pub fn leave_world(&mut self) {
        self.showing = Showing::None;
    }

    /// The scene was edited. A run goes on in the old one.
    pub fn outdate(&mut self) {
        self.leave_world();
        self.run.iter_mut().for_each(|run| run.is_outdated = true);
    }

    /// The genes of a species' champion of a generation, if the species evolves.
    pub fn genes(&self, species: usize, generation: usize) -> Option<Vec<ExpressedGene>> {
        let trainer = &self.run.as_ref()?.trainer;
        let breed = trainer.job().breeds.iter().position(|breed| breed.species == species)?;
        let genes = trainer.history(breed).get(generation)?.champion.genes.iter();
        Some(genes.map(|gene| gene.read(trainer.alphabet(breed))).collect())
    }

    /// The generation that should be on show.
    fn generation(&self) -> Option<usize> {
        let latest = self.run.as_ref()?.trainer.history(0).len().checked_sub(1)?;
        (self.showing != Showing::None).then(|| self.showing.moment().unwrap_or(latest).min(latest))
    }

    fn agents(&self, herd: &mut Herd, school: &mut School, playback: &mut Playback) {
        let (Some(run), Some(generation)) = (&self.run, self.generation()) else { return };
        let title = |generation| format!("The champion of generation {generation}");
        herd.replace_brain(run.trainer.job().world.clone(), run.trainer.champions(generation), title(generation));
        herd.generation = Some(generation);
        herd.beside = self.generations.beside.map(|other| (run.trainer.champions(other), title(other)));
        school.dismiss();
        playback.restart();
    }

    fn start(
        &mut self,
        scene: &AnimatScene,
        from: Option<Vec<Mind>>,
        playback: &Playback,
        machine: &Machine,
    ) -> Result<(), String> {
        let job = from.map_or_else(|| scene.job(playback.seed), |minds| scene.job_from(minds, playback.seed));
        job.refusal().map_or(Ok(()), Err)?;
        LiveRun::start(&mut self.run, &scene.name, job, self.pace, machine);
        self.generations = default();
        Ok(())
    }
}

/// Starts a run from nothing, at a pace that a class can follow.
pub fn demonstrate(world: &mut World) {
    world.resource_scope(|world, mut evolution: Mut<Evolution>| {
        evolution.pace = Pace::Brisk;
        match evolution.start(
            &world.resource::<Herd>().scene,
            None,
            world.resource(),
            &world.resource::<Machine>().for_lessons(),
        ) {
            Ok(()) => evolution.showing = Showing::Latest,
            Err(cause) => world.resource_mut::<Dialogues>().report(cause),
        }
    });
}

fn listen(
    mut evolution: ResMut<Evolution>,
    (mut herd, mut school, live): (ResMut<Herd>, ResMut<School>, Res<Live>),
    mut playback: ResMut<Playback>,
    (mut dialogues, mut unfinished): (ResMut<Dialogues>, ResMut<Unfinished>),
) {
    let Some(run) = &mut evolution.run else { return };
    unfinished.0 |= run.phase == RunPhase::Running;
    run.listen(&mut dialogues);
    let has_had_its_turn = live.steps() >= TURN_STEPS || playback.is_over || run.is_over();
    if evolution.generation() != herd.generation && (has_had_its_turn || herd.generation.is_none()) {
        evolution.agents(&mut herd, &mut school, &mut playback);
    }
}

pub fn panel(
    InMut(ui): InMut<Ui>,
    evolution: ResMut<Evolution>,
    (mut herd, mut school): (ResMut<Herd>, ResMut<School>),
    mut playback: ResMut<Playback>,
    mut dialogues: ResMut<Dialogues>,
    machine: Res<Machine>,
) {
    let evolution = evolution.into_inner();
    let panel =
        EvolvePanel { run: evolution.run.as_ref().map(LiveRun::state), showing: evolution.showing, has_brain: true };
    let (mut request, beside) = (panel.show(ui, &mut evolution.pace, None), evolution.generations.beside);
    if let Some(run) = &mut evolution.run {
        let chosen = evolution.generations.show(ui, &run.trainer, herd.generation);
        let compares_anew = (beside != evolution.generations.beside).then_some(herd.generation.unwrap_or(0));
        request =
            request.or(chosen.or(compares_anew).map(|generation| EvolveRequest::Show(Showing::Moment(generation))));
        run.obey(request, evolution.pace);
    }
    let from = match request {
        Some(EvolveRequest::CarryOn) => Some(herd.minds.clone()),
        Some(EvolveRequest::CarryOver) => {
            evolution.run.as_ref().map(|run| herd.adapted(&run.trainer.job().world, &run.trainer.latest()))
        }
        _ => None,
    };
    evolution.showing = match request {
        Some(EvolveRequest::Evolve | EvolveRequest::CarryOn | EvolveRequest::CarryOver) => {
            match evolution.start(&herd.scene, from, &playback, &machine) {
                Ok(()) => Showing::Latest,
                Err(cause) => return dialogues.report(cause),
            }
        }
        Some(EvolveRequest::Resume) => Showing::Latest,
        Some(EvolveRequest::Show(wanted)) => wanted,
        Some(EvolveRequest::Save) => {
            let text = match (&evolution.run, herd.generation) {
                (Some(run), Some(generation)) => {
                    AnimatBrain::from_run(&herd.scene.name, &run.trainer, Some(generation))
                }
                _ => herd.brain(),
            };
            return dialogues.save_brain(&herd.scene.name, text.to_text());
        }
        _ => return,
    };
    herd.generation = None;
    evolution.agents(&mut herd, &mut school, &mut playback);
}
