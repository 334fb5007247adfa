//! What one animal has left to live on, and what its layers have learned.

use egui::{Align2, Key, Label, Rect, RichText, ScrollArea, Sense, Ui, vec2};
use egui_phosphor::fill as icon;

use super::theme;
use super::widgets::{Control, choose};
use crate::draw::Colour;
use crate::draw::lettering::LEGIBLE;
use crate::draw::palette::{self, BACKDROP, INK, QUIET};
use crate::draw::world::meadow;
use crate::sim::animat::{Animal, AnimatSenses, World};

pub(super) const NEXT_ANIMAL: Control =
    Control::new("Next animal", icon::PAW_PRINT, Key::A, "Watch another animal, or click on one");
pub(super) const LAYER: Control = Control::new("Layer", "", Key::I, "Choose the layer to look into");

/// Shows an animal's energy and water, and returns whether another animal was asked for. `number` counts from 1 within
/// the species.
pub fn vitals(ui: &mut Ui, world: &World, animal: &Animal, number: usize) -> bool {
    let (species, full) = (&world.species[animal.species], world.life.full);
    let row = ui.horizontal(|ui| {
        let wants_next = NEXT_ANIMAL.icon_button(ui);
        ui.add(Label::new(RichText::new(format!("{} {number}", species.name)).font(theme::bold(15.0))).truncate());
        if let Some(death) = animal.death {
            ui.weak(format!("died after {} steps: {}", animal.tally.steps, death.name()));
        } else if species.needs {
            let width = (ui.available_width() / 2.0 - 6.0).min(220.0);
            for (name, store, colour) in
                [("energy", animal.energy, meadow::ENERGY), ("water", animal.water, meadow::WATER)]
            {
                let bar = egui::ProgressBar::new(f32::from(store) / f32::from(full)).fill(colour.faded(0.55).into());
                ui.add(bar.corner_radius(4).desired_width(width).desired_height(20.0).text(format!("{name} {store}")));
            }
        } else {
            ui.weak(format!("never hungry or thirsty; meals so far: {}", animal.tally.meals));
        }
        wants_next
    });
    row.inner
}

/// Shows what one of an animal's layers has learned. `chosen` is its index, or `None` to follow the one that is
/// `in_control`.
pub fn knowledge(
    ui: &mut Ui,
    animal: &Animal,
    senses: &AnimatSenses,
    in_control: Option<usize>,
    chosen: &mut Option<usize>,
) {
    let layers = animal.mind.layers();
    let names: Vec<_> = layers.iter().map(|layer| layer.behaviour.name.as_str()).collect();
    let row = ui.horizontal(|ui| {
        let index = choose_layer(ui, &names, in_control, chosen)?;
        ui.label(RichText::new(names[index]).font(theme::bold(14.0)).color(palette::behaviour(names[index])));
        if let Some(learner) = layers[index].learner() {
            let about = format!("{}, after {} updates", learner.kind(), super::widgets::count(learner.updates()));
            ui.add(Label::new(RichText::new(about).weak()).truncate());
        }
        Some(index)
    });
    let Some(index) = row.inner else { return };
    let (layer, colour) = (&layers[index], palette::behaviour(names[index]));
    let percept = senses.percept(index).filter(|_| animal.is_alive());
    let values = percept.map(|percept| layer.values(percept).map(|(action, value)| (action.name(), value)));
    action_values(ui, values.as_ref().map_or(&[], |values| values), colour);
    let reasons = percept.map_or_default(|percept| layer.reasons(percept));
    sentences(
        ui,
        &[("Its reason now", &reasons[..reasons.len().min(1)]), ("All that it has learned", &layer.knowledge())],
    );
}

/// Shows a list of the layers, and returns the one to look into, unless there is none at all.
pub fn choose_layer(
    ui: &mut Ui,
    names: &[&str],
    in_control: Option<usize>,
    chosen: &mut Option<usize>,
) -> Option<usize> {
    chosen.take_if(|index| *index >= names.len());
    let describe = |it: &Option<usize>| (it.map_or("the layer in control", |it| names[it]).to_owned(), String::new());
    choose(ui, LAYER, chosen, [None].into_iter().chain((0..names.len()).map(Some)), describe);
    chosen.or(in_control).or((!names.is_empty()).then_some(0))
}

/// Shows a bar for the reward that a learner expects of each action, from 0 to 1, with the best in `colour`.
pub fn action_values(ui: &mut Ui, values: &[(&str, Option<f32>)], colour: Colour) {
    let (response, painter) = ui.allocate_painter(vec2(ui.available_width(), 54.0), Sense::hover());
    let (area, font) = (response.rect, egui::FontId::proportional(LEGIBLE));
    response.on_hover_text("What it expects of each action here, from 0 to 1");
    if values.is_empty() {
        painter.text(
            area.center(),
            Align2::CENTER_CENTER,
            "asleep: it senses nothing to act on",
            font.clone(),
            QUIET.into(),
        );
    }
    let best = values.iter().filter_map(|(_, value)| *value).fold(f32::MIN, f32::max);
    let width = area.width() / values.len() as f32;
    for (index, &(action, value)) in values.iter().enumerate() {
        let slot = Rect::from_min_size(area.min + vec2(index as f32 * width, 0.0), vec2(width - 5.0, 34.0));
        let filled = slot.with_min_y(slot.max.y - slot.height() * value.unwrap_or(0.0).clamp(0.0, 1.0));
        let is_best = value == Some(best);
        painter.rect_filled(slot, 3.0, BACKDROP);
        painter.rect_filled(filled, 3.0, if is_best { colour.faded(0.6) } else { palette::OUTLINE });
        let number = value.map_or("?".into(), |value| format!("{:.2}", value.max(0.0)));
        painter.text(slot.center(), Align2::CENTER_CENTER, number, font.clone(), INK.into());
        let (font, ink) = if is_best { (theme::bold(LEGIBLE), colour) } else { (font.clone(), QUIET) };
        painter.text(slot.center_bottom() + vec2(0.0, 2.0), Align2::CENTER_TOP, action, font, ink.into());
    }
}

/// Fills the rest of `ui` with lists under their headings. An empty list is left out.
pub fn sentences(ui: &mut Ui, lists: &[(&str, &[String])]) {
    ScrollArea::vertical().id_salt("sentences").auto_shrink(false).min_scrolled_height(20.0).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        for (heading, sentences) in lists.iter().filter(|(_, sentences)| !sentences.is_empty()) {
            ui.label(RichText::new(*heading).font(theme::bold(LEGIBLE)).weak());
            for sentence in *sentences {
                ui.label(RichText::new(sentence).size(theme::letters(ui).min(15.0)));
            }
            ui.add_space(4.0);
        }
    });
}
