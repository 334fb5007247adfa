//! A strip for each actuator, coloured by the layer that won it in each step.

use egui::{Align2, FontId, Key, Label, Painter, Rangef, Rect, Sense, Stroke, Ui, UiBuilder, pos2, vec2};
use egui_phosphor::fill as icon;

use super::transport::TransportRequest;
use super::widgets::{Control, choose, named};
use crate::draw::fonts::in_visual_order;
use crate::draw::lettering::{LEGIBLE, Lettering};
use crate::draw::palette::{self, BACKDROP, INK, PANEL, QUIET, RAISED};
use crate::sim::replay::{BuiltLayer, Replay};

pub(super) const LAST: Control = Control::new("Last takeover", icon::REWIND, Key::Comma, "Go to the last takeover");
pub(super) const NEXT: Control =
    Control::new("Next takeover", icon::FAST_FORWARD, Key::Period, "Go to the next takeover");
pub(super) const ALARM: Control = Control::new("Pause on takeover", "", Key::Z, "Pause whenever a layer takes over");

const LABELS: f32 = 47.0;
const STRIP: f32 = 19.0;
const FOOTER: f32 = 19.0;

/// Whose takeovers pause the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Alarm {
    /// No takeover pauses it.
    Off,
    /// Every takeover pauses it.
    Any,
    /// Those of the layer at this index pause it, counting from the top of the hierarchy as it was built.
    Layer(u8),
}

impl Alarm {
    /// The one layer whose takeovers are wanted, if there is one.
    pub fn role(self) -> Option<u8> {
        if let Self::Layer(role) = self { Some(role) } else { None }
    }
}

/// Shows the buttons that go from takeover to takeover, and the list that sets the `alarm`.
pub fn takeovers(ui: &mut Ui, alarm: &mut Alarm, roles: &[BuiltLayer]) -> Option<TransportRequest> {
    let request = [(LAST, TransportRequest::LastTakeover), (NEXT, TransportRequest::NextTakeover)]
        .map(|(control, request)| control.icon_button(ui).then_some(request));
    let describe = |alarm: &Alarm| {
        let name = match *alarm {
            Alarm::Off => "off",
            Alarm::Any => "any",
            Alarm::Layer(role) => roles.get(usize::from(role)).map_or("none", |role| &role.name),
        };
        (format!("{} {name:.12}", icon::ALARM), String::new())
    };
    let layers = (0..roles.len() as u8).map(Alarm::Layer);
    choose(ui, ALARM, alarm, [Alarm::Off, Alarm::Any].into_iter().chain(layers), describe);
    request[0].or(request[1])
}

/// The strips under the world, along which the game can be wound back.
pub struct Timeline<'a> {
    /// The game, with all its steps so far.
    pub replay: &'a Replay,
    /// The words under the strips, which say which game and step this is.
    pub status: &'a str,
}

/// Steps as places along the strips.
struct StepAxis {
    first: u32,
    steps: u32,
    pixels: Rangef,
}

impl StepAxis {
    fn x(&self, step: u32) -> f32 {
        self.pixels.min + self.pixels.span() * (step - self.first) as f32 / self.steps as f32
    }

    fn step(&self, x: f32) -> u32 {
        self.first + (self.steps as f32 * ((x - self.pixels.min) / self.pixels.span()).clamp(0.0, 1.0)).round() as u32
    }
}

