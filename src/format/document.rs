//! The kinds of file. Each opens with its kind's name.

use serde::{Deserialize, Serialize};

use super::animats::AnimatFile;
use super::bundle::BundleFile;
use super::experiment::{ExperimentFile, Plan, RunRecord};
use super::lesson::LessonFile;
use super::tanks::TankFile;
use super::{AnimatBrain, Checkpoint, Resumable, TankBrain, is_maze, read_maze};
use crate::format::text::{FieldError, Problem, Source};
use crate::sim::evolve::animats;
use crate::sim::learners::LearnerSettings;
use crate::sim::subsumption::list;
use crate::sim::tank::TankLayer;

/// Any of our RON files, parsed but not yet validated.
#[derive(Serialize, Deserialize)]
pub enum Document {
    /// A scene of the tanks' arena.
    #[serde(skip_serializing)]
    Tanks(Box<TankFile>),
    /// A tank's layers, trained or written by hand.
    TankBrain(TankBrain),
    /// A scene of the animats' grid.
    #[serde(skip_serializing)]
    Animats(Box<AnimatFile>),
    /// The hierarchies of one or more species.
    AnimatBrain(AnimatBrain),
    /// The parameters of a learner, for `overrule learn`.
    Settings(LearnerSettings),
    /// A tank's run, saved so that it can resume.
    Checkpoint(Box<Checkpoint>),
    /// An evolution of animats, saved so that it can resume.
    AnimatCheckpoint(Box<Checkpoint<animats::AnimatTrainer>>),
    /// The conditions to compare, as a person writes them.
    #[serde(skip_serializing)]
    Experiment(Box<ExperimentFile>),
    /// A slide show of live scenes.
    #[serde(skip_serializing)]
    Lesson(LessonFile),
    /// A scene or a lesson, with all the files that it names.
    Bundle(Box<BundleFile>),
    /// The list of runs that an experiment's folder should hold.
    Plan(Plan),
    /// The results of one run of an experiment.
    Run(RunRecord),
}

impl Document {
    fn kind(&self) -> &'static str {
        match self {
            Self::Tanks(_) => "a tank scene",
            Self::TankBrain(_) => "a tank brain",
            Self::Animats(_) => "an animat scene",
            Self::AnimatBrain(_) => "an animat brain",
            Self::Settings(_) => "a learner's settings",
            Self::Checkpoint(_) => "a checkpoint",
            Self::AnimatCheckpoint(_) => animats::AnimatTrainer::KIND,
            Self::Experiment(_) => "an experiment",
            Self::Lesson(_) => "a lesson",
            Self::Bundle(_) => "a bundle",
            Self::Plan(_) => "an experiment's plan",
            Self::Run(_) => "an experiment's run",
        }
    }

    /// The error for having been given this where another kind of file was `wanted`, such as "a scene".
    pub fn mistaken_for(&self, wanted: &str, source: &Source) -> Problem {
        Problem::with(&source.name, format_args!("this is {}, where {wanted} is needed", self.kind()))
    }
}

/// Validates any of our files, and says what it is.
pub fn check(source: &Source) -> Result<String, Problem> {
    if is_maze(source) {
        return read_maze(source).map(|_| "a maze".into());
    }
    let document: Document = source.parse()?;
    let kind = document.kind();
    let mut warnings = String::new();
    let untrained = match document {
        Document::Tanks(file) => file.validate(source).map(|scene| {
            warnings.extend(scene.warnings().iter().map(|warning| format!("; {warning}")));
            TankLayer::untrained(&scene.layers)
        }),
        Document::TankBrain(brain) => Ok(brain.check(source).map(|()| TankLayer::untrained(&brain.layers))?),
        Document::Animats(file) => file.validate(source).map(|scene| scene.untrained(&scene.minds)),
        Document::AnimatBrain(brain) => Ok(brain.check(source).map(|()| brain.untrained())?),
        Document::Settings(settings) => {
            settings.check().map(|()| Vec::new()).map_err(|bad| FieldError::new(bad.name, &bad))
        }
        Document::Checkpoint(checkpoint) => checkpoint.validate(source).map(|()| Vec::new()),
        Document::AnimatCheckpoint(checkpoint) => checkpoint.validate(source).map(|()| Vec::new()),
        Document::Experiment(file) => file.validate(source).map(|_| Vec::new()),
        Document::Lesson(file) => file.validate(source).map(|_| Vec::new()),
        Document::Bundle(file) => file.validate(source).map(|_| Vec::new()),
        Document::Plan(plan) => plan.validate().map(|()| Vec::new()),
        Document::Run(run) => run.validate().map(|()| Vec::new()),
    };
    Ok(match untrained.map_err(|error| source.locate(error))?.as_slice() {
        [] => format!("{kind}{warnings}"),
        names => format!("{kind}, with {} untrained{warnings}", list(names)),
    })
}
