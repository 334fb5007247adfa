//! Checks the types of rules, and turns their names into sets of bits that a step can test at once.

use serde::{Deserialize, Serialize};

use super::{Function, MAX_RULES, MAX_TIMER, Rule, RuleError, Tree};
use crate::sim::animat::object::members;
use crate::sim::animat::sight::{ALL_SENSORS, CellMask};
use crate::sim::animat::{Behaviour, Heading, MAX_LAYERS, Object, Objects, SENSORS};

/// The two ways in which a rule lets one layer overrule another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum WireKind {
    /// The target's proposal is blocked, and nothing takes its place.
    Inhibit,
    /// The source's proposal takes the target's place in the order.
    Suppress,
}

/// A connection by which one layer overrules another while a rule holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RuleWire {
    /// The number of the rule that makes it.
    pub rule: usize,
    /// Whether it inhibits or suppresses.
    pub kind: WireKind,
    /// The number of the layer that overrules.
    pub from: usize,
    /// The number of the layer that is overruled.
    pub to: usize,
}

/// One INHIBIT or SUPPRESS, with bits for the layers at each end.
#[derive(Clone, Debug)]
pub(super) struct Effect {
    pub rule: u8,
    pub kind: WireKind,
    pub sources: u16,
    pub targets: u16,
}

impl Effect {
    /// Whether it would have a layer overrule its overruler. Of two layers that it names at both ends, as `any` does,
    /// it puts the higher over the lower.
    pub fn contradicts(&self, layer: usize, overruler: usize) -> bool {
        let links = |from: usize, to: usize| self.sources >> from & self.targets >> to & 1 == 1;
        links(layer, overruler) && !(overruler < layer && links(overruler, layer))
    }
}

/// The "if" part of a rule: what it looks for, and with which sensors.
#[derive(Clone, Debug, Default)]
pub(super) struct Antecedent {
    pub objects: Objects,
    pub sensors: u16,
    /// What its sensors read, by heading.
    pub fields: [CellMask; 8],
}

/// For each four kinds of object, and each set of them, the rules that name any in the set.
#[derive(Clone, Debug, Default)]
pub(super) struct RulesByObject([[u32; 16]; Object::ALL.len().div_ceil(4)]);

impl RulesByObject {
    fn add(&mut self, objects: Objects, rule: u32) {
        for (group, sets) in self.0.iter_mut().enumerate() {
            for (set, rules) in (0..).zip(sets) {
                *rules |= rule * u32::from(objects.meets(Objects(set << (4 * group))));
            }
        }
    }

    #[inline(always)]
    pub fn of(&self, objects: Objects) -> u32 {
        let naming = |(group, sets): (usize, &[u32; 16])| sets[usize::from(objects.0 >> (4 * group) & 15)];
        self.0.iter().enumerate().map(naming).fold(0, |all, rules| all | rules)
    }
}

/// A mind's rules, compiled against its layers. Inside it, a set of rules is the bits of a word, the first lowest.
#[derive(Clone, Debug, Default)]
pub struct Wiring {
    rules: Vec<Rule>,
    mistakes: Vec<RuleError>,
    wires: Vec<RuleWire>,
    pub(super) antecedents: Vec<Antecedent>,
    /// In the order in which they apply.
    pub(super) effects: Vec<Effect>,
    /// The rules that can match while each layer is running, and last while none is.
    pub(super) during: [u32; MAX_LAYERS + 1],
    pub(super) by_object: RulesByObject,
    /// The rules that name only some sensors.
    pub(super) narrow: u32,
    /// The rules that care neither what is sensed nor by which sensor.
    pub(super) unconditional: u32,
    /// For each step after a match, the rules that still hold.
    pub(super) lasting: [u32; MAX_TIMER as usize],
}

impl Wiring {
    /// A mistaken rule keeps its place, and never holds.
    pub(in crate::sim::animat) fn new(rules: Vec<Rule>, layers: &[&Behaviour]) -> Self {
        let mut wiring = Self::default();
        for (index, rule) in rules.iter().enumerate() {
            if let Err(problem) = wiring.add(rule, layers) {
                wiring.mistakes.push(RuleError { rule: index, problem });
                wiring.wires.retain(|wire| wire.rule != index);
                wiring.antecedents.push(Antecedent::default());
            }
        }
        Self { rules, ..wiring }
    }

    /// What is wrong with each rule that cannot be used.
    pub fn mistakes(&self) -> &[RuleError] {
        &self.mistakes
    }

    /// The rules as they were written, mistaken ones included.
    pub fn rules(&self) -> &[Rule] {
        &self.rules
    }

    /// Every connection that the rules make, in the order in which they apply.
    pub fn wires(&self) -> &[RuleWire] {
        &self.wires
    }

    fn add(&mut self, Rule { tree, timer }: &Rule, layers: &[&Behaviour]) -> Result<(), String> {
        (self.antecedents.len() < MAX_RULES).ok_or_else(|| format!("a species has at most {MAX_RULES} rules"))?;
        (1..=MAX_TIMER).contains(timer).ok_or_else(|| format!("a timer is 1 to {MAX_TIMER} steps, not {timer}"))?;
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
        let (objects, bit) = (objects(object)?, 1 << self.antecedents.len());
        self.connect(consequent, layers)?;
        self.by_object.add(objects, bit);
        self.narrow |= bit * u32::from(sensors != ALL_SENSORS);
        self.unconditional |= bit * u32::from((objects, sensors) == (Objects::ALL, ALL_SENSORS));
        members(running.into()).take_while(|&layer| layer <= MAX_LAYERS).for_each(|layer| self.during[layer] |= bit);
        self.lasting[..usize::from(timer - 1)].iter_mut().for_each(|rules| *rules |= bit);
        let fields = std::array::from_fn(|eighths| CellMask::field(sensors, Heading::NORTH.turned(eighths as i8)));
        self.antecedents.push(Antecedent { objects, sensors, fields });
        Ok(())
    }

    fn connect(&mut self, consequent: &Tree, layers: &[&Behaviour]) -> Result<(), String> {
        let (kind, from, to) = match consequent.call() {
            Some((Function::Inhibit, [from, to])) => (WireKind::Inhibit, from, to),
            Some((Function::Suppress, [from, to])) => (WireKind::Suppress, from, to),
            Some((Function::And | Function::Or, parts)) => {
                return parts.iter().try_for_each(|it| self.connect(it, layers));
            }
            _ => return Err(format!("`{}` stands where INHIBIT or SUPPRESS should be", consequent.symbol.name())),
        };
        let (rule, present) = (self.antecedents.len(), (1 << layers.len()) - 1);
        let (sources, targets) = (behaviours(from, layers)? & present, behaviours(to, layers)? & present);
        for from in members(sources.into()) {
            let others = members(targets.into()).filter(|&to| to != from);
            self.wires.extend(others.map(|to| RuleWire { rule, kind, from, to }));
        }
        self.effects.push(Effect { rule: rule as u8, kind, sources, targets });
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
