//! An animat game as entities and systems. Each system calls the stage that training calls.

use bevy::prelude::*;
use egui::Ui;

use super::Herd;
use super::learning::School;
use crate::animat::{self, Action, Learning};
use crate::app::playback::{Game, Playback};
use crate::app::view::{Half, Lens, View};
use crate::app::{Frame, Worlds};
use crate::evolve::fresh_seed;
use crate::panels::inspector;
use crate::picture::meadow::{self, Tracks};
use crate::picture::palette::INK;

#[derive(Resource)]
pub struct Physics {
    pub game: animat::Game,
    tracks: Tracks,
    /// The same game with other minds. Nobody inspects it, so it is stepped whole.
    beside: Option<Box<Physics>>,
}

/// The animal that is being watched, and the layer that is being looked into.
#[derive(Default, Resource)]
pub struct Chosen {
    pub animal: usize,
    layer: Option<usize>,
}

/// An animal's number in the game. Its layers are its children, from the top down.
#[derive(Component)]
#[require(Senses, Verdict)]
pub struct Animal(pub usize);

#[derive(Component)]
#[require(Proposal)]
struct Rank(usize);

#[derive(Component, Default)]
pub struct Senses(animat::Senses);

#[derive(Component, Default)]
struct Proposal(Option<Action>);

#[derive(Component, Default)]
pub struct Verdict(pub Option<animat::Verdict>);

pub fn plugin(app: &mut App) {
    let is_open = || resource_exists::<Herd>;
    app.add_systems(Game::Begin, (clear, begin.run_if(is_open())).chain().in_set(Worlds::Animats))
        .add_systems(Game::Think, (sense, propose, arbitrate).chain().run_if(is_open()).in_set(Worlds::Animats))
        .add_systems(Game::Act, (act_and_judge, end_turn).chain().run_if(is_open()).in_set(Worlds::Animats))
        .add_systems(Update, (choose, show).chain().run_if(is_open()).in_set(Frame::Show));
}

fn clear(mut commands: Commands, animals: Query<Entity, With<Animal>>) {
    animals.iter().for_each(|animal| commands.entity(animal).despawn());
}

fn begin(mut commands: Commands, herd: Res<Herd>, mut school: ResMut<School>, playback: Res<Playback>) {
    let seed = fresh_seed(playback.seed).nth(playback.game.into());
    let of = |minds| animat::Game::of(&herd.world, minds, seed, Learning::Off);
    let (game, beside) = match school.game(playback.game) {
        Some(game) => (game, None),
        None => (of(&herd.minds), herd.beside.as_ref().map(|(minds, _)| Physics::new(of(minds), None).into())),
    };
    for (index, animal) in game.animals().iter().enumerate() {
        commands.spawn((Animal(index), Children::spawn(SpawnIter((0..animal.mind.layers().len()).map(Rank)))));
    }
    commands.insert_resource(Physics::new(game, beside));
}

/// Every animal thinks in every turn, which changes nothing, so that any of them can be looked at.
fn sense(physics: Res<Physics>, mut animals: Query<(&Animal, &mut Senses)>) {
    for (animal, mut senses) in &mut animals {
        let is_alive = physics.game.animals()[animal.0].is_alive();
        senses.0 = if is_alive { physics.game.sense(animal.0) } else { default() };
    }
}

fn propose(
    physics: Res<Physics>,
    animals: Query<(&Animal, &Senses)>,
    mut layers: Query<(&ChildOf, &Rank, &mut Proposal)>,
) -> Result {
    for (parent, rank, mut proposal) in &mut layers {
        let (animal, senses) = animals.get(parent.parent())?;
        proposal.0 = physics.game.propose(animal.0, rank.0, &senses.0);
    }
    Ok(())
}

fn arbitrate(
    physics: Res<Physics>,
    mut animals: Query<(&Animal, &Senses, &Children, &mut Verdict)>,
    layers: Query<&Proposal>,
) {
    for (animal, senses, children, mut verdict) in &mut animals {
        verdict.0 = Some(physics.game.arbitrate(animal.0, &senses.0, |layer| layers.get(children[layer]).ok()?.0));
    }
}

/// Each animal is judged on its own deed before the next one acts.
fn act_and_judge(mut physics: ResMut<Physics>, animals: Query<(&Animal, &Senses, &Verdict)>) {
    let actors: Vec<_> = physics.game.actors().collect();
    for (animal, senses, verdict) in animals.iter().sort_by_key::<&Animal, _>(|animal| animal.0) {
        if let Some(verdict) = verdict.0.filter(|_| actors.binary_search(&animal.0).is_ok()) {
            let outcome = physics.game.act(animal.0, verdict.action);
            physics.game.judge(animal.0, &senses.0, &verdict, &outcome);
        }
    }
}

