//! A tank game as entities and systems. Each system calls the stage that training calls.

use super::panels::inside;
use super::prelude::*;
use super::replay::{self, Agent, LayerIndex};
use crate::sim::network::Activations;
use crate::sim::replay::{Agents, Watched, WatchedGame};
use crate::sim::tank::arena::AGENT;
use crate::sim::tank::{self, Controller, Proposal, TankSenses};

/// What a tank with a brain senses.
#[derive(Component, Default)]
struct Sensed(TankSenses);

/// What a layer proposes.
#[derive(Component, Default)]
struct Proposed(Proposal);

/// What a tank is to do.
#[derive(Component, Default)]
struct Commanded(Proposal);

pub(super) fn plugin(app: &mut App) {
    let is_on = || in_state(Mode::Tanks);
    app.add_systems(GameSchedule::Begin, begin.in_set(Mode::Tanks))
        .add_systems(GameSchedule::Spawn, spawn.in_set(Mode::Tanks))
        .add_systems(GameSchedule::Think, (sense, propose, arbitrate).chain().in_set(Mode::Tanks))
        .add_systems(GameSchedule::Act, (follow_scripts, act, judge).chain().in_set(Mode::Tanks))
        .add_systems(Update, adopt.run_if(is_on()).after(AppSystems::Play).before(AppSystems::Show))
        .add_systems(Panels, look_inside.run_if(is_on().and_then(shows(Panel::Inside))).in_set(Area::Side));
}

fn begin(players: Res<Players>, playback: Res<Playback>, last: Option<Res<Live>>, mut commands: Commands) {
    let game = players.agents.watch_game(playback.seed, playback.game);
    commands.insert_resource(Live::new(game, players.title.clone(), &playback, last.as_deref()));
}

/// A new champion takes over in mid-game, since it may be replaced long before a game could end.
fn adopt(players: Res<Players>, mut live: ResMut<Live>, mut playback: ResMut<Playback>) {
    let Agents::Tanks(next) = &players.agents else { return };
    if live.steps() < *live.span().end() || live.is_over() {
        return;
    }
    live.title.clone_from(&players.title);
    if live.tanks().built() != next.layers {
        playback.edition += 1;
        live.change(|game| {
            if let WatchedGame::Tanks(tanks) = game {
                tanks.replace_brain(&next.layers);
            }
        });
    }
}

fn spawn(mut commands: Commands, mut live: ResMut<Live>) {
    let tank = |index| (Agent(index), Commanded::default(), DespawnOnExit(Mode::Tanks));
    let brain = |layers| (Sensed::default(), replay::layers::<Proposed>(layers));
    commands.spawn((tank(AGENT), brain(live.tanks().layers().len())));
    for (index, enemy) in live.tanks().arena.task().enemies.iter().enumerate() {
        let mut tank = commands.spawn(tank(index + 1));
        if let Controller::Brain(layers) = &enemy.controller {
            tank.insert(brain(layers.len()));
        }
    }
}

fn sense(mut live: ResMut<Live>, mut tanks: Query<(&Agent, &mut Sensed)>) {
    for (tank, mut senses) in &mut tanks {
        live.tanks().arena.sense(tank.0, &mut senses.0);
    }
}

fn propose(
    mut live: ResMut<Live>,
    tanks: Query<(&Agent, &Sensed)>,
    mut layers: Query<(&ChildOf, &LayerIndex, &mut Proposed)>,
    mut activations: Local<Activations>,
) -> Result {
    for (parent, layer, mut proposal) in &mut layers {
        let (tank, senses) = tanks.get(parent.parent())?;
        proposal.0 = live.tanks().arena.propose(tank.0, layer.0, &senses.0, &mut activations);
    }
    Ok(())
}

fn arbitrate(
    mut live: ResMut<Live>,
    mut tanks: Query<(&Agent, &Sensed, &Children, &mut Commanded)>,
    layers: Query<&Proposed>,
    mut activations: Local<Activations>,
) {
    for (tank, senses, children, mut command) in &mut tanks {
        let proposals: Vec<_> = layers.iter_many(children).matched().map(|proposal| proposal.0).collect();
        if tank.0 == AGENT {
            live.tanks().decide(&senses.0, &proposals);
        }
        command.0 = tank::arbitrate(live.tanks().arena.drop_losers(tank.0, &senses.0, proposals, &mut activations));
    }
}

/// A script moves on whenever it is asked, so it is no part of thinking, which may be repeated.
fn follow_scripts(mut live: ResMut<Live>, mut tanks: Query<(&Agent, &mut Commanded), Without<Sensed>>) {
    for (tank, mut command) in &mut tanks {
        command.0 = live.tanks().arena.script(tank.0);
    }
}

fn act(mut live: ResMut<Live>, tanks: Query<(&Agent, &Commanded)>) {
    let commands: Vec<_> = tanks.iter().sort_by_key::<&Agent, _>(|tank| tank.0).map(|(_, command)| command.0).collect();
    live.tanks().arena.act(&commands);
}

fn judge(mut live: ResMut<Live>) {
    live.tanks().arena.judge();
    live.tanks().record();
}

fn look_inside(mut ui: ResMut<SideUi>, mut live: ResMut<Live>, mut chosen: Local<Option<usize>>) {
    let watched = live.tanks();
    inside::show(&mut ui, watched.layers(), &watched.decision(), &mut chosen);
}
