use std::path::Path;

use egui::Key;
use egui_kittest::kittest::Queryable;

use super::{SEED, Window, built_in, only_file};
use crate::app::opened::Players;
use crate::app::playback::Playback;
use crate::app::replay::Live;
use crate::format::text::Source;
use crate::format::{Scene, TankBrain, TankScene};
use crate::sim::evolve::{TankTrainer, Trainer, fresh_seed};
use crate::sim::math::Seed;
use crate::sim::math::Vectors;
use crate::sim::tank::Evaluator;
use crate::store::here;

fn tanks(source: Source) -> TankScene {
    let Ok(Scene::Tanks(scene)) = Scene::from_source(&source) else { panic!("the scene has no tanks") };
    scene
}

/// The gauntlet, with a short run by the paper's method.
fn quick_gauntlet() -> Source {
    let text = Scene::find(Path::new("gauntlet"), here()).unwrap().text;
    let text = text.replace("version: 1,", "training: (method: Paper, games: 9000),");
    Source::built_in("quick", &text)
}

fn unbroken_run() -> TankTrainer {
    let mut trainer = TankTrainer::new(tanks(quick_gauntlet()).job(SEED), Vectors::default());
    trainer.finish();
    trainer
}

#[test]
fn the_systems_play_the_same_games_as_the_command_line() {
    let runs = tempfile::tempdir().unwrap();
    for name in ["gauntlet", "duel", "duel-champion", "race"] {
        let scene = tanks(built_in(name));
        let expected = Evaluator::new(scene.task, scene.layers, Vectors::default()).play(fresh_seed(SEED), 4);
        let mut window = Window::open(built_in(name), runs.path());
        for outcome in expected.0 {
            window.play_out();
            assert_eq!(window.world().resource_mut::<Live>().tanks().outcome(), Some(outcome), "{name}");
            window.click("Next game");
        }
    }
}

#[test]
fn the_first_frame_shows_a_trained_tank_and_says_why_it_acts() {
    let runs = tempfile::tempdir().unwrap();
    let mut window = Window::open(built_in("gauntlet"), runs.path());
    let names: Vec<_> =
        window.view().decision.layers.iter().map(|layer| (layer.name.as_str(), layer.untrained)).collect();
    assert_eq!(names, [("dodge", false), ("avoid", false), ("seek", false)]);
    window.wait_until(|window| window.shows("overrules seek"));
    window.wait_until(|window| window.paints("arrived after"));
    window.wait_until(|window| window.shows("game 2, step"));
}

#[test]
fn the_transport_pauses_steps_restarts_and_changes_speed() {
    let runs = tempfile::tempdir().unwrap();
    let mut window = Window::open(built_in("gauntlet"), runs.path());
    window.click("Pause");
    window.click("Restart");
    assert!(window.shows("game 1, step 0"));
    window.click("Step");
    window.0.key_press(Key::ArrowRight);
    window.0.run_steps(3);
    assert!(window.shows("game 1, step 2"));
    window.choose("Speed", "0.5×");
    window.click("Play");
    let step = |window: &Window| window.view().status.rsplit(' ').next().unwrap().parse::<u32>().unwrap();
    let before = step(&window);
    window.0.run_steps(10);
    assert!((29..=31).contains(&(step(&window) - before)), "a second at half speed is 30 steps");
}

#[test]
fn a_typed_seed_and_a_picked_scene_start_anew() {
    let runs = tempfile::tempdir().unwrap();
    let mut window = Window::open(built_in("gauntlet"), runs.path());
    window.click("Next game");
    window.click("Seed");
    window.0.key_press(Key::End);
    window.0.get_by_label("Seed").type_text("2");
    window.0.key_press(Key::Enter);
    window.0.run_steps(3);
    assert!(window.world().resource::<Playback>().seed == Seed(72) && window.shows("game 1,"));
    window.choose("Scene", "duel");
    assert_eq!(Vec::from_iter(window.view().decision.actuators.iter().map(|it| it.label())), ["move", "turn", "fire"]);
}

#[test]
fn evolve_makes_the_command_lines_brain_and_the_plot_plays_earlier_champions() {
    let runs = tempfile::tempdir().unwrap();
    let mut window = Window::open(quick_gauntlet(), runs.path());
    window.choose("Pace", "full speed");
    window.click("Evolve");
    window.wait_until(|window| window.shows("Done: training fitness"));
    let expected = TankBrain::from_run("quick", &unbroken_run(), None);
    assert_eq!(only_file(runs.path()), expected.to_text());
    assert_eq!(window.world().resource::<Players>().tank_brain.clone().unwrap(), expected);

    window.click_at(egui::pos2(620.0, 520.0));
    assert!(window.shows("in the stage “seek”") && window.view().decision.layers[0].untrained);
    assert_eq!(window.world().resource_mut::<Live>().tanks().arena.task().obstacles, []);
    window.click("Latest");
    assert!(window.shows("on the whole task"));
}

#[test]
fn a_run_survives_closing_the_window() {
    let runs = tempfile::tempdir().unwrap();
    let mut window = Window::open(quick_gauntlet(), runs.path());
    window.click("Evolve");
    window.wait_until(|window| window.shows("; seek") && !window.shows("after 0 games"));
    window.click("Pause run");
    assert!(window.shows("Paused at"));
    drop(window);

    let mut window = Window::open(quick_gauntlet(), runs.path());
    assert!(window.shows("Paused at") && !window.shows("Paused at 0 "));
    window.choose("Pace", "full speed");
    window.click("Resume");
    window.wait_until(|window| window.shows("Done"));
    assert_eq!(only_file(runs.path()), TankBrain::from_run("quick", &unbroken_run(), None).to_text());
}

#[test]
fn a_stopped_run_keeps_its_champion() {
    let runs = tempfile::tempdir().unwrap();
    let mut window = Window::open(quick_gauntlet(), runs.path());
    window.click("Evolve");
    window.wait_until(|window| window.shows("; seek") && !window.shows("after 0 games"));
    window.click("Stop");
    window.wait_until(|window| window.shows("Stopped"));
    assert_eq!(only_file(runs.path()), window.world().resource::<Players>().tank_brain.clone().unwrap().to_text());
}
