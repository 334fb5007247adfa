//! A tank game as entities and systems. Each system calls the stage that training calls.

use bevy::prelude::*;
use egui::Ui;

use super::Lineup;
use crate::app::live::{self, Live, has_tanks};
use crate::app::panels::inside;
use crate::app::playback::{Game, Playback};
use crate::app::{Frame, Machine, Worlds};
use crate::sim::network::Activations;
use crate::sim::replay::{Agents, Watched, WatchedGame};
use crate::sim::tank::arena::AGENT;
use crate::sim::tank::evaluator::Evaluator;
use crate::sim::tank::{self, Controller};

/// A tank's number in the arena. One with a brain has its layers as children, from the top down.
#[derive(Component)]
#[require(Command)]
struct Tank(usize);

/// A layer's height in its brain, from the top.
#[derive(Component)]
#[require(Proposal)]
struct Rank(usize);

#[derive(Component, Default)]
struct Senses(tank::TankSenses);

#[derive(Component, Default)]
struct Proposal(tank::Proposal);

#[derive(Component, Default)]
struct Command(tank::Proposal);

pub fn plugin(app: &mut App) {
    let adopt = adopt.run_if(resource_exists::<Lineup>.and_then(has_tanks));
    app.add_systems(Game::Begin, begin.run_if(resource_exists::<Lineup>).in_set(Worlds::Tanks))
        .add_systems(Game::Spawn, (clear, spawn.run_if(has_tanks)).chain().in_set(Worlds::Tanks))
        .add_systems(Game::Think, (sense, propose, arbitrate).chain().run_if(has_tanks).in_set(Worlds::Tanks))
        .add_systems(Game::Act, (follow_scripts, act, judge).chain().run_if(has_tanks).in_set(Worlds::Tanks))
        .add_systems(Update, adopt.after(Frame::Play).before(Frame::Show));
}

fn begin(world: &mut World) {
    let (lineup, playback) = (world.resource::<Lineup>(), world.resource::<Playback>());
    let evaluator =
        Evaluator::new(lineup.task.clone(), lineup.brain.layers.clone(), world.resource::<Machine>().vectors);
    live::begin(world, Agents::Tanks(evaluator).watch_game(playback.seed, playback.game), lineup.title.clone());
}

/// A new champion takes over in mid-game, since it may be replaced long before a game could end.
fn adopt(lineup: Res<Lineup>, mut live: ResMut<Live>, mut playback: ResMut<Playback>) {
    if live.steps() < *live.span().end() || live.is_over() {
        return;
    }
    live.title.clone_from(&lineup.title);
    if live.tanks().built() != lineup.brain.layers {
        playback.edition += 1;
        live.change(|watched| {
            if let WatchedGame::Tanks(watched) = watched {
                watched.replace_brain(&lineup.brain.layers);
            }
        });
    }
}

fn clear(mut commands: Commands, tanks: Query<Entity, With<Tank>>) {
    tanks.iter().for_each(|tank| commands.entity(tank).despawn());
}

fn spawn(mut commands: Commands, mut live: ResMut<Live>) {
    let brain = |layers: usize| (Senses::default(), Children::spawn(SpawnIter((0..layers).map(Rank))));
    commands.spawn((Tank(AGENT), brain(live.tanks().layers().len())));
    for (index, enemy) in live.tanks().arena.task().enemies.iter().enumerate() {
        let mut tank = commands.spawn(Tank(index + 1));
        if let Controller::Brain(layers) = &enemy.controller {
            tank.insert(brain(layers.len()));
        }
    }
}

fn sense(mut live: ResMut<Live>, mut tanks: Query<(&Tank, &mut Senses)>) {
    for (tank, mut senses) in &mut tanks {
        live.tanks().arena.sense(tank.0, &mut senses.0);
    }
}

fn propose(
    mut live: ResMut<Live>,
    tanks: Query<(&Tank, &Senses)>,
    mut layers: Query<(&ChildOf, &Rank, &mut Proposal)>,
    mut activations: Local<Activations>,
) -> Result {
    for (parent, rank, mut proposal) in &mut layers {
        let (tank, senses) = tanks.get(parent.parent())?;
        proposal.0 = live.tanks().arena.propose(tank.0, rank.0, &senses.0, &mut activations);
    }
    Ok(())
}

fn arbitrate(
    mut live: ResMut<Live>,
    mut tanks: Query<(&Tank, &Senses, &Children, &mut Command)>,
    layers: Query<&Proposal>,
    mut activations: Local<Activations>,
) {
    for (tank, senses, children, mut command) in &mut tanks {
        let proposals: Vec<_> = layers.iter_many(children).map(|proposal| proposal.0).collect();
        if tank.0 == AGENT {
            live.tanks().decide(&senses.0, &proposals);
        }
        command.0 = tank::arbitrate(live.tanks().arena.drop_losers(tank.0, &senses.0, proposals, &mut activations));
    }
}

/// A script moves on whenever it is asked, so it is no part of thinking, which may be repeated.
fn follow_scripts(mut live: ResMut<Live>, mut tanks: Query<(&Tank, &mut Command), Without<Senses>>) {
    for (tank, mut command) in &mut tanks {
        command.0 = live.tanks().arena.script(tank.0);
    }
}

fn act(mut live: ResMut<Live>, tanks: Query<(&Tank, &Command)>) {
    let commands: Vec<_> = tanks.iter().sort_by_key::<&Tank, _>(|tank| tank.0).map(|(_, command)| command.0).collect();
    live.tanks().arena.act(&commands);
}

fn judge(mut live: ResMut<Live>) {
    live.tanks().arena.judge();
    live.tanks().record();
}

pub fn look_inside(InMut(ui): InMut<Ui>, mut live: ResMut<Live>, mut chosen: Local<Option<usize>>) {
    let watched = live.tanks();
    inside::show(ui, watched.layers(), &watched.decision(), &mut chosen);
}
