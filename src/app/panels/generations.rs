//! An evolution of hierarchies over time: its plots, and a slider over its generations.

use egui::{Key, Slider, Ui};

use super::widgets::{Control, choose};
use crate::draw::chart::generations::Topic;
use crate::sim::evolve::Trainer;
use crate::sim::evolve::animats::AnimatTrainer;

const PLOT: Control = Control::new("Plot", "", Key::T, "Choose what to plot");
const BREED: Control = Control::new("Species", "", Key::Y, "Choose whose evolution to plot");
const BESIDE: Control = Control::new("Side by side", "", Key::V, "Play another generation beside this one");

/// The user's choices of what to plot and play, which last from frame to frame.
#[derive(Clone, Debug, Default)]
pub struct Generations {
    topic: Topic,
    breed: usize,
    /// A second generation that is played side by side with the first.
    pub beside: Option<usize>,
}

impl Generations {
    /// Shows the slider and the plot. Returns a generation that is asked for in place of the one that is `shown`.
    pub fn show(&mut self, ui: &mut Ui, trainer: &AnimatTrainer, shown: Option<usize>) -> Option<usize> {
        let last = trainer.history(0).len().checked_sub(1)?;
        let mut generation = shown.unwrap_or(last);
        let is_moved = ui.horizontal(|ui| {
            if BESIDE.tab(ui, self.beside.is_some()) {
                self.beside = self.beside.xor(Some(0));
            }
            let sliders = 1 + usize::from(self.beside.is_some());
            ui.spacing_mut().slider_width = (ui.available_width() - 80.0) / sliders as f32 - 62.0;
            let label = ui.weak("generation").id;
            let shown = ui.add(slider(ui, &mut generation, last)).labelled_by(label);
            if let Some(beside) = &mut self.beside {
                ui.add(slider(ui, beside, last)).on_hover_text("The generation on the right");
            }
            shown.on_hover_text("Play the champion of any generation").changed()
        });
        let job = trainer.job();
        let mut chart = self.topic.chart(trainer, self.breed);
        chart.marks = shown.iter().chain(&self.beside).map(|&it| (it as f64, String::new())).collect();
        let clicked = chart.show_with(ui, |ui| {
            choose(ui, PLOT, &mut self.topic, Topic::all(trainer, self.breed), |it| it.describe(trainer, self.breed));
            let name = |&breed: &usize| (job.world.species[job.breeds[breed].species].name.clone(), String::new());
            if job.breeds.len() > 1 && choose(ui, BREED, &mut self.breed, 0..job.breeds.len(), name) {
                self.topic = if let Topic::Mix(_) = self.topic { Topic::Mix(0) } else { self.topic };
            }
        });
        is_moved.inner.then_some(generation).or(clicked.map(|x| (x.round() as usize).min(last)))
    }
}

fn slider<'a>(ui: &Ui, generation: &'a mut usize, last: usize) -> Slider<'a> {
    Slider::new(generation, 0..=last).update_while_editing(false).custom_parser(super::numbers::parser(ui, true))
}