fn end_turn(physics: ResMut<Physics>, mut playback: ResMut<Playback>) {
    let Physics { game, tracks, beside } = physics.into_inner();
    game.end_turn();
    if game.turn() == 0 {
        tracks.push(game);
        if let Some(beside) = beside {
            beside.game.step();
            beside.tracks.push(&beside.game);
        }
        playback.is_over = game.is_over() && beside.as_ref().is_none_or(|beside| beside.game.is_over());
    }
}

impl Physics {
    fn new(game: animat::Game, beside: Option<Box<Self>>) -> Self {
        let mut tracks = Tracks::default();
        tracks.push(&game);
        Self { game, tracks, beside }
    }

    /// Of its first living subject.
    fn half(&self, title: &str, progress: f32) -> Half {
        let animal = self.game.subjects().iter().position(animat::Animal::is_alive).unwrap_or(0);
        let (decision, fates) = (self.game.preview(animal), self.game.fates());
        let caption = format!("{} alive; mean life {:.0}", fates.survivors, fates.lifetime);
        Half {
            picture: meadow::draw(&self.game, &self.tracks, progress, animal, &decision),
            decision,
            title: title.into(),
            caption,
        }
    }

    /// The first living animal after `animal`, among those that `suits`.
    fn next_living(&self, animal: usize, suits: impl Fn(&animat::Animal) -> bool) -> Option<usize> {
        let animals = self.game.animals();
        let mut order = (1..=animals.len()).map(|offset| (animal + offset) % animals.len());
        order.find(|&index| animals[index].is_alive() && suits(&animals[index]))
    }
}

fn choose(physics: Res<Physics>, playback: Res<Playback>, mut lens: ResMut<Lens>, mut chosen: ResMut<Chosen>) {
    /// How many steps the watch stays on an animal that has died.
    const MOURNING: u32 = 10;
    if let Some(animal) =
        lens.clicked.take().and_then(|at| physics.tracks.nearest(&physics.game, at, playback.progress()))
    {
        chosen.animal = animal;
        lens.follow();
    }
    chosen.animal = chosen.animal.min(physics.game.animals().len() - 1);
    let animal = &physics.game.animals()[chosen.animal];
    if physics.game.steps() > animal.tally.steps + MOURNING {
        chosen.animal =
            physics.next_living(chosen.animal, |other| other.species == animal.species).unwrap_or(chosen.animal);
    }
}

fn show(
    physics: Res<Physics>,
    (herd, school): (Res<Herd>, Res<School>),
    playback: Res<Playback>,
    chosen: Res<Chosen>,
    animals: Query<(&Animal, &Senses, &Verdict)>,
    mut view: ResMut<View>,
) {
    let (game, progress) = (&physics.game, playback.progress());
    let Some((_, senses, Verdict(Some(verdict)))) = animals.iter().find(|found| found.0.0 == chosen.animal) else {
        return;
    };
    let decision = game.decision(chosen.animal, &senses.0, verdict);
    let (fates, kind) = (game.fates(), &game.world().species[0].name);
    *view = View {
        picture: meadow::draw(game, &physics.tracks, progress, chosen.animal, &decision),
        focus: Some(physics.tracks.pose(chosen.animal, progress).0),
        decision,
        halves: physics
            .beside
            .as_ref()
            .zip(herd.beside.as_ref())
            .map(|(beside, (_, title))| [physics.half(&herd.title, progress), beside.half(title, progress)]),
        title: school.title().unwrap_or_else(|| herd.title.clone()),
        status: format!("game {}, step {}, {} alive", u64::from(playback.game) + 1, game.steps(), fates.survivors),
        banner: game.is_over().then(|| (format!("the mean {kind} lived {:.0} steps", fates.lifetime), INK)),
    };
}

pub fn vitals(InMut(ui): InMut<Ui>, physics: Res<Physics>, mut chosen: ResMut<Chosen>, mut lens: ResMut<Lens>) {
    let animals = physics.game.animals();
    let Some(animal) = animals.get(chosen.animal) else { return };
    let number = animals[..=chosen.animal].iter().filter(|other| other.species == animal.species).count();
    if inspector::vitals(ui, physics.game.world(), animal, number) {
        chosen.animal = physics.next_living(chosen.animal, |_| true).unwrap_or(chosen.animal);
        lens.follow();
    }
}

pub fn knowledge(
    InMut(ui): InMut<Ui>,
    physics: Res<Physics>,
    mut chosen: ResMut<Chosen>,
    animals: Query<(&Animal, &Senses, &Verdict)>,
) {
    if let Some((animal, senses, verdict)) = animals.iter().find(|found| found.0.0 == chosen.animal) {
        let in_control = verdict.0.and_then(|verdict| verdict.ruling.winner);
        inspector::knowledge(ui, &physics.game.animals()[animal.0], &senses.0, in_control, &mut chosen.layer);
    }
}
