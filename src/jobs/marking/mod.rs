//! Marking a lab: handed-in brains play the same games of one scene, and are ranked.

mod hand_in;
mod labs;
mod ranking;
mod round_robin;
mod sheet;

use std::path::PathBuf;

use self::hand_in::HandIn;
pub use self::labs::{LABS, Lab};
pub use self::ranking::Marks;
pub use self::round_robin::{Pairing, WinsAndLosses};
pub use self::sheet::MarkSheet;
use crate::format::Scene;
use crate::sim::math::{Seed, Vectors};
use crate::sim::replay::{Agents, Evaluation};
use crate::sim::subsumption::list;

/// The games that every handed-in brain plays.
pub struct Exam<'a> {
    /// The scene that every brain plays in.
    pub scene: &'a Scene,
    /// The seed of the fresh games, which are the same for every brain.
    pub seed: Seed,
    /// How many games each brain plays. It is at least two, so that there are intervals.
    pub games: u32,
    /// In a duel, the games that each pair plays from each side.
    pub bouts: u32,
    /// The SIMD instructions that tanks are simulated with, which change no result.
    pub vectors: Vectors,
}

/// A brain that has played.
struct Entrant {
    name: String,
    agents: Agents,
    untrained: Vec<String>,
    evaluation: Evaluation,
}

impl Exam<'_> {
    /// Why its marks would mean nothing, if they would.
    pub fn refusal(&self) -> Option<String> {
        let Scene::Animats(scene) = self.scene else { return None };
        let blind = scene.untrained_rivals();
        (!blind.is_empty()).then(|| {
            format!(
                "a hand-in gives only the {}, and {} leaves {} untrained; make a brain with `overrule train`, and name \
                 it as the scene's `brain`",
                scene.world.species[0].name,
                scene.name,
                list(&blind),
            )
        })
    }

    /// Plays and ranks the brains. `names` are files, folders of them, and built-ins. `progress` is told how many
    /// brains and pairings are done, and of how many.
    pub fn mark(&self, names: &[PathBuf], progress: impl Fn(usize, usize)) -> MarkSheet {
        let (hand_ins, mut entrants, mut broken) = (HandIn::gather(names), Vec::new(), Vec::new());
        for (done, hand_in) in hand_ins.iter().enumerate() {
            progress(done, hand_ins.len());
            let name = hand_in.path.display().to_string();
            match hand_in.open(self.scene, self.vectors) {
                Ok((agents, untrained)) => {
                    entrants.push(Entrant {
                        name,
                        evaluation: agents.evaluate(self.seed, self.games),
                        agents,
                        untrained,
                    });
                }
                Err(cause) => broken.push(Marks { brain: name, error: Some(cause), ..Marks::default() }),
            }
        }
        entrants.sort_by(|a, b| b.evaluation.summary().mean.total_cmp(&a.evaluation.summary().mean));
        let round_robin = round_robin::play(&entrants, self.seed, self.bouts, progress);
        let decimals = entrants.first().map_or(0, |entrant| entrant.agents.decimals());
        let warnings = entrants
            .iter()
            .flat_map(|Entrant { name, agents, .. }| {
                agents.warnings().into_iter().map(move |it| format!("{name}: {it}"))
            })
            .collect();
        MarkSheet { rows: [ranking::rows(&entrants, &round_robin), broken].concat(), round_robin, warnings, decimals }
    }
}
