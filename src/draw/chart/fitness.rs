//! The fitness of a tank's run.

use super::{Chart, Series, StageBand, Style};
use crate::draw::palette::{self, GOOD, INK, QUIET, WARNING};
use crate::sim::evolve::{CurvePoint, TankTrainer, Trainer};

/// Plots a run's fitness against the games that it has played, with a band for each stage.
pub fn chart(trainer: &TankTrainer) -> Chart {
    let (state, mut series) = (trainer.state(), Vec::new());
    // Each stage has its own task, so no line joins two of them.
    for stage in state.curve.chunk_by(|a, b| a.stage == b.stage) {
        let line = |name, colour, value: fn(&CurvePoint) -> Option<f32>| {
            Series::new(name, colour, stage.iter().filter_map(|it| Some([it.games as f64, value(it)?.into()])))
        };
        let spreads = stage.iter().map(|point| point.deviation.into()).collect();
        series.extend([
            Series { spreads, ..line("mutants' mean ± SD", QUIET, |it| Some(it.mean)).styled(Style::Thin) },
            line("best in training", INK, |it| Some(it.best)).styled(Style::Bold),
            line("on fresh games", GOOD, |it| it.fresh).styled(Style::Dashed),
        ]);
    }
    if !state.hall_of_fame.is_empty() {
        let hall = state.hall_of_fame.iter().map(|entry| [entry.games as f64, entry.fitness.into()]);
        series.push(Series::new("against the hall of fame", WARNING, hall).styled(Style::Dots));
    }
    Chart {
        title: "fitness".into(),
        unit: "games".into(),
        series,
        stages: stages(trainer),
        length: trainer.job().settings.games as f64,
        reach: Some([0.0, 1.0]),
        ..Chart::default()
    }
}

/// Each has the colour of the layer that it trains.
fn stages(trainer: &TankTrainer) -> Vec<StageBand> {
    let (layers, mut end) = (trainer.job().layers.len(), 0.0);
    let stages = trainer.stages().iter().map(|stage| {
        let colour = if stage.trains.len() == 1 { palette::series(layers - 1 - stage.trains.start) } else { QUIET };
        let start = end;
        end += stage.games as f64;
        StageBand { label: stage.label.clone(), colour, span: [start, end] }
    });
    stages.collect()
}
