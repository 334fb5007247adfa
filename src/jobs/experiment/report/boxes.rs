//! A box plot of one measure, with a row for each condition and a dot for each run.

use crate::draw::chart::{Plot, SMALL, Scale, extent, grid_line};
use crate::draw::palette::{self, BACKDROP, INK, QUIET};
use crate::draw::{Anchor, Colour, Figure, Pen, Picture, Text};
use crate::format::experiment::Measure;
use crate::format::table::{Table, plain};
use crate::jobs::experiment::Results;
use crate::jobs::experiment::statistics::Sample;
use crate::sim::math::{Point, Seed};

const ROW: f32 = 46.0;
const HEADER: f32 = 26.0;
const FOOTER: f32 = 22.0;
const PAPER: &str = "the paper's median";

/// A box plot of one measure, with a row for each condition.
pub struct Boxes {
    label: String,
    rows: Vec<BoxRow>,
}

struct BoxRow {
    name: String,
    runs: Vec<RunDot>,
    sample: Option<Sample>,
    paper: Option<f64>,
}

/// The run that a dot of a box plot stands for.
#[derive(Clone, Copy, Debug)]
pub struct RunDot {
    /// Its index in [`Results::entries`].
    pub entry: usize,
    /// The seed that the run was made with.
    pub seed: Seed,
    /// The run's value of the plotted measure.
    pub value: f64,
}

impl Boxes {
    /// Plots the runs that have finished so far.
    pub fn new(results: &Results, measure: &Measure) -> Self {
        let rows = results.plan.conditions.iter().zip(results.samples(&measure.key)).map(|(group, sample)| {
            let paper = group.paper.filter(|_| measure.in_paper).and_then(|paper| paper.median);
            BoxRow { name: group.name.clone(), runs: Vec::new(), sample, paper }
        });
        let mut rows: Vec<_> = rows.collect();
        for (index, entry) in results.entries.iter().enumerate() {
            let value = entry.run().and_then(|run| run.measures.get(&measure.key));
            rows[entry.condition].runs.extend(value.map(|&value| RunDot { entry: index, seed: entry.seed, value }));
        }
        Self { label: measure.label.clone(), rows }
    }

    /// The height that it looks best at.
    pub fn height(&self) -> f32 {
        HEADER + ROW * self.rows.len() as f32 + FOOTER
    }

    /// The height below which the conditions' names would run into each other.
    pub fn least_height(&self) -> f32 {
        HEADER + (SMALL.size + 4.0) * self.rows.len() as f32 + FOOTER
    }

    /// The picture, and where each run's dot is. `taken` is the width of a control at the top right.
    pub fn lay_out(&self, size: Point, taken: f32) -> (Picture, Vec<(Point, RunDot)>) {
        let (mut picture, mut dots, bottom) = (Picture::new(size), Vec::new(), size.y - FOOTER);
        let pitch = (bottom - HEADER).max(1.0) / self.rows.len() as f32;
        let room = self.rows.iter().map(|row| SMALL.width(&row.name)).fold(0.0, f32::max).min(0.36 * size.x);
        let values = self.rows.iter().flat_map(|row| row.runs.iter().map(|run| run.value).chain(row.paper));
        let right = size.x - taken - 72.0;
        let x = Scale::new(extent(values), [room + 16.0, right.max(room + 17.0)], 56.0).rounded();
        for (at, label) in x.ticks() {
            grid_line(&mut picture, Point::new(at, HEADER), Point::new(at, bottom));
            picture.text(Text::new(label, Point::new(at, bottom + 12.0), SMALL.size, QUIET));
        }
        self.header(&mut picture, right);
        let flush_right = |words, x, y, size, colour| Text {
            anchor: Anchor::Right,
            ..Text::new(words, Point::new(x, y), size, colour)
        };
        picture.text(flush_right("mean".into(), size.x - taken - 4.0, HEADER / 2.0, SMALL.size, QUIET));
        for (index, row) in self.rows.iter().enumerate() {
            let (y, colour, half) =
                (HEADER + pitch * (index as f32 + 0.5), palette::series(index), (0.32 * pitch).min(14.0));
            picture.text(flush_right(SMALL.abridge(&row.name, room), room + 2.0, y, SMALL.size, INK));
            let mean = row.sample.as_ref().map(|sample| sample.summary().mean);
            let mean =
                mean.map_or("no runs".into(), |mean| format!("{mean:.*}", if mean.abs() < 100.0 { 3 } else { 1 }));
            picture.text(flush_right(mean, size.x - taken - 4.0, y, SMALL.size, colour));
            row.sample.iter().for_each(|sample| whiskered_box(&mut picture, sample, x, [y, half], colour));
            for (index, &run) in row.runs.iter().enumerate() {
                // Neighbours take different heights, so that equal values can be counted.
                let at = Point::new(x.at(run.value), y + (((index * 3 + 3) % 7) as f32 - 3.0) * half / 4.6);
                picture.disc(at, 2.5, colour.faded(0.75), Pen::NONE);
                dots.push((at, run));
            }
            row.paper.iter().for_each(|&median| diamond(&mut picture, Point::new(x.at(median), y)));
        }
        (picture, dots)
    }

