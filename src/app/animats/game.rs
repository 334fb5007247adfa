//! An animat game as entities and systems. Each system calls the stage that training calls.

use bevy::prelude::*;
use egui::Ui;

use super::Herd;
use super::learning::School;
use crate::app::live::{self, Live, has_animats};
use crate::app::panels::inspector;
use crate::app::playback::{Game, Playback};
use crate::app::view::Lens;
use crate::app::{Frame, Worlds};
use crate::sim::animat::{self, Action};
use crate::sim::replay::{Agents, OtherGames, Watched, WatchedAnimats, WatchedGame};

/// An animal's number in the game. Its layers are its children, from the top down.
#[derive(Component)]
#[require(Senses, Verdict)]
struct Animal(usize);

#[derive(Component)]
#[require(Proposal)]
struct Rank(usize);

/// None unless it is the animal's turn.
#[derive(Component, Default)]
struct Senses(Option<animat::AnimatSenses>);

#[derive(Component, Default)]
struct Proposal(Option<Action>);

#[derive(Component, Default)]
struct Verdict(Option<animat::Verdict>);

pub fn plugin(app: &mut App) {
    app.add_systems(Game::Begin, begin.run_if(resource_exists::<Herd>).in_set(Worlds::Animats))
        .add_systems(Game::Spawn, (clear, spawn.run_if(has_animats)).chain().in_set(Worlds::Animats))
        .add_systems(Game::Think, (sense, propose, arbitrate).chain().run_if(has_animats).in_set(Worlds::Animats))
        .add_systems(Game::Act, (act_and_judge, end_turn).chain().run_if(has_animats).in_set(Worlds::Animats))
        .add_systems(Update, choose.run_if(has_animats).after(Frame::Play).before(Frame::Show));
}

fn begin(world: &mut World) {
    let &Playback { seed, game, .. } = world.resource();
    let mut school = world.resource_mut::<School>();
    if let Some((game, title)) = school.game(game).zip(school.title()) {
        return live::begin(world, WatchedGame::Animats(WatchedAnimats::new(game).into()), title);
    }
    let herd = world.resource::<Herd>();
    let watched = |minds: &Vec<_>| Agents::Animats(herd.world.clone(), minds.clone()).watch_game(seed, game);
    let beside = herd.beside.as_ref().map(|(minds, title)| (watched(minds), title.clone()));
    live::begin(world, watched(&herd.minds), herd.title.clone());
    if let Some((other, title)) = beside {
        let mut live = world.resource_mut::<Live>();
        live.play_beside(vec![other], OtherGames::SideBySide);
        live.beside = Some(title);
    }
}

fn clear(mut commands: Commands, animals: Query<Entity, With<Animal>>) {
    animals.iter().for_each(|animal| commands.entity(animal).despawn());
}

fn spawn(mut commands: Commands, live: Res<Live>) {
    for (index, animal) in live.animats().game.animals().iter().enumerate() {
        commands.spawn((Animal(index), Children::spawn(SpawnIter((0..animal.mind.layers().len()).map(Rank)))));
    }
}

fn sense(live: Res<Live>, mut animals: Query<(&Animal, &mut Senses)>) {
    let game = &live.animats().game;
    let actors: Vec<_> = game.actors().collect();
    for (animal, mut senses) in &mut animals {
        senses.0 = actors.binary_search(&animal.0).ok().map(|_| game.sense(animal.0));
    }
}

fn propose(
    live: Res<Live>,
    animals: Query<(&Animal, &Senses)>,
    mut layers: Query<(&ChildOf, &Rank, &mut Proposal)>,
) -> Result {
    for (parent, rank, mut proposal) in &mut layers {
        let (animal, senses) = animals.get(parent.parent())?;
        proposal.0 = senses.0.as_ref().and_then(|senses| live.animats().game.propose(animal.0, rank.0, senses));
    }
    Ok(())
}

fn arbitrate(
    live: Res<Live>,
    mut animals: Query<(&Animal, &Senses, &Children, &mut Verdict)>,
    layers: Query<&Proposal>,
) {
    for (animal, senses, children, mut verdict) in &mut animals {
        let proposal_of = |layer: usize| layers.get(children[layer]).ok()?.0;
        verdict.0 = senses.0.as_ref().map(|senses| live.animats().game.arbitrate(animal.0, senses, proposal_of));
    }
}

/// Each animal is judged on its own deed before the next one acts.
fn act_and_judge(mut live: ResMut<Live>, animals: Query<(&Animal, &Senses, &Verdict)>) {
    let game = &mut live.animats_mut().game;
    for (animal, senses, verdict) in animals.iter().sort_by_key::<&Animal, _>(|animal| animal.0) {
        if let Some((senses, verdict)) = senses.0.zip(verdict.0) {
            let outcome = game.act(animal.0, verdict.action);
            game.judge(animal.0, &senses, &verdict, &outcome);
        }
    }
}

fn end_turn(mut live: ResMut<Live>) {
    let watched = live.animats_mut();
    watched.game.end_turn();
    if watched.game.turn() == 0 {
        watched.record();
    }
}

fn choose(mut live: ResMut<Live>, playback: Res<Playback>, mut lens: ResMut<Lens>) {
    let watched = live.animats();
    let clicked =
        lens.clicked.take().and_then(|at| crate::draw::world::meadow::nearest(watched, at, playback.progress()));
    if clicked.is_some() {
        lens.follow();
    }
    // Whoever has paused is looking at this animal's story.
    if let Some(animal) = clicked.or(watched.successor().filter(|_| playback.transport.playing)) {
        live.watch(animal);
    }
}

pub fn vitals(InMut(ui): InMut<Ui>, mut live: ResMut<Live>, mut lens: ResMut<Lens>) {
    let (watched, animal) = (live.animats(), live.animats().animal());
    let number =
        watched.game.animals()[..=watched.agent()].iter().filter(|other| other.species == animal.species).count();
    if inspector::vitals(ui, watched.game.world(), animal, number)
        && let Some(next) = watched.next_living(|_| true)
    {
        live.watch(next);
        lens.follow();
    }
}

pub fn knowledge(InMut(ui): InMut<Ui>, live: Res<Live>, mut chosen: Local<Option<usize>>) {
    let watched = live.animats();
    let (senses, verdict) = watched.game.consider(watched.agent());
    inspector::knowledge(ui, watched.animal(), &senses, verdict.ruling.winner, &mut chosen);
}
