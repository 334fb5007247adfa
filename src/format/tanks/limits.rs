//! What the values of a tank scene may be.

use std::fmt::Debug;

use super::hand_written;
use crate::format::text::{FieldError, each, ensure, ensure_all_within, ensure_at_most, ensure_within};
use crate::sim::evolve::{Breeding, TrainingSettings};
use crate::sim::network::{MAX_NEURONS, MAX_WEIGHT};
use crate::sim::tank::{Area, Goal, Interval, MAX_LAYERS, Obstacle, Rules, Start, TankLayer, Task};
use crate::sim::tank::{Layout, LayoutError};

pub const ENEMIES: usize = 100;
pub const SCRIPTS: usize = 100;
pub const STAGES: usize = 100;
const OBSTACLES: usize = 1000;
const NAME_LENGTH: usize = 40;
pub const STEPS: u32 = 100_000;

pub fn check_task(task: &Task) -> Result<(), FieldError> {
    let size = task.rules.size;
    check_rules(&task.rules).map_err(|error| error.inside("rules"))?;
    check_start(task.start, size).map_err(|error| error.inside("start"))?;
    check_goal(task).map_err(|error| error.inside("goal"))?;
    ensure_at_most("obstacles", &task.obstacles, OBSTACLES)?;
    each("obstacles", &task.obstacles, |obstacle| check_obstacle(obstacle, size))?;
    each("enemies", &task.enemies, |enemy| {
        check_start(enemy.start, size).and(ensure_within("reload", enemy.reload, 1..=STEPS))
    })?;
    Layout::samples(task).map(drop).map_err(|error| explain(error, task))
}

fn explain(error: LayoutError, task: &Task) -> FieldError {
    let crowded = "has no room to start clear of the walls, the obstacles and the other tanks";
    let enemy =
        |tank: usize, cause| FieldError::new(format_args!("enemies.{}", tank - 1), format_args!("this enemy {cause}"));
    match error {
        LayoutError::NoRoomForTank(0) => FieldError::new("start", format_args!("the tank {crowded}")),
        LayoutError::NoRoomForTank(tank) => enemy(tank, crowded),
        LayoutError::NoRoomForWaypoint => {
            FieldError::new("goal", "a waypoint has no room clear of the walls and the obstacles")
        }
        LayoutError::SealedEnemy(tank) => enemy(tank, "is sealed off, so no shell could reach it; open a gap"),
        LayoutError::SealedWaypoint { start, end } => {
            let [start, end] = [start, end].map(|place| format!("({:.0}, {:.0})", place.x, place.y));
            let gap = 2.0 * task.rules.radius;
            let cause = format!("a waypoint at {end} cannot be reached from a start at {start}");
            FieldError::new("goal", format_args!("{cause}; open a gap of over {gap} px"))
        }
    }
}

pub fn check_rules(rules: &Rules) -> Result<(), FieldError> {
    ensure_within("size", rules.size, 100.0..=10_000.0)?;
    ensure_within("steps", rules.steps, 1..=STEPS)?;
    ensure_within("health", rules.health, 1..=1000)?;
    ensure_within("radius", rules.radius, 1.0..=rules.size / 4.0)?;
    // Anything faster could pass through a tank or a wall between two steps.
    ensure_within("speed", rules.speed, 0.0..=2.0 * rules.radius)?;
    ensure_within("shell_speed", rules.shell_speed, 0.1..=20_000.0)?;
    ensure_within("turn", rules.turn, 0.0..=90.0)?;
    ensure_within("grace", rules.grace, 0..=STEPS)?;
    ensure_within("reload", rules.reload, 1..=STEPS)?;
    ensure_within("ray_angle", rules.ray_angle, 0.0..=180.0)?;
    let &Rules { arrival, ray_length, shell_sight, shell_miss, .. } = rules;
    ensure_all_within!([arrival, ray_length, shell_sight, shell_miss], 1.0..=20_000.0)
}

fn check_start(start: Start, size: f32) -> Result<(), FieldError> {
    check_area(start.area(), size).and(ensure_within("heading", start.heading.unwrap_or(0.0), -360.0..=360.0))
}

fn check_area(area: Area, size: f32) -> Result<(), FieldError> {
    for (field, side) in [("x", area.x), ("y", area.y)] {
        let Some(Interval(low, high)) = side else { continue };
        ensure_within(field, low, 0.0..=size)?;
        ensure_within(field, high, 0.0..=size)?;
        ensure(low <= high, field, format_args!("a range goes from low to high: write ({high}, {low})"))?;
    }
    Ok(())
}

