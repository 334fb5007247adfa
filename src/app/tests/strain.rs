//! Very large scenes, and a user who clicks at random.

use egui::{Key, Modifiers, Pos2};
use rand::RngExt;
use rand::seq::IndexedRandom;

use super::{Window, built_in};
use crate::app::editing::Editing;
use crate::files::Source;
use crate::math::random::Seed;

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
