//! What the open world shows in this frame. Either world fills it in, and one set of panels paints it.

use bevy::prelude::*;
use egui::{Align2, Label, Sense, Ui, vec2};

use crate::panels::{canvas, theme};
use crate::picture::palette::BACKDROP;
use crate::picture::{Colour, Picture};
use crate::subsumption::Decision;

#[derive(Default, Resource)]
pub struct View {
    pub picture: Picture,
    /// Of the agent that is being watched.
    pub decision: Decision,
    /// Who is playing.
    pub title: String,
    /// Which game and step this is.
    pub status: String,
    /// How the game ended, once it has.
    pub banner: Option<(String, Colour)>,
}

pub fn show(InMut(ui): InMut<Ui>, view: Res<View>) {
    ui.vertical_centered(|ui| ui.add(Label::new(&view.title).truncate()));
    let (response, painter) = ui.allocate_painter(ui.available_size(), Sense::hover());
    canvas::paint(&painter, &view.picture, canvas::fit(&view.picture, response.rect.shrink(3.0)));
    if let Some((words, colour)) = &view.banner {
        let text = painter.layout_no_wrap(words.clone(), theme::bold(17.0), (*colour).into());
        let rect = Align2::CENTER_CENTER.anchor_size(response.rect.center(), text.size());
        painter.rect_filled(rect.expand2(vec2(16.0, 10.0)), 8.0, BACKDROP.faded(0.88));
        painter.galley(rect.min, text, (*colour).into());
    }
}
