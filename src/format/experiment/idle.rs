//! Settings that would change no run. An experiment on one could only report that it makes no difference.

use crate::format::{AnimatScene, Scene, TankScene};
use crate::sim::animat::Species;
use crate::sim::evolve::Method;
use crate::sim::tank::{Actuator, Controller, Sense};

/// Why a run of the scene makes no use of the setting at `path`, if it makes none.
pub(super) fn why_idle(scene: &Scene, path: &str) -> Option<String> {
    let keys = Vec::from_iter(path.split('.'));
    match scene {
        _ if ["about", "version"].contains(&keys[0]) => Some("it is no part of a run".into()),
        Scene::Tanks(scene) => among_tanks(scene, &keys),
        Scene::Animats(scene) => among_animats(scene, &keys).map(String::from),
    }
}

const FROM_NOTHING: &str = "every run trains its layers from nothing";

fn among_tanks(scene: &TankScene, keys: &[&str]) -> Option<String> {
    let method = scene.training.method;
    let layer = |key| find(&scene.layers, key, |layer| &layer.name).map(|index| &scene.layers[index]);
    let is_ignored = match *keys {
        ["training", setting, ..] => method.ignores(setting),
        ["stages", ..] => method == Method::Coevolve,
        ["brain"] if scene.layers.iter().all(|it| it.learns() || it.weights.is_empty()) => {
            return Some(FROM_NOTHING.into());
        }
        ["layers", key, "weights", ..] if layer(key)?.learns() && layer(key)?.from.is_none() => {
            return Some(FROM_NOTHING.into());
        }
        ["arbitration"] if scene.layers.len() == 1 => return Some("one layer has none to be arbitrated with".into()),
        ["rules", rule] => return unused_rule(scene, rule).map(String::from),
        _ => false,
    };
    is_ignored.then(|| format!("the method `{method:?}` ignores it"))
}

/// Why a rule of the arena touches no tank of the scene, if it touches none.
fn unused_rule(scene: &TankScene, rule: &str) -> Option<&'static str> {
    let rivals = scene.task.enemies.iter().flat_map(|enemy| match &enemy.controller {
        Controller::Brain(layers) => &layers[..],
        Controller::Scripts(_) => &[],
    });
    let layers = Vec::from_iter(scene.layers.iter().chain(rivals));
    let senses = |wanted: &[Sense]| layers.iter().any(|layer| layer.senses.iter().any(|it| wanted.contains(it)));
    let fires = layers.iter().any(|layer| layer.drives.contains(&Actuator::Fire));
    let mut tasks = scene.stages.iter().map(|plan| &plan.task).chain([&scene.task]);
    let (is_used, cause) = match rule {
        "reload" | "shell_speed" => (fires || scene.task.offers(Sense::ShellNearness), "no tank fires"),
        "shell_sight" | "shell_miss" => (senses(&Sense::SHELLS), "no layer senses shells"),
        "ray_length" | "ray_angle" => (senses(&Sense::RAYS), "no layer senses a ray"),
        "arrival" => (tasks.any(|task| task.offers(Sense::WaypointDistance)), "there is no waypoint"),
        _ => return None,
    };
    (!is_used).then_some(cause)
}

fn among_animats(scene: &AnimatScene, keys: &[&str]) -> Option<&'static str> {
    let breeds = if scene.evolves() { &scene.breeds[..] } else { &[] };
    let (is_idle, cause) = match *keys {
        ["pools", ..] if breeds.is_empty() => (true, "only evolution has pools, and here the layers only learn"),
        ["pools", "mix"] if !scene.pools.selection => (true, "without `selection` the mix never changes"),
        ["pools", "mix"] => (scene.pools.learners.len() == 1, "the pools have one kind of learner"),
        ["training", "games"] | ["changes", ..] if !breeds.is_empty() => {
            (true, "evolution takes the place of the games of learning")
        }
        ["changes", ..] => {
            (scene.changes.first()?.epoch >= scene.training.games, "training ends before the first change")
        }
        ["brain" | "knowledge_only"] => (breeds.is_empty() || breeds.len() == scene.world.species.len(), FROM_NOTHING),
        ["species", key, ref rest @ ..] => {
            let species = find(&scene.world.species, key, |species: &Species| &species.name)?;
            let genes = breeds.iter().find(|breed| breed.species == species).map(|breed| breed.heredity.genes);
            match (rest, genes) {
                (["evolves" | "spare", ..], None) => (true, "this species does not evolve"),
                (["evolves", "head" | "mode" | "rates", ..] | ["spare", ..], Some(0)) => {
                    (true, "this species has no genes")
                }
                (["layers", _, "learner"], Some(_)) => {
                    (true, "a species that evolves has the learners of `pools.learners`")
                }
                (["layers" | "rules", ..], None) if !breeds.is_empty() && !scene.plays_as_written(species) => {
                    (true, "this species plays the layers and rules of the scene's brain")
                }
                (["layers", layer, "learner"], None) if !breeds.is_empty() => {
                    let layer = scene.minds[species].layers().get(layer.parse::<usize>().ok()?)?;
                    (layer.is_trained(), "this layer plays with what the scene's brain knows")
                }
                _ => return None,
            }
        }
        _ => return None,
    };
    is_idle.then_some(cause)
}

/// An item's place, from that or from its name.
fn find<T>(items: &[T], key: &str, name: impl Fn(&T) -> &String) -> Option<usize> {
    key.parse().ok().filter(|&index| index < items.len()).or_else(|| items.iter().position(|item| name(item) == key))
}
