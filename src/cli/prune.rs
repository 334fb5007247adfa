//! `overrule prune`: finds which of an animat's rules matter.

use std::path::PathBuf;

use anyhow::{Result, bail, ensure};
use serde_json::json;

use super::eval::trained_agents;
use super::named_scene::NamedScene;
use super::output::write_brain;
use super::{GlobalOptions, UsageError};
use crate::format::text::printable;
use crate::format::{AnimatBrain, Scene};
use crate::sim::evolve::animats::Pruning;
use crate::sim::evolve::fresh_seed;
use crate::sim::gep::sentence;
use crate::sim::replay::Agents;

#[derive(clap::Args)]
pub struct PruneCommand {
    /// A built-in's name, or a path
    scene: PathBuf,
    /// The brain whose rules to weigh [default: the scene's own rules]
    #[arg(long, value_name = "BRAIN")]
    brain: Option<PathBuf>,
    /// Where to write the brain with only the rules that matter
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// How many games to replay without each rule
    #[arg(long, value_name = "N", default_value_t = Pruning::GAMES, value_parser = clap::value_parser!(u32).range(2..=1_000_000))]
    games: u32,
}

impl PruneCommand {
    pub fn run(self, options: &GlobalOptions) -> Result<()> {
        let named = NamedScene::open(&self.scene)?;
        let Scene::Animats(scene) = &named.scene else { bail!(UsageError("only animats have rules to prune")) };
        self.out.iter().try_for_each(|out| options.may_write(out))?;
        let (_, Agents::Animats(_, minds)) = trained_agents(&named.scene, named.brain(self.brain.as_deref()), options)?
        else {
            unreachable!("an animat scene has animats")
        };
        let (seed, mut pruned) = (options.seed(), minds.clone());
        let (mut reports, mut text) =
            (Vec::new(), format!("Replayed {} games of {}, seed {seed}.", self.games, scene.name));
        for (species, mind) in minds.iter().enumerate().filter(|(_, mind)| !mind.wiring().rules().is_empty()) {
            let name = &scene.world.species[species].name;
            let Pruning { lifetime, rules, mind: kept, pruned_lifetime } =
                Pruning::of(&scene.world, &minds, species, fresh_seed(seed).named("pruning"), self.games);
            text += &format!(
                "\nA {} lives {lifetime:.1} steps, and {pruned_lifetime:.1} once pruned. Each rule adds:",
                printable(name)
            );
            let mut rows = Vec::new();
            for (rule, worth) in mind.wiring().rules().iter().zip(rules) {
                let verdict = if worth.kept { "kept" } else { "dropped" };
                text += &format!("\n{:+7.1} ± {:4.1}  {verdict:7}  {}", worth.steps, worth.margin, sentence(rule));
                rows.push(json!({ "rule": rule.tree, "timer": rule.timer, "worth": worth.steps, "margin": worth.margin, "kept": worth.kept }));
            }
            reports
                .push(json!({ "name": name, "fitness": lifetime, "pruned_fitness": pruned_lifetime, "rules": rows }));
            pruned[species] = kept;
        }
        ensure!(
            !reports.is_empty(),
            "there are no rules to prune; evolve some with `overrule train`, and give them with --brain"
        );
        if let Some(out) = &self.out {
            write_brain(out, &AnimatBrain::new(&scene.world.species, &pruned, None).made_in(scene).to_text())?;
            text += &format!("\nWrote {}.", out.display());
        }
        options.report(json!({ "seed": seed, "games": self.games, "species": reports }), text)
    }
}
