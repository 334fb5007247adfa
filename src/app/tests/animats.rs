use egui::{Key, pos2};

use super::{SEED, Window, built_in};
use crate::animat::Score;
use crate::app::animats::game::{Chosen, Physics};
use crate::app::animats::learning::School;
use crate::app::maze::Lesson;
use crate::app::opening;
use crate::app::view::Lens;
use crate::evolve::fresh_seed;
use crate::learners::problems::Practice;
use crate::learners::{Kind, Settings};
use crate::picture::land;
use crate::scene::{AnimatScene, Scene, open_maze};

pub fn animats(scene: Scene) -> AnimatScene {
    let Scene::Animats(scene) = scene else { panic!("the scene has no animats") };
    scene
}

#[test]
fn the_systems_play_the_same_games_as_the_command_line() {
    let (runs, scene) = (tempfile::tempdir().unwrap(), animats(built_in("meadow")));
    let mut window = Window::open(built_in("meadow"), runs.path());
    for fates in Score::of(&scene.world, &scene.minds, fresh_seed(SEED), 3).0 {
        window.play_out();
        assert_eq!(window.world().resource::<Physics>().game.fates(), fates);
        window.click("Next game");
    }
}

#[test]
fn a_click_on_an_animal_shows_its_hierarchy_and_what_it_knows() {
    let runs = tempfile::tempdir().unwrap();
    let mut window = Window::open(built_in("meadow"), runs.path());
    window.click("Pause");
    window.choose("Layer", "food");
    assert!(window.shows("rabbit 1") && window.shows("energy 19") && window.shows("food to the left"));

    let fox = window.world().resource::<Physics>().game.animals()[11].place;
    let at = land::centre(fox.x as f32, fox.y as f32);
    let on_screen = window.world().resource::<Lens>().to_screen * pos2(at.x, at.y);
    window.click_at(on_screen);
    assert_eq!(window.world().resource::<Chosen>().animal, 11);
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
    assert_eq!(window.world().resource::<School>().course().unwrap().curve(), expected.curve());
}

#[test]
fn a_maze_is_learned_as_on_the_command_line() {
    let runs = tempfile::tempdir().unwrap();
    let mut window = Window::open(built_in("gauntlet"), runs.path());
    opening::open(window.world(), "woods1").unwrap();
    window.0.key_press(Key::Space);
    window.0.run_steps(2);
    window.click("Learn anew");
    window.click("Skip");
    window.wait_until(|window| window.shows("500 trials"));
    assert!(window.shows("→ go "));

    let mut expected =
        Practice::new(open_maze("woods1".as_ref()).unwrap(), Kind::Xcs, Settings::default(), SEED).unwrap();
    expected.run(500);
    assert_eq!(window.world().resource::<Lesson>().practice.learner().beliefs(), expected.learner().beliefs());
}
