//! `overrule eval`: measures a brain on fresh games.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::Instant;

use anyhow::{Result, anyhow, bail, ensure};
use serde_json::json;

use super::named_scene::NamedScene;
use super::output::{note, note_layers, warn};
use super::records::TableOptions;
use super::{GlobalOptions, UsageError};
use crate::format::text::printable;
use crate::format::{Folder, Scene};
use crate::jobs::experiment::statistics::interval_within;
use crate::sim::animat::{AnimatLayer, AnimatScore, Death, Mind};
use crate::sim::evolve::fresh_seed;
use crate::sim::math::Summary;
use crate::sim::replay::{Agents, WhatIf};
use crate::sim::subsumption::list;

#[derive(clap::Args)]
pub struct EvalCommand {
    /// A built-in's name, a path or a link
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
    records: TableOptions,
}

impl EvalCommand {
    pub fn run(self, options: &GlobalOptions) -> Result<()> {
        let named = NamedScene::open(&self.scene)?;
        let scene = &named.scene;
        let can_record = matches!(scene, Scene::Tanks(_)) || !self.records.are_wanted();
        ensure!(can_record, UsageError("--rows and --trace are for tank scenes"));
        let (brain, agents) = trained_agents(scene, named.brain(self.brain.as_deref()), options)?;
        agents.check_layers(&self.mute).map_err(|error| anyhow!(error.cause))?;
        self.records.check(options)?;
        let altered = agents.altered(&WhatIf::muting(self.mute.clone()));

        let (seed, games, began) = (options.seed(), self.games.unwrap_or(scene.fresh_games()), Instant::now());
        let figures = |summary: Summary, steps: u64, success_rate: f64, state_hash: u64| {
            json!({
                "brain": brain,
                "untrained": agents.untrained(),
                "seed": seed,
                "games": summary.count,
                "steps": steps,
                "seconds": began.elapsed().as_secs_f64(),
                "fitness": summary.mean,
                "interval": summary.interval(),
                "success_rate": success_rate,
                "state_hash": format!("{state_hash:016x}"),
            })
        };
        let within = |interval: Option<[f64; 2]>| {
            let decimals = agents.decimals();
            interval.map_or_default(|[low, high]| format!(" (95% interval {low:.decimals$} to {high:.decimals$})"))
        };
        let (json, result) = match altered {
            Agents::Tanks(evaluator) => {
                let score = evaluator.play(fresh_seed(seed), games);
                let (summary, success) = (score.summary(), score.success_rate());
                let mut json = figures(summary, score.steps(), success, score.state_hash());
                self.records.write(&evaluator, fresh_seed(seed), &score)?;
                let (interval, verb) = (interval_within(summary, 0.0..=1.0), evaluator.task.success_verb());
                json["interval"] = json!(interval);
                let fitness = format!("{:.3}{}", summary.mean, within(interval));
                (json, format!("Fitness {fitness}. It {verb} in {:.1}% of games.", 100.0 * success))
            }
            Agents::Animats(world, minds) => {
                let score = AnimatScore::of(&world, &minds, fresh_seed(seed), games);
                let (summary, success) = (score.summary(), score.success_rate());
                let mut json = figures(summary, score.steps(), success, score.state_hash());
                let deaths = Death::ALL.map(|death| (death.name(), score.death_rate(death)));
                json["deaths"] = json!(BTreeMap::from(deaths));
                let result = format!(
                    "A {} lives {:.1} steps{}, and {:.1}% outlive the game.\nDeaths: {}.",
                    printable(&world.species[0].name),
                    summary.mean,
                    within(summary.interval()),
                    100.0 * success,
                    deaths.map(|(cause, share)| format!("{cause} {:.1}%", 100.0 * share)).join(", "),
                );
                (json, result)
            }
        };
        let muted = if self.mute.is_empty() { String::new() } else { format!(", without {}", list(&self.mute)) };
        let name = scene.name();
        options
            .report(json, format!("Played {games} fresh games of {name} with {brain}{muted}, seed {seed}.\n{result}"))
    }
}

/// What to call the brain, and its agents. Refuses an agent that knows nothing, and names any untrained layer.
pub(super) fn trained_agents(
    scene: &Scene,
    (brain, folder): (Option<&Path>, Folder),
    options: &GlobalOptions,
) -> Result<(String, Agents)> {
    let agents = Agents::open(scene, brain, folder, options.vectors())?;
    let name = brain.map_or("the scene's own brain".into(), |path| path.display().to_string());
    let (untrained, remedy) = (agents.untrained(), "make one with `overrule train`, and give it with --brain");
    if let (Scene::Tanks(scene), None) = (scene, brain) {
        scene.left_out().into_iter().for_each(note);
    }
    let is_blind = |(_, mind): &(_, &Mind)| !mind.layers().iter().any(AnimatLayer::is_trained);
    if let Agents::Animats(world, minds) = &agents
        && let Some((species, _)) = world.species.iter().zip(minds).find(is_blind)
    {
        bail!("{name} has no trained layer for the {}; {remedy}", species.name);
    }
    warn(&agents.warnings());
    ensure!(untrained.len() < agents.layers().len(), "{name} has no trained layer; {remedy}");
    let effect = if matches!(agents, Agents::Tanks(_)) { "silent" } else { "acting blindly" };
    note_layers(&format!("untrained, and so {effect}"), &untrained);
    Ok((name, agents))
}
