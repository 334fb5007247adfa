//! A tank's games as tables: a row for each game, or for each step. Games count from 1, as they do in the window.

use crate::format::table::{Table, plain};
use crate::sim::math::Seed;
use crate::sim::subsumption::{Decision, Output};
use crate::sim::tank::arena::{AGENT, Arena};
use crate::sim::tank::{Evaluator, TankScore};
use crate::sim::tank::{Proposal, TankSenses, decision};

const LANE: usize = 0;

/// Writes a header, and a row for each game with its fitness and how it ended.
pub fn games(table: &mut Table, score: &TankScore) -> csv::Result<()> {
    table.write_record(["game", "fitness", "success", "ending", "steps", "health"])?;
    (1_u32..).zip(&score.0).try_for_each(|(number, game)| {
        let success = u8::from(game.ending.is_success());
        table.serialize((number, game.fitness, success, game.ending.label(), game.steps, game.health))
    })
}

/// Plays the first `games` games of a seed. A row holds the tank as its step began, and what it then decided.
pub fn steps(table: &mut Table, evaluator: &Evaluator, seed: Seed, games: u32) -> csv::Result<()> {
    let silence = vec![Proposal::default(); evaluator.layers.len()];
    table.write_record(header(&decision(&evaluator.layers, &TankSenses::default(), &silence, LANE)))?;
    let mut arena = Arena::new(evaluator.task.clone(), &evaluator.layers, evaluator.vectors);
    for game in 0..games {
        arena.start(LANE, seed, game);
        while arena.playing().has(LANE) {
            let before = arena.snapshot(LANE);
            let (tank, decision) = (&before.tanks[AGENT], arena.preview(&evaluator.layers, LANE));
            arena.step(&mut Default::default());
            let state = (tank.pose.place.x, tank.pose.place.y, tank.pose.heading.degrees(), tank.health);
            table.serialize((game + 1, before.step, state, cells(&decision)))?;
        }
    }
    Ok(())
}

fn header(decision: &Decision) -> Vec<String> {
    let mut header = ["game", "step", "x", "y", "heading", "health"].map(String::from).to_vec();
    for layer in &decision.layers {
        let senses = layer.readings.iter().map(|reading| reading.sense.label().replace(' ', "_"));
        let wired = decision.actuators.iter().zip(&layer.outputs).filter(|(_, output)| **output != Output::Unwired);
        let columns = senses.chain(wired.map(|(actuator, _)| actuator.label().into()));
        header.extend(columns.map(|column| plain(&format!("{}.{column}", layer.name))));
    }
    header.extend(
        decision
            .actuators
            .iter()
            .flat_map(|actuator| [actuator.label().into(), format!("{}_winner", actuator.label())]),
    );
    header
}

fn cells(decision: &Decision) -> Vec<String> {
    let mut cells = Vec::new();
    for layer in &decision.layers {
        cells.extend(layer.readings.iter().map(|reading| reading.value.to_string()));
        cells.extend(layer.outputs.iter().filter_map(|output| match *output {
            Output::Unwired => None,
            Output::Silent => Some(String::new()),
            Output::Proposes(action, _) => Some(action.into()),
        }));
    }
    for winner in (0..decision.actuators.len()).map(|actuator| decision.winner(actuator)) {
        cells.extend(
            winner.map(|(layer, action)| [action.into(), plain(&decision.layers[layer].name)]).unwrap_or_default(),
        );
    }
    cells
}
