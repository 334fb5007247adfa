use std::path::Path;
use std::time::Instant;

use anyhow::{Result, bail, ensure};
use serde_json::json;

use super::{Eval, Played};
use crate::cli::output::{note, warn};
use crate::cli::{Common, Misuse};
use crate::format::AnimatScene;
use crate::format::text::printable;
use crate::format::text::suggest;
use crate::sim::animat::{AnimatLayer, AnimatScore, Death, Mind, Species};
use crate::sim::evolve::fresh_seed;
use crate::sim::replay::Agents;
use crate::sim::subsumption::list;
use crate::store::here;

impl Eval {
    pub(super) fn animats(&self, scene: &AnimatScene, common: &Common) -> Result<()> {
        ensure!(!self.records.are_wanted(), Misuse("--rows and --trace are for tank scenes"));
        let (brain, mut minds) = trained_minds(scene, self.brain.as_deref())?;
        let untrained = scene.untrained(&minds);
        self.mute.iter().try_for_each(|name| mute(name, scene, &mut minds))?;

        let (seed, games, began) = (common.seed(), self.games.unwrap_or(AnimatScore::GAMES), Instant::now());
        let score = AnimatScore::of(&scene.world, &minds, fresh_seed(seed), games);
        let (seconds, summary) = (began.elapsed().as_secs_f64(), score.summary());
        let deaths = Death::ALL.map(|death| (death.name(), score.death_rate(death)));
        let played = Played { brain: &brain, untrained: &untrained, seed, seconds, summary };
        let mut json = played.json(score.steps(), score.success_rate(), score.state_hash());
        json["deaths"] = json!(std::collections::BTreeMap::from(deaths));
        let interval = summary.interval().map(|[low, high]| format!(" (95% interval {low:.1} to {high:.1})"));
        let text = format!(
            "{}\n\
             A {} lives {:.1} steps{}, and {:.1}% outlive the game.\nDeaths: {}.",
            self.opening(&scene.name, &brain, games, seed),
            printable(&scene.world.species[0].name),
            summary.mean,
            interval.unwrap_or_default(),
            100.0 * score.success_rate(),
            deaths.map(|(cause, share)| format!("{cause} {:.1}%", 100.0 * share)).join(", "),
        );
        common.report(json, text)
    }
}

/// The minds to measure, and what to call them. Refuses a species that knows nothing, and names any layer that does.
pub(in crate::cli) fn trained_minds(scene: &AnimatScene, brain: Option<&Path>) -> Result<(String, Vec<Mind>)> {
    let (brain, minds) = match brain {
        Some(path) => (path.display().to_string(), scene.minds_of(path, here())?),
        None => ("the scene's own brain".into(), scene.minds.clone()),
    };
    let is_blind = |(_, mind): &(_, &Mind)| !mind.layers().iter().any(AnimatLayer::is_trained);
    if let Some((Species { name, .. }, _)) = scene.world.species.iter().zip(&minds).find(is_blind) {
        bail!("{brain} has no trained layer for the {name}; make one with `overrule train`, and give it with --brain");
    }
    warn(&Agents::Animats(scene.world.clone(), minds.clone()).warnings());
    let untrained = scene.untrained(&minds);
    if !untrained.is_empty() {
        note(format_args!("untrained, and so acting blindly: {}", list(&untrained)));
    }
    Ok((brain, minds))
}

fn mute(wanted: &str, scene: &AnimatScene, minds: &mut [Mind]) -> Result<()> {
    let mut names = Vec::new();
    for (species, mind) in minds.iter_mut().enumerate() {
        for layer in mind.layers_mut() {
            let name = scene.world.layer_name(species, layer);
            if name == wanted {
                layer.muted = true;
                return Ok(());
            }
            names.push(name);
        }
    }
    bail!("there is no layer `{wanted}`; {}", suggest(wanted, names.iter().map(String::as_str)))
}
