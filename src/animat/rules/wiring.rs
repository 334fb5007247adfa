//! Checks the types of rules, and turns their names into sets of bits that a step can test at once.

use super::{Function, MAX_RULES, MAX_TIMER, Rule, RuleError, Tree};
use crate::animat::object::members;
use crate::animat::sight::Sight;
use crate::animat::{Behaviour, Heading, MAX_LAYERS, Object, Objects, SENSORS};

const ALL_SENSORS: u16 = (1 << SENSORS) - 1;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Link {
    /// Silences a layer.
    Inhibit,
    /// Takes a layer's place.
    Suppress,
}

/// While its rule holds, one layer overrules another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Wire {
    pub rule: usize,
    pub link: Link,
    pub from: usize,
    pub to: usize,
}

/// One INHIBIT or SUPPRESS, with bits for the layers at each end.
#[derive(Clone, Debug)]
pub(super) struct Effect {
    pub rule: usize,
    pub link: Link,
    pub sources: u16,
    pub targets: u16,
}

/// Where a rule looks, and what it does.
#[derive(Clone, Debug)]
pub(super) struct Trigger {
    /// What its sensors read, by heading.
    pub fields: [Sight; 8],
    pub effects: Vec<Effect>,
}

/// Sets of rules are bits, the first lowest.
#[derive(Clone, Debug, Default)]
pub struct Wiring {
    rules: Vec<Rule>,
    wires: Vec<Wire>,
    pub(super) triggers: Vec<Trigger>,
    /// The rules that can match while each layer is running, and last while none is.
    pub(super) during: [u32; MAX_LAYERS + 1],
    /// The rules by which each layer can overrule another.
    pub(super) sourcing: [u32; MAX_LAYERS],
    /// The rules that name each object.
    pub(super) watching: [u32; Object::ALL.len()],
    /// The rules that care neither what is sensed nor by which sensor.
    pub(super) unconditional: u32,
    /// For each step after a match, the rules that still hold.
    pub(super) lasting: [u32; MAX_TIMER as usize],
}

impl Wiring {
    pub(in crate::animat) fn new(rules: Vec<Rule>, layers: &[&Behaviour]) -> Result<Self, RuleError> {
        let mut wiring = Self::default();
        for (index, rule) in rules.iter().enumerate() {
            wiring.add(rule, layers).map_err(|problem| RuleError { rule: index, problem })?;
        }
        Ok(Self { rules, ..wiring })
    }

    pub fn rules(&self) -> &[Rule] {
        &self.rules
    }

    /// In the order in which they apply.
    pub fn wires(&self) -> &[Wire] {
        &self.wires
    }

    fn add(&mut self, Rule { tree, timer }: &Rule, layers: &[&Behaviour]) -> Result<(), String> {
        if self.triggers.len() == MAX_RULES {
            return Err(format!("a species has at most {MAX_RULES} rules"));
        }
        if !(1..=MAX_TIMER).contains(timer) {
            return Err(format!("a timer is 1 to {MAX_TIMER} steps, not {timer}"));
        }
        let (object, sensors, running, consequent) = match tree.call() {
            Some((Function::IfObject, [object, consequent])) => (object, ALL_SENSORS, u16::MAX, consequent),
            Some((Function::IfMatch, [object, second, third, consequent])) => {
                // The paper defines the sensor as second, and puts it third in its example.
                let fits = |tree| (sensors(tree).is_ok(), behaviours(tree, layers).is_ok());
                let swapped = fits(second) == (false, true) || fits(third) == (true, false);
                let (sensor, running) = if swapped { (third, second) } else { (second, third) };
                (object, sensors(sensor)?, behaviours(running, layers)?, consequent)
            }
            _ => return Err(format!("a rule starts with IFMATCH or IFOBJECT, not `{}`", tree.symbol.name())),
        };
        let (objects, bit, mut effects) = (objects(object)?, 1 << self.triggers.len(), Vec::new());
        self.connect(consequent, layers, &mut effects)?;
        objects.iter().for_each(|object| self.watching[object as usize] |= bit);
        self.unconditional |= bit * u32::from((objects, sensors) == (Objects::ALL, ALL_SENSORS));
        members(running.into()).take_while(|&layer| layer <= MAX_LAYERS).for_each(|layer| self.during[layer] |= bit);
        self.lasting[..usize::from(timer - 1)].iter_mut().for_each(|rules| *rules |= bit);
        let fields = std::array::from_fn(|eighths| Sight::field(sensors, Heading::NORTH.turned(eighths as i8)));
        self.triggers.push(Trigger { fields, effects });
        Ok(())
    }

    fn connect(&mut self, consequent: &Tree, layers: &[&Behaviour], effects: &mut Vec<Effect>) -> Result<(), String> {
        let (link, from, to) = match consequent.call() {
            Some((Function::Inhibit, [from, to])) => (Link::Inhibit, from, to),
            Some((Function::Suppress, [from, to])) => (Link::Suppress, from, to),
            Some((Function::And | Function::Or, parts)) => {
                return parts.iter().try_for_each(|it| self.connect(it, layers, effects));
            }
            _ => return Err(format!("`{}` stands where INHIBIT or SUPPRESS should be", consequent.symbol.name())),
        };
        let (rule, present) = (self.triggers.len(), (1 << layers.len()) - 1);
        let (sources, targets) = (behaviours(from, layers)? & present, behaviours(to, layers)? & present);
        for from in members(sources.into()) {
            self.sourcing[from] |= 1 << rule;
            self.wires.extend(members(targets.into()).filter(|&to| to != from).map(|to| Wire { rule, link, from, to }));
        }
        effects.push(Effect { rule, link, sources, targets });
        Ok(())
    }
}

fn objects(tree: &Tree) -> Result<Objects, String> {
    let find = |word: &str| Object::ALL.iter().position(|object| object.name() == word);
    let bits = set(tree, "object", &find, &|| Object::ALL.map(Object::name).join(", "))?;
    Ok(Objects(bits & Objects::ALL.0))
}

fn sensors(tree: &Tree) -> Result<u16, String> {
    let find =
        |word: &str| word.strip_prefix("sensor")?.parse::<usize>().ok()?.checked_sub(1).filter(|&it| it < SENSORS);
    Ok(set(tree, "sensor", &find, &|| format!("sensor1 to sensor{SENSORS}"))? & ALL_SENSORS)
}

fn behaviours(tree: &Tree, layers: &[&Behaviour]) -> Result<u16, String> {
    let find = |word: &str| layers.iter().position(|layer| layer.answers_to(word));
    set(tree, "behaviour", &find, &|| layers.iter().map(|layer| layer.name.as_str()).collect::<Vec<_>>().join(", "))
}

/// AND and OR both group, NOT excludes, and `any` or `any-KIND` is the don't-care.
fn set(
    tree: &Tree,
    kind: &str,
    find: &dyn Fn(&str) -> Option<usize>,
    choices: &dyn Fn() -> String,
) -> Result<u16, String> {
    let (name, inner) = (tree.symbol.name(), |tree| set(tree, kind, find, choices));
    match tree.call() {
        Some((Function::And | Function::Or, [a, b])) => Ok(inner(a)? | inner(b)?),
        Some((Function::Not, [a])) => Ok(!inner(a)?),
        None if name == "any" || name.strip_prefix("any-") == Some(kind) => Ok(u16::MAX),
        _ => {
            find(name).map(|it| 1 << it).ok_or_else(|| format!("`{name}` is no {kind} here: use {} or any", choices()))
        }
    }
}
