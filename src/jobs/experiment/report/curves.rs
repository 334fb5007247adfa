//! Every run's curve, in a panel for each condition. The panels share their scales.

use super::{MARGIN, WIDTH};
use crate::draw::chart::{Chart, Plot, Scale, Series, StageBand, Style, extent};
use crate::draw::palette::{self, INK, QUIET};
use crate::draw::{Anchor, Picture, Text};
use crate::format::experiment::CurveKind;
use crate::format::table::{Table, plain};
use crate::jobs::experiment::Results;
use crate::jobs::experiment::statistics::Sample;
use crate::sim::math::Point;

type Curve = [(u64, f32)];

const HEADING: f32 = 20.0;
const HEIGHT: f32 = 250.0;
/// Points of the median curve.
const POINTS: u64 = 200;

/// A chart for each condition, with every run's curve and their median.
pub struct Curves {
    title: String,
    unit: String,
    panels: Vec<Chart>,
}

impl Curves {
    /// Plots one kind of curve, for the runs that have finished so far.
    pub fn new(results: &Results, kind: &CurveKind) -> Self {
        let groups = &results.plan.conditions;
        let curves: Vec<_> = (0..groups.len()).map(|condition| results.curves(condition, &kind.key)).collect();
        let points = || curves.iter().flatten().copied().flatten();
        let length = points().map(|point| point.0).max().unwrap_or(0) as f64;
        let y = Scale::new(extent(points().map(|point| point.1.into()).chain([0.0])), [0.0, 6.0], 1.0).rounded();
        let panel = |(condition, curves): (usize, &Vec<&Curve>)| {
            let group = &groups[condition];
            let edge = |index: usize| group.stages.get(index).map_or(length, |stage| stage.1 as f64);
            let stages = group.stages.iter().enumerate().filter(|_| !curves.is_empty()).map(|(index, (label, _))| {
                StageBand { label: label.clone(), colour: QUIET, span: [edge(index), edge(index + 1)] }
            });
            let median = Series::new("", INK, median(curves)).styled(Style::Bold);
            Chart {
                title: group.name.clone(),
                unit: kind.unit.clone(),
                series: runs(results, condition, kind).chain([median]).collect(),
                stages: stages.collect(),
                length,
                reach: Some(y.ends.map(|end| y.value(end))),
                ..Chart::default()
            }
        };
        Self {
            title: kind.label.clone(),
            unit: kind.unit.clone(),
            panels: curves.iter().enumerate().map(panel).collect(),
        }
    }
}

/// A faint line for each of a condition's finished runs.
pub fn runs(results: &Results, condition: usize, kind: &CurveKind) -> impl Iterator<Item = Series> {
    results.of(condition).filter_map(move |entry| {
        let points = entry.run()?.curves.get(&kind.key)?.iter().map(|&(at, value)| [at as f64, value.into()]);
        Some(Series::new(format!("seed {}", entry.seed), palette::series(condition), points).styled(Style::Faint))
    })
}

impl Plot for Curves {
    fn title(&self) -> &str {
        &self.title
    }

    fn picture(&self) -> Picture {
        let columns = if self.panels.len() == 4 { 2 } else { self.panels.len().clamp(1, 3) };
        let (width, rows) = (WIDTH / columns as f32, self.panels.len().div_ceil(columns));
        let mut picture = Picture::new(Point::new(WIDTH, HEADING + HEIGHT * rows as f32));
        let heading = Text::new(
            format!("{} of each run, and their median", self.title),
            Point::new(0.0, HEADING / 2.0),
            13.0,
            QUIET,
        );
        picture.text(Text { anchor: Anchor::Left, ..heading });
        for (index, panel) in self.panels.iter().enumerate() {
            let corner = Point::new(width * (index % columns) as f32, HEADING + HEIGHT * (index / columns) as f32);
            picture.place(panel.lay_out(Point::new(width - 8.0, HEIGHT - 4.0), [0.0; 2]).picture, corner, 1.0);
        }
        picture.padded(MARGIN)
    }

    fn tabulate(&self, table: &mut Table) -> csv::Result<()> {
        table.write_record(["condition", "series", &plain(&self.unit), "value"])?;
        for (panel, series) in self.panels.iter().flat_map(|panel| panel.series.iter().map(move |it| (panel, it))) {
            let names = (plain(&panel.title), if series.name.is_empty() { "median" } else { &series.name });
            series.points.iter().try_for_each(|&[x, y]| table.serialize((&names, x as u64, y as f32)))?;
        }
        Ok(())
    }
}

/// Runs have their points in different places, so each counts with the last that it had reached.
fn median(curves: &[&Curve]) -> Vec<[f64; 2]> {
    let end = curves.iter().filter_map(|curve| curve.last()).map(|point| point.0).max().unwrap_or(0);
    let point = |index: u64| {
        let at = end.saturating_mul(index) / POINTS;
        let reached = curves.iter().filter_map(|curve| curve[..curve.partition_point(|point| point.0 <= at)].last());
        Some([at as f64, Sample::new(reached.map(|point| point.1.into()).collect())?.quantile(0.5)])
    };
    (0..=POINTS).filter_map(point).collect()
}
