//! The live wiring diagram, and the sentence under it.

use egui::emath::TSTransform;
use egui::{Label, RichText, ScrollArea, Sense, Ui, vec2};

use super::canvas;
use crate::draw::fonts::in_visual_order;
use crate::draw::lettering::Lettering;
use crate::draw::wiring;
use crate::sim::subsumption::Decision;

const SENTENCE_HEIGHT: f32 = 26.0;
const HINT: &str = "For each actuator, the highest layer that proposes something wins.\n\
                    At an S, a signal from above suppresses the layer's own. At an I, another layer inhibits it.\n\
                    A red ! is a contradiction: a rule would have a layer overrule its own overruler.";

/// Takes at most `height`, and scrolls if the diagram would be too small to read in that. With nothing under it,
/// the sentence may take a second line, and so larger letters.
pub fn show(ui: &mut Ui, decision: &Decision, height: f32, is_last: bool) {
    let room = vec2(ui.available_width(), height - SENTENCE_HEIGHT).max(vec2(50.0, 50.0));
    let scale = (room.y / wiring::height(decision)).clamp(0.56, 1.5).min(room.x / wiring::least_width(decision));
    ScrollArea::vertical().id_salt("wiring").max_height(room.y + 1.0).show(ui, |ui| {
        let picture = wiring::draw(decision, room.x / scale);
        let (response, painter) = ui.allocate_painter(vec2(room.x, picture.size.y * scale), Sense::hover());
        canvas::paint(&painter, &picture, TSTransform::new(response.rect.min.to_vec2(), scale));
        // Only on the headings, since a pointer left on the diagram would hide it.
        let headings = response.rect.with_max_y(response.rect.top() + 18.0 * scale);
        ui.interact(headings, response.id.with("headings"), Sense::hover()).on_hover_text_at_pointer(HINT);
    });
    let sentence = in_visual_order(&decision.explain());
    if is_last && ui.available_height() > 3.0 * SENTENCE_HEIGHT {
        ui.add(Label::new(RichText::new(sentence).size(20.0 * scale.max(1.0))).wrap());
    } else {
        let fitting = (room.x / Lettering::plain(1.0).width(&sentence)).floor().clamp(12.0, (15.0 * scale).max(15.0));
        let line = egui::Layout::left_to_right(egui::Align::Center);
        ui.allocate_ui_with_layout(vec2(room.x, SENTENCE_HEIGHT - 6.0), line, |ui| {
            ui.add(Label::new(RichText::new(sentence).size(fitting)).truncate())
        });
    }
}
