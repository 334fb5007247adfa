//! Giving the game the scene as it has been edited. The brain on show stays, as far as it fits.

use crate::app::animats::learning::LearningRun;
use crate::app::opened::{OWN_BRAIN, SceneEdited, animat_title, tank_title};
use crate::app::opening::{self, Opening};
use crate::app::prelude::*;
use crate::format::{AnimatBrain, AnimatScene, Scene, TankBrain, TankScene};
use crate::sim::animat::Mind;
use crate::sim::replay::{Agents, WatchedGame};
use crate::sim::tank::TankLayer;

/// The fields that can change under a game without starting it again.
const TERRAIN: [&str; 3] = ["obstacles", "map", "field"];
/// The fields that say what an animat scene's minds are.
const MINDS: [&str; 4] = ["species", "behaviours", "brain", "knowledge_only"];

pub(super) fn plugin(app: &mut App) {
    let is_edited = |editing: Option<Res<Editing>>| editing.is_some_and(|it| it.draft.revision() != it.applied.0);
    app.add_message::<SceneEdited>().add_systems(PreUpdate, apply.run_if(is_edited).in_set(AppSystems::ApplyEdits));
}

fn apply(
    (editing, mut opened, mut players): (ResMut<Editing>, ResMut<Opened>, ResMut<Players>),
    (mut live, mut playback, learning): (ResMut<Live>, ResMut<Playback>, Option<Res<LearningRun>>),
    (mut actions, mut edits): (ResMut<Actions>, MessageWriter<SceneEdited>),
) {
    let editing = editing.into_inner();
    let Some(scene) = editing.draft.scene().cloned() else { return };
    let (_, before) = std::mem::replace(&mut editing.applied, (editing.draft.revision(), editing.tree.clone()));
    let is_same = |counts: &dyn Fn(&str) -> bool| {
        let [before, after] = [&before, &editing.tree].map(|tree| {
            let fields = tree.iter().flat_map(|tree| &tree.fields).filter(|(key, _)| counts(key));
            fields.map(|(key, value)| (key, &value.raw)).collect::<Vec<_>>()
        });
        before == after
    };
    let (only_terrain, has_same_minds) =
        (is_same(&|key| !TERRAIN.contains(&key)), is_same(&|key| MINDS.contains(&key)));
    let (next, mut plays_on) = match (&*opened, &scene) {
        (Opened::Scene(Scene::Tanks(old)), Scene::Tanks(new)) => tanks(&players, old, new, only_terrain),
        (Opened::Scene(Scene::Animats(old)), Scene::Animats(new)) if only_terrain && old.world == new.world => {
            return *opened = Opened::Scene(scene);
        }
        (Opened::Scene(Scene::Animats(_)), Scene::Animats(new)) => {
            let has_same_minds = has_same_minds && players.animats().0.species == new.world.species;
            (
                animats(&players, new, learning.as_ref().map(|it| it.minds()), has_same_minds),
                only_terrain && has_same_minds,
            )
        }
        _ => return actions.run(change_world, ()),
    };
    if plays_on {
        live.change(|game| match (game, &scene) {
            (WatchedGame::Tanks(game), Scene::Tanks(scene)) => game.set_obstacles(&scene.task.obstacles),
            (WatchedGame::Animats(game), Scene::Animats(scene)) => plays_on &= game.game.set_terrain(&scene.world),
            _ => plays_on = false,
        });
        live.forget();
    }
    *players = Players { path: players.path.take(), showing: players.showing, ..next };
    *opened = Opened::Scene(scene);
    edits.write(SceneEdited);
    playback.edition += 1;
    playback.must_begin |= !plays_on;
}

/// The text now describes the other kind of world, which opens afresh.
fn change_world(editing: Res<Editing>, machine: Res<Machine>, mut actions: ResMut<Actions>) -> Attempt {
    Opening::of_draft(editing.draft.clone(), &machine).map(|opening| actions.run(opening::show, opening))
}

/// Who plays in an edited tank scene, and whether the game can go on in it.
fn tanks(players: &Players, old: &TankScene, new: &TankScene, only_obstacles: bool) -> (Players, bool) {
    let (Agents::Tanks(shown), Some(brain)) = (&players.agents, &players.tank_brain) else {
        unreachable!("they are tanks")
    };
    let has_same_brain = old.layers == new.layers && old.brain_layers == new.brain_layers;
    let plays_on = only_obstacles && shown.task == old.task && has_same_brain;
    let layers = if has_same_brain { brain.layers.clone() } else { carried_over(&brain.layers, old, new) };
    let title = match plays_on {
        true => players.title.clone(),
        false => tank_title(&layers, if layers == new.layers { OWN_BRAIN } else { "The brain from before the edit" }),
    };
    let made = brain.made.clone().filter(|_| layers == brain.layers);
    (Players::tanks(new.task.clone(), TankBrain::new(layers, &new.task.rules, made), title, shown.vectors), plays_on)
}

/// The edited scene's layers. They keep the weights that they have in the arena, unless the edit gave or took those.
fn carried_over(shown: &[TankLayer], old: &TankScene, new: &TankScene) -> Vec<TankLayer> {
    if old.brain_layers != new.brain_layers {
        return new.layers.clone();
    }
    let has = |scene: &TankScene, layer: &TankLayer| {
        scene.layers.iter().any(|own| (&own.weights, &own.from) == (&layer.weights, &layer.from))
    };
    let kept: Vec<_> = shown.iter().filter(|layer| !has(old, layer) || has(new, layer)).cloned().collect();
    let pairs = new.layers.iter().zip(new.fitted(&kept));
    pairs.map(|(own, fitted)| if own.is_trained() && !has(old, own) { own.clone() } else { fitted }).collect()
}

/// Who plays in an edited animat scene. An edit that leaves the scene's minds alone leaves those on show too.
fn animats(players: &Players, scene: &AnimatScene, learned: Option<&[Mind]>, has_same_minds: bool) -> Players {
    let (world, minds) = (players.animats().0, learned.unwrap_or(players.animats().1));
    let (minds, title) = if has_same_minds {
        (minds.to_vec(), learned.map_or(&*players.title, |_| "What it had learned before the edit").into())
    } else {
        // Layers that are still there keep what they have learned, unless the scene's own brain knows them.
        let mut known = scene.minds.clone();
        if !scene.untrained(&known).is_empty() {
            known = AnimatBrain::new(&world.species, minds, None).fitted_to(scene, known);
        }
        let title = animat_title(scene, &known);
        (known, title)
    };
    Players::new(Agents::Animats(scene.world.clone(), minds), title)
}
