//! Inside one of a tank's layers: its network at work, or its rules.

use egui::emath::TSTransform;
use egui::{RichText, ScrollArea, Sense, Ui, vec2};

use super::{canvas, inspector, theme};
use crate::draw::{network, palette};
use crate::sim::math::Point;
use crate::sim::subsumption::Decision;
use crate::sim::tank::TankLayer;

/// Fills the rest of `ui` with one layer. `chosen` is its index, or `None` to follow the layer in control.
pub fn show(ui: &mut Ui, layers: &[TankLayer], decision: &Decision, chosen: &mut Option<usize>) {
    let names: Vec<_> = layers.iter().map(|layer| layer.name.as_str()).collect();
    let row = ui.horizontal(|ui| {
        let index = inspector::choose_layer(ui, &names, decision.in_control(), chosen)?;
        ui.label(RichText::new(names[index]).font(theme::bold(14.0)).color(palette::of(decision, index)));
        ui.weak(decision.layers[index].activity().label());
        Some(index)
    });
    let Some((layer, record)) = row.inner.map(|index| (&layers[index], &decision.layers[index])) else { return };
    let height = ui.available_height().max(network::least_height(layer));
    ScrollArea::vertical().id_salt("inside").auto_shrink(false).min_scrolled_height(20.0).show(ui, |ui| {
        if layer.weights.is_empty() {
            return layer.rules.iter().for_each(|rule| _ = ui.label(crate::format::text::to_ron(rule, 0).trim()));
        }
        let (response, painter) = ui.allocate_painter(vec2(ui.available_width(), height), Sense::hover());
        let picture = network::draw(layer, record, &decision.actuators, Point::new(response.rect.width(), height));
        canvas::paint(&painter, &picture, TSTransform::from_translation(response.rect.min.to_vec2()));
    });
}
