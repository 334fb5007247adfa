//! `overrule compare`: ranks brains on the same games.

use std::path::PathBuf;

use anyhow::{Result, bail, ensure};
use serde_json::json;

use super::GlobalOptions;
use super::named_scene::NamedScene;
use super::output::progress_bar;
use crate::jobs::marking::Exam;

#[derive(clap::Args)]
pub struct CompareCommand {
    /// A built-in's name, or a path
    scene: PathBuf,
    /// Files, folders of them, and built-ins' names
    #[arg(required = true, value_name = "BRAIN")]
    brains: Vec<PathBuf>,
    /// How many games each brain plays [default: 3000 for tanks, 1000 for animats]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(2..=1_000_000))]
    games: Option<u32>,
    /// In a duel, how many games each pair of brains plays from each side; 0 leaves out the round robin
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = clap::value_parser!(u32).range(..=1_000_000))]
    bouts: u32,
    /// Write the marks as a CSV file too
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
}

impl CompareCommand {
    pub fn run(self, options: &GlobalOptions) -> Result<()> {
        let scene = NamedScene::open(&self.scene)?.scene;
        self.csv.iter().try_for_each(|csv| options.may_write(csv))?;
        let (seed, games, bouts) = (options.seed(), self.games.unwrap_or(scene.fresh_games()), self.bouts);
        let exam = Exam { scene: &scene, seed, games, bouts, vectors: options.vectors() };
        exam.refusal().map_or(Ok(()), |cause| bail!(cause))?;
        let bar = progress_bar(0, "played");
        let sheet = exam.mark(&self.brains, |done, all| {
            bar.set_length(all as u64);
            bar.set_position(done as u64);
        });
        drop(bar);
        super::output::warn(&sheet.warnings);

        let mut text = format!("Each brain played the same {games} fresh games of {}, seed {seed}", scene.name());
        if !sheet.round_robin.is_empty() {
            text += &format!(", and {bouts} from each side against every other");
        }
        let json = json!({ "seed": seed, "games": games, "brains": sheet.rows, "round_robin": sheet.round_robin });
        // The marks are shown and written even if the other of the two fails.
        let written = self.csv.iter().try_for_each(|csv| sheet.write_csv(csv));
        options.report(json, format_args!("{text}.\n\n{sheet}"))?;
        written?;
        ensure!(sheet.ranked() > 0, "no brain could play");
        Ok(())
    }
}
