//! Explains to a user why a run produced no working tank.

use super::{Method, TankJob};
use crate::sim::subsumption::list;
use crate::sim::tank::arena::{Ending, GROUND_SIDE};
use crate::sim::tank::{Actuator, Condition, Goal, Layout, Sense, TankLayer, TankScore, Task};

/// A champion has got nowhere if it succeeds in less than this share of its games, or covers less of the ground.
const SELDOM: f64 = 0.1;
const LITTLE_GROUND: f32 = 0.02;
/// No evolved tank drives the shortest way at full speed, so it needs this much longer.
const SLACK: f32 = 1.5;
const FEW_GAMES: u64 = 25_000;
/// A fitness that leaves a search little more to find.
const NEARLY_FULL: f32 = 0.9;
const MISLED: &str = "the scene's own `fitness` rewards something short of success, and selection follows it";

/// What to tell the user if a champion's `fresh` games came to nothing, with the likely cause where one can be told.
pub fn diagnose(job: &TankJob, fresh: &TankScore) -> Option<String> {
    let task = &job.task;
    let roams = task.goal == Goal::Roam && task.weights().ground > 0.0;
    let stays = roams && fresh.0.iter().all(|game| game.terms.ground < LITTLE_GROUND);
    if fresh.success_rate() >= SELDOM && !stays {
        return None;
    }
    let cause = (missing_part(task, &job.layers).or_else(|| overruled(task, &job.layers)))
        .or_else(|| short_game(task))
        .or_else(|| long_way(task, 1.0))
        .or_else(|| blind_spot(task, &job.layers, fresh))
        .or_else(|| long_way(task, SLACK))
        .or_else(|| never_asleep(&job.layers))
        .or_else(|| weak_search(job, fresh));
    Some(match cause {
        Some(cause) => format!("This run got nowhere. The likely cause is that {cause}."),
        None => {
            "This run got nowhere. Try more games, more neurons, or `stages` that begin with an easier task.".into()
        }
    })
}

fn senses_any(layers: &[TankLayer], senses: &[Sense]) -> bool {
    layers.iter().any(|layer| senses.iter().any(|sense| layer.senses.contains(sense)))
}

/// The actuators without which a goal cannot be met.
fn needed(goal: Goal) -> [Actuator; 2] {
    [if goal == Goal::Combat { Actuator::Fire } else { Actuator::Move }, Actuator::Turn]
}

/// An actuator or a sense without which the goal cannot be met.
fn missing_part(task: &Task, layers: &[TankLayer]) -> Option<String> {
    let is_idle = |actuator: &Actuator| layers.iter().all(|layer| !layer.drives.contains(actuator));
    if let Some(actuator) = needed(task.goal).into_iter().find(is_idle) {
        return Some(format!("no layer drives `{actuator:?}`"));
    }
    let aim = match task.goal {
        Goal::Waypoint(_) | Goal::Race(_) => Sense::WaypointBearing,
        Goal::Combat => Sense::EnemyBearing,
        Goal::Roam => return None,
    };
    (!senses_any(layers, &[aim])).then(|| format!("no layer senses `{aim:?}`, so the tank cannot tell which way to go"))
}

/// A layer that cannot learn, and always overrules or inhibits one that can.
fn overruled(task: &Task, layers: &[TankLayer]) -> Option<String> {
    let pairs = layers.iter().enumerate().flat_map(|(at, upper)| layers[at + 1..].iter().map(move |it| (upper, it)));
    pairs.filter(|(upper, lower)| !upper.learns() && lower.learns()).find_map(|(upper, lower)| {
        let always = || upper.rules.iter().filter(|rule| rule.when == Condition::Always);
        if upper.inhibits.contains(&lower.name) && always().next().is_some() {
            return Some(format!("`{}` always inhibits `{}`", upper.name, lower.name));
        }
        let is_awake = |sense: &Sense| task.offers(*sense) && sense.presence().is_none_or(Sense::is_distance);
        let never_sleeps = !upper.is_hand_written() && upper.senses.iter().any(is_awake);
        let is_taken = |actuator: &Actuator| {
            never_sleeps && upper.drives.contains(actuator)
                || always().any(|rule| rule.phases().all(|phase| phase.push(*actuator).is_some()))
        };
        let mut taken = needed(task.goal).into_iter().rev().filter(|it| lower.drives.contains(it)).filter(is_taken);
        Some(format!(
            "`{}` never sleeps and cannot learn, and it overrules `{}` on `{:?}`",
            upper.name,
            lower.name,
            taken.next()?
        ))
    })
}

