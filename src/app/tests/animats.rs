use egui::Key;

use super::{SEED, Window, built_in};
use crate::app::actions::Action;
use crate::app::animats::learning::LearningRun;
use crate::app::maze::MazeRun;
use crate::app::opened::Players;
use crate::app::opening;
use crate::app::replay::Live;
use crate::draw::world::land;
use crate::format::text::Source;
use crate::format::{AnimatBrain, AnimatScene, Scene, open_maze};
use crate::sim::animat::AnimatScore;
use crate::sim::evolve::animats::AnimatTrainer;
use crate::sim::evolve::{Trainer, fresh_seed};
use crate::sim::learners::problems::Practice;
use crate::sim::learners::{LearnerKind, LearnerSettings};
use crate::store::here;

pub fn animats(source: Source) -> AnimatScene {
    let Ok(Scene::Animats(scene)) = Scene::from_source(&source) else { panic!("the scene has no animats") };
    scene
}

#[test]
fn the_systems_play_the_same_games_as_the_command_line() {
    let (runs, scene) = (tempfile::tempdir().unwrap(), animats(built_in("meadow")));
    let mut window = Window::open(built_in("meadow"), runs.path());
    for fates in AnimatScore::of(&scene.world, &scene.minds, fresh_seed(SEED), 3).0 {
        window.play_out();
        assert_eq!(window.world().resource::<Live>().animats().game.outcome(), fates);
        window.click("Next game");
    }
}

#[test]
fn a_click_on_an_animal_shows_its_hierarchy_and_what_it_knows() {
    let runs = tempfile::tempdir().unwrap();
    let mut window = Window::open(built_in("meadow"), runs.path());
    window.click("Pause");
    window.click("Step back");
    window.choose("Layer", "food");
    assert!(window.shows("rabbit 1") && window.shows("energy 19") && window.shows("food to the left"));

    let fox = window.world().resource::<Live>().animats().game.animals()[11].place;
    let at = land::centre(fox.x as f32, fox.y as f32);
    window.click_at(window.at(at.x, at.y));
    assert_eq!(window.world().resource::<Live>().watched().agent(), 11);
    assert!(window.shows("fox 2") && window.view().decision.layers[1].name == "hunt");
}

#[test]
fn learning_in_the_window_is_the_command_lines_however_much_is_watched() {
    let (runs, scene) = (tempfile::tempdir().unwrap(), animats(built_in("food-path")));
    let mut window = Window::open(built_in("food-path"), runs.path());
    window.click("Learn anew");
    window.play_out();
    window.wait_until(|window| window.shows("game 2,"));
    window.click("Pause");
    window.click("To the change");
    window.wait_until(|window| window.shows("a soft change has just come"));

    let mut expected = scene.course(scene.untrained_minds(None, SEED), SEED);
    expected.run(200);
    assert_eq!(window.world().resource::<LearningRun>().course.curve(), expected.curve());
}

#[test]
fn a_maze_is_learned_as_on_the_command_line() {
    let runs = tempfile::tempdir().unwrap();
    let mut window = Window::open(built_in("gauntlet"), runs.path());
    window.act(Action::new(opening::open, built_in("woods1")));
    window.0.key_press(Key::Space);
    window.0.run_steps(2);
    window.click("Learn anew");
    window.click("Skip");
    window.wait_until(|window| window.shows("500 trials"));
    assert!(window.shows("→ go "));

    let mut expected = Practice::new(
        open_maze("woods1".as_ref(), here()).unwrap(),
        LearnerKind::Xcs,
        LearnerSettings::default(),
        SEED,
    )
    .unwrap();
    expected.run(500);
    assert_eq!(
        window.world().resource::<MazeRun>().practice.learner().rule_summaries(),
        expected.learner().rule_summaries()
    );
}

#[test]
fn evolve_makes_the_command_lines_hierarchy_which_can_be_compared_read_and_pruned() {
    let text = r#"Animats(steps: 100, training: (nursery: 500, generations: 3), pools: (size: 5), species: [(evolves: (population: 20))])"#;
    let (runs, source) = (tempfile::tempdir().unwrap(), Source::built_in("quick", text));
    let mut window = Window::open(source.clone(), runs.path());
    window.click("Evolution");
    window.choose("Pace", "full speed");
    window.click("Evolve");
    window.wait_until(|window| window.shows("Done: the champion") && window.shows("The champion of generation 3"));
    let mut expected = AnimatTrainer::new(animats(source).job(SEED));
    expected.finish();
    assert_eq!(super::only_file(runs.path()), AnimatBrain::from_run("quick", &expected, None).to_text());

    window.click("Side by side");
    assert!(window.shows("The champion of generation 0") && window.shows("The champion of generation 3"));
    for topic in ["causes of death", "valid genes", "who outranks whom", "pools' diversity", "learners of food"] {
        window.choose("Plot", topic);
    }
    assert!(window.paints("nql-simple"));

    window.click("Genes");
    let rules = |window: &mut Window| window.world().resource::<Players>().animats().1[0].wiring().rules().to_vec();
    let before = rules(&mut window);
    assert!(window.shows(&crate::sim::gep::sentence(&before[0])) && window.shows("| tail:"));
    window.click("Weigh");
    window.wait_until(|window| window.shows("Each rule adds"));
    window.click("Prune");
    assert!(rules(&mut window).len() < before.len() && window.shows(", pruned"));
}
