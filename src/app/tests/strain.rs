//! Very large scenes, and a user who clicks at random.

use egui::{Key, Modifiers, Pos2};
use rand::RngExt;
use rand::seq::IndexedRandom;

use super::{Window, built_in};
use crate::app::actions::Action;
use crate::app::background::Workers;
use crate::app::draft::Editing;
use crate::app::opening;
use crate::format::TankBrain;
use crate::format::text::Source;
use crate::jobs::work::{Next, Reporter, Work};
use crate::sim::math::Seed;
use crate::store::here;

fn crowded_arena() -> Source {
    let disc = |index| format!("Disc(x: {}, y: {}, radius: 12),\n", 100 + index % 20 * 90, 200 + index / 20 * 160);
    let (discs, enemies) = ((0..200).map(disc).collect::<String>(), "(script: Hunter),".repeat(19));
    let text = format!(
        "Tanks(rules: (size: 2000, health: 99), obstacles: [{discs}], enemies: [{enemies}], brain: \"waypoint\")"
    );
    Source::built_in("crowded", &text)
}

fn vast_meadow() -> Source {
    let text = built_in("meadow").text.replace("width: 40, height: 40", "width: 400, height: 400");
    Source::built_in("vast", &text.replace("count: 10,", "count: 950,").replace("count: 2,", "count: 50,"))
}

#[test]
fn very_large_scenes_play_and_can_be_edited() {
    for (scene, tool) in [(crowded_arena(), "Disc"), (vast_meadow(), "Tree")] {
        let runs = tempfile::tempdir().unwrap();
        let mut window = Window::open(scene, runs.path());
        window.click("Edit");
        window.click(tool);
        window.drag(Pos2::new(200.0, 200.0), Pos2::new(215.0, 215.0));

        let draft = &window.world().resource::<Editing>().draft;
        assert!(draft.is_modified() && draft.problem().is_none());
        assert!(!window.shows("step 0"));
    }
}

#[test]
fn random_clicks_and_keys_leave_edits_that_undo_to_the_original() {
    // Those that would open another scene, a file picker or a browser are left out.
    const KEYS: [Key; 22] = {
        use Key::*;
        [Num1, Num2, Num2, Num4, Num5, Num6, Num7, Q, W, T, Y, U, A, G, E, C, P, X, N, Space, Delete, Escape]
    };
    let mut random = Seed(1).stream();
    for name in ["gauntlet", "brooks", "race", "food-path"] {
        let runs = tempfile::tempdir().unwrap();
        let mut window = Window::open(built_in(name), runs.path());
        for _ in 0..150 {
            let mut place = || Pos2::new(random.random_range(0.0..1024.0), random.random_range(85.0..600.0));
            let (from, to) = (place(), place());
            match random.random_range(0..4) {
                0 => window.drag(from, to),
                1 => window.click_at(from),
                _ => window.0.key_press_modifiers(Modifiers::NONE, *KEYS.choose(&mut random).unwrap()),
            }
            window.0.step();
            if window.shows("Save File") {
                window.0.key_press(Key::Escape);
                window.0.run_steps(2);
            }
        }
        let draft = &mut window.world().resource_mut::<Editing>().into_inner().draft;
        while draft.can_undo() {
            draft.undo();
        }
        assert_eq!(draft.text(), built_in(name).text);
    }
}

/// `ACTIONS=20000 cargo test monkey` goes on for longer.
#[test]
fn a_monkey_breaks_nothing() {
    const SIZES: [[f32; 2]; 6] =
        [[1024.0, 600.0], [1024.0, 600.0], [1500.0, 860.0], [300.0, 170.0], [40.0, 900.0], [0.0, 0.0]];
    const SCENES: [&str; 7] = ["gauntlet", "duel", "race", "brooks", "food-path", "maze5", "when-layering-fails"];
    const KEYS: [Key; 46] = {
        use Key::*;
        [
            Num1, Num1, Num2, Num3, Num4, Num5, Num6, Num7, Num8, Num8, Num9, S, E, E, C, P, X, F, M, L, N, R, A, H, Z,
            Space, Enter, Escape, Backspace, ArrowLeft, ArrowRight, ArrowUp, Comma, Period, PageUp, PageDown, F1, F2,
            F3, F4, F5, F6, F7, F8, F9, F10,
        ]
    };
    let (runs, mut random) = (tempfile::tempdir().unwrap(), Seed(2).stream());
    let (mut window, mut size) = (Window::open(built_in("gauntlet"), runs.path()), SIZES[0]);
    for _ in 0..std::env::var("ACTIONS").map_or(600, |count| count.parse().unwrap()) {
        let mut place = || Pos2::new(random.random::<f32>() * size[0], random.random::<f32>() * size[1]);
        let (from, to) = (place(), place());
        match random.random_range(0..50) {
            0 => window.act(Action::new(opening::open, built_in(SCENES.choose(&mut random).unwrap()))),
            1 | 2 => size = *SIZES.choose(&mut random).unwrap(),
            3..8 => window.drag(from, to),
            8..24 => window.click_at(from),
            _ => window.0.key_press(*KEYS.choose(&mut random).unwrap()),
        }
        window.0.set_size(size.into());
        window.0.step();
        assert!(!window.shows("a fault in the program"));
        // It is kept out of the user's files.
        if window.shows("Save File") || window.shows("Open File") {
            window.press(Key::Escape);
        }
    }
}

#[derive(serde::Serialize, serde::Deserialize)]
struct Failing;

impl Work for Failing {
    type Order = ();
    type News = ();

    const NAME: &str = "failing";

    fn advance(&mut self, _: Option<()>, _: &Reporter<()>) -> Next {
        panic!("on purpose")
    }
}

#[test]
fn a_worker_that_fails_is_reported_and_the_game_goes_on() {
    let runs = tempfile::tempdir().unwrap();
    let mut window = Window::open(built_in("brooks"), runs.path());
    let mut work = window.world().resource::<Workers>().start(Failing);
    window.wait_until(|window| window.shows("a fault in the program"));
    assert!(work.news().is_empty() && work.is_done());
    let before = window.view().status.clone();
    window.0.run_steps(3);
    assert_ne!(window.view().status, before);
}

#[test]
fn work_that_cannot_be_saved_stays_to_be_saved_elsewhere() {
    let folder = tempfile::tempdir().unwrap();
    let (blocked, elsewhere) = (folder.path().join("file"), folder.path().join("brain.ron"));
    std::fs::write(&blocked, "").unwrap();
    let mut window = Window::open(Source::built_in("quick", "Tanks(training: (games: 1000))"), &blocked.join("runs"));
    window.choose("Pace", "full speed");
    window.click("Evolve");
    window.wait_until(|window| window.shows("Done") && window.shows("cannot be kept"));
    window.click("Close");
    window.click("Save brain");
    window.pick(&elsewhere);
    assert!(TankBrain::open(&elsewhere, here()).unwrap().layers[0].is_trained());
}
