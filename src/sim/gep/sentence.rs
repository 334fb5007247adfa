//! A rule in plain English.

use super::alphabet::DONT_CARES;
use crate::sim::animat::rules::{Function, Rule, Symbol, Tree};
use crate::sim::animat::{Object, Objects};

/// Says what a rule does, as in "When it senses a hunter, escape silences food."
pub fn sentence(rule: &Rule) -> String {
    let (when, consequent) = match rule.tree.arguments() {
        [object, consequent] => (condition(object, &Set::ALL, &Set::ALL), consequent),
        [object, second, third, consequent] => {
            let (second, third) = (Set::of(second), Set::of(third));
            let is_sensor = |set: &Set| set.names.first().map(|name| name.starts_with("sensor"));
            let swapped = is_sensor(&second) == Some(false) || is_sensor(&third) == Some(true);
            (if swapped { condition(object, &third, &second) } else { condition(object, &second, &third) }, consequent)
        }
        _ => return rule.tree.to_string(),
    };
    match (when, effects(consequent)) {
        (None, _) => "This never matches.".into(),
        (_, effects) if effects.is_empty() => "This overrules nothing.".into(),
        (Some(when), effects) => {
            let lasts = rule.timer > 1 && when != "Always";
            let lasting = if lasts { format!(", for {} steps", rule.timer) } else { String::new() };
            format!("{when}, {}{lasting}.", effects.join(", and "))
        }
    }
}

/// Some names, or all but some.
#[derive(PartialEq)]
struct Set<'a> {
    names: Vec<&'a str>,
    all_but: bool,
}

impl<'a> Set<'a> {
    const ALL: Self = Self { names: Vec::new(), all_but: true };
    const NONE: Self = Self { names: Vec::new(), all_but: false };

    fn of(tree: &'a Tree) -> Self {
        match (tree.symbol().name(), tree.arguments()) {
            (_, [excluded]) => {
                let set = Self::of(excluded);
                Self { all_but: !set.all_but, ..set }
            }
            (_, [a, b]) => {
                let (a, b) = (Self::of(a), Self::of(b));
                let all_but = a.all_but || b.all_but;
                let each_once = a.names.iter().chain(b.names.iter().filter(|name| !a.names.contains(name)));
                Self { names: each_once.copied().filter(|it| (a.has(it) || b.has(it)) != all_but).collect(), all_but }
            }
            (name, _) if DONT_CARES.contains(&name) => Self::ALL,
            (name, _) => Self { names: vec![name], all_but: false },
        }
    }

    fn has(&self, name: &str) -> bool {
        self.names.contains(&name) != self.all_but
    }

    fn words(&self, all: &str, joint: &str, word: impl Fn(&str) -> String) -> String {
        let names = self.names.iter().map(|name| word(name)).collect::<Vec<_>>().join(&format!(" {joint} "));
        match (self.all_but, names.is_empty()) {
            (true, true) => all.into(),
            (true, false) => format!("{all} but {names}"),
            (false, _) => names,
        }
    }
}

/// None if it is never met.
fn condition(object: &Tree, sensors: &Set, running: &Set) -> Option<String> {
    // Hunger and thirst are felt whichever sensor is named.
    let (objects, is_felt) = (Set::of(object), |name: &str| Objects::FELT.iter().any(|it| it.name() == name));
    let felt: Vec<_> = Objects::FELT.iter().map(Object::name).filter(|name| objects.has(name)).collect();
    let seen = Set { names: objects.names.iter().copied().filter(|name| !is_felt(name)).collect(), ..objects };
    let things = seen.words("anything", "or", |name| match name {
        "wall" | "tree" | "trap" | "bush" | "hunter" => format!("a {name}"),
        _ => name.into(),
    });
    let place =
        if *sensors == Set::ALL { String::new() } else { format!(" {}", sensors.words("anywhere", "or", direction)) };
    let sees = (seen != Set::NONE && *sensors != Set::NONE).then(|| format!("senses {things}{place}"));
    let feels = (!felt.is_empty()).then(|| format!("feels {}", felt.join(" or ")));
    let clauses: Vec<_> = sees.into_iter().chain(feels).collect();
    if clauses.is_empty() || *running == Set::NONE {
        return None;
    }
    let sensed = (objects != Set::ALL || *sensors != Set::ALL).then(|| format!("it {}", clauses.join(" or ")));
    let during =
        (*running != Set::ALL).then(|| format!("{} is running", running.words("anything", "or", str::to_owned)));
    Some(match (sensed, during) {
        (Some(sensed), Some(during)) => format!("When {sensed} while {during}"),
        (Some(sensed), None) => format!("When {sensed}"),
        (None, Some(during)) => format!("While {during}"),
        (None, None) => "Always".into(),
    })
}

/// The twelve sectors are the hours of a clock.
fn direction(sensor: &str) -> String {
    match sensor.trim_start_matches("sensor").parse::<u8>() {
        Ok(1) => "straight ahead".into(),
        Ok(13) => "in the cell ahead".into(),
        Ok(14) => "in the cell behind".into(),
        Ok(sector @ 2..13) => format!("at {} o'clock", sector - 1),
        _ => format!("by {sensor}"),
    }
}

fn effects(consequent: &Tree) -> Vec<String> {
    let (verb, [from, to]) = match (consequent.symbol(), consequent.arguments()) {
        (Symbol::Function(Function::Inhibit), [from, to]) => ("silences", [from, to].map(Set::of)),
        (Symbol::Function(Function::Suppress), [from, to]) => ("takes the place of", [from, to].map(Set::of)),
        (_, parts) => return parts.iter().flat_map(effects).collect(),
    };
    let only_itself = from == to && !from.all_but && from.names.len() == 1;
    if from == Set::NONE || to == Set::NONE || only_itself {
        return Vec::new();
    }
    let (from, to) =
        (from.words("any layer", "or", str::to_owned), to.words("every other layer", "and", str::to_owned));
    vec![format!("{from} {verb} {to}")]
}
