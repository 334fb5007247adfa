//! Open files that another program changes.

use std::fs::write;

use egui::Key;

use super::{Window, built_in};
use crate::app::opened::Teaching;
use crate::app::replay::Live;
use crate::format::text::Source;
use crate::store::here;

fn brain(layer: &str) -> String {
    format!(r#"TankBrain(layers: [Rules(name: "{layer}", rules: [(move: Ahead)])])"#)
}

impl Window {
    fn save(&mut self, path: &std::path::Path, text: impl AsRef<[u8]>) {
        write(path, text).unwrap();
        self.0.run_steps(8);
    }

    fn top_layer(&self) -> &str {
        &self.view().decision.layers[0].name
    }
}

#[test]
fn an_open_brain_follows_its_file_until_another_is_chosen() {
    let folder = tempfile::tempdir().unwrap();
    let (mut window, path) = (Window::open(built_in("duel"), folder.path()), folder.path().join("starter.ron"));
    write(&path, brain("first")).unwrap();
    window.open_file(&path);
    window.0.step();
    window.save(&path, brain("other"));
    assert_eq!(window.top_layer(), "other");

    window.save(&path, brain("broken").replace("Ahead", "Ahaed"));
    assert!(window.shows("The brain has a mistake") && window.shows("starter.ron:1:"));
    assert_eq!(window.top_layer(), "other");
    std::fs::remove_file(&path).unwrap();
    window.0.run_steps(8);
    window.save(&path, brain("mended"));
    assert!(window.top_layer() == "mended" && !window.shows("has a mistake"));

    window.open_brain(None);
    window.save(&path, brain("unseen"));
    assert_ne!(window.top_layer(), "unseen");
}

#[test]
fn a_scene_follows_the_brain_that_it_names() {
    let folder = tempfile::tempdir().unwrap();
    let (scene, path) = (folder.path().join("scene.ron"), folder.path().join("own.ron"));
    let shipped = |name: &str| std::fs::read_to_string(format!("scenes/brains/{name}.ron")).unwrap();
    for (name, other) in [("gauntlet", "gauntlet-lucky"), ("meadow", "meadow-young")] {
        write(&path, shipped(name)).unwrap();
        write(&scene, built_in(name).text.replace(&format!("brain: \"{name}\""), "brain: \"own.ron\"")).unwrap();
        let open = || Window::open(Source::read(&scene, here()).unwrap(), &folder.path().join("runs"));
        let on_show = |window: &mut Window| window.world().resource::<Live>().watched().agents().brain_text();
        let mut window = open();
        let before = on_show(&mut window);
        window.save(&path, "(");
        assert!(window.shows("has a mistake") && on_show(&mut window) == before, "{name}");
        window.save(&path, shipped(other));
        let after = on_show(&mut window);
        assert!(after != before && after == on_show(&mut open()) && !window.shows("has a mistake"), "{name}");
    }
}

#[test]
fn a_lesson_follows_its_file_and_keeps_its_place() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("lesson.ron");
    let lesson = |second: &str| format!(r#"Lesson(steps: [(caption: "One", scene: "waypoint"), {second}])"#);
    write(&path, lesson(r#"(caption: "Two", scene: "gauntlet", moment: 5)"#)).unwrap();
    let mut window = Window::open(Source::read(&path, here()).unwrap(), folder.path());
    let moment = |window: &mut Window| window.world().resource::<Live>().steps();
    window.press(Key::PageDown);
    window.press(Key::ArrowRight);

    window.save(&path, lesson(r#"(caption: "Reworded", scene: "gauntlet", moment: 5)"#));
    assert!(window.shows("Reworded") && moment(&mut window) == 6, "a new caption leaves the game alone");
    window.save(&path, lesson(r#"(caption: "Later", scene: "gauntlet", moment: 20)"#));
    assert!(window.shows("Later") && moment(&mut window) == 20);
    window.save(&path, lesson(r#"(caption: "Broken", scene: "gauntlte")"#));
    assert!(window.shows("The lesson has a mistake") && window.shows("Later"));
    window.save(&path, lesson(""));
    assert!(window.shows("step 1 of 1") && !window.shows("has a mistake"));
    assert_eq!(window.world().resource::<Teaching>().index, 0);
}

#[test]
fn a_scene_that_is_saved_in_an_unknown_encoding_says_so() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("scene.ron");
    let mut window = Window::open(built_in("duel").save_as(&path, here()).unwrap(), folder.path());
    window.save(&path, b"Tanks(about: \"caf\xe9\")");
    assert!(window.shows("not UTF-8"));
    window.save(&path, built_in("duel").text);
    assert!(!window.shows("not UTF-8"));
}
