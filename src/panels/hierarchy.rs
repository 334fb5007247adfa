//! The live wiring diagram, and the sentence under it.

use egui::emath::TSTransform;
use egui::{Label, RichText, ScrollArea, Sense, Ui, vec2};

use super::canvas;
use crate::picture::wiring;
use crate::subsumption::Decision;

const SENTENCE_HEIGHT: f32 = 26.0;
const HINT: &str = "For each actuator, the highest layer that proposes something wins.\n\
                    At an S, a signal from above suppresses the layer's own. At an I, another layer inhibits it.\n\
                    A red ! is a contradiction: a rule would have a layer overrule its own overruler.";

/// Takes at most `height`, and scrolls if the diagram would be too small to read in that.
pub fn show(ui: &mut Ui, decision: &Decision, height: f32) {
    let room = vec2(ui.available_width(), height - SENTENCE_HEIGHT).max(vec2(50.0, 50.0));
    let scale = (room.y / wiring::height(decision)).clamp(0.56, 1.5).min(room.x / wiring::MIN_WIDTH);
    ScrollArea::vertical().id_salt("wiring").max_height(room.y + 1.0).show(ui, |ui| {
        let picture = wiring::draw(decision, room.x / scale);
        let (response, painter) = ui.allocate_painter(vec2(room.x, picture.size.y * scale), Sense::hover());
        canvas::paint(&painter, &picture, TSTransform::new(response.rect.min.to_vec2(), scale));
        response.on_hover_text_at_pointer(HINT);
    });
    ui.add(Label::new(RichText::new(decision.explain()).size(15.0 * scale.max(1.0))).truncate());
}
