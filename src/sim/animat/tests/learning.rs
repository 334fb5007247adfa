use super::*;
use crate::sim::learners::LearnerKind;

fn pretrained(name: &str, kind: LearnerKind, seed: Seed) -> AnimatLayer {
    let trainee = AnimatLayer::untrained(behaviour(name), kind, &mut seed.stream());
    AnimatLayer::new(behaviour(name), Nursery::new(behaviour(name), Diet::Food).train(trainee.policy, 4000, seed))
}

#[test]
fn every_learner_is_skilled_after_4000_steps_in_a_nursery() {
    for name in ["avoid", "food", "escape"] {
        let nursery = Nursery::new(behaviour(name), Diet::Food);
        for &kind in LearnerKind::ALL {
            let skills = (0..5).map(|seed| nursery.skill(&pretrained(name, kind, Seed(seed)).policy, 200, Seed(99)));
            let skill = skills.sum::<f32>() / 5.0;
            assert!(skill >= 0.8, "{kind} at {name}: {skill}");
        }
    }
}

#[test]
fn what_a_layer_has_learned_can_be_read() {
    let layer = pretrained("food", LearnerKind::Xcs, Seed(1));
    let percept = game_of(mind(&["food"], &[]), 0, &["F.^"]).sense(0).percept(0).unwrap();
    // A turn towards food earns 0.25, which a learner is paid as 0.4.
    let reason = &layer.reasons(percept)[0];
    assert!(
        reason.starts_with("food to the left") && reason.ends_with("→ turn left; expects 0.40, accurate"),
        "{reason}"
    );
    assert!(layer.knowledge().contains(reason));
    let network = pretrained("food", LearnerKind::Nql, Seed(1));
    assert!(network.knowledge().iter().any(|it| it.starts_with("food ahead, adjacent → forward")));
    assert!(network.values(percept).iter().all(|(_, value)| value.is_some()));
}

/// As a viewer plays: every layer proposes, every decision is recorded, and each stage runs for all before the next.
fn watch_turn(game: &mut Game) {
    let decide = |animal| {
        let senses = game.sense(animal);
        let layers = 0..game.animals()[animal].mind.layers().len();
        let proposals: Vec<_> = layers.map(|layer| game.propose(animal, layer, &senses)).collect();
        let verdict = game.arbitrate(animal, &senses, |layer| proposals[layer]);
        let winner = game.decision(animal, &senses, &verdict).winner(0);
        assert_eq!(winner, verdict.ruling.winner.map(|layer| (layer, verdict.action.name())));
        (animal, senses, verdict)
    };
    let plans: Vec<_> = game.actors().map(decide).collect();
    let outcomes: Vec<_> = plans.iter().map(|(animal, _, verdict)| game.act(*animal, verdict.action)).collect();
    for ((animal, senses, verdict), outcome) in plans.iter().zip(&outcomes) {
        game.judge(*animal, senses, verdict, outcome);
    }
    game.end_turn();
}

#[test]
fn watching_a_game_stage_by_stage_changes_nothing() {
    let learners = |names: &[&str]| {
        let layer = |(name, &kind): (&&str, _)| AnimatLayer::untrained(behaviour(name), kind, &mut Seed(1).stream());
        Mind::new(names.iter().zip(LearnerKind::ALL).map(layer).collect())
    };
    let rule = Rule { tree: "IFOBJECT(thirst, SUPPRESS(water, food))".parse().unwrap(), timer: 2 };
    let rabbit = learners(&["avoid", "escape", "food", "water", "wander"]).with_rules(vec![rule]).unwrap();
    let species = |diet, count| Species { name: String::new(), diet, count, needs: true };
    let species = vec![species(Diet::Food, 10), species(Diet::Prey, 2)];
    let world = World { terrain: Terrain::Scattered(Scatter::default()), life: Life::default(), steps: 300, species };
    let mut watched = Game::of(&world.into(), &[rabbit, learners(&["avoid", "persecute"])], Seed(1), Learning::On);
    let trained = watched.clone().finish();
    while !watched.is_over() {
        watch_turn(&mut watched);
    }
    assert!(trained.steps() > 100);
    assert_eq!(watched.outcome(), trained.outcome());
}
