//! The report as one page that needs no other file.

use std::ops::RangeInclusive;

use maud::{DOCTYPE, Html, html};

use super::{Boxes, Curves, THEME, drawing};
use crate::draw::export::hex;
use crate::draw::palette;
use crate::format::experiment::Measure;
use crate::jobs::experiment::statistics::{LEVEL, Sample, fewest_seeds, interval_within};
use crate::jobs::experiment::{Results, RunOutcome};

pub fn page(results: &Results) -> Html {
    let plan = &results.plan;
    html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { (plan.title) }
                style { (Html::from_already_escaped(include_str!("style.css").into())) }
            }
            body {
                header {
                    p.eyebrow {
                        "overrule · " (results.done()) " of " (results.entries.len()) " runs · seeds from " (plan.first_seed)
                    }
                    h1 { (plan.title) }
                    p { (plan.about) }
                }
                (gaps(results))
                @for (index, measure) in plan.measures.iter().enumerate() {
                    section {
                        h2 { (measure.label) }
                        p { (measure.about) " Each dot is a run." }
                        (drawing(&Boxes::new(results, measure)))
                        (summary(results, measure))
                        (comparisons(results, measure, index == 0))
                    }
                }
                @for curve in &plan.curves {
                    section {
                        h2 { (curve.label) ", run by run" }
                        p { (curve.about) " Each thin line is a run, and the thick one is their median." }
                        (drawing(&Curves::new(results, curve)))
                    }
                }
                (conditions(results))
            }
        }
    }
}

fn gaps(results: &Results) -> Html {
    html! {
        @if results.done() < results.entries.len() {
            section.warning {
                h2 { "Incomplete: " (results.missing()) " missing, " (results.failed()) " failed" }
                p { "The figures leave these runs out. Run the experiment again to make them." }
                ul {
                    @for condition in 0..results.plan.conditions.len() {
                        @let missing = results.of(condition).filter(|entry| entry.outcome == RunOutcome::Missing);
                        @let seeds: Vec<_> = missing.map(|entry| entry.seed.to_string()).collect();
                        @if !seeds.is_empty() {
                            li { (name(results, condition)) ": missing seeds " (seeds.join(", ")) }
                        }
                        @for entry in results.of(condition) {
                            @if let Some(reason) = entry.failure() {
                                li { (name(results, condition)) ": seed " (entry.seed) " failed: " (reason) }
                            }
                        }
                    }
                }
            }
        }
    }
}

fn summary(results: &Results, measure: &Measure) -> Html {
    let groups = &results.plan.conditions;
    let has_paper = measure.in_paper && groups.iter().any(|group| group.paper.is_some());
    let headings = html! { th { "Max" } th { "Median" } th { "Mean" } th { "SD" } };
    html! {
        .scroll { table {
            @if has_paper {
                tr.over {
                    td {} th colspan="7" { "Here" } th.paper colspan="4" { "The paper's " (measure.label.to_lowercase()) }
                }
            }
            tr {
                th.name { "Condition" } th { "Runs" } th { "Min" } (headings) th { "95% CI of mean" }
                @if has_paper { (headings) }
            }
            @for (index, sample) in results.samples(&measure.key).iter().enumerate() {
                tr {
                    td.name { (name(results, index)) }
                    @match sample {
                        Some(sample) => (figures(sample, measure)),
                        None => { td { "0" } td colspan="6" {} },
                    }
                    @if has_paper {
                        @for figure in groups[index].paper.unwrap_or_default().in_order() {
                            td.paper { (number(figure)) }
                        }
                    }
                }
            }
        } }
    }
}

fn figures(sample: &Sample, measure: &Measure) -> Html {
    let summary = sample.summary();
    let interval = interval_within(summary, range(&measure.key, sample));
    html! {
        td { (summary.count) }
        @for share in [0.0, 1.0, 0.5] { td { (number(Some(sample.quantile(share)))) } }
        td { b { (number(Some(summary.mean))) } }
        td { (number((summary.count > 1).then_some(summary.deviation))) }
        td { (interval.map_or(number(None), |[low, high]| format!("{low:.3} to {high:.3}"))) }
    }
}

