//! Every run's curve, in a panel for each condition. The panels share their scales.

use maud::{Markup, html};

use super::plot::{GRID, INK, LETTER, Scale, WIDTH, colour, frame, shorten};
use crate::experiment::Results;
use crate::experiment::statistics::Sample;
use crate::scene::experiment::CurveKind;

type Curve = [(u64, f32)];

const HEIGHT: f64 = 250.0;
const LEFT: f64 = 54.0;
const TOP: f64 = 46.0;
const BOTTOM: f64 = HEIGHT - 48.0;
/// Points of the median curve.
const POINTS: u64 = 200;

pub fn plot(results: &Results, kind: &CurveKind) -> Markup {
    let groups = &results.plan.conditions;
    let curves: Vec<_> = (0..groups.len()).map(|condition| results.curves(condition, &kind.key)).collect();
    let columns = if groups.len() == 4 { 2 } else { groups.len().clamp(1, 3) };
    let (width, points) = (WIDTH / columns as f64, || curves.iter().flatten().copied().flatten());
    let right = width - 18.0;
    let x = Scale::around(points().map(|point| point.0 as f64).chain([0.0, 1.0]), [LEFT, right]);
    let y = Scale::around(points().map(|point| point.1.into()).chain([0.0]), [BOTTOM, TOP]);
    let body = html! {
        @for (index, (group, curves)) in groups.iter().zip(&curves).enumerate() {
            @let (column, row) = ((index % columns) as f64, (index / columns) as f64);
            g transform={ "translate(" (width * column) " " (HEIGHT * row) ")" } {
                text x=(LEFT) y="20" font-size="13" font-weight="600" fill=(INK) {
                    (shorten(&group.name, right - LEFT))
                }
                @if !curves.is_empty() { (stages(&group.stages, x, right)) }
                (axes(kind, x, y, right))
                g fill="none" stroke=(colour(index)) stroke-linejoin="round" {
                    @for curve in curves { polyline points=(line(curve, x, y)) stroke-opacity="0.36" {} }
                    @let median = line(&median(curves), x, y);
                    polyline points=(median) stroke="#fff" stroke-width="4.5" {}
                    polyline points=(median) stroke-width="2.5" {}
                }
            }
        }
    };
    frame(&kind.label, HEIGHT * groups.len().div_ceil(columns) as f64, body)
}

fn axes(kind: &CurveKind, x: Scale, y: Scale, right: f64) -> Markup {
    html! {
        @for (at, label) in y.ticks() {
            path d={ "M" (LEFT) " " (at) "H" (right) } stroke=(GRID) {}
            text x=(LEFT - 6.0) y=(at) dy="4" text-anchor="end" font-size="11" { (label) }
        }
        @for (at, label) in x.ticks() { text x=(at) y=(BOTTOM + 16.0) text-anchor="middle" font-size="11" { (label) } }
        text x=((LEFT + right) / 2.0) y=(BOTTOM + 33.0) text-anchor="middle" { (kind.unit) }
        text transform={ "translate(16 " ((TOP + BOTTOM) / 2.0) ") rotate(-90)" } text-anchor="middle" { (kind.label) }
    }
}

/// A band for every other stage, and the labels that fit.
fn stages(stages: &[(String, u64)], x: Scale, right: f64) -> Markup {
    let edge = |index: usize| stages.get(index).map_or(right, |stage| x.at(stage.1 as f64).min(right));
    html! {
        @for (index, (label, _)) in stages.iter().enumerate() {
            @let (start, end) = (edge(index), edge(index + 1));
            @if index % 2 == 1 {
                path d={ "M" (start) " " (TOP) "H" (end) "V" (BOTTOM) "H" (start) "z" } fill="#f3f5f7" {}
            }
            @let fits = |text: &&str| text.chars().count() as f64 * LETTER * 0.75 <= end - start;
            @if let Some(label) = [Some(label.as_str()), label.split(' ').next()].into_iter().flatten().find(fits) {
                text x=((start + end) / 2.0) y=(TOP - 6.0) text-anchor="middle" font-size="10" { (label) }
            }
        }
    }
}

fn line(curve: &Curve, x: Scale, y: Scale) -> String {
    curve.iter().map(|&(at, value)| format!("{},{} ", x.at(at as f64), y.at(value.into()))).collect()
}

/// Runs have their points in different places, so each counts with the last that it had reached.
fn median(curves: &[&Curve]) -> Vec<(u64, f32)> {
    let end = curves.iter().filter_map(|curve| curve.last()).map(|point| point.0).max().unwrap_or(0);
    let point = |index: u64| {
        let at = end.saturating_mul(index) / POINTS;
        let reached = curves.iter().filter_map(|curve| curve[..curve.partition_point(|point| point.0 <= at)].last());
        Some((at, Sample::new(reached.map(|point| point.1.into()).collect())?.quantile(0.5) as f32))
    };
    (0..=POINTS).filter_map(point).collect()
}
