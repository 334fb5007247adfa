//! What the rules of a hand-written layer may be.

use super::limits::STEPS;
use crate::format::text::{FieldError, each, ensure, ensure_at_most, ensure_within, suggest};
use crate::sim::tank::{Actuator, Condition, MAX_LAYERS, Reflex, Rules, TankLayer};

const RULES: usize = 32;
const PHASES: usize = 32;
/// Also bounds the nesting, and the search for readings that meet a condition.
const PARTS: usize = 24;

/// What must hold in any arena, and so in a brain.
pub fn check_form(layer: &TankLayer) -> Result<(), FieldError> {
    ensure(!layer.rules.is_empty(), "rules", "`rules` is empty, so the layer could never act")?;
    ensure_at_most("rules", &layer.rules, RULES)?;
    ensure_at_most("inhibits", &layer.inhibits, MAX_LAYERS)?;
    let checked = each("rules", &layer.rules, |rule| {
        let parts = rule.when.parts();
        let cause = format_args!("this condition has {} parts, and the limit is {PARTS}", parts.len());
        ensure(parts.len() <= PARTS, "when", cause)?;
        for part in parts {
            if let Condition::Above(_, amount) | Condition::Below(_, amount) = part {
                ensure(amount.is_finite(), "when", format_args!("{amount} is not an amount"))?;
            }
        }
        ensure(rule.then.len() <= PHASES, "then", format_args!("at most {PHASES} phases can follow a rule"))?;
        ensure_within("steps", rule.steps, 1..=STEPS)?;
        each("then", &rule.then, |phase| ensure_within("steps", phase.steps, 1..=STEPS))?;
        let acts = !layer.inhibits.is_empty() || Actuator::ALL.into_iter().any(|actuator| rule.drives(actuator));
        ensure(acts, "", "this rule does nothing; give it a `move`, `turn` or `fire`, or its layer `inhibits`")
    });
    checked.map(drop)
}

/// Each wire that leads nowhere, and each rule that could never have its say in this arena, after its layer's index.
pub fn mistakes(layers: &[TankLayer], rules: &Rules) -> Vec<(usize, FieldError)> {
    let mut found = Vec::new();
    for (index, layer) in layers.iter().enumerate() {
        let lower = || layers[index + 1..].iter().map(|lower| lower.name.as_str());
        let wires = layer.inhibits.iter().enumerate().filter(|(_, name)| lower().all(|lower| lower != *name));
        let wires = wires.map(|(wire, name)| {
            let cause = format_args!("there is no layer `{name}` below this one; {}", suggest(name, lower()));
            FieldError::new(format_args!("inhibits.{wire}"), cause)
        });
        let idle = (0..layer.rules.len()).filter_map(|rule| {
            let error = check_rule(&layer.rules[rule], &layer.rules[..rule], rules).err()?;
            Some(error.inside(format_args!("rules.{rule}")))
        });
        found.extend(wires.chain(idle).map(|error| (index, error.inside(format_args!("layers.{index}")))));
    }
    found
}

fn check_rule(rule: &Reflex, earlier: &[Reflex], rules: &Rules) -> Result<(), FieldError> {
    let could_hold = |condition| Condition::is_possible(&[(condition, true)], rules);
    // A test that can never pass is a mistake even where the rest of the condition could do without it.
    for test in rule.when.parts() {
        if let Some(sense) = test.sense().filter(|_| !could_hold(test)) {
            let gauge = sense.gauge(rules);
            let (low, high, unit) = (gauge.range.start(), gauge.range.end(), gauge.unit);
            let cause = format_args!("`{test:?}` could never hold: `{sense:?}` is from {low:.0} to {high:.0}{unit}");
            return Err(FieldError::new("when", cause));
        }
    }
    ensure(could_hold(&rule.when), "when", "this rule could never fire: its condition contradicts itself")?;
    let hides = |first: &Reflex| {
        first.then.is_empty()
            && Actuator::ALL.into_iter().all(|actuator| first.drives(actuator) || !rule.drives(actuator))
            && !Condition::is_possible(&[(&rule.when, true), (&first.when, false)], rules)
    };
    match earlier.iter().position(hides).filter(|_| rule.length() == 1) {
        Some(first) => {
            Err(FieldError::new("", format_args!("this rule could never act: rule {} always comes first", first + 1)))
        }
        None => Ok(()),
    }
}
