use std::time::Instant;

use anyhow::{Result, ensure};
use serde_json::json;

use super::Train;
use crate::animat::{Mind, Score};
use crate::cli::Common;
use crate::cli::output::progress_bar;
use crate::evolve::fresh_seed;
use crate::files;
use crate::scene::{AnimatBrain, AnimatScene};
use crate::subsumption::list;

impl Train {
    pub(super) fn animats(&self, scene: &AnimatScene, common: &Common) -> Result<()> {
        ensure!(self.method.is_none() && self.take.is_empty(), "--method and --take are for tank scenes");
        common.may_write(&self.out)?;
        let (seed, nursery) = (common.seed(), scene.training.nursery);
        let games = self.games.map_or(Ok(scene.training.games), u32::try_from)?;
        let mut minds = scene.untrained_minds(None, seed);
        if let Some(path) = &self.from {
            minds = AnimatBrain::open(path)?.fitted_to(scene, minds);
            let untrained = scene.untrained(&minds);
            if !untrained.is_empty() {
                eprintln!("note: starting untrained: {}", list(&untrained));
            }
        }

        let (layers, began) = (minds.iter().flat_map(Mind::layers).count() as u64, Instant::now());
        let mut course = scene.course(minds, seed);
        progress_bar(games.into(), "games").wrap_iter(0..games).for_each(|_| course.run(1));
        let seconds = began.elapsed().as_secs_f64();
        files::replace(&self.out, scene.brain_of(&course, seed).to_text())?;

        let fresh = course.examine(fresh_seed(seed));
        let json = json!({
            "seed": seed,
            "games": games,
            "steps": layers * nursery + course.steps(),
            "seconds": seconds,
            "training_fitness": course.mean_lifetime(),
            "fresh_fitness": fresh.summary().mean,
            "success_rate": fresh.success_rate(),
        });
        let text = format!(
            "Trained {}, seed {seed}, in {seconds:.2} s: {nursery} steps in each layer's nursery, then {games} games.\n\
             A {} lives {:.1} steps in {} fresh games.\nWrote {}.",
            scene.name,
            scene.world.species[0].name,
            fresh.summary().mean,
            Score::GAMES,
            self.out.display(),
        );
        common.report(json, text)
    }
}
