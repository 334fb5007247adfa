//! The command line: a file for each command.

mod arguments;
mod check;
mod compare;
mod completions;
mod eval;
mod examples;
mod experiment;
mod learn;
mod link;
mod named_scene;
mod new;
mod open;
mod output;
mod own_folders;
mod prune;
mod records;
mod render;
mod report;
mod scenes;
mod train;
mod usage_error;

use std::cell::RefCell;
use std::num::NonZeroUsize;
use std::process::ExitCode;

use clap::{Args, Parser, Subcommand};

use self::examples::examples;
use self::usage_error::UsageError;
use crate::sim::math::{Seed, SimdCap, Vectors};
use crate::store::FileLock;

/// Watch, edit and teach evolved subsumption agents. With no command, opens the window, on a file if one is named.
#[derive(Parser)]
#[command(version, after_help = examples!["new mine.ron --from gauntlet", "train mine.ron --out brain.ron", "open mine.ron --brain brain.ron"])]
struct Cli {
    #[command(subcommand)]
    command: Option<CliCommand>,
    #[command(flatten)]
    options: GlobalOptions,
}

#[derive(Subcommand)]
enum CliCommand {
    /// Watch a scene in the window
    #[command(after_help = examples!["open meadow", "open mine.ron --brain brain.ron --seed 7"])]
    Open(open::OpenCommand),
    /// List the built-in scenes, experiments and labs
    #[command(after_help = examples!["scenes"])]
    Scenes,
    /// Write a commented copy of a scene, an experiment or a lab, to edit
    #[command(after_help = examples!["new mine.ron --from duel", "new study.ron --from table-1", "new week-3 --from skirmish"])]
    New(new::NewCommand),
    /// Print the script that completes commands and flags in a shell
    #[command(after_help = examples!["completions bash > ~/.local/share/bash-completion/completions/overrule", "completions fish > ~/.config/fish/completions/overrule.fish"])]
    Completions(completions::CompletionsCommand),
    /// Validate scenes, brains and our other files
    #[command(after_help = examples!["check mine.ron brain.ron"])]
    Check(check::CheckCommand),
    /// Evolve a brain
    #[command(after_help = examples!["train gauntlet --out brain.ron", "train duel --method coevolve --games 500000 --out duellist.ron", "train meadow --generations 50 --out rabbits.ron --resume"])]
    Train(train::TrainCommand),
    /// Measure a brain on games that training never saw
    #[command(after_help = examples!["eval gauntlet --brain brain.ron", "eval gauntlet --mute dodge --seed 1 --json"])]
    Eval(eval::EvalCommand),
    /// Rank brains on the same games, as when marking a lab
    #[command(after_help = examples!["compare duel duel duel-no-aim duel-champion", "compare scene.ron handed-in --seed 1 --csv marks.csv"])]
    Compare(compare::CompareCommand),
    /// Find which of an animat's rules matter, and drop the rest
    #[command(after_help = examples!["prune arms-race --out pruned.ron"])]
    Prune(prune::PruneCommand),
    /// Make the runs of an experiment that a folder lacks, then report
    #[command(after_help = examples!["experiment table-1 --out table-1 --runs 5", "experiment study.ron --out results --shard 2/8"])]
    Experiment(experiment::ExperimentCommand),
    /// Write the page, tables and plots of an experiment's folder
    #[command(after_help = examples!["report table-1"])]
    Report(report::ReportCommand),
    /// Run one learner on a multiplexer or a maze
    #[command(after_help = examples!["learn mux:11 --learner xcs", "learn woods1 --learner nql --trials 2000"])]
    Learn(learn::LearnCommand),
    /// Put a scene or a lesson, with its brains, into a link or into one file
    #[command(after_help = examples!["link mine.ron --site https://example.org/overrule/", "link mine.ron --brain brain.ron --seed 7 --step 120", "link lesson.ron --out week-3.ron"])]
    Link(link::LinkCommand),
    /// Write a game or a plot as a picture, a film or a table; needs no display
    Render(Box<render::RenderCommand>),
}

#[derive(Args)]
#[command(next_help_heading = "Options for every command")]
struct GlobalOptions {
    /// The same seed gives the same result [default: drawn and shown]
    #[arg(long, global = true, value_name = "N")]
    seed: Option<u64>,
    /// Print one JSON object
    #[arg(long, global = true)]
    json: bool,
    /// Overwrite files that are already there
    #[arg(long, global = true)]
    force: bool,
    /// Use at most this many threads; changes no result [default: all cores]
    #[arg(long, global = true, value_name = "N")]
    threads: Option<NonZeroUsize>,
    /// Use no wider vectors than these; changes no result [default: the widest there are]
    #[arg(long, global = true, value_name = "LEVEL", value_parser = arguments::one_of(&SimdCap::ALL, |it| (it.name(), it.about())))]
    simd: Option<SimdCap>,
    /// The locks on the files that the command will write, held until it ends.
    #[arg(skip)]
    locks: RefCell<Vec<FileLock>>,
}

impl GlobalOptions {
    fn seed(&self) -> Seed {
        self.seed.map_or_else(crate::jobs::draw_seed, Seed)
    }

    fn vectors(&self) -> Vectors {
        self.simd.map_or_default(Vectors::up_to)
    }
}

/// Runs the command that the process was given. It exits with 1 on a failure, and 2 on bad usage.
pub fn main() -> ExitCode {
    match run(arguments::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            output::complain(format_args!("{error:#}"));
            if error.is::<UsageError>() { ExitCode::from(2) } else { ExitCode::FAILURE }
        }
    }
}

fn run(Cli { command, options }: Cli) -> anyhow::Result<()> {
    if let Some(threads) = options.threads {
        let threads = threads.min(std::thread::available_parallelism().unwrap_or(threads));
        rayon::ThreadPoolBuilder::new().num_threads(threads.get()).build_global()?;
    }
    match command.unwrap_or_else(|| CliCommand::Open(open::OpenCommand::default())) {
        CliCommand::Open(open) => open.run(&options),
        CliCommand::Scenes => scenes::run(&options),
        CliCommand::New(new) => new.run(&options),
        CliCommand::Completions(completions) => completions.run(&options),
        CliCommand::Check(check) => check.run(&options),
        CliCommand::Train(train) => train.run(&options),
        CliCommand::Eval(eval) => eval.run(&options),
        CliCommand::Compare(compare) => compare.run(&options),
        CliCommand::Prune(prune) => prune.run(&options),
        CliCommand::Experiment(experiment) => experiment.run(&options),
        CliCommand::Report(report) => report.run(&options),
        CliCommand::Learn(learn) => learn.run(&options),
        CliCommand::Link(link) => link.run(&options),
        CliCommand::Render(render) => render.run(&options),
    }
}
