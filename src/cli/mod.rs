//! The command line: a file for each command.

mod check;
mod eval;
mod experiment;
mod learn;
mod new;
mod open;
mod output;
mod prune;
mod records;
mod render;
mod report;
mod scenes;
mod train;

use std::num::NonZeroUsize;
use std::process::ExitCode;

use clap::{Args, Parser, Subcommand};

use crate::math::random::Seed;
use crate::math::vectors::{SimdCap, Vectors};

/// Watch, edit and teach evolved subsumption agents. With no command, opens the window.
#[derive(Parser)]
#[command(version)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    common: Common,
}

#[derive(Subcommand)]
enum Command {
    /// Watch a scene in the window
    Open(open::Open),
    /// List the built-in scenes and experiments
    Scenes,
    /// Write a commented copy of a scene or an experiment, to edit
    New(new::New),
    /// Validate scenes, brains and our other files
    Check(check::Check),
    /// Evolve a brain
    Train(train::Train),
    /// Measure a brain on games that training never saw
    Eval(eval::Eval),
    /// Find which of an animat's rules matter, and drop the rest
    Prune(prune::Prune),
    /// Make the runs of an experiment that a folder lacks, then report
    Experiment(experiment::Experiment),
    /// Write the page, tables and plots of an experiment's folder
    Report(report::Report),
    /// Run one learner on a multiplexer or a maze
    Learn(learn::Learn),
    /// Write a game or a plot as a picture, a film or a table; needs no display
    Render(Box<render::Render>),
}

#[derive(Args)]
#[command(next_help_heading = "Options for every command")]
struct Common {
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
    #[arg(long, global = true, value_name = "LEVEL")]
    simd: Option<SimdCap>,
}

impl Common {
    fn seed(&self) -> Seed {
        self.seed.map_or_else(Seed::draw, Seed)
    }

    fn vectors(&self) -> Vectors {
        self.simd.map(Vectors::up_to).unwrap_or_default()
    }
}

pub fn main() -> ExitCode {
    match run(Cli::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            output::complain(format_args!("{error:#}"));
            ExitCode::FAILURE
        }
    }
}

fn run(Cli { command, common }: Cli) -> anyhow::Result<()> {
    if let Some(threads) = common.threads {
        let threads = threads.min(std::thread::available_parallelism().unwrap_or(threads));
        rayon::ThreadPoolBuilder::new().num_threads(threads.get()).build_global()?;
    }
    match command.unwrap_or_else(|| Command::Open(open::Open::default())) {
        Command::Open(open) => open.run(&common),
        Command::Scenes => scenes::run(&common),
        Command::New(new) => new.run(&common),
        Command::Check(check) => check.run(&common),
        Command::Train(train) => train.run(&common),
        Command::Eval(eval) => eval.run(&common),
        Command::Prune(prune) => prune.run(&common),
        Command::Experiment(experiment) => experiment.run(&common),
        Command::Report(report) => report.run(&common),
        Command::Learn(learn) => learn.run(&common),
        Command::Render(render) => render.run(&common),
    }
}
