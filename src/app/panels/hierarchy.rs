//! The live wiring diagram, and the sentence under it.

use egui::emath::TSTransform;
use egui::style::ScrollStyle;
use egui::{Label, RichText, ScrollArea, Sense, Ui, vec2};

use super::canvas;
use crate::draw::fonts::in_visual_order;
use crate::draw::lettering::{LEGIBLE, Lettering};
use crate::draw::wiring::{self, Detail, WiringDiagram};
use crate::sim::subsumption::Decision;

const SENTENCE_HEIGHT: f32 = 26.0;
const HINT: &str = "For each actuator, the highest layer that proposes something wins.\n\
                    At an S, a signal from above suppresses the layer's own. At an I, another layer inhibits it.\n\
                    A red ! is a contradiction: a rule tells a layer to overrule the one that has just overruled it.";

/// The least height in which it need not scroll.
pub fn least_height(decision: &Decision) -> f32 {
    WiringDiagram { decision, detail: Detail::Compact }.height() + SENTENCE_HEIGHT
}

/// Shows the diagram and its sentence in at most `height`. The diagram grows to fill that. If it does not fit, it
/// drops detail and then scrolls, and it shrinks only to fit a narrow window. With nothing under it (`is_last`), the
/// sentence has larger letters.
pub fn show(ui: &mut Ui, decision: &Decision, height: f32, is_last: bool) {
    let room = vec2(ui.available_width(), height - SENTENCE_HEIGHT).max(vec2(50.0, 50.0));
    let full = WiringDiagram { decision, detail: Detail::Full };
    let diagram = if full.height() <= room.y { full } else { WiringDiagram { detail: Detail::Compact, ..full } };
    let scale = (room.y / full.height()).clamp(1.0, 1.5).min(room.x / diagram.least_width());
    ui.scope(|ui| {
        // The bar is always drawn, or nothing would tell that there are more layers.
        ui.spacing_mut().scroll = ScrollStyle::solid();
        ScrollArea::vertical().id_salt("wiring").max_height(room.y + 1.0).show(ui, |ui| {
            let picture = diagram.draw(ui.available_width() / scale);
            let (response, painter) = ui.allocate_painter(vec2(picture.size.x, picture.size.y) * scale, Sense::hover());
            canvas::paint(&painter, &picture, TSTransform::new(response.rect.min.to_vec2(), scale));
            // Only on the headings, since a pointer left on the diagram would hide it.
            let headings = response.rect.with_max_y(response.rect.top() + wiring::HEADER * scale);
            ui.interact(headings, response.id.with("headings"), Sense::hover()).on_hover_text_at_pointer(HINT);
        });
    });
    let sentence = in_visual_order(&decision.explain());
    if is_last && ui.available_height() > 3.0 * SENTENCE_HEIGHT {
        ui.add(Label::new(RichText::new(sentence).size(20.0 * scale.max(1.0))).wrap());
    } else {
        // It keeps to one line, so that the panel under it holds still while the game plays.
        let fitting =
            (room.x / Lettering::plain(1.0).width(&sentence)).floor().clamp(LEGIBLE, (15.0 * scale).max(15.0));
        let line = egui::Layout::left_to_right(egui::Align::Center);
        ui.allocate_ui_with_layout(vec2(room.x, SENTENCE_HEIGHT - 6.0), line, |ui| {
            ui.add(Label::new(RichText::new(sentence).size(fitting)).truncate())
        });
    }
}
