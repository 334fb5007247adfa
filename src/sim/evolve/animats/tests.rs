use std::sync::Arc;

use super::*;
use crate::sim::animat::rules::Rule;
use crate::sim::animat::{
    AnimatLayer, AnimatScore, Behaviour, Diet, Life, Map, Mind, Policy, Scatter, Species, Terrain, World,
};
use crate::sim::evolve::Trainer;
use crate::sim::gep::Mode;
use crate::sim::math::{Seed, Summary};

/// Scripted rabbits, and no hunters.
fn job(heredity: GepSettings, generations: u32) -> AnimatJob {
    let species = vec![Species { name: "rabbit".into(), diet: Diet::Food, count: 10, needs: true }];
    let world = World { terrain: Terrain::Scattered(Scatter::default()), life: Life::default(), steps: 400, species };
    AnimatJob {
        world: Arc::new(world),
        minds: vec![scripted(&["avoid", "food", "water", "wander"])],
        inherited: false,
        breeds: vec![Breed { species: 0, behaviours: Vec::new(), heredity }],
        generations,
        nursery: 2000,
        pools: PoolSettings { size: 20, ..PoolSettings::default() },
        seed: Seed(1),
    }
}

fn scripted(names: &[&str]) -> Mind {
    Mind::new(
        names
            .iter()
            .map(|name| AnimatLayer::new(Behaviour::named(name).unwrap().clone().into(), Policy::Script))
            .collect(),
    )
}

fn ruled(mind: &Mind, rules: &[&str]) -> Mind {
    mind.clone().with_rules(rules.iter().map(|text| Rule { tree: text.parse().unwrap(), timer: 1 }).collect()).unwrap()
}

fn run(job: AnimatJob) -> AnimatTrainer {
    let mut trainer = AnimatTrainer::new(job);
    trainer.finish();
    trainer
}

/// The last five epochs' pools of a fixed hierarchy that starts from nothing.
fn last_pools(selection: bool, mix: Mix) -> Vec<PoolRecord> {
    let job = job(GepSettings { genes: 0, population: 40, heats: 0, ..GepSettings::default() }, 25);
    let trainer = run(AnimatJob { nursery: 0, pools: PoolSettings { selection, mix, ..job.pools.clone() }, ..job });
    trainer.history(0)[21..].iter().flat_map(|record| record.pools.clone()).collect()
}

#[test]
fn lifetime_alone_teaches_random_hierarchies_to_avoid_before_they_forage() {
    let trainer = run(job(GepSettings { population: 60, ..GepSettings::default() }, 12));
    let (first, last) = (&trainer.history(0)[0], &trainer.history(0)[12]);
    assert!(last.mean > 1.3 * first.mean, "{} to {}", first.mean, last.mean);
    assert!(last.outranks.share(0, 1).unwrap() > 0.5);
    assert_eq!((first.valid_chromosomes, first.deaths[3]), (1.0, 0.0));
}

#[test]
fn pools_end_fitter_with_selection_and_keep_their_mix_only_when_told() {
    let fitness = |pools: &[PoolRecord]| Summary::of(pools.iter().filter_map(|pool| pool.fitness)).mean;
    let is_even = |pools: &[PoolRecord]| pools.iter().all(|pool| pool.mix == [4; 5]);
    let [free, fixed, idle] =
        [(true, Mix::Free), (true, Mix::Fixed), (false, Mix::Free)].map(|it| last_pools(it.0, it.1));
    assert!(fitness(&free) > fitness(&idle));
    assert_eq!([&free, &fixed, &idle].map(|pools| is_even(pools)), [false, true, true]);
}

#[test]
fn untyped_chromosomes_are_all_valid_by_generation_30() {
    let job = job(GepSettings { mode: Mode::Untyped, heats: 0, ..GepSettings::default() }, 30);
    let trainer = run(AnimatJob { world: World { steps: 10, ..World::clone(&job.world) }.into(), ..job });
    assert!(trainer.history(0)[0].valid_genes < 0.01);
    assert_eq!(trainer.history(0)[30].valid_chromosomes, 1.0);
}

#[test]
fn a_hunter_that_has_eaten_the_last_prey_lives_until_it_starves() {
    let species = [Diet::Food, Diet::Prey].map(|diet| Species { name: String::new(), diet, count: 1, needs: true });
    let (terrain, life) = (Terrain::Typed(Map::parse(&["><"]).unwrap()), Life { water_per_step: 0, ..Life::default() });
    let world = World { terrain, life: Life { rest: 1000, ..life }, steps: 600, species: species.into() }.into();
    let minds = [scripted(&[]), scripted(&["hunt"])];
    // It is full after its first step, and then spends one of 200 a step.
    assert_eq!(evaluator::SpeciesEvaluator::new(&world, &minds, 1).play_alone(&minds[1], 1, Seed(1)), [201.0]);
}

#[test]
fn a_minds_rules_seed_the_first_generation() {
    let mut job = job(GepSettings { population: 1, ..GepSettings::default() }, 1);
    job.minds[0] = ruled(&job.minds[0], &["IFOBJECT(thirst, SUPPRESS(water, food))"]);
    let (written, champion) = (job.minds[0].wiring().rules()[0].clone(), run(job).champions(0).remove(0));
    assert!(champion.wiring().rules().contains(&written));
}

#[test]
fn pruning_drops_idle_rules_and_one_of_two_twins() {
    let world = job(GepSettings::default(), 1).world;
    let vital = "IFOBJECT(any, INHIBIT(avoid, any))";
    let mind = ruled(
        &scripted(&["food", "water", "wander", "avoid"]),
        &[vital, "IFOBJECT(hunter, INHIBIT(food, water))", vital],
    );
    let pruning = Pruning::of(&world, &[mind], 0, Seed(1), 20);
    assert!(pruning.rules.iter().all(|worth| (worth.steps, worth.margin) == (0.0, 0.0)));
    assert_eq!(pruning.rules.iter().map(|worth| worth.kept).collect::<Vec<_>>(), [false, false, true]);

    let minds = [pruning.mind];
    assert_eq!(AnimatScore::of(&world, &minds, Seed(1), 20).summary().mean, pruning.lifetime);
    assert!(Pruning::of(&world, &minds, 0, Seed(1), 20).rules[0].steps > 0.5 * pruning.lifetime);
}

#[test]
fn the_best_order_puts_avoiding_on_top_and_adds_what_is_missing() {
    let (world, layers) = (job(GepSettings::default(), 1).world, scripted(&["food", "water", "avoid", "wander"]));
    let best = best_order(&world, &[scripted(&["food", "avoid", "wander"])], 0, layers.layers(), Seed(1));
    assert_eq!((best.layers()[0].behaviour.name.as_str(), best.layers().len()), ("avoid", 4));
}
