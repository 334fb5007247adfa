//! A chart as figures.

use std::collections::HashSet;

use super::{Chart, Scale, Series, Style, extent};
use crate::draw::lettering::{LEGIBLE, Lettering};
use crate::draw::palette::{INK, OUTLINE, QUIET};
use crate::draw::{Anchor, Figure, Pen, Picture, Text};
use crate::sim::math::Point;

/// The letters of ticks and legends.
pub const SMALL: Lettering = Lettering::plain(LEGIBLE);
const TITLE: Lettering = Lettering::bold(15.0);
const STAGE: Lettering = Lettering::bold(LEGIBLE);
/// The first line of the header has room for buttons, and the others are as high as any line of text.
const FIRST_LINE: f32 = 26.0;
const LINE: f32 = 18.0;
/// A lower chart has no line to spare for its unit, which takes the place of its last ticks.
const TALL: f32 = 220.0;
const SWATCH: f32 = 13.0;
const BAND_OPACITY: f32 = 0.25;

/// A chart's picture, and the scales that tell where a value is in it.
pub struct ChartLayout {
    /// The figures, to which a caller may add its own marks.
    pub picture: Picture,
    /// The horizontal axis, from left to right.
    pub x: Scale,
    /// The vertical axis, from the bottom up.
    pub y: Scale,
    /// How far down the title and the legend reach.
    pub top: f32,
}

/// Adds one of the faint lines that run across a plot at its ticks.
pub fn grid_line(picture: &mut Picture, from: Point, to: Point) {
    picture.line([from, to], Pen::solid(1.0, OUTLINE.faded(0.6)));
}

impl Chart {
    /// Lays the chart out at this size. `taken` is the width of controls at each end of the first line. Those at its
    /// start stand in for the title.
    pub fn lay_out(&self, size: Point, taken: [f32; 2]) -> ChartLayout {
        let mut picture = Picture::new(size);
        let top = self.header(&mut picture, taken) + 4.0;
        let bottom = (size.y - if size.y < TALL { LINE + 2.0 } else { 2.0 * LINE + 4.0 }).max(top + 2.0 * LINE);
        let headroom = if self.stages.is_empty() { 6.0 } else { LINE + 2.0 };

        let points = self.series.iter().flat_map(|series| &series.points);
        let values = extent(points.map(|point| point[1]).chain(self.reach.unwrap_or_default()));
        let y = Scale::new(if values == [0.0; 2] { [0.0, 1.0] } else { values }, [bottom, top + headroom], 24.0);
        // Rounding would waste a large part of a chart that has few ticks.
        let y = if y.ticks().count() > 3 && self.reach.is_none() { y.rounded() } else { y };
        let left = y.ticks().map(|tick| SMALL.width(&tick.1)).fold(16.0, f32::max).min(size.x / 3.0) + 7.0;
        let ends = self.series.iter().filter_map(|series| Some(series.points.last()?[0]));
        let x = Scale::new(extent(ends.chain([0.0, 5.0, self.length])), [left, (size.x - 20.0).max(left + 1.0)], 56.0);

        let mut layout = ChartLayout { picture, x, y, top };
        self.stages(&mut layout);
        self.axes(&mut layout);
        self.series.iter().for_each(|series| series.draw(&mut layout));
        self.marks(&mut layout);
        layout
    }

    /// The title and the legend, in as many lines as they need, up to a third of the chart. Returns its height.
    fn header(&self, picture: &mut Picture, [start, end]: [f32; 2]) -> f32 {
        let (mut at, mut right) = (Point::new(start, FIRST_LINE / 2.0), picture.size.x - end);
        let mut bottom = FIRST_LINE;
        if start == 0.0 && !self.title.is_empty() {
            let title = TITLE.abridge(&self.title, right);
            picture.text(Text { anchor: Anchor::Left, bold: true, ..Text::new(&title, at, TITLE.size, INK) });
            at.x += TITLE.width(&title) + 12.0;
        }
        let mut names = HashSet::from([""]);
        for series in self.series.iter().filter(|series| series.style != Style::Faint && names.insert(&series.name)) {
            let width = SWATCH + 3.0 + SMALL.width(&series.name);
            if at.x + width > right && at.x > 0.0 {
                if bottom + LINE > (picture.size.y / 3.0).max(FIRST_LINE + LINE) {
                    picture.text(Text { anchor: Anchor::Left, ..Text::new("…", at, SMALL.size, QUIET) });
                    break;
                }
                (at, right, bottom) = (Point::new(0.0, bottom + LINE / 2.0 - 1.0), picture.size.x, bottom + LINE);
            }
            series.swatch(picture, at);
            let label = Text::new(&series.name, at + Point::new(SWATCH + 3.0, 0.0), SMALL.size, series.colour);
            picture.text(Text { anchor: Anchor::Left, max_width: right - label.at.x + 1.0, ..label });
            at.x += width + 10.0;
        }
        bottom
    }