    fn header(&self, picture: &mut Picture, mut right: f32) {
        if self.rows.iter().any(|row| row.paper.is_some()) {
            let key = Text::new(PAPER, Point::new(right, HEADER / 2.0), SMALL.size, QUIET);
            right -= SMALL.width(PAPER) + 20.0;
            diamond(picture, Point::new(right + 9.0, key.at.y));
            picture.text(Text { anchor: Anchor::Right, ..key });
        }
        let title = Text::new(&self.label, Point::new(0.0, HEADER / 2.0), SMALL.size, INK);
        picture.text(Text { anchor: Anchor::Left, bold: true, max_width: right, ..title });
    }
}

impl Plot for Boxes {
    fn title(&self) -> &str {
        &self.label
    }

    fn picture(&self) -> Picture {
        self.lay_out(Point::new(super::WIDTH, self.height()), 0.0).0.padded(super::MARGIN)
    }

    fn tabulate(&self, table: &mut Table) -> csv::Result<()> {
        table.write_record(["condition", "seed", "value"])?;
        let mut runs = self.rows.iter().flat_map(|row| row.runs.iter().map(move |run| (row, run)));
        runs.try_for_each(|(row, run)| table.serialize((plain(&row.name), run.seed, run.value)))
    }
}

fn whiskered_box(picture: &mut Picture, sample: &Sample, x: Scale, [y, half]: [f32; 2], colour: Colour) {
    let [low, median, high] = [0.25, 0.5, 0.75].map(|share| x.at(sample.quantile(share)));
    let (pen, upright) = (Pen::solid(1.0, colour), |x, half: f32| [Point::new(x, y - half), Point::new(x, y + half)]);
    for (end, side) in sample.whiskers().map(|value| x.at(value)).into_iter().zip([low, high]) {
        picture.line([Point::new(end, y), Point::new(side, y)], pen);
        picture.line(upright(end, 0.45 * half), pen);
    }
    picture.rectangle(Point::new(low, y - half), Point::new(high - low, 2.0 * half), 0.0, colour.faded(0.14), pen);
    picture.line(upright(median, half), Pen::solid(3.0, colour));
}

fn diamond(picture: &mut Picture, centre: Point) {
    for (reach, fill) in [(7.0, INK), (4.8, BACKDROP)] {
        let corners =
            [(0.0, -reach), (reach, 0.0), (0.0, reach), (-reach, 0.0)].map(|(x, y)| centre + Point::new(x, y));
        picture.figures.push(Figure::Patch { corners: corners.into(), fill });
    }
}