impl Timeline<'_> {
    /// Shows the strips, and returns the step that the user has dragged to.
    pub fn show(&self, ui: &mut Ui) -> Option<u32> {
        let (watched, span) = (self.replay.watched(), self.replay.span());
        let (channels, roles) = (watched.channels(), watched.built_layers());
        let strips = STRIP * channels.len().max(2) as f32;
        let (response, painter) =
            ui.allocate_painter(vec2(ui.available_width(), strips + FOOTER), Sense::click_and_drag());
        let (area, font) = (response.rect, FontId::proportional(LEGIBLE));

        // The axis doubles as the game outgrows it, so that the strips mostly hold still.
        let (first, played) = (*span.start(), span.end() - span.start());
        let steps =
            (played.div_ceil(100).next_power_of_two() * 100).min(watched.length().saturating_sub(first).max(played));
        let axis =
            StepAxis { first, steps: steps.max(1), pixels: Rangef::new(area.left() + LABELS, area.right() - 2.0) };
        let height = strips / channels.len() as f32;
        for (row, &(actuator, channel)) in channels.iter().enumerate() {
            let rows = Rangef::new(0.0, height - 2.0);
            let strip = Rect::from_x_y_ranges(axis.pixels, rows).translate(vec2(0.0, area.top() + row as f32 * height));
            painter.text(
                pos2(area.left(), strip.center().y),
                Align2::LEFT_CENTER,
                actuator,
                font.clone(),
                QUIET.into(),
            );
            painter.rect_filled(strip, 2.0, PANEL);
            self.strip(&painter, strip, &axis, channel, &roles);
        }
        for &(step, _) in self.replay.changes().iter().filter(|(step, _)| *step > first) {
            let tip = pos2(axis.x(step), area.top() + 7.0);
            let corners = vec![tip, tip + vec2(-5.0, -7.0), tip + vec2(5.0, -7.0)];
            painter.add(egui::Shape::convex_polygon(corners, INK, Stroke::new(1.0, BACKDROP)));
        }
        let x = axis.x(self.replay.steps());
        painter.vline(x, area.top()..=area.top() + strips, Stroke::new(4.0, BACKDROP));
        painter.vline(x, area.top()..=area.top() + strips, Stroke::new(2.0, INK));
        let end = painter.text(area.right_bottom(), Align2::RIGHT_BOTTOM, first + axis.steps, font, QUIET.into());
        let footer = Rect::from_x_y_ranges(axis.pixels.min..=(end.left() - 8.0).max(axis.pixels.min), end.y_range());
        ui.new_child(UiBuilder::new().max_rect(footer)).add(Label::new(self.status).truncate());

        let response = named(response, "Timeline")
            .on_hover_text("Which layer won each actuator; a triangle marks a what-if. Drag to go to any step");
        let pointer = response.interact_pointer_pos().filter(|_| axis.pixels.span() > 0.0)?;
        Some(axis.step(pointer.x).min(*span.end())).filter(|&step| step != self.replay.steps())
    }

    /// A run that is wide enough has its layer's name on it, so that colour is not the only cue.
    fn strip(&self, painter: &Painter, strip: Rect, axis: &StepAxis, channel: usize, roles: &[BuiltLayer]) {
        let span = self.replay.span();
        let stride = (axis.steps as f32 / axis.pixels.span().max(1.0) / 2.0).ceil() as usize;
        let winners: Vec<_> = (*span.start()..*span.end())
            .step_by(stride)
            .map(|step| (step, self.replay.winner(step, channel)))
            .collect();
        for run in winners.chunk_by(|a, b| a.1 == b.1) {
            let (start, end) = (run[0].0, (run[run.len() - 1].0 + stride as u32).min(*span.end()));
            let rect = Rect::from_x_y_ranges(axis.x(start)..=axis.x(end).max(axis.x(start) + 1.0), strip.y_range());
            let role = run[0].1.and_then(|role| roles.get(usize::from(role)));
            painter.rect_filled(rect, 0.0, role.map_or(RAISED, palette::layer));
            if let Some(BuiltLayer { name, .. }) =
                role.filter(|role| rect.width() > Lettering::bold(LEGIBLE).width(&role.name) + 6.0)
            {
                painter.text(
                    rect.center(),
                    Align2::CENTER_CENTER,
                    in_visual_order(name),
                    super::theme::bold(LEGIBLE),
                    BACKDROP.into(),
                );
            }
        }
    }
}