    fn axes(&self, &mut ChartLayout { ref mut picture, x, y, .. }: &mut ChartLayout) {
        let ([left, right], bottom) = (x.ends, y.ends[0]);
        for (at, label) in y.ticks() {
            grid_line(picture, Point::new(left, at), Point::new(right, at));
            let label = Text::new(label, Point::new(left - 6.0, at), SMALL.size, QUIET);
            picture.text(Text { anchor: Anchor::Right, ..label });
        }
        picture.line([Point::new(left, bottom), Point::new(right, bottom)], Pen::solid(1.0, OUTLINE));
        let unit = Text::new(&self.unit, Point::new((left + right) / 2.0, bottom + 31.0), SMALL.size, QUIET);
        let mut room = f32::INFINITY;
        if picture.size.y < TALL {
            picture.text(Text { anchor: Anchor::Right, at: Point::new(picture.size.x, bottom + 12.0), ..unit });
            room = picture.size.x - SMALL.width(&self.unit) - 5.0;
        } else {
            picture.text(unit);
        }
        for (at, label) in x.ticks() {
            picture.line([Point::new(at, bottom), Point::new(at, bottom + 3.0)], Pen::solid(1.0, OUTLINE));
            if at + SMALL.width(&label) / 2.0 <= room {
                picture.text(Text::new(label, Point::new(at, bottom + 12.0), SMALL.size, QUIET));
            }
        }
    }

    fn stages(&self, &mut ChartLayout { ref mut picture, x, y, top }: &mut ChartLayout) {
        for stage in &self.stages {
            let [start, end] = stage.span.map(|edge| x.at(edge).min(x.ends[1]));
            let size = Point::new((end - start - 1.5).max(0.0), y.ends[0] - top);
            picture.rectangle(Point::new(start, top), size, 0.0, stage.colour.faded(0.08), Pen::NONE);
            // A narrow stage takes the first word of its label, or as much of that as fits.
            let first_word = stage.label.split(' ').next().unwrap_or_default();
            let label = if STAGE.width(&stage.label) <= size.x { &stage.label } else { first_word };
            if size.x > 2.0 * STAGE.size {
                let label = Text::new(label, Point::new(start + size.x / 2.0, top + 10.0), STAGE.size, stage.colour);
                picture.text(Text { bold: true, max_width: size.x, ..label });
            }
        }
    }

    fn marks(&self, &mut ChartLayout { ref mut picture, x, y, top }: &mut ChartLayout) {
        let mut start = x.ends[0];
        for (value, label) in &self.marks {
            let foot = Point::new(x.at(*value), y.ends[0]);
            picture.line([Point::new(foot.x, top), foot], Pen::dashed(1.0, QUIET));
            if SMALL.width(label) + 4.0 <= foot.x - start {
                let label = Text::new(label, foot - Point::new(3.0, 10.0), SMALL.size, INK);
                picture.text(Text { anchor: Anchor::Right, ..label });
            }
            start = foot.x;
        }
    }
}

impl Series {
    fn draw(&self, &mut ChartLayout { ref mut picture, x, y, .. }: &mut ChartLayout) {
        if !self.spreads.is_empty() {
            picture.figures.push(Figure::Band { rungs: self.band(x, y), fill: self.colour.faded(BAND_OPACITY) });
        }
        let line = self.line(x, y);
        match (self.style, line.last()) {
            (Style::Dots, _) => line.iter().for_each(|&dot| picture.disc(dot, 3.5, self.colour, Pen::NONE)),
            (Style::Line, Some(&end)) => picture.disc(end, 2.5, self.colour, Pen::NONE),
            _ => {}
        }
        if self.style != Style::Dots && line.len() > 1 {
            picture.line(line, self.pen());
        }
    }

    fn swatch(&self, picture: &mut Picture, left: Point) {
        let middle = left + Point::new(SWATCH / 2.0, 0.0);
        if !self.spreads.is_empty() {
            picture.rectangle_around(middle, Point::new(SWATCH, 9.0), 0.0, self.colour.faded(BAND_OPACITY), Pen::NONE);
        }
        match self.style {
            Style::Dots => picture.disc(middle, 3.5, self.colour, Pen::NONE),
            _ => picture.line([left, left + Point::new(SWATCH, 0.0)], self.pen()),
        }
    }
}
