//! A box plot of one measure, with a row for each condition.

use maud::{Markup, html};

use super::plot::{GRID, INK, LETTER, Scale, WIDTH, colour, frame, shorten};
use crate::experiment::Results;
use crate::experiment::statistics::Sample;
use crate::scene::experiment::{Group, Measure};

const ROW: f64 = 46.0;
const NAME_ROOM: f64 = 340.0;

pub fn plot(results: &Results, measure: &Measure) -> Markup {
    let (groups, samples) = (&results.plan.conditions, results.samples(&measure.key));
    let paper = |group: &Group| group.paper.filter(|_| measure.in_paper)?.median;
    let longest = groups.iter().map(|group| group.name.chars().count()).max().unwrap_or(0);
    let (left, bottom) = ((longest as f64 * LETTER).min(NAME_ROOM).round() + 28.0, ROW * groups.len() as f64 + 8.0);
    let values = samples.iter().flatten().flat_map(|sample| sample.values().iter().copied());
    let x = Scale::around(values.chain(groups.iter().filter_map(paper)), [left, WIDTH - 24.0]);
    let body = html! {
        @for (at, label) in x.ticks() {
            path d={ "M" (at) " 4V" (bottom) } stroke=(GRID) {}
            text x=(at) y=(bottom + 16.0) text-anchor="middle" { (label) }
        }
        text x=((left + WIDTH - 24.0) / 2.0) y=(bottom + 38.0) text-anchor="middle" fill=(INK) { (measure.label) }
        @if groups.iter().any(|group| paper(group).is_some()) {
            g transform={ "translate(0 " (bottom + 34.0) ")" } { (diamond(WIDTH - 150.0)) }
            text x=(WIDTH - 138.0) y=(bottom + 38.0) { "the paper's median" }
        }
        @for (index, (group, sample)) in groups.iter().zip(&samples).enumerate() {
            g transform={ "translate(0 " (ROW * (index as f64 + 0.5) + 6.0) ")" } {
                text x=(left - 18.0) y="4" text-anchor="end" font-size="13" fill=(INK) {
                    (shorten(&group.name, NAME_ROOM))
                }
                @match sample {
                    Some(sample) => (row(sample, x, colour(index))),
                    None => text x=(left + 8.0) y="4" { "no runs" },
                }
                @if let Some(median) = paper(group) { (diamond(x.at(median))) }
            }
        }
    };
    frame(&measure.label, bottom + 48.0, body)
}

fn row(sample: &Sample, x: Scale, colour: &str) -> Markup {
    let [low, median, high] = [0.25, 0.5, 0.75].map(|share| x.at(sample.quantile(share)));
    let [least, most] = sample.whiskers().map(|value| x.at(value));
    html! {
        g stroke=(colour) fill=(colour) {
            path d={ "M" (least) " -6v12m0 -6H" (low) "M" (most) " -6v12m0 -6H" (high) } fill="none" {}
            path d={ "M" (low) " -14H" (high) "V14H" (low) "z" } fill-opacity="0.14" {}
            @for (index, &value) in sample.values().iter().enumerate() {
                // Neighbours take different heights, so that equal values can be counted.
                @let y = ((index as i32 * 3 + 3) % 7 - 3) * 3;
                circle cx=(x.at(value)) cy=(y) r="2.4" stroke="none" fill-opacity="0.7" {}
            }
            path d={ "M" (median) " -14v28" } stroke-width="3" {}
        }
    }
}

fn diamond(x: f64) -> Markup {
    html! { path d={ "M" (x) " -6l6 6l-6 6l-6 -6z" } fill="#fff" stroke=(INK) stroke-width="1.6" {} }
}
