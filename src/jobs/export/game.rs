//! A game as a still or a film.

use std::ops::RangeInclusive;
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::{Format, Written, film, still};
use crate::draw::export::ImageStyle;
use crate::draw::slide::{ControlSpan, Slide, SlideLayout, Strip};
use crate::draw::{Picture, Theme, palette, world};
use crate::format::text::Problem;
use crate::sim::replay::{WatchedGame, WhatIf};
use crate::sim::subsumption::{Fate, Output};

/// A film that is given no last step lasts no longer than this.
const USUAL_SECONDS: f64 = 30.0;
/// How long a film rests on the end of a game.
const REST_SECONDS: u32 = 2;
const MOST_FRAMES: u32 = 100_000;
/// How many steps a strip samples, which bounds its spans.
const STRIP_SAMPLES: u32 = 400;

/// Which part of a game is exported, and how it looks.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ExportOptions {
    /// The heading above the picture.
    pub title: String,
    /// Whether the world, the hierarchy or both are shown.
    pub view: SlideLayout,
    /// Whether the background is dark or light.
    pub theme: Theme,
    /// The width in pixels. By default it suits the format and the view.
    pub width: Option<u32>,
    /// A still's step, or a film's first. By default it is the step that the game has reached.
    pub from: Option<u32>,
    /// A film's last step, unless the game ends sooner.
    pub to: Option<u32>,
    /// A film's speed, as a multiple of the world's own pace.
    pub speed: f32,
    /// Frames a second. By default it suits the format.
    pub rate: Option<u32>,
    /// What-ifs, and the later steps from which they hold.
    pub changes: Vec<(u32, WhatIf)>,
}

impl ExportOptions {
    /// The speeds that a film can have, as multiples of the world's own pace.
    pub const SPEEDS: RangeInclusive<f32> = 0.01..=1000.0;
    /// The most frames a second that a GIF can have. Browsers slow down one that is any quicker.
    pub const MOST_GIF_RATE: u32 = 50;
    /// The most frames a second that an MP4 can have.
    pub const MOST_RATE: u32 = 120;
}

impl Default for ExportOptions {
    fn default() -> Self {
        let (title, view, theme, changes) = Default::default();
        Self { title, view, theme, width: None, from: None, to: None, speed: 1.0, rate: None, changes }
    }
}

/// What was exported of a game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ExportedGame {
    /// The size of the picture or the film.
    pub written: Written,
    /// The first and the last step shown, which are the same in a still.
    pub steps: RangeInclusive<u32>,
}

/// Writes a PNG, SVG, GIF or MP4, by the file's name. `go_on` is told how many of a film's frames are done, and of
/// how many. If it says no, nothing is written.
pub fn game(
    watched: WatchedGame,
    path: &Path,
    options: &ExportOptions,
    mut go_on: impl FnMut(u32, u32) -> bool,
) -> Result<Option<ExportedGame>, Problem> {
    let (format, refuse) = (Format::among(path, &Format::GAMES)?, |cause| Err(Problem::with(path.display(), cause)));
    let usual_width = match (format, options.view) {
        (Format::Gif, SlideLayout::Both) => 960,
        (Format::Gif, _) => 600,
        (_, SlideLayout::Both) => ImageStyle::USUAL_WIDTH,
        _ => 1200,
    };
    let look = ImageStyle { theme: options.theme, width: options.width.unwrap_or(usual_width) };
    let first = options.from.unwrap_or(0).max(watched.steps());
    let steps_a_second = f64::from(watched.steps_a_second()) * f64::from(options.speed);
    let usual_last = first.saturating_add((USUAL_SECONDS * steps_a_second).ceil() as u32);
    let is_still = Format::STILLS.contains(&format);
    let end = played_to(
        &watched,
        if is_still { first } else { options.to.unwrap_or(usual_last).max(first) },
        &options.changes,
    );
    let (last, steps) = (end.steps(), first..=end.steps());
    if last < first {
        return refuse(format!("there is no step {first}; this game ends at step {last}"));
    }
    let mut camera = Camera::new(watched, last, options);
    if is_still {
        let written = still(&camera.picture(first.into()), path, look, &options.title)?;
        return Ok(Some(ExportedGame { written, steps }));
    }

    let (usual_rate, most) =
        if format == Format::Gif { (20, ExportOptions::MOST_GIF_RATE) } else { (30, ExportOptions::MOST_RATE) };
    let rate = options.rate.unwrap_or(usual_rate);
    if !(1..=most).contains(&rate) {
        return refuse(format!("it must have from 1 to {most} frames a second"));
    }
    let stride = steps_a_second / f64::from(rate);
    let rest = if end.is_over() { REST_SECONDS * rate } else { 0 };
    let frames = ((f64::from(last - first) / stride).ceil() as u32).saturating_add(1 + rest);
    if frames > MOST_FRAMES {
        return refuse(format!("it would have {frames} frames, and {MOST_FRAMES} is the most; film less, or faster"));
    }
    let time = |frame| (f64::from(first) + f64::from(frame) * stride).min(last.into());
    let pictures = (0..frames).map(|frame| camera.picture(time(frame)));
    Ok(film(pictures, path, (look, rate), |done| go_on(done, frames))?.map(|written| ExportedGame { written, steps }))
}