/// What a measure can be. It goes by the key and the values, which the folders of every release hold.
fn range(key: &str, sample: &Sample) -> RangeInclusive<f64> {
    let is_reward = key.ends_with("_fitness") && !["fresh_fitness", "training_fitness"].contains(&key);
    let has_no_top = ["gain", "epochs_", "generations_"].iter().any(|kind| key.starts_with(kind));
    // Of the rest, lifetimes are over 1, and all others are shares.
    let top = if has_no_top || sample.quantile(1.0) > 1.0 { f64::INFINITY } else { 1.0 };
    if is_reward { -1.0..=1.0 } else { 0.0..=top }
}

fn comparisons(results: &Results, measure: &Measure, is_open: bool) -> Html {
    let tests = results.comparisons(&measure.key);
    let significant = tests.iter().filter_map(|test| test.winner()).count();
    let fewest = fewest_seeds(tests.len());
    let has_too_few = tests.iter().all(|test| test.seeds < fewest);
    let chance = |p: f64| if p < 0.001 { format!("{p:.1e}") } else { format!("{p:.3}") };
    html! {
        @if !tests.is_empty() {
            details open[is_open] {
                summary {
                    @if has_too_few { "Too few runs to test: a significant difference needs at least " (fewest) }
                    @else { "Significant differences: " (significant) " of " (tests.len()) }
                }
                p {
                    "Runs that share a seed are a pair, so these are Wilcoxon's two-sided signed-rank tests, at "
                    (LEVEL) " after Holm's correction for this table. The difference is the first condition's mean "
                    "lead. The effect is the share of seeds in which the first is higher, with ties as halves."
                }
                .scroll { table {
                    tr {
                        th.name { "First" } th.name { "Second" }
                        th { "Seeds" } th { "Difference" } th { "Effect" } th { "W" } th { "p" } th { "p, Holm" }
                        th.name { "Higher" }
                    }
                    @for test in &tests {
                        tr {
                            @for condition in test.pair { td.name { (name(results, condition)) } }
                            td { (test.seeds) } td { (format!("{:+.3}", test.difference)) }
                            td { (format!("{:.2}", test.effect)) } td { (test.w()) }
                            td { (chance(test.p)) } td { (chance(test.adjusted)) }
                            @match test.winner() {
                                Some(winner) => td.name { b { (name(results, winner)) } },
                                None if has_too_few => td.name.faint { "too few runs" },
                                None => td.name.faint { "not significant" },
                            }
                        }
                    }
                } }
            }
        }
    }
}

fn conditions(results: &Results) -> Html {
    let groups = &results.plan.conditions;
    let any_differ = groups.iter().any(|group| !group.differences.is_empty());
    html! {
        section {
            h2 { "Conditions" }
            .scroll { table {
                tr {
                    th.name { "Condition" } @if any_differ { th.name { "What differs" } }
                    th.name { "Set-up" } th { "Fingerprint" }
                }
                @for (index, group) in groups.iter().enumerate() {
                    tr {
                        td.name { (name(results, index)) }
                        @if any_differ {
                            td.name { @for (path, value) in &group.differences { div { code { (path) } ": " (value) } } }
                        }
                        td.name { (group.about) } td { code { (group.fingerprint) } }
                    }
                }
            } }
        }
    }
}

fn name(results: &Results, condition: usize) -> Html {
    let colour = hex(palette::series(condition), THEME);
    html! { span.dot style={ "background:" (colour) } {} (results.plan.conditions[condition].name) }
}

fn number(value: Option<f64>) -> String {
    value.map_or("–".into(), |value| format!("{value:.3}"))
}