fn check_goal(task: &Task) -> Result<(), FieldError> {
    check_area(task.goal.course().1, task.rules.size)?;
    match task.goal {
        Goal::Waypoint(_) | Goal::Roam => Ok(()),
        Goal::Combat => ensure(!task.enemies.is_empty(), "", "the goal `Combat` needs an enemy"),
        Goal::Race(race) => {
            ensure_within("waypoints", race.waypoints, 1..=1000)?;
            ensure_within("lead", race.lead, 1..=1000)?;
            ensure_within("spacing", race.spacing, 2.0 * task.rules.radius + 1.0..=task.rules.size)
        }
    }
}

fn check_obstacle(obstacle: &Obstacle, size: f32) -> Result<(), FieldError> {
    let place = |field, along| ensure_within(field, along, 0.0..=size);
    let length = |field, length| ensure_within(field, length, 1.0..=size);
    match *obstacle {
        Obstacle::Box { x, y, width, height } => {
            place("x", x).and(place("y", y)).and(length("width", width)).and(length("height", height))
        }
        Obstacle::Disc { x, y, radius } => place("x", x).and(place("y", y)).and(length("radius", radius)),
        Obstacle::Wall { from, to, thickness } => {
            let end = |field, (x, y)| place(field, x).and(place(field, y));
            end("from", from).and(end("to", to)).and(length("thickness", thickness))
        }
    }
}

pub fn check_training(settings: &TrainingSettings) -> Result<(), FieldError> {
    ensure_within("games", settings.games, TrainingSettings::GAMES)?;
    ensure_within("games_each", settings.games_each, 1..=100_000)?;
    let Breeding { mutation_chance, mutation_size, crossover, parents, offspring } = settings.breeding();
    ensure_within("mutation_chance", mutation_chance, 0.0..=1.0)?;
    ensure_within("mutation_size", mutation_size, 0.0..=2.0 * MAX_WEIGHT)?;
    ensure_within("crossover", crossover, 0.0..=1.0)?;
    ensure_within("parents", parents, 1..=1000)?;
    ensure_within("offspring", offspring, 1..=1000)
}

pub fn check_layers(layers: &[TankLayer]) -> Result<(), FieldError> {
    ensure(!layers.is_empty(), "layers", "a tank needs at least one layer")?;
    ensure_at_most("layers", layers, MAX_LAYERS)?;
    each("layers", layers.iter().enumerate(), |(index, layer)| {
        let is_new = layers[..index].iter().all(|above| above.name != layer.name);
        ensure(is_new, "name", format_args!("two layers are named `{}`", layer.name)).and(check_layer(layer))
    })?;
    Ok(())
}

fn check_layer(layer: &TankLayer) -> Result<(), FieldError> {
    let is_legible = (1..=NAME_LENGTH).contains(&layer.name.chars().count()) && !layer.name.contains(char::is_control);
    ensure(is_legible, "name", format_args!("a layer's name is 1 to {NAME_LENGTH} characters on one line"))?;
    if layer.is_hand_written() {
        return hand_written::check_form(layer);
    }
    check_list("senses", &layer.senses)?;
    check_list("drives", &layer.drives)?;
    ensure_within("hidden", layer.hidden.0, 1..=MAX_NEURONS)?;
    ensure_within("hidden", layer.hidden.1, 1..=MAX_NEURONS)?;
    let (needed, given) = (layer.shape().weights(), layer.weights.len());
    let cause =
        format_args!("the senses, neurons and actuators of `{}` need {needed} weights, not {given}", layer.name);
    ensure(given == 0 || given == needed, "weights", cause)?;
    layer.weights.iter().enumerate().try_for_each(|(index, weight)| {
        let cause = format_args!("a weight must be within ±{MAX_WEIGHT}, and this is {weight}");
        ensure(weight.abs() <= MAX_WEIGHT, format_args!("weights.{index}"), cause)
    })
}

fn check_list<T: PartialEq + Debug>(field: &str, items: &[T]) -> Result<(), FieldError> {
    ensure(!items.is_empty(), field, format_args!("`{field}` is empty, so the layer could never act"))?;
    let Some((index, item)) = items.iter().enumerate().find(|&(index, item)| items[..index].contains(item)) else {
        return Ok(());
    };
    Err(FieldError::new(format_args!("{field}.{index}"), format_args!("`{item:?}` is listed twice")))
}
