//! An evolution of hierarchies over time: its plots, and a slider over its generations.

use egui::{Key, Slider, Ui};

use super::plots::{Chart, Series};
use super::widgets::{Control, choose};
use crate::animat::Death;
use crate::evolve::Train;
use crate::evolve::animats::{Record, Trainer};
use crate::learners::Kind;
use crate::picture::palette;

const PLOT: Control = Control::new("Plot", "", Key::T, "Choose what to plot");
const BREED: Control = Control::new("Species", "", Key::Y, "Choose whose evolution to plot");
const BESIDE: Control = Control::new("Side by side", "", Key::V, "Play another generation beside this one");

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Topic {
    #[default]
    Lifetime,
    Deaths,
    Genes,
    Ranks,
    PoolFitness,
    PoolDiversity,
    /// Of the pool of this behaviour.
    Mix(usize),
}

#[derive(Clone, Debug, Default)]
pub struct Generations {
    topic: Topic,
    breed: usize,
    /// A second generation that is played side by side with the first.
    pub beside: Option<usize>,
}

impl Generations {
    /// Returns a generation that is asked for in place of the one that is `shown`.
    pub fn show(&mut self, ui: &mut Ui, trainer: &Trainer, shown: Option<usize>) -> Option<usize> {
        let last = trainer.history(0).len().checked_sub(1)?;
        let mut generation = shown.unwrap_or(last);
        let is_moved = ui.horizontal(|ui| {
            if BESIDE.tab(ui, self.beside.is_some()) {
                self.beside = self.beside.xor(Some(0));
            }
            let sliders = 1 + usize::from(self.beside.is_some());
            ui.spacing_mut().slider_width = (ui.available_width() - 80.0) / sliders as f32 - 62.0;
            let label = ui.weak("generation").id;
            let slider = ui.add(Slider::new(&mut generation, 0..=last)).labelled_by(label);
            if let Some(beside) = &mut self.beside {
                ui.add(Slider::new(beside, 0..=last)).on_hover_text("The generation on the right");
            }
            slider.on_hover_text("Play the champion of any generation").changed()
        });
        let job = trainer.job();
        let mut chart = self.chart(trainer);
        (chart.length, chart.marks) =
            (job.generations.into(), shown.iter().chain(&self.beside).map(|&it| (it as f64, String::new())).collect());
        let clicked = chart.show_with(ui, |ui| {
            let topics =
                [Topic::Lifetime, Topic::Deaths, Topic::Genes, Topic::Ranks, Topic::PoolFitness, Topic::PoolDiversity];
            let behaviours = &trainer.alphabet(self.breed).behaviours;
            let topics = topics.into_iter().chain((0..behaviours.len()).map(Topic::Mix));
            choose(ui, PLOT, &mut self.topic, topics, |topic| topic.describe(|index| &behaviours[index].name));
            let name = |&breed: &usize| (job.world.species[job.breeds[breed].species].name.clone(), String::new());
            if job.breeds.len() > 1 && choose(ui, BREED, &mut self.breed, 0..job.breeds.len(), name) {
                self.topic = if let Topic::Mix(_) = self.topic { Topic::Mix(0) } else { self.topic };
            }
        });
        is_moved.inner.then_some(generation).or(clicked.map(|x| (x.round() as usize).min(last)))
    }

    fn chart(&self, trainer: &Trainer) -> Chart {
        let (history, behaviours) = (trainer.history(self.breed), &trainer.alphabet(self.breed).behaviours);
        let mut series = Vec::new();
        let mut line = |name: &str, value: &dyn Fn(&Record) -> Option<f32>| {
            series.push(Series::counted(
                name,
                palette::series(series.len()),
                history.iter().map(|record| value(record)),
            ));
        };
        let named = || behaviours.iter().map(|behaviour| behaviour.name.as_str()).enumerate();
        match self.topic {
            Topic::Lifetime => {
                line("champion", &|record| Some(record.best));
                line("population", &|record| Some(record.mean));
            }
            Topic::Deaths => {
                Death::ALL.into_iter().for_each(|death| line(death.name(), &|it| Some(it.deaths[death as usize])))
            }
            Topic::Genes => {
                line("valid genes", &|record| Some(record.valid_genes));
                line("valid chromosomes", &|record| Some(record.valid_chromosomes));
                line("steps with a contradiction", &|record| Some(record.contradictions));
            }
            Topic::Ranks => {
                // Neighbours in the scene's own order, down to the layer above its floor.
                for upper in 0..trainer.alphabet(self.breed).floor.saturating_sub(1) {
                    let name = format!("{} over {}", behaviours[upper].name, behaviours[upper + 1].name);
                    line(&name, &|record| record.outranks.share(upper, upper + 1));
                }
            }
            Topic::PoolFitness => named().for_each(|(pool, name)| line(name, &|it| it.pools.get(pool)?.fitness)),
            Topic::PoolDiversity => {
                named().for_each(|(pool, name)| line(name, &|it| Some(it.pools.get(pool)?.diversity)))
            }
            Topic::Mix(pool) => {
                for (index, kind) in Kind::ALL.iter().enumerate() {
                    line(kind.name(), &|record| Some(*record.pools.get(pool)?.mix.get(index)? as f32));
                }
            }
        }
        if matches!(self.topic, Topic::PoolFitness | Topic::PoolDiversity) {
            series.iter_mut().for_each(|pool| pool.colour = palette::behaviour(&pool.name));
        }
        Chart { series, ..Chart::default() }
    }
}

impl Topic {
    fn describe<'a>(&self, behaviour: impl Fn(usize) -> &'a str) -> (String, String) {
        let (name, about) = match *self {
            Self::Lifetime => ("lifetime", "The champion's with learning off, and the population's mean with it on"),
            Self::Deaths => ("causes of death", "The share of lives that end in each way"),
            Self::Genes => ("valid genes", "Shares of the population's genes, chromosomes and steps"),
            Self::Ranks => {
                ("who outranks whom", "Of the champion's steps with both awake, the share that the first won")
            }
            Self::PoolFitness => ("pools' fitness", "Each behaviour's mean reward for a step in control"),
            Self::PoolDiversity => ("pools' diversity", "The chance that two learners of a pool choose differently"),
            Self::Mix(pool) => {
                return (format!("learners of {}", behaviour(pool)), "How many of each kind the pool holds".into());
            }
        };
        (name.into(), about.into())
    }
}
