//! Why a run got nowhere.

use super::{Job, Method};
use crate::subsumption::list;
use crate::tank::arena::Ending;
use crate::tank::layout::Layout;
use crate::tank::trials::Score;
use crate::tank::{Actuator, Condition, Goal, Layer, Sense, Task};

/// A champion has got nowhere if it succeeds in less than this share of its games, or covers less of the ground.
const SELDOM: f64 = 0.1;
const LITTLE_GROUND: f32 = 0.02;
/// No evolved tank drives the shortest way at full speed, so it needs this much longer.
const SLACK: f32 = 1.5;
const FEW_GAMES: u64 = 25_000;

/// What to tell the user if a champion's `fresh` games came to nothing, with the likely cause where one can be told.
pub fn diagnose(job: &Job, fresh: &Score) -> Option<String> {
    let task = &job.task;
    let roams = task.goal == Goal::Roam && task.weights().ground > 0.0;
    let stays = roams && fresh.0.iter().all(|game| game.terms.ground < LITTLE_GROUND);
    if fresh.success_rate() >= SELDOM && !stays {
        return None;
    }
    let cause = (missing_part(task, &job.layers).or_else(|| overruled(&job.layers)))
        .or_else(|| long_way(task, 1.0))
        .or_else(|| blind_spot(task, &job.layers, fresh))
        .or_else(|| long_way(task, SLACK))
        .or_else(|| sleepless(&job.layers))
        .or_else(|| weak_search(job, fresh));
    Some(match cause {
        Some(cause) => format!("This run got nowhere. The likely cause is that {cause}."),
        None => {
            "This run got nowhere. Try more games, more neurons, or `stages` that begin with an easier task.".into()
        }
    })
}

fn senses_any(layers: &[Layer], senses: &[Sense]) -> bool {
    layers.iter().any(|layer| senses.iter().any(|sense| layer.senses.contains(sense)))
}

/// An actuator or a sense without which the goal cannot be met.
fn missing_part(task: &Task, layers: &[Layer]) -> Option<String> {
    let (needed, aim) = match task.goal {
        Goal::Waypoint(_) | Goal::Race(_) => ([Actuator::Move, Actuator::Turn], Some(Sense::WaypointBearing)),
        Goal::Combat => ([Actuator::Fire, Actuator::Turn], Some(Sense::EnemyBearing)),
        Goal::Roam => ([Actuator::Move, Actuator::Turn], None),
    };
    let idle = needed.into_iter().find(|actuator| layers.iter().all(|layer| !layer.drives.contains(actuator)));
    let idle = idle.map(|actuator| format!("no layer drives `{actuator:?}`"));
    idle.or_else(|| {
        let aim = aim.filter(|&aim| !senses_any(layers, &[aim]))?;
        Some(format!("no layer senses `{aim:?}`, so the tank cannot tell which way to go"))
    })
}

/// A rule that always steers, above all that learn.
fn overruled(layers: &[Layer]) -> Option<String> {
    let always_steers = |layer: &&Layer| {
        layer.rules.iter().any(|rule| rule.when == Condition::Always && rule.phases().all(|it| it.turn.is_some()))
    };
    let ruler = layers.iter().take_while(|layer| !layer.learns()).find(always_steers)?;
    Some(format!("`{}` always steers, so the layers that learn never can", ruler.name))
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
fn blind_spot(task: &Task, layers: &[Layer], fresh: &Score) -> Option<String> {
    let (rays, shells) = (Sense::RAYS, [Sense::ShellBearing, Sense::ShellNearness, Sense::ShellMiss]);
    let (what, senses) = if !task.obstacles.is_empty() && !senses_any(layers, &rays) {
        ("obstacles", rays)
    } else if task.offers(Sense::ShellNearness) && !senses_any(layers, &shells) && mostly(fresh, Ending::Destroyed) {
        ("shells", shells)
    } else {
        return None;
    };
    Some(format!("no layer can sense the {what}; add one on top with {}", list(&senses.map(|it| format!("`{it:?}`")))))
}

/// A network above others that always has something to say.
fn sleepless(layers: &[Layer]) -> Option<String> {
    layers[..layers.len() - 1].iter().filter(|layer| layer.learns()).find_map(|layer| {
        let sense = layer.senses.iter().find(|sense| sense.witness().is_none())?;
        Some(format!("`{}` senses `{sense:?}`, so it never sleeps and overrules the layers below it", layer.name))
    })
}

/// A search that is after something else than success, is too short, or is easily led astray.
fn weak_search(job: &Job, fresh: &Score) -> Option<String> {
    let cause = if mostly(fresh, Ending::FellShort) {
        "the scene's `success` asks for too much: the tank meets its goal, and falls short of that"
    } else if job.settings.games < FEW_GAMES {
        "it had too few games; raise `games`"
    } else if job.settings.method != Method::Default {
        "the method is stuck where no small change helps; the default method explores more widely"
    } else if job.task.fitness.is_some() {
        "the scene's own `fitness` rewards something short of success, and selection follows it"
    } else {
        return None;
    };
    Some(cause.into())
}

fn mostly(score: &Score, ending: Ending) -> bool {
    2 * score.0.iter().filter(|game| game.ending == ending).count() > score.0.len()
}