/// The step at which a game will end, found by playing a copy of it.
pub fn last_step(watched: &WatchedGame) -> u32 {
    played_to(watched, u32::MAX, &[]).steps()
}

/// A step that makes a good still: the first in the game's second half in which a layer is overruled.
pub fn telling_step(watched: &WatchedGame) -> u32 {
    let middle = last_step(watched) / 2;
    let mut watched = played_to(watched, middle, &[]);
    while !watched.is_over() {
        let mut outputs = watched.decision().layers.into_iter().flat_map(|layer| layer.outputs);
        if outputs.any(|output| matches!(output, Output::Proposes(_, fate) if fate != Fate::Won)) {
            return watched.steps();
        }
        step(&mut watched, &[]);
    }
    middle
}

/// Plays a copy of a game up to the step `last`, or to its end, and makes each change at its step.
pub fn played_to(watched: &WatchedGame, last: u32, changes: &[(u32, WhatIf)]) -> WatchedGame {
    let mut watched = watched.clone();
    while watched.steps() < last && !watched.is_over() {
        step(&mut watched, changes);
    }
    watched
}

/// Like the window, it moves on from an animal that has died.
fn step(watched: &mut WatchedGame, changes: &[(u32, WhatIf)]) {
    watched.step();
    if let Some((_, what_if)) = changes.iter().find(|(step, _)| *step == watched.steps()) {
        watched.alter(what_if);
    }
    if let WatchedGame::Animats(animats) = watched
        && let Some(next) = animats.successor()
    {
        watched.watch(next);
    }
}

/// Follows a game, and remembers who has been in control.
struct Camera<'a> {
    watched: WatchedGame,
    options: &'a ExportOptions,
    /// The steps that the strips span.
    span: [u32; 2],
    strips: Vec<Strip>,
}

impl<'a> Camera<'a> {
    fn new(watched: WatchedGame, last: u32, options: &'a ExportOptions) -> Self {
        let channels = if last > watched.steps() { watched.channels() } else { Vec::new() };
        let strips = channels.into_iter().map(|(actuator, _)| Strip { actuator, spans: Vec::new() }).collect();
        Self { span: [watched.steps(), last], watched, options, strips }
    }

    /// `time` is in steps, and never goes back.
    fn picture(&mut self, time: f64) -> Picture {
        while f64::from(self.watched.steps()) < time {
            step(&mut self.watched, &self.options.changes);
            self.note_winners();
        }
        let (watched, progress) = (&self.watched, (time + 1.0 - f64::from(self.watched.steps())) as f32);
        let slide = Slide {
            title: &self.options.title,
            change: &watched.what_if().describe(&watched.layer_names()),
            status: format!("step {}", watched.steps()),
            world: world::picture(watched, progress),
            banner: world::of(watched).banner().filter(|_| progress >= 1.0),
            decision: watched.decision(),
            strips: &self.strips,
        };
        slide.draw(self.options.view)
    }

    fn note_winners(&mut self) {
        let (done, all) = (self.watched.steps() - self.span[0], self.span[1] - self.span[0]);
        let sample = |done: u32| u64::from(done) * u64::from(STRIP_SAMPLES) / u64::from(all);
        if sample(done) == sample(done - 1) {
            return;
        }
        let (roles, winners, end) = (self.watched.built_layers(), self.watched.winners(), done as f32 / all as f32);
        for (strip, (_, channel)) in self.strips.iter_mut().zip(self.watched.channels()) {
            let role = winners[channel].and_then(|role| roles.get(usize::from(role)));
            let layer = role.map(|role| (role.name.clone(), palette::layer(role)));
            strip.spans.pop_if(|span| span.layer == layer);
            strip.spans.push(ControlSpan { layer, end });
        }
    }
}