/// Too few steps to fire the shots, or to cover the ground, that success takes.
fn short_game(task: &Task) -> Option<String> {
    let (rules, ground) = (&task.rules, task.success.map_or(0.0, |least| least.ground));
    let (shots, hits) = (rules.steps.div_ceil(rules.reload), rules.health * task.enemies.len() as u32);
    // A diagonal enters the most squares for its length: under one and a half for each side of one.
    let squares = 1.5 * rules.speed * rules.steps as f32 / (rules.size / GROUND_SIDE as f32);
    let lack = match task.goal {
        Goal::Combat if shots < hits && task.success.is_none() => {
            format!("only {shots} shots, and a win takes {hits} hits")
        }
        _ if squares < ground * GROUND_SIDE.pow(2) as f32 => "less ground to be covered than `success` asks for".into(),
        _ => return None,
    };
    Some(format!("{} steps allow {lack}; raise `steps`", rules.steps))
}

/// A way to the last waypoint that takes more than the game's steps, when it is `slack` times its least length.
fn long_way(task: &Task, slack: f32) -> Option<String> {
    let (rules, grid) = (&task.rules, task.occupancy());
    // A lead ends a race early.
    let legs = match task.goal {
        Goal::Race(race) if task.racers().next().is_some() => race.lead as usize,
        _ => usize::MAX,
    };
    let length = |layout: &Layout| {
        let starts = [layout.tanks[0].place].into_iter().chain(layout.waypoints.iter().copied());
        let legs =
            starts.zip(&layout.waypoints).take(legs).filter_map(|(start, &end)| grid.spread(end).distance(start));
        legs.map(|leg| (leg - rules.arrival).max(0.0)).sum::<f32>()
    };
    let mut lengths: Vec<_> = Layout::samples(task).ok()?.iter().map(length).collect();
    lengths.sort_by(f32::total_cmp);
    let (way, range) = (lengths[lengths.len() / 2], rules.speed * rules.steps as f32);
    (way * slack > range).then(|| {
        format!("the way is over {way:.0} px long, and {} steps allow only {range:.0} px; raise `steps`", rules.steps)
    })
}

/// A danger that no layer can sense.
fn blind_spot(task: &Task, layers: &[TankLayer], fresh: &TankScore) -> Option<String> {
    let (rays, shells) = (Sense::RAYS, Sense::SHELLS);
    let (what, senses) = if !task.obstacles.is_empty() && !senses_any(layers, &rays) {
        ("obstacles", rays)
    } else if task.offers(Sense::ShellNearness) && !senses_any(layers, &shells) && mostly(fresh, Ending::Destroyed) {
        ("shells", shells)
    } else {
        return None;
    };
    Some(format!("no layer can sense the {what}; add one on top with {}", list(&senses.map(|it| format!("`{it:?}`")))))
}

/// A network above others that reads a sense which is never absent.
fn never_asleep(layers: &[TankLayer]) -> Option<String> {
    layers[..layers.len() - 1].iter().filter(|layer| layer.learns()).find_map(|layer| {
        let sense = layer.senses.iter().find(|sense| sense.presence().is_none())?;
        Some(format!("`{}` senses `{sense:?}`, so it never sleeps and overrules the layers below it", layer.name))
    })
}

/// A search that is after something else than success, is too short, or is easily led astray.
fn weak_search(job: &TankJob, fresh: &TankScore) -> Option<String> {
    let cause = if mostly(fresh, Ending::FellShort) {
        "the scene's `success` asks for too much: the tank meets its goal, and falls short of that"
    } else if job.task.fitness.is_some() && fresh.fitness() > NEARLY_FULL {
        MISLED
    } else if job.settings.games < FEW_GAMES {
        "it had too few games; raise `games`"
    } else if job.settings.method != Method::Default {
        "the method is stuck where no small change helps; the default method explores more widely"
    } else if job.task.fitness.is_some() {
        MISLED
    } else {
        return None;
    };
    Some(cause.into())
}

fn mostly(score: &TankScore, ending: Ending) -> bool {
    2 * score.0.iter().filter(|game| game.ending == ending).count() > score.0.len()
}
