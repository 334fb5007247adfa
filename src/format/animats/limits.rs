//! The ranges within which the animat world is sound. `docs/animats.md` lists them.

use std::ops::RangeInclusive;

use super::AnimatTraining;
use crate::format::text::{FieldError, ensure, ensure_all_within, ensure_at_most, ensure_within};
use crate::sim::animat::rules::{MAX_RULES, Rule, RuleError, Symbol, Tree};
use crate::sim::animat::{
    AnimatLayer, Behaviour, InputCode, Life, MAX_LAYERS, MAX_SIDE, Mind, Objects, RANGE, Reward, Scatter, Wakes,
};
use crate::sim::evolve::animats::{AnimatJob, GepSettings, PoolSettings};

pub const STEPS: RangeInclusive<u32> = 1..=100_000;
pub const COUNT: RangeInclusive<usize> = 1..=10_000;
pub const CHANGES: usize = 100;
const SPECIES: usize = 8;

pub fn check_life(life: &Life) -> Result<(), FieldError> {
    let &Life { full, low, energy_per_step, water_per_step, jump, collision, trap, meal, regrowth, rest } = life;
    ensure_within("full", full, 1..=10_000)?;
    ensure_all_within!([low, energy_per_step, water_per_step, jump, collision, trap, meal, regrowth, rest], 0..=10_000)
}

pub fn check_training(training: &AnimatTraining) -> Result<(), FieldError> {
    ensure_within("nursery", training.nursery, 0..=100_000_000)?;
    ensure_within("generations", training.generations.unwrap_or(0), AnimatJob::GENERATIONS)?;
    ensure_within("games", training.games, 0..=AnimatTraining::MOST_GAMES)
}

pub fn check_pools(pools: &PoolSettings) -> Result<(), FieldError> {
    ensure(!pools.learners.is_empty(), "learners", "a pool needs at least one kind of learner")?;
    ensure_within("size", pools.size, pools.learners.len()..=200)
}

pub fn check_heredity(heredity: &GepSettings) -> Result<(), FieldError> {
    let &GepSettings { population, genes, head, mode: _, rates, lives, heats } = heredity;
    ensure_within("population", population, 1..=5000)?;
    ensure_within("genes", genes, 0..=MAX_RULES)?;
    ensure_within("head", head, 5..=20)?;
    ensure_within("lives", lives, 1..=100)?;
    ensure_within("heats", heats, 0..=6)?;
    let check = |(_, field, rate)| ensure_within(field, rate, 0.0..=1.0).map_err(|error| error.inside("rates"));
    rates.each().into_iter().try_for_each(check)
}

pub fn check_field(field: &Scatter) -> Result<(), FieldError> {
    let &Scatter { width, height, walls, ponds, trees, food, traps, bushes } = field;
    ensure_all_within!([width, height], 5..=MAX_SIDE)?;
    ensure_all_within!([walls, ponds], 0..=100_000)?;
    ensure_all_within!([trees, food, traps, bushes], 0.0..=1.0)
}

pub fn check_behaviour(behaviour: &Behaviour) -> Result<(), FieldError> {
    let Behaviour { name, attends, wakes, keep, reward, whim, .. } = behaviour;
    let is_word = name.parse::<Tree>().is_ok_and(|tree| *tree.symbol() == Symbol::Word(name.clone()));
    ensure(is_word && name != "any", "name", "a behaviour needs a `name` of one word that rules can use")?;
    ensure(!attends.meets(Objects::FELT), "attends", "hunger and thirst are in no place; use `need` for them")?;
    if let Wakes::Within(cells) = *wakes {
        ensure_within("wakes", cells, 1..=RANGE)?;
    }
    ensure_within("keep", *keep, 0..=RANGE)?;
    ensure_within("whim", *whim, 0.0..=1.0)?;
    check_reward(reward).map_err(|error| error.inside("reward"))
}

pub fn check_waking(&Behaviour { attends, wakes, reads, .. }: &Behaviour) -> Result<(), FieldError> {
    match wakes {
        Wakes::Within(_) => {
            ensure(attends != Objects::NONE, "wakes", "it would never wake, since it `attends` to nothing")
        }
        Wakes::Touching => {
            let feels = matches!(reads, InputCode::Neighbours(objects) if objects != Objects::NONE);
            ensure(feels, "wakes", "it would never wake, since it `reads` no Neighbours")
        }
        Wakes::Always => Ok(()),
    }
}

fn check_reward(reward: &Reward) -> Result<(), FieldError> {
    let &Reward { approach, facing, arrival, progress, clearing, collision, backward, jump, stop } = reward;
    ensure_all_within!([approach, facing, arrival, progress, clearing, collision, backward, jump, stop], -1.0..=1.0)
}

pub fn check_species<'a>(names: impl ExactSizeIterator<Item = &'a String>) -> Result<(), FieldError> {
    let cause = format_args!("there must be 1 to {SPECIES} species, and there are {}", names.len());
    ensure((1..=SPECIES).contains(&names.len()), "species", cause)?;
    check_names("species", names)
}

pub fn check_names<'a>(field: &str, names: impl Iterator<Item = &'a String>) -> Result<(), FieldError> {
    let mut seen = std::collections::BTreeSet::new();
    names.enumerate().try_for_each(|(index, name)| {
        ensure(seen.insert(name), format_args!("{field}.{index}"), format_args!("`{name}` is among the {field} twice"))
    })
}

pub fn mind(layers: Vec<AnimatLayer>, rules: Vec<Rule>) -> Result<Mind, FieldError> {
    ensure(!layers.is_empty(), "layers", "a species needs at least one layer")?;
    ensure_at_most("layers", &layers, MAX_LAYERS)?;
    check_names("layers", layers.iter().map(|layer| &layer.behaviour.name))?;
    ensure_at_most("rules", &rules, MAX_RULES)?;
    Ok(Mind::new(layers).wired(rules))
}

/// Each layer that would never wake and each rule that cannot be used, after the words for its place. The mind can
/// play without them.
pub fn mistakes(mind: &Mind) -> impl Iterator<Item = (String, FieldError)> {
    let layers = mind.layers().iter().enumerate().filter_map(|(index, AnimatLayer { behaviour, .. })| {
        let error = check_waking(behaviour).err()?.inside(format_args!("layers.{index}.behaviour"));
        Some((format!("the layer `{}`", behaviour.name), error))
    });
    let rule =
        |it: &RuleError| (format!("rule {}", it.rule + 1), FieldError::new(format_args!("rules.{}", it.rule), it));
    layers.chain(mind.wiring().mistakes().iter().map(rule))
}
