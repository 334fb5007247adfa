//! An animat game as entities and systems. Each system calls the stage that training calls.

use super::learning::LearningRun;
use crate::app::panels::inspector;
use crate::app::prelude::*;
use crate::app::replay::{self, Agent, LayerIndex};
use crate::draw::world::meadow;
use crate::sim::animat::{Action, AnimatSenses, Verdict};
use crate::sim::replay::{OtherGames, Watched, WatchedAnimats, WatchedGame};

/// What an animal senses, if it is its turn.
#[derive(Component, Default)]
struct SectorsSensed(Option<AnimatSenses>);

/// What a layer proposes.
#[derive(Component, Default)]
struct ProposedAction(Option<Action>);

/// What an animal is to do, and why.
#[derive(Component, Default)]
struct Decided(Option<Verdict>);

pub(super) fn plugin(app: &mut App) {
    let is_on = || in_state(Mode::Animats);
    let vitals = vitals.run_if(shows(Panel::Hierarchy).or_else(shows(Panel::Inside))).in_set(Area::SideTop);
    app.add_systems(GameSchedule::Begin, begin.in_set(Mode::Animats))
        .add_systems(GameSchedule::Spawn, spawn.in_set(Mode::Animats))
        .add_systems(GameSchedule::Think, (sense, propose, arbitrate).chain().in_set(Mode::Animats))
        .add_systems(GameSchedule::Act, (act_and_judge, end_turn).chain().in_set(Mode::Animats))
        .add_systems(Update, choose.run_if(is_on()).after(AppSystems::Play).before(AppSystems::Show))
        .add_systems(Panels, (vitals, knowledge.run_if(shows(Panel::Inside)).in_set(Area::Side)).run_if(is_on()));
}

fn begin(
    (players, playback, last): (Res<Players>, Res<Playback>, Option<Res<Live>>),
    learning: Option<ResMut<LearningRun>>,
    mut commands: Commands,
) {
    if let Some(mut learning) = learning {
        let game = WatchedGame::Animats(WatchedAnimats::new(learning.game(playback.game)).into());
        return commands.insert_resource(Live::new(game, learning.title(), &playback, last.as_deref()));
    }
    let game = players.agents.watch_game(playback.seed, playback.game);
    let mut live = Live::new(game, players.title.clone(), &playback, last.as_deref());
    if let Some((others, title)) = &players.beside {
        live.play_beside(vec![others.watch_game(playback.seed, playback.game)], OtherGames::SideBySide);
        live.beside = Some(title.clone());
    }
    commands.insert_resource(live);
}

fn spawn(mut commands: Commands, live: Res<Live>) {
    for (index, animal) in live.animats().game.animals().iter().enumerate() {
        let layers = replay::layers::<ProposedAction>(animal.mind.layers().len());
        commands.spawn((Agent(index), SectorsSensed(None), Decided(None), layers, DespawnOnExit(Mode::Animats)));
    }
}

fn sense(live: Res<Live>, mut animals: Query<(&Agent, &mut SectorsSensed)>) {
    let game = &live.animats().game;
    let actors: Vec<_> = game.actors().collect();
    for (animal, mut senses) in &mut animals {
        senses.0 = actors.binary_search(&animal.0).ok().map(|_| game.sense(animal.0));
    }
}

fn propose(
    live: Res<Live>,
    animals: Query<(&Agent, &SectorsSensed)>,
    mut layers: Query<(&ChildOf, &LayerIndex, &mut ProposedAction)>,
) -> Result {
    for (parent, layer, mut proposal) in &mut layers {
        let (animal, senses) = animals.get(parent.parent())?;
        proposal.0 = senses.0.as_ref().and_then(|senses| live.animats().game.propose(animal.0, layer.0, senses));
    }
    Ok(())
}

fn arbitrate(
    live: Res<Live>,
    mut animals: Query<(&Agent, &SectorsSensed, &Children, &mut Decided)>,
    layers: Query<&ProposedAction>,
) {
    for (animal, senses, children, mut verdict) in &mut animals {
        let proposal_of = |layer: usize| layers.get(children[layer]).ok()?.0;
        verdict.0 = senses.0.as_ref().map(|senses| live.animats().game.arbitrate(animal.0, senses, proposal_of));
    }
}

/// Each animal is judged on its own action before the next one acts.
fn act_and_judge(mut live: ResMut<Live>, animals: Query<(&Agent, &SectorsSensed, &Decided)>) {
    let game = &mut live.animats_mut().game;
    for (animal, senses, verdict) in animals.iter().sort_by_key::<&Agent, _>(|animal| animal.0) {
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
    let clicked = lens.clicked.take().and_then(|at| meadow::nearest(watched, at, playback.progress));
    if clicked.is_some() {
        lens.follow();
    }
    // Whoever has paused is looking at this animal's story.
    if let Some(animal) = clicked.or(watched.successor().filter(|_| playback.transport.playing)) {
        live.watch(animal);
    }
}

fn vitals(mut ui: ResMut<SideUi>, mut live: ResMut<Live>, mut lens: ResMut<Lens>) {
    let (watched, animal) = (live.animats(), live.animats().animal());
    let number =
        watched.game.animals()[..=watched.agent()].iter().filter(|other| other.species == animal.species).count();
    if inspector::vitals(&mut ui, watched.game.world(), animal, number)
        && let Some(next) = watched.next_living(|_| true)
    {
        live.watch(next);
        lens.follow();
    }
}

fn knowledge(mut ui: ResMut<SideUi>, live: Res<Live>, mut chosen: Local<Option<usize>>) {
    let watched = live.animats();
    let (senses, verdict) = watched.game.consider(watched.agent());
    inspector::knowledge(&mut ui, watched.animal(), &senses, verdict.ruling.winner, &mut chosen);
}
