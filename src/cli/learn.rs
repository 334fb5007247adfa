//! `overrule learn`: runs one learner on a multiplexer or a maze.

use std::path::PathBuf;
use std::time::Instant;

use anyhow::Result;
use serde_json::json;

use super::GlobalOptions;
use super::arguments::one_of;
use super::output::progress_bar;
use crate::format::open_maze;
use crate::format::text::{FieldError, Source};
use crate::sim::learners::problems::{Environment, Multiplexer, Practice};
use crate::sim::learners::{LearnerKind, LearnerSettings};
use crate::store::{from_home, here};

/// Trials between updates of the progress bar.
const SLICE: u64 = 500;

#[derive(clap::Args)]
pub struct LearnCommand {
    /// mux:BITS, a maze file, or a built-in maze: woods1, woods2, woods14, maze4, maze5 or maze6
    #[arg(value_parser = problem)]
    problem: TestProblem,
    #[arg(long, value_name = "L", default_value = "xcs", value_parser = one_of(LearnerKind::ALL, |it| (it.name(), None)))]
    learner: LearnerKind,
    /// Exploring trials [default: 5000 in a maze, and more for a larger multiplexer]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(..=1_000_000_000))]
    trials: Option<u64>,
    /// The learner's settings; any left out adapt to the problem's size
    #[arg(long, value_name = "FILE")]
    settings: Option<PathBuf>,
}

#[derive(Clone)]
enum TestProblem {
    Multiplexer(Multiplexer),
    Maze(PathBuf),
}

fn problem(text: &str) -> Result<TestProblem, String> {
    let Some(bits) = text.strip_prefix("mux:") else { return Ok(TestProblem::Maze(from_home(text.as_ref()))) };
    let multiplexer = bits.parse().ok().and_then(Multiplexer::new);
    multiplexer.map(TestProblem::Multiplexer).ok_or(format!("a multiplexer's bits are one of {:?}", Multiplexer::SIZES))
}

impl LearnCommand {
    pub fn run(self, options: &GlobalOptions) -> Result<()> {
        match &self.problem {
            &TestProblem::Multiplexer(multiplexer) => {
                let (name, trials) = (format!("mux:{}", multiplexer.bits()), 10 * (multiplexer.bits() as u64).pow(3));
                let verdict = |score: f32| format!("{:.2}% of its greedy answers are right", 100.0 * score);
                self.practise(multiplexer, &name, trials.max(5000), verdict, options)
            }
            TestProblem::Maze(path) => {
                let maze = open_maze(path, here())?;
                let best = match (maze.optimum(), maze.shortest_way()) {
                    (Some(steps), shortest) if steps == shortest => format!("{steps:.3}"),
                    (Some(steps), _) => format!("{steps:.3}. Some cells look alike, so that may take a memory"),
                    (None, shortest) => format!("at least {shortest:.3}. Too many cells look alike to work it out"),
                };
                let verdict =
                    |score| format!("Greedy trials reach food in {score:.3} steps, and the optimum is {best}");
                self.practise(maze, &path.display().to_string(), 5000, verdict, options)
            }
        }
    }

    fn practise(
        &self,
        problem: impl Environment,
        name: &str,
        default_trials: u64,
        verdict: impl Fn(f32) -> String,
        options: &GlobalOptions,
    ) -> Result<()> {
        let (seed, trials, optimum) = (options.seed(), self.trials.unwrap_or(default_trials), problem.optimum());
        let mut practice = match &self.settings {
            Some(path) => {
                let source = Source::read(path, here())?;
                Practice::new(problem, self.learner, source.parse()?, seed)
                    .map_err(|bad| source.locate(FieldError::new(bad.name, &bad)))?
            }
            None => Practice::new(problem, self.learner, LearnerSettings::default(), seed)?,
        };
        let (bar, began) = (progress_bar(trials, "trials"), Instant::now());
        while practice.trials() < trials {
            practice.run(SLICE.min(trials - practice.trials()));
            bar.set_position(practice.trials());
        }
        let (seconds, score, rules) =
            (began.elapsed().as_secs_f64(), practice.score(), practice.learner().rule_summaries().len());
        drop(bar);
        let json = json!({
            "problem": name,
            "learner": self.learner.name(),
            "seed": seed,
            "trials": trials,
            "seconds": seconds,
            "score": score,
            "optimum": optimum,
            "rules": rules,
        });
        let kept = if rules == 0 { String::new() } else { format!(", and has {rules} rules") };
        let text = format!("{} played {trials} trials of {name} in {seconds:.2} s, seed {seed}{kept}.", self.learner);
        options.report(json, format_args!("{text}\n{}.", verdict(score)))
    }
}
