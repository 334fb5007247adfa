//! The animats' trainer in the window.

use egui::Ui;

use super::evolves::{Ancestor, Evolves};
use crate::app::opened::{Players, minds_in};
use crate::app::panels::generations::Generations;
use crate::app::schedule::Mode;
use crate::format::{AnimatScene, Scene};
use crate::sim::evolve::animats::{AnimatJob, AnimatTrainer};
use crate::sim::evolve::{Method, Trainer};
use crate::sim::math::Seed;
use crate::sim::math::Vectors;
use crate::sim::replay::Agents;

impl Evolves for AnimatTrainer {
    type Plot = Generations;

    const MODE: Mode = Mode::Animats;
    const UNCOUNTED: u64 = 1;
    const TURN_STEPS: u32 = 40;

    fn scene(scene: &Scene) -> Option<&AnimatScene> {
        if let Scene::Animats(scene) = scene { Some(scene) } else { None }
    }

    fn new_job(scene: &AnimatScene, from: Ancestor<Self>, _: Option<Method>, seed: Seed) -> Result<AnimatJob, String> {
        let job = match from {
            Ancestor::None => scene.job(seed),
            Ancestor::Shown(players) => scene.job_from(players.animats().1.to_vec(), seed),
            Ancestor::Champion(trainer) => {
                scene.job_from(minds_in(scene, (&trainer.job().world, &trainer.latest())), seed)
            }
        };
        job.refusal().map_or(Ok(job), Err)
    }

    fn latest_start(&self) -> Option<usize> {
        self.history(0).len().checked_sub(1)
    }

    fn players(
        &self,
        _: &AnimatScene,
        point: Option<usize>,
        _: bool,
        plot: &Generations,
        _: Vectors,
    ) -> Option<Players> {
        let generation = self.latest_start()?.min(point.unwrap_or(usize::MAX));
        let champion = |generation| {
            let agents = Agents::Animats(self.job().world.clone(), self.champions(generation));
            (agents, format!("The champion of generation {generation}"))
        };
        let (agents, title) = champion(generation);
        Some(Players { champion: Some(generation), beside: plot.beside.map(champion), ..Players::new(agents, title) })
    }

    fn plot(&self, ui: &mut Ui, plot: &mut Generations, players: &Players) -> Option<usize> {
        let (beside, chosen) = (plot.beside, plot.show(ui, self, players.champion));
        chosen.or((beside != plot.beside).then_some(players.champion.unwrap_or(0)))
    }
}
