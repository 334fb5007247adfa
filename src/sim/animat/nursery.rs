//! A small world in which one layer is trained or tested alone.

use std::sync::Arc;

use super::{Animal, AnimatLayer, Behaviour, Diet, Game, InputCode, Learning, Life, Mind, Object, Objects, Policy};
use super::{Scatter, Species, Terrain, World};
use crate::sim::math::Seed;

/// The world is drawn anew after this many steps.
const GAME: u32 = 40;
const SIDE: usize = 24;

/// The number of the layer that is trained, which lies under the guard.
const TRAINEE: usize = 1;

/// A world for training one behaviour, which holds only the objects that it cares about. The trainee wanders while its
/// layer sleeps.
///
/// A layer that cannot feel walls would be punished for them at random, so a scripted layer above it, the guard, turns
/// it away from the outer wall.
#[derive(Clone, Debug)]
pub struct Nursery {
    behaviour: Arc<Behaviour>,
    world: Arc<World>,
    guard: AnimatLayer,
    wander: AnimatLayer,
    /// A mind for each species after the trainee's.
    others: Vec<Mind>,
}

impl Nursery {
    /// The nursery for a behaviour, in an animal with this diet.
    pub fn new(behaviour: Arc<Behaviour>, diet: Diet) -> Self {
        let objects = behaviour.attends | behaviour.reads.felt();
        let share = |object, share| if objects.has(object) { share } else { 0.0 };
        let terrain = Terrain::Scattered(Scatter {
            width: SIDE,
            height: SIDE,
            walls: if objects.has(Object::Wall) { 4 } else { 0 },
            ponds: if objects.has(Object::Water) { 3 } else { 0 },
            trees: share(Object::Tree, 0.1),
            food: share(Object::Food, 0.03),
            traps: share(Object::Trap, 0.03),
            bushes: share(Object::Bush, 0.02),
        });
        let member = |name: &str, diet, count| Species { name: name.into(), diet, count, needs: false };
        let (mut species, mut others) = (vec![member("pupil", diet, 1)], Vec::new());
        if objects.has(Object::Hunter) {
            species.push(member("hunter", Diet::Prey, 2));
            others.push(Mind::new(["avoid", "persecute", "wander"].map(scripted).into()));
        }
        if objects.has(Object::Prey) {
            species.push(member("prey", Diet::Food, 8));
            others.push(Mind::new(["avoid", "wander"].map(scripted).into()));
        }
        let world = World { terrain, life: Life { rest: 0, ..Life::default() }, steps: GAME, species };
        let guard = AnimatLayer { muted: objects.has(Object::Wall), ..scripted("avoid") };
        Self { behaviour, world: world.into(), guard, wander: scripted("wander"), others }
    }

    /// Trains one of a species' layers for this many steps. The games depend on the seed and on the two names.
    pub fn pretrain(layer: &AnimatLayer, species: &Species, steps: u64, seed: Seed) -> Policy {
        let seed = seed.named("nursery").named(&species.name).named(&layer.behaviour.name);
        Self::new(layer.behaviour.clone(), species.diet).train(layer.policy.clone(), steps, seed)
    }

    /// Sets up one game, in which the first animal is the trainee and its layer has this policy.
    pub fn game(&self, policy: Policy, seed: Seed, learning: Learning) -> Game {
        let mut trainee = Some(Mind::new(vec![
            self.guard.clone(),
            AnimatLayer::new(self.behaviour.clone(), policy),
            self.wander.clone(),
        ]));
        Game::new(self.world.clone(), seed, learning, |species| {
            trainee.take().unwrap_or_else(|| self.others[species - 1].clone())
        })
    }

    /// Lets a layer learn for this many steps of the world, awake or not.
    pub fn train(&self, mut policy: Policy, mut steps: u64, seed: Seed) -> Policy {
        for index in 0.. {
            let mut game = self.game(policy, seed.nth(index), Learning::On);
            while steps > 0 && !game.is_over() {
                game.step();
                steps -= 1;
            }
            policy = game.into_minds().next().expect("there is a trainee").layers.swap_remove(TRAINEE).policy;
            if steps == 0 {
                break;
            }
        }
        policy
    }

    /// The mean score of a game with learning off.
    pub fn score(&self, policy: &Policy, games: u64, seed: Seed) -> f32 {
        let play =
            |index| self.game_score(&self.game(policy.clone(), seed.nth(index), Learning::Off).finish().animals()[0]);
        (0..games).map(play).sum::<f32>() / games as f32
    }

    /// Scales a policy's score so that acting at random is 0 and a hand-written script is 1, all on the same games.
    pub fn skill(&self, policy: &Policy, games: u64, seed: Seed) -> f32 {
        let [trainee, chance, script] =
            [policy, &Policy::Random, &Policy::Script].map(|it| self.score(it, games, seed));
        if script > chance { (trainee - chance) / (script - chance) } else { 0.0 }
    }

    fn game_score(&self, trainee: &Animal) -> f32 {
        match (self.behaviour.attends, self.behaviour.reads) {
            (Objects::NONE, InputCode::Nothing) => trainee.tally.moves as f32,
            (Objects::NONE, _) => trainee.tally.moves as f32 - 3.0 * trainee.tally.collisions as f32,
            _ if self.behaviour.reward.approach < 0.0 => f32::from(trainee.is_alive()),
            _ => trainee.mind.layers[TRAINEE].rewards.arrivals as f32,
        }
    }
}

fn scripted(name: &str) -> AnimatLayer {
    AnimatLayer::new(Behaviour::named(name).expect("it is one of the nine").clone().into(), Policy::Script)
}
