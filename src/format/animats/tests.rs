use super::*;
use crate::format::text::Source;
use crate::format::{Document, Folder, Scene, check};
use crate::sim::animat::{AnimatScore, Severity};

fn read(text: &str) -> Result<AnimatScene, String> {
    match Scene::from_source(&Source::built_in("test.ron", text)).map_err(|problem| problem.to_string())? {
        Scene::Animats(scene) => Ok(scene),
        _ => panic!("not an animat scene"),
    }
}

fn meadow() -> AnimatScene {
    read(include_str!("../../../scenes/meadow.ron")).unwrap()
}

fn lifetime(scene: &AnimatScene, minds: &[Mind]) -> f64 {
    AnimatScore::of(&scene.world, minds, Seed(1), 150).summary().mean
}

#[test]
fn every_layer_of_the_rabbits_matters() {
    let scene = meadow();
    let whole = lifetime(&scene, &scene.minds);
    for layer in 0..4 {
        let mut minds = scene.minds.clone();
        minds[0].layers_mut()[layer].muted = true;
        assert!(lifetime(&scene, &minds) <= 0.9 * whole, "layer {layer}");
    }
}

#[test]
fn the_rules_that_the_meadow_suggests_are_valid() {
    let scene = read(&include_str!("../../../scenes/meadow.ron").replace("// (rule:", "(rule:")).unwrap();
    assert_eq!((scene.minds[0].wiring().rules().len(), scene.untrained(&scene.minds).len()), (2, 0));
}

#[test]
fn training_gives_the_same_brain_on_any_threads_and_a_file_keeps_it() {
    let scene = meadow();
    let [(minds, text), (_, other)] = [1, 3].map(|threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        let mut course = pool.install(|| scene.course(scene.untrained_minds(None, Seed(2)), Seed(2)));
        course.run(2);
        (course.minds().to_vec(), AnimatBrain::new(&scene.world.species, course.minds(), None).to_text())
    });
    assert!(text == other);
    let Ok(Document::AnimatBrain(brain)) = Source::built_in("brain", &text).parse() else { panic!("not a brain") };
    let score = |minds| AnimatScore::of(&scene.world, minds, Seed(3), 10);
    assert_eq!(score(&brain.minds_in(&scene).unwrap()), score(&minds));
}

#[test]
fn changes_on_the_food_path_set_a_learner_back_until_it_recovers() {
    let scene = read(include_str!("../../../scenes/food-path.ron")).unwrap();
    let mut course = scene.course(scene.untrained_minds(Some(LearnerKind::Ais), Seed(1)), Seed(1));
    course.run(1000);
    let phases = course.phases();
    assert_eq!(phases.len(), 5);
    assert!(phases.iter().all(|phase| phase.settled_after.is_some()), "{phases:?}");
    let hard = phases.iter().filter(|phase| phase.severity == Some(Severity::Hard));
    assert!(hard.map(|phase| phase.first_lifetime < 50.0).eq([true, true]), "{phases:?}");
}

#[test]
fn a_scene_can_replace_a_behaviour_and_its_layer_then_starts_untrained() {
    let scene = read(
        r#"Animats(brain: "meadow", behaviours: [(name: "food", attends: [Food, Water], reward: (approach: 1))])"#,
    );
    let scene = scene.unwrap();
    assert_eq!(scene.untrained(&scene.minds), ["food"]);
}

