pub(super) mod animats;

use std::path::PathBuf;
use std::time::Instant;

use anyhow::{Result, bail};
use serde_json::json;

use super::Common;
use super::output::{note, warn};
use super::records::Records;
use crate::format::text::suggest;
use crate::format::{Scene, TankScene, warnings};
use crate::jobs::experiment::statistics::interval_within;
use crate::sim::evolve::{FRESH_GAMES, fresh_seed};
use crate::sim::math::random::Seed;
use crate::sim::math::summary::Summary;
use crate::sim::subsumption::list;
use crate::sim::tank::TankLayer;
use crate::sim::tank::evaluator::Evaluator;
use crate::store::here;

#[derive(clap::Args)]
pub struct Eval {
    /// A built-in's name, or a path
    scene: PathBuf,
    /// Play this brain, not the scene's own
    #[arg(long, value_name = "FILE")]
    brain: Option<PathBuf>,
    /// How many games to play [default: 3000 for tanks, 1000 for animats]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=10_000_000))]
    games: Option<u32>,
    /// Silence a layer; may be given more than once
    #[arg(long, value_name = "LAYER")]
    mute: Vec<String>,
    #[command(flatten)]
    records: Records,
}

impl Eval {
    pub fn run(self, common: &Common) -> Result<()> {
        match Scene::open(&self.scene, here())? {
            Scene::Tanks(scene) => self.tanks(&scene, common),
            Scene::Animats(scene) => self.animats(&scene, common),
        }
    }

    fn tanks(&self, scene: &TankScene, common: &Common) -> Result<()> {
        let brain = self.brain.as_ref().map_or("the scene's own brain".into(), |path| path.display().to_string());
        let mut layers = scene.layers_of(self.brain.as_deref(), here())?;
        scene.left_out().filter(|_| self.brain.is_none()).into_iter().for_each(note);
        warn(&warnings(&scene.task, &layers));
        let untrained = TankLayer::untrained(&layers);
        if untrained.len() == layers.len() {
            bail!("{brain} has no trained layer; make one with `overrule train`, and give it with --brain");
        } else if !untrained.is_empty() {
            note(format_args!("untrained, and so silent: {}", list(&untrained)));
        }
        for name in &self.mute {
            let Some(layer) = layers.iter_mut().find(|layer| layer.name == *name) else {
                bail!("there is no layer `{name}`; {}", suggest(name, layers.iter().map(|layer| layer.name.as_str())));
            };
            layer.mute();
        }

        self.records.check(common)?;
        let evaluator = Evaluator::new(scene.task.clone(), layers, common.vectors());
        let (seed, games, began) = (common.seed(), self.games.unwrap_or(FRESH_GAMES), Instant::now());
        let score = evaluator.play(fresh_seed(seed), games);
        let (seconds, summary) = (began.elapsed().as_secs_f64(), score.summary());
        self.records.write(&evaluator, fresh_seed(seed), &score)?;
        let mut json = Played { brain: &brain, untrained: &untrained, seed, seconds, summary }.json(
            score.steps(),
            score.success_rate(),
            score.state_hash(),
        );
        let interval = interval_within(summary, 0.0..=1.0);
        json["interval"] = json!(interval);
        let interval = interval.map(|[low, high]| format!(" (95% interval {low:.3} to {high:.3})"));
        let text = format!(
            "{}\nFitness {:.3}{}. It {} in {:.1}% of games.",
            self.opening(&scene.name, &brain, games, seed),
            summary.mean,
            interval.unwrap_or_default(),
            scene.task.success_verb(),
            100.0 * score.success_rate(),
        );
        common.report(json, text)
    }

    fn opening(&self, scene: &str, brain: &str, games: u32, seed: Seed) -> String {
        let muted = if self.mute.is_empty() { String::new() } else { format!(", without {}", list(&self.mute)) };
        format!("Played {games} fresh games of {scene} with {brain}{muted}, seed {seed}.")
    }
}

/// What either world reports.
struct Played<'a> {
    brain: &'a str,
    untrained: &'a [String],
    seed: Seed,
    seconds: f64,
    summary: Summary,
}

impl Played<'_> {
    fn json(&self, steps: u64, success_rate: f64, state_hash: u64) -> serde_json::Value {
        json!({
            "brain": self.brain,
            "untrained": self.untrained,
            "seed": self.seed,
            "games": self.summary.count,
            "steps": steps,
            "seconds": self.seconds,
            "fitness": self.summary.mean,
            "interval": self.summary.interval(),
            "success_rate": success_rate,
            "state_hash": format!("{state_hash:016x}"),
        })
    }
}
