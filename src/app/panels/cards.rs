//! The gallery's cards: each is one button, with a picture, a name and a line of description.

use std::collections::HashMap;
use std::sync::Arc;

use egui::text::{LayoutJob, TextWrapping};
use egui::{Color32, ColorImage, Context, CornerRadius, CursorIcon, FontId, Galley, Image, Key, Modifiers, Rect};
use egui::{
    Response, Sense, Stroke, StrokeKind, TextureHandle, TextureId, TextureOptions, Ui, WidgetInfo, WidgetType, vec2,
};

use super::theme;
use crate::draw::Colour;
use crate::draw::export::THUMBNAIL;
use crate::draw::palette::{ACCENT, BACKDROP, GOOD, INK, OUTLINE, QUIET, RAISED};

/// The narrowest card that holds every built-in's name on one line.
const LEAST_WIDTH: f32 = 154.0;
const GAP: f32 = 10.0;
const PADDING: f32 = 8.0;
const ROUNDING: u8 = 8;

/// The cards' pictures, by name, as textures for the dark theme and the light one.
#[derive(Default)]
pub struct Thumbnails(HashMap<&'static str, [TextureHandle; 2]>);

impl Thumbnails {
    /// Uploads the pictures of the card of this name, which are premultiplied RGBA.
    pub fn insert(&mut self, context: &Context, name: &'static str, pictures: [&[u8]; 2]) {
        let texture = |pixels| {
            let image = ColorImage::from_rgba_premultiplied(THUMBNAIL.map(|side| side as usize), pixels);
            context.load_texture(name, image, TextureOptions::LINEAR)
        };
        self.0.insert(name, pictures.map(texture));
    }

    pub(super) fn get(&self, name: &str) -> Option<TextureId> {
        Some(self.0.get(name)?[theme::current() as usize].id())
    }
}

pub(super) struct Card {
    pub name: &'static str,
    pub about: &'static str,
    pub picture: Option<TextureId>,
    pub is_open: bool,
    /// Whether it is where a newcomer should begin.
    pub is_first: bool,
}

/// Shows the cards in as many columns as fit, and returns the name of the one that was chosen.
pub(super) fn grid(ui: &mut Ui, cards: &[Card]) -> Option<&'static str> {
    let columns = ((ui.available_width() + GAP) / (LEAST_WIDTH + GAP)).floor().max(1.0);
    let width = ((ui.available_width() + GAP) / columns - GAP).floor().max(1.0);
    let (picture, room) = (width * THUMBNAIL[1] as f32 / THUMBNAIL[0] as f32, width - 2.0 * PADDING);
    let mut chosen = None;
    for row in cards.chunks(columns as usize) {
        let texts: Vec<_> = row.iter().map(|card| card.texts(ui, room)).collect();
        let tallest = texts.iter().map(|[name, about]| name.size().y + about.size().y).fold(0.0, f32::max);
        let size = vec2(width, picture + tallest + 2.0 * PADDING + 1.0).round();
        let (_, area) = ui.allocate_space(vec2(ui.available_width(), size.y + GAP - ui.spacing().item_spacing.y));
        for (column, (card, texts)) in row.iter().zip(texts).enumerate() {
            let rect = Rect::from_min_size(area.min + vec2(column as f32 * (width + GAP), 0.0), size);
            let response = card.interact(ui, rect);
            if ui.is_rect_visible(rect) {
                card.paint(ui, &response, rect.with_max_y(rect.top() + picture.round()), texts);
            }
            chosen = chosen.or(response.clicked().then_some(card.name));
        }
    }
    chosen
}

/// Scrolls to a widget when the keyboard reaches it. While it has the focus, the arrow keys move that and not the game.
pub(super) fn kept_in_view(response: Response) -> Response {
    if response.gained_focus() {
        response.scroll_to_me(None);
    }
    if response.has_focus() {
        for key in [Key::ArrowLeft, Key::ArrowRight, Key::ArrowUp, Key::ArrowDown, Key::Space] {
            response.ctx.input_mut(|input| input.consume_key(Modifiers::NONE, key));
        }
    }
    response
}

impl Card {
    fn texts(&self, ui: &Ui, width: f32) -> [Arc<Galley>; 2] {
        let mut name = LayoutJob::simple_singleline(self.name.into(), theme::bold(14.0), INK.into());
        name.wrap = TextWrapping::truncate_at_width(width);
        let about = LayoutJob::simple(self.about.into(), FontId::proportional(14.0), QUIET.into(), width);
        [name, about].map(|job| ui.painter().layout_job(job))
    }

    fn interact(&self, ui: &Ui, rect: Rect) -> Response {
        let response = ui.interact(rect, ui.id().with(self.name), Sense::click());
        response.widget_info(|| {
            WidgetInfo::selected(WidgetType::Button, true, self.is_open, format!("Open {}", self.name))
        });
        kept_in_view(response).on_hover_cursor(CursorIcon::PointingHand)
    }

    fn paint(&self, ui: &Ui, response: &Response, picture: Rect, [name, about]: [Arc<Galley>; 2]) {
        let (painter, rect) = (ui.painter(), response.rect);
        let top = CornerRadius { nw: ROUNDING, ne: ROUNDING, sw: 0, se: 0 };
        painter.rect_filled(rect, ROUNDING, BACKDROP);
        match self.picture {
            Some(texture) => Image::new((texture, picture.size())).corner_radius(top).paint_at(ui, picture),
            None => _ = painter.rect_filled(picture, top, RAISED),
        }
        let corner = picture.left_bottom() + vec2(PADDING, PADDING - 1.0);
        painter.galley(corner + vec2(0.0, name.size().y + 2.0), about, Color32::PLACEHOLDER);
        painter.galley(corner, name, Color32::PLACEHOLDER);

        if self.is_open {
            badge(ui, picture, "Open now", ACCENT, INK);
        } else if self.is_first {
            badge(ui, picture, "Start here", GOOD, BACKDROP);
        }
        let edge = match () {
            () if response.has_focus() => Stroke::new(3.0, INK),
            () if self.is_open => Stroke::new(3.0, ACCENT),
            () if response.hovered() => Stroke::new(2.0, QUIET),
            () => Stroke::new(1.0, OUTLINE.faded(0.6)),
        };
        painter.rect_stroke(rect, ROUNDING, edge, StrokeKind::Inside);
    }
}

fn badge(ui: &Ui, picture: Rect, words: &str, fill: Colour, ink: Colour) {
    let (words, margin) = (ui.painter().layout_no_wrap(words.into(), theme::bold(14.0), ink.into()), vec2(8.0, 2.0));
    let rect = Rect::from_min_size(picture.min + vec2(7.0, 7.0), words.size() + 2.0 * margin);
    ui.painter().rect_filled(rect, rect.height() / 2.0, fill);
    ui.painter().galley(rect.min + margin, words, Color32::PLACEHOLDER);
}
