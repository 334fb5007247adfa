//! An evolution of hierarchies, generation by generation.

use super::{Chart, Series};
use crate::draw::palette;
use crate::sim::animat::Death;
use crate::sim::evolve::Trainer;
use crate::sim::evolve::animats::{AnimatTrainer, GenerationRecord};
use crate::sim::learners::LearnerKind;

/// What can be plotted of an animats' run.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Topic {
    /// The champion's lifetime, and the population's mean.
    #[default]
    Lifetime,
    /// The share of lives that end in each way.
    Deaths,
    /// The shares of genes and chromosomes that are valid, and of steps with a contradiction.
    Genes,
    /// How often each layer wins over the one below it, when both are awake.
    Ranks,
    /// Each behaviour's mean reward for a step in control.
    PoolFitness,
    /// The chance that two learners of a pool choose differently.
    PoolDiversity,
    /// How many learners of each kind are in the pool of the behaviour at this index.
    Mix(usize),
}

impl Topic {
    /// Lists the topics of one of the evolving species. `breed` is its index among those.
    pub fn all(trainer: &AnimatTrainer, breed: usize) -> impl Iterator<Item = Self> + use<> {
        let fixed = [Self::Lifetime, Self::Deaths, Self::Genes, Self::Ranks, Self::PoolFitness, Self::PoolDiversity];
        fixed.into_iter().chain((0..trainer.alphabet(breed).behaviours.len()).map(Self::Mix))
    }

    /// Plots the topic for one of the evolving species, over the generations so far.
    pub fn chart(self, trainer: &AnimatTrainer, breed: usize) -> Chart {
        let (history, behaviours) = (trainer.history(breed), &trainer.alphabet(breed).behaviours);
        let mut series = Vec::new();
        let mut line = |name: &str, value: &dyn Fn(&GenerationRecord) -> Option<f32>| {
            series.push(Series::counted(
                name,
                palette::series(series.len()),
                history.iter().map(|record| value(record)),
            ));
        };
        let named = || behaviours.iter().map(|behaviour| behaviour.name.as_str()).enumerate();
        match self {
            Self::Lifetime => {
                line("champion", &|record| Some(record.best));
                line("population", &|record| Some(record.mean));
            }
            Self::Deaths => {
                Death::ALL.into_iter().for_each(|death| line(death.name(), &|it| Some(it.deaths[death as usize])))
            }
            Self::Genes => {
                line("valid genes", &|record| Some(record.valid_genes));
                line("valid chromosomes", &|record| Some(record.valid_chromosomes));
                line("steps with a contradiction", &|record| Some(record.contradictions));
            }
            Self::Ranks => {
                // Neighbours in the scene's own order, down to the layer above its floor.
                for upper in 0..trainer.alphabet(breed).floor.saturating_sub(1) {
                    let name = format!("{} over {}", behaviours[upper].name, behaviours[upper + 1].name);
                    line(&name, &|record| record.outranks.share(upper, upper + 1));
                }
            }
            Self::PoolFitness => named().for_each(|(pool, name)| line(name, &|it| it.pools.get(pool)?.fitness)),
            Self::PoolDiversity => {
                named().for_each(|(pool, name)| line(name, &|it| Some(it.pools.get(pool)?.diversity)))
            }
            Self::Mix(pool) => {
                for (index, kind) in LearnerKind::ALL.iter().enumerate() {
                    line(kind.name(), &|record| Some(*record.pools.get(pool)?.mix.get(index)? as f32));
                }
            }
        }
        if matches!(self, Self::PoolFitness | Self::PoolDiversity) {
            series.iter_mut().for_each(|pool| pool.colour = palette::behaviour(&pool.name));
        }
        let (title, length) = (self.describe(trainer, breed).0, trainer.job().generations.into());
        Chart { title, unit: "generations".into(), series, length, ..Chart::default() }
    }

    /// Gives its name, and a line on what it shows.
    pub fn describe(self, trainer: &AnimatTrainer, breed: usize) -> (String, String) {
        let (name, about) = match self {
            Self::Lifetime => ("lifetime", "The champion's with learning off, and the population's mean with it on"),
            Self::Deaths => ("causes of death", "The share of lives that end in each way"),
            Self::Genes => ("valid genes", "Shares of the population's genes, chromosomes and steps"),
            Self::Ranks => {
                ("who outranks whom", "Of the champion's steps with both awake, the share that the first won")
            }
            Self::PoolFitness => ("pools' fitness", "Each behaviour's mean reward for a step in control"),
            Self::PoolDiversity => ("pools' diversity", "The chance that two learners of a pool choose differently"),
            Self::Mix(pool) => {
                let behaviour = &trainer.alphabet(breed).behaviours[pool].name;
                return (format!("learners of {behaviour}"), "How many of each kind the pool holds".into());
            }
        };
        (name.into(), about.into())
    }
}