#[test]
fn a_mistake_is_reported_on_its_line() {
    let cases = [
        ("field: (widht: 9)", "did you mean `width`?"),
        ("field: (width: 1001)", "`width` must be from 5 to 1000"),
        ("field: (trees: NaN)", "`trees` must be from 0 to 1"),
        ("field: (trees: 0.6, food: 0.6)", "0 empty cells for 10 animals"),
        ("field: (trees: 0.9, food: 0.001, traps: 0, bushes: 0, ponds: 1)", "nearly always shut off"),
        (r#"map: ["..", "."]"#, "this row has 1 cells, and the first has 2"),
        (r#"map: [".é"]"#, "cell 2 is 'é'"),
        ("map: []", "1 to 1000 cells each way"),
        ("life: (full: 0)", "`full` must be from 1"),
        ("species: []", "1 to 8 species"),
        ("species: [(), ()]", "`rabbit` is among the species twice"),
        ("species: [(count: 0)]", "`count` must be from 1"),
        ("species: [(layers: [])]", "at least one layer"),
        (r#"species: [(layers: [(behaviour: "fod")])]"#, "did you mean `food`?"),
        (r#"species: [(rules: [(rule: "NOT(")])]"#, "ends where a word should be"),
        (r#"species: [(rules: [(rule: "IFOBJECT(any, INHIBIT(any, any))", timer: 0)])]"#, "a timer is 1 to 8"),
        (r#"behaviours: [(name: "nap")]"#, "would never wake"),
        (r#"behaviours: [(name: "two words", wakes: Always)]"#, "one word"),
        ("changes: [(epoch: 0, severity: Soft, field: ())]", "`epoch` must be from 1"),
        (r#"brain: "gauntlet""#, "a tank brain, where an animat brain is needed"),
    ];
    for (field, cause) in cases {
        let error = read(&format!("Animats(\n{field},\n)")).unwrap_err();
        assert!(error.contains(cause) && error.contains("test.ron:2:"), "{error}");
    }
}

#[test]
fn a_brain_whose_learner_does_not_suit_its_behaviour_is_refused() {
    let text = include_str!("../../../scenes/brains/meadow.ron").replacen("reads: Bearing", "reads: Nothing", 1);
    assert!(check(&Source::built_in("brain.ron", &text)).unwrap_err().cause.contains("not the task"));
}

fn games(scene: &AnimatScene, minds: &[Mind]) -> AnimatScore {
    AnimatScore::of(&scene.world, minds, Seed(1), 5)
}

fn order(mind: &Mind) -> Vec<&str> {
    mind.layers().iter().map(|layer| layer.behaviour.name.as_str()).collect()
}

#[test]
fn a_scene_plays_an_evolved_brain_whole() {
    let texts = [
        r#"Animats(species: [(), (diet: Prey)], brain: "meadow-evolved")"#,
        r#"Animats(species: [(), (diet: Prey, layers: [(behaviour: "wander")])], brain: "meadow-young")"#,
        &include_str!("../../../scenes/meadow.ron").replace(r#"brain: "meadow""#, r#"brain: "meadow-evolved""#),
        include_str!("../../../scenes/arms-race.ron"),
    ];
    for text in texts {
        let scene = read(text).unwrap();
        let given = scene.minds_of(scene.brain.as_ref().unwrap().as_ref(), Folder::NONE).unwrap();
        assert_eq!(games(&scene, &scene.minds), games(&scene, &given), "{text}");
    }
}

#[test]
fn a_brain_lends_only_its_knowledge_if_it_never_evolved_or_the_scene_says_so() {
    let layers = r#"layers: [(behaviour: "water"), (behaviour: "wander")]"#;
    let rules = r#"rules: [(rule: "IFOBJECT(tree, INHIBIT(wander, water))")]"#;
    for brain in [r#""meadow""#, r#""meadow-evolved", knowledge_only: true"#] {
        let scene = read(&format!("Animats(species: [({layers}, {rules})], brain: {brain})")).unwrap();
        assert_eq!((order(&scene.minds[0]), scene.minds[0].wiring().rules().len()), (vec!["water", "wander"], 1));
        assert!(scene.untrained(&scene.minds).is_empty());
    }
    // The meadow asks for other learners than evolution chose.
    let lending = r#"brain: "meadow-evolved", knowledge_only: true"#;
    let scene = read(&include_str!("../../../scenes/meadow.ron").replace(r#"brain: "meadow""#, lending)).unwrap();
    assert!(order(&scene.minds[0]) == order(&meadow().minds[0]) && scene.untrained(&scene.minds).is_empty());
}

#[test]
fn training_starts_from_the_written_layers_and_meets_the_evolved_foxes() {
    let scene = read(r#"Animats(species: [(), (diet: Prey)], brain: "arms-race")"#).unwrap();
    let (job, taught) = (scene.job(Seed(1)), scene.untrained_minds(None, Seed(1)));
    assert_eq!(order(&taught[0]), ["avoid", "escape", "food", "water", "wander"]);
    assert_eq!(order(&job.minds[0]), order(&taught[0]));
    assert_eq!([0, 1].map(|species| job.minds[species].wiring().rules().len()), [0, 10]);
}

#[test]
fn a_saved_brain_is_whole_unless_the_scenes_layers_can_take_all_of_it() {
    let ruled = read(&include_str!("../../../scenes/meadow.ron").replace("// (rule:", "(rule:")).unwrap();
    let is_whole = |minds: &[Mind]| {
        let text = AnimatBrain::new(&ruled.world.species, minds, None).made_in(&ruled).to_text();
        let Ok(Document::AnimatBrain(brain)) = Source::built_in("brain", &text).parse() else { panic!("not a brain") };
        brain.is_whole()
    };
    assert!(!is_whole(&ruled.minds));
    assert!(is_whole(&meadow().minds) && is_whole(&ruled.untrained_minds(Some(LearnerKind::Ais), Seed(1))));
}

/// Users' scenes and lessons name these layers.
#[test]
fn the_built_in_brains_have_every_layer_that_they_had_in_version_1() {
    for name in ["meadow", "meadow-young", "meadow-evolved", "arms-race"].map(Path::new) {
        let brains = [AnimatBrain::former(name).unwrap(), AnimatBrain::open(name, Folder::NONE).unwrap()];
        let [then, now] = brains.map(|brain| brain.minds_in(&meadow()).unwrap());
        for (then, now) in then.iter().zip(&now) {
            assert!(then.layers().iter().all(|old| now.layers().iter().any(|new| new.behaviour == old.behaviour)));
        }
    }
}

#[test]
fn a_renamed_behaviour_keeps_what_it_knows() {
    let scene = |name: &str, reward: f32| {
        let behaviours = format!(r#"[(name: "{name}", attends: [Trap], reward: (approach: {reward}))]"#);
        read(&format!(r#"Animats(behaviours: {behaviours}, species: [(layers: [(behaviour: "{name}")])])"#)).unwrap()
    };
    let old = scene("shun", -0.5);
    let taught = old.untrained_minds(Some(LearnerKind::Nql), Seed(9));
    let brain = AnimatBrain::new(&old.world.species, &taught, None);
    let learner = |minds: &[Mind]| minds[0].fingerprint_data()["layers"][0]["driver"].clone();
    assert_eq!(learner(&brain.lent_to(&scene("flee", -0.5))), learner(&taught));
    assert_ne!(learner(&brain.lent_to(&scene("seek", 0.5))), learner(&taught));
}
