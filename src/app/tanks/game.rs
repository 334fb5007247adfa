//! A tank game as entities and systems. Each system calls the stage that training calls, and one lane is watched.

use bevy::prelude::*;

use super::Lineup;
use crate::app::playback::{Game, Playback};
use crate::app::view::View;
use crate::app::{Frame, Machine, Worlds};
use crate::evolve::fresh_seed;
use crate::neural::Activations;
use crate::picture::arena::{self as picture, Footage};
use crate::picture::palette::{BAD, GOOD};
use crate::subsumption;
use crate::tank::arena::{AGENT, Arena, Outcome};
use crate::tank::{self, Controller, Layer};

const LANE: usize = 0;

#[derive(Resource)]
pub struct Physics {
    pub arena: Arena,
    footage: Footage,
}

/// A tank's number in the arena. One with a brain has its layers as children, from the top down.
#[derive(Component)]
#[require(Command)]
struct Tank(usize);

#[derive(Component)]
#[require(Senses, Decision)]
struct Brain(Vec<Layer>);

/// A layer's height in its brain, from the top.
#[derive(Component)]
#[require(Proposal)]
struct Rank(usize);

/// The tank whose games are scored.
#[derive(Component)]
struct Agent;

#[derive(Component, Default)]
struct Senses(tank::Senses);

#[derive(Component, Default)]
struct Proposal(tank::Proposal);

#[derive(Component, Default)]
struct Decision(subsumption::Decision);

#[derive(Component, Default)]
struct Command(tank::Proposal);

pub fn plugin(app: &mut App) {
    let is_open = || resource_exists::<Lineup>;
    let think = (adopt.run_if(resource_exists_and_changed::<Lineup>), sense, propose, arbitrate, follow_scripts);
    app.add_systems(Game::Begin, (clear, begin.run_if(is_open())).chain().in_set(Worlds::Tanks))
        .add_systems(Game::Think, think.chain().run_if(is_open()).in_set(Worlds::Tanks))
        .add_systems(Game::Act, (act, judge).chain().run_if(is_open()).in_set(Worlds::Tanks))
        .add_systems(Update, show.run_if(is_open()).in_set(Frame::Show));
}

impl Physics {
    pub fn outcome(&self) -> Option<Outcome> {
        self.arena.playing().is_empty().then(|| self.arena.outcome(LANE))
    }
}

fn clear(mut commands: Commands, tanks: Query<Entity, With<Tank>>) {
    tanks.iter().for_each(|tank| commands.entity(tank).despawn());
}

fn begin(mut commands: Commands, lineup: Res<Lineup>, playback: Res<Playback>, machine: Res<Machine>) {
    let mut arena = Arena::new(lineup.task.clone(), &lineup.brain.layers, machine.vectors);
    arena.start(LANE, fresh_seed(playback.seed), playback.game);
    commands.insert_resource(Physics { footage: Footage::new(arena.snapshot(LANE)), arena });

    let brain = |layers: &[Layer]| (Brain(layers.to_vec()), Children::spawn(SpawnIter((0..layers.len()).map(Rank))));
    commands.spawn((Tank(AGENT), Agent, brain(&lineup.brain.layers)));
    for (index, enemy) in lineup.task.enemies.iter().enumerate() {
        let mut tank = commands.spawn(Tank(index + 1));
        if let Controller::Brain(layers) = &enemy.controller {
            tank.insert(brain(layers));
        }
    }
}

/// A new champion takes over in mid-game, since it may be replaced long before a game could end.
fn adopt(lineup: Res<Lineup>, mut physics: ResMut<Physics>, mut brain: Single<&mut Brain, With<Agent>>) {
    let mut first = 0;
    for layer in lineup.brain.layers.iter().filter(|layer| layer.learns()) {
        physics.arena.load(LANE, AGENT, first, &layer.weights);
        first += layer.shape().weights();
    }
    brain.0.clone_from(&lineup.brain.layers);
}

fn sense(physics: Res<Physics>, mut tanks: Query<(&Tank, &mut Senses)>) {
    for (tank, mut senses) in &mut tanks {
        physics.arena.sense(tank.0, &mut senses.0);
    }
}

fn propose(
    mut physics: ResMut<Physics>,
    tanks: Query<(&Tank, &Senses)>,
    mut layers: Query<(&ChildOf, &Rank, &mut Proposal)>,
    mut activations: Local<Activations>,
) -> Result {
    for (parent, rank, mut proposal) in &mut layers {
        let (tank, senses) = tanks.get(parent.parent())?;
        proposal.0 = physics.arena.propose(tank.0, rank.0, &senses.0, &mut activations);
    }
    Ok(())
}

fn arbitrate(mut tanks: Query<(&Brain, &Senses, &Children, &mut Decision, &mut Command)>, layers: Query<&Proposal>) {
    for (brain, senses, children, mut decision, mut command) in &mut tanks {
        let proposals: Vec<_> = layers.iter_many(children).map(|proposal| proposal.0).collect();
        decision.0 = tank::decision(&brain.0, &senses.0, &proposals, LANE);
        command.0 = tank::arbitrate(proposals);
    }
}

fn follow_scripts(mut physics: ResMut<Physics>, mut tanks: Query<(&Tank, &mut Command), Without<Brain>>) {
    for (tank, mut command) in &mut tanks {
        command.0 = physics.arena.script(tank.0);
    }
}

fn act(mut physics: ResMut<Physics>, tanks: Query<(&Tank, &Command)>) {
    let commands: Vec<_> = tanks.iter().sort_by_key::<&Tank, _>(|tank| tank.0).map(|(_, command)| command.0).collect();
    physics.arena.act(&commands);
}

fn judge(mut physics: ResMut<Physics>, mut playback: ResMut<Playback>, decision: Single<&Decision, With<Agent>>) {
    playback.is_over = physics.arena.judge().has(LANE);
    let snapshot = physics.arena.snapshot(LANE);
    physics.footage.push(snapshot, decision.0.in_control());
}

fn show(
    physics: Res<Physics>,
    lineup: Res<Lineup>,
    playback: Res<Playback>,
    decision: Single<&Decision, With<Agent>>,
    mut view: ResMut<View>,
) {
    let banner = physics.outcome().map(|Outcome { ending, steps, fitness, .. }| {
        let words = format!("{} after {steps} steps: fitness {fitness:.2}", ending.label());
        (words, if ending.is_success() { GOOD } else { BAD })
    });
    *view = View {
        picture: picture::draw(physics.arena.task(), &physics.footage, &decision.0),
        decision: decision.0.clone(),
        focus: Some(physics.footage.now.tanks[AGENT].pose.place),
        title: lineup.title.clone(),
        status: format!("game {}, step {}", u64::from(playback.game) + 1, physics.footage.now.step),
        banner,
        halves: None,
    };
}
