use std::path::{Path, PathBuf};

use bevy::prelude::{AppExit, Entity, FileDragAndDrop};
use egui::{Key, Modifiers};
use egui_kittest::kittest::{NodeT, Queryable};

use super::{SEED, Window, built_in};
use crate::app::draft::Editing;
use crate::app::opened::Players;
use crate::app::opening;
use crate::app::playback::Playback;
use crate::app::replay::Live;
use crate::app::saving::moved_brains;
use crate::draw::world::land;
use crate::format::text::{Source, outline};
use crate::format::{Scene, TankScene};
use crate::sim::animat::{Object, Place};
use crate::sim::math::Vectors;
use crate::sim::replay::Agents;
use crate::sim::tank::{Obstacle, Terms};
use crate::store::here;

impl Window {
    /// With the Edit tab open, on a copy of `source` in `folder`.
    fn editing(source: Source, folder: &Path) -> (Self, PathBuf) {
        let path = folder.join("mine.ron");
        let mut window = Self::open(source.save_as(&path, here()).unwrap(), &folder.join("runs"));
        window.click("Edit");
        (window, path)
    }

    pub fn text(&self) -> String {
        self.0.state().0.world().resource::<Editing>().draft.text().into()
    }

    pub fn command(&mut self, key: Key) {
        self.0.key_press_modifiers(Modifiers::COMMAND, key);
        self.0.run_steps(3);
    }

    pub fn retype(&mut self, label: &str, text: &str) {
        self.click(label);
        self.command(Key::A);
        self.0.event(egui::Event::Text(text.into()));
        self.0.key_press(Key::Enter);
        self.0.run_steps(4);
    }

    fn tap(&mut self, x: f32, y: f32) {
        self.click_at(self.at(x, y));
    }

    /// The number in a field of the inspector.
    fn number(&self, label: &str) -> f64 {
        self.0.get_by_label(label).accesskit_node().numeric_value().unwrap()
    }

    fn scene(&self) -> TankScene {
        let Ok(Scene::Tanks(scene)) = Scene::from_source(self.0.state().0.world().resource::<Editing>().draft.source())
        else {
            panic!("not a tank scene: {}", self.text())
        };
        scene
    }

    fn draw(&mut self, from: (f32, f32), to: (f32, f32)) {
        self.drag(self.at(from.0, from.1), self.at(to.0, to.1));
    }

    fn cell(&self, x: f32, y: f32) -> egui::Pos2 {
        self.at(land::centre(x, y).x, land::centre(x, y).y)
    }
}

#[test]
fn a_drag_changes_only_its_values_and_undoes_in_one_step() {
    let folder = tempfile::tempdir().unwrap();
    let original = built_in("gauntlet").text.replace('\n', "\r\n");
    let (mut window, path) = Window::editing(Source::built_in("", &original), folder.path());
    window.draw((300.0, 300.0), (336.0, 267.0));
    let moved = original.replace("x: 225, y: 225", "x: 260, y: 190");
    assert_eq!(window.text(), moved);
    window.draw((410.0, 340.0), (368.0, 392.0));
    assert_eq!(window.text(), moved.replace("width: 150, height: 150", "width: 110, height: 200"));

    window.click("Undo");
    window.click("Undo");
    assert_eq!(window.text(), original);
    window.click("Redo");
    window.command(Key::S);
    assert_eq!(std::fs::read_to_string(path).unwrap(), moved);
}

#[test]
fn a_wall_can_be_dropped_in_front_of_a_playing_tank() {
    let folder = tempfile::tempdir().unwrap();
    let mut window = Window::open(built_in("waypoint"), folder.path());
    window.world().resource_mut::<Playback>().transport.speed = 0.25;
    window.click("Edit");
    window.click("Disc");
    let step = |window: &mut Window| window.world().resource_mut::<Live>().tanks().arena.snapshot(0).step;
    let before = step(&mut window);
    window.click_at(window.at(300.0, 300.0));
    assert!(before > 0 && step(&mut window) > before, "the game goes on");
    assert_eq!(window.world().resource_mut::<Live>().tanks().arena.task().obstacles.len(), 1);
}

#[test]
fn a_slalom_is_built_trained_kept_and_opened_again() {
    let folder = tempfile::tempdir().unwrap();
    let (mut window, path) = Window::editing(opening::template(false), folder.path());
    window.click("Box");
    window.draw((150.0, 0.0), (180.0, 320.0));
    window.click("Duplicate");
    window.press(Key::Escape);
    window.draw((195.0, 200.0), (315.0, 450.0));
    window.click("Disc");
    window.draw((400.0, 200.0), (480.0, 280.0));
    window.click("Enemy");
    window.click_at(window.at(520.0, 80.0));
    window.click("Select");
    window.click_at(window.at(30.0, 560.0));
    window.choose("Add to layers", "a network that dodges shells");
    window.click("layers (3)");
    window.0.run_steps(3);
    window.click("training");
    window.retype("training.games", "5000");
    assert!(window.shows("Untrained: dodge, avoid and seek"));

    window.click("Agent");
    window.choose("Pace", "full speed");
    window.click("Evolve");
    window.wait_until(|window| window.shows("Done"));
    let trained = window.world().resource::<Players>().tank_brain.clone().unwrap().layers;
    window.click("Edit");
    window.click("Keep brain");

    let Ok(Scene::Tanks(scene)) = Scene::open(&path, here()) else { panic!("it opens") };
    assert_eq!((scene.task.obstacles.len(), scene.task.enemies.len(), scene.layers), (3, 1, trained));
    assert!(window.text().contains("Box(x: 300, y: 280, width: 30, height: 320)"), "{}", window.text());
}

#[test]
fn renaming_or_deleting_a_layer_mends_its_stage() {
    let folder = tempfile::tempdir().unwrap();
    let (mut window, _) = Window::editing(built_in("gauntlet"), folder.path());
    window.click("layers (3)");
    window.click("2  avoid");
    window.retype("layers.1.name", "évite \"ça\"");
    assert_eq!(window.text().matches(r#""évite \"ça\"""#).count(), 2);
    assert!(window.view().decision.layers.iter().all(|layer| !layer.untrained), "the weights follow the name");
    window.click("Raise layers.1");
    window.click("Delete layers.1");
    assert!(!window.text().contains("dodge") && !window.shows("mistake"));
    let names: Vec<_> = window.view().decision.layers.iter().map(|layer| layer.name.as_str()).collect();
    assert_eq!(names, ["évite \"ça\"", "seek"]);
}

#[test]
fn a_run_says_that_its_scene_has_changed_and_carries_on_in_the_new_one() {
    let folder = tempfile::tempdir().unwrap();
    let (mut window, _) = Window::editing(built_in("waypoint"), folder.path());
    window.click("Agent");
    window.click("Evolve");
    window.wait_until(|window| window.shows("The champion after") && !window.shows("after 0 games"));
    window.click("Edit");
    window.click("Disc");
    window.click_at(window.at(300.0, 300.0));
    window.click("Agent");
    window.click("Carry on in the new one");
    assert!(!window.shows("has changed"));
    let Players { agents: Agents::Tanks(shown), tank_brain: Some(brain), .. } = window.world().resource() else {
        panic!()
    };
    assert_eq!((shown.task.obstacles.len(), brain.made.as_ref().unwrap().continued.len()), (1, 1));
}

#[test]
fn painting_a_random_map_keeps_the_one_on_show_and_the_game_goes_on() {
    let folder = tempfile::tempdir().unwrap();
    let (mut window, _) = Window::editing(built_in("meadow"), folder.path());
    window.click("Wall");
    window.drag(window.cell(5.0, 5.0), window.cell(15.0, 5.0));
    let game = &window.world().resource::<Live>().animats().game;
    assert!((5..=15).all(|x| game.grid().at(Place { x, y: 5 }).has(Object::Wall)) && game.steps() > 8);
    assert!(window.text().contains("map: [") && !window.text().contains("field: ("));

    window.click("Animal");
    window.click_at(window.cell(7.0, 5.0));
    window.click_at(window.cell(7.0, 5.0));
    assert!(window.text().contains("##>########"));
    window.retype("Width", "50");
    assert_eq!(window.world().resource::<Live>().animats().game.grid().size(), (50, 40));
}

#[test]
fn saving_in_a_text_editor_reloads_and_a_broken_file_leaves_the_last_good_scene() {
    let folder = tempfile::tempdir().unwrap();
    let (mut window, path) = Window::editing(built_in("gauntlet"), folder.path());
    let (text, steps) =
        (window.text(), |window: &mut Window| window.world().resource_mut::<Live>().tanks().arena.task().rules.steps);
    crate::store::replace(&path, text.replace("version: 1,", "rules: (steps: 77),")).unwrap();
    window.0.run_steps(6);
    assert_eq!(steps(&mut window), 77);

    std::fs::write(&path, text.replace("RayAhead", "RayAhed")).unwrap();
    window.0.run_steps(8);
    let words = crate::format::check(&Source::read(&path, here()).unwrap()).unwrap_err().to_string();
    assert!(words.lines().all(|line| window.shows(line)) && steps(&mut window) == 77);
}

#[test]
fn when_both_have_changed_it_asks() {
    let folder = tempfile::tempdir().unwrap();
    for (answer, width) in [("Reload the file", "width: 99"), ("Overwrite it", "width: 150")] {
        let (mut window, path) = Window::editing(built_in("gauntlet"), folder.path());
        let theirs = window.text().replace("width: 150", "width: 99");
        window.draw((300.0, 300.0), (330.0, 300.0));
        std::fs::write(&path, theirs).unwrap();
        window.0.run_steps(8);
        window.click(answer);
        assert!(window.text().contains(width) && window.text() == std::fs::read_to_string(path).unwrap());
    }
}

#[test]
fn unsaved_edits_are_asked_about_and_survive_a_crash() {
    let folder = tempfile::tempdir().unwrap();
    let mut window = Window::open(built_in("gauntlet"), folder.path());
    window.click("Edit");
    window.draw((300.0, 300.0), (330.0, 300.0));
    let edited = window.text();
    window.choose("Scene", "duel");
    window.click("Cancel");
    window.command(Key::Q);
    window.click("Cancel");
    assert!(window.text() == edited && window.0.state().0.should_exit().is_none());
    assert!(!Window::open(built_in("duel"), folder.path()).shows("Recover"), "the first window is still open");
    drop(window);

    let mut window = Window::open(built_in("duel"), folder.path());
    window.click("Recover");
    assert_eq!(window.text(), edited);
    window.command(Key::Q);
    window.0.get_by_label("Discard").click();
    let mut exits = (0..4).map(|_| (window.0.step(), window.0.state().0.should_exit()).1);
    assert!(exits.any(|exit| exit == Some(AppExit::Success)));
    assert!(!Window::open(built_in("duel"), folder.path()).shows("Recover"));
}

/// This is all that Bevy does on a Mac's Quit, before the system ends the process.
#[test]
fn clearing_the_world_keeps_the_last_edit_and_the_run() {
    let folder = tempfile::tempdir().unwrap();
    let mut window = Window::open(built_in("gauntlet"), folder.path());
    window.click("Evolve");
    window.wait_until(|window| window.shows("Training") && !window.shows("Training: 0 of"));
    let edited = format!("// The last edit.\n{}", window.text());
    window.world().resource_mut::<Editing>().change(|draft| draft.edit(edited.clone()));
    window.world().resource_mut::<bevy::time::Time>().advance_by(Default::default());
    window.0.state_mut().0.update();
    assert!(!folder.path().join("unsaved").exists(), "no time has passed for it to be put by");
    window.world().clear_all();
    std::mem::forget(window);

    let mut window = Window::open(built_in("gauntlet"), folder.path());
    window.click("Recover");
    assert!(window.text() == edited && window.shows("Paused at"));
}

#[test]
fn a_dropped_file_opens_and_becomes_recent() {
    let folder = tempfile::tempdir().unwrap();
    let path_buf = built_in("duel").save_as(&folder.path().join("théirs.ron"), here()).unwrap().path.unwrap();
    let mut window = Window::open(built_in("gauntlet"), folder.path());
    window.world().write_message(FileDragAndDrop::DroppedFile { window: Entity::PLACEHOLDER, path_buf });
    window.0.run_steps(2);
    assert_eq!(window.view().decision.layers[0].name, "attack");
    window.click("File");
    window.0.get_by_label_contains("Open recent").click();
    window.0.run_steps(3);
    assert!(window.shows("théirs.ron"));
}

#[test]
fn saving_takes_in_what_is_half_typed() {
    let folder = tempfile::tempdir().unwrap();
    let (mut window, path) = Window::editing(opening::template(false), folder.path());
    window.0.get_by_role_and_label(egui::accesskit::Role::TextInput, "about").click();
    window.0.run_steps(3);
    window.0.event(egui::Event::Text("my slalom".into()));
    window.command(Key::S);
    window.0.run_steps(3);
    assert!(std::fs::read_to_string(path).unwrap().contains("about: \"my slalom\""));
}

#[test]
fn saving_into_another_folder_keeps_the_brain_within_reach() {
    let (home, away) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    let (mut window, path) = Window::editing(built_in("waypoint"), home.path());
    window.click("Keep brain");
    let editing = window.world().resource::<Editing>();
    assert_eq!(moved_brains(editing, &path.with_file_name("copy.ron")), []);
    let elsewhere = away.path().join("copy.ron");
    std::fs::write(&elsewhere, outline::apply(editing.draft.text(), moved_brains(editing, &elsewhere)).unwrap())
        .unwrap();
    assert!(window.text().contains("mine-brain-1.ron") && Scene::open(&elsewhere, here()).is_ok());
}

fn walls(window: &Window) -> Vec<[f32; 5]> {
    let numbers = |obstacle: &Obstacle| match *obstacle {
        Obstacle::Wall { from, to, thickness } => [from.0, from.1, to.0, to.1, thickness],
        _ => panic!("not a wall"),
    };
    window.scene().task.obstacles.iter().map(numbers).collect()
}

#[test]
fn walls_are_drawn_by_drags_and_by_clicks_until_escape() {
    let folder = tempfile::tempdir().unwrap();
    let (mut window, _) = Window::editing(opening::template(false), folder.path());
    window.click("Wall");
    window.draw((151.0, 2.0), (202.0, 398.0));
    window.retype("obstacles.0.thickness", "4,5");
    for (x, y) in [(300.0, 599.0), (300.0, 200.0), (400.0, 100.0), (400.0, 100.0), (500.0, 500.0)] {
        window.tap(x, y);
    }
    window.press(Key::Escape);
    window.tap(550.0, 550.0);
    let drawn = [[150.0, 0.0, 200.0, 400.0, 4.5], [300.0, 600.0, 300.0, 200.0, 4.5], [300.0, 200.0, 400.0, 100.0, 4.5]];
    assert_eq!(walls(&window), drawn);
    assert_eq!(window.text().lines().filter(|line| line.starts_with("        Wall(")).count(), 3);
    window.click("Undo");
    assert_eq!(walls(&window), drawn[..2]);
}

#[test]
fn a_wall_is_moved_stretched_joined_and_deleted() {
    let folder = tempfile::tempdir().unwrap();
    let text = "Tanks(obstacles: [Wall(from: (300, 100), to: (100, 300), thickness: 8), \
        Wall(from: (403.5, 402), to: (500, 402), thickness: 8)])";
    let (mut window, _) = Window::editing(Source::built_in("", text), folder.path());
    window.draw((130.0, 130.0), (160.0, 130.0));
    assert_eq!(window.text(), text, "the rectangle around a wall is no part of it");
    window.draw((200.0, 200.0), (230.0, 180.0));
    assert_eq!(walls(&window)[0], [330.0, 80.0, 130.0, 280.0, 8.0]);
    window.draw((130.0, 280.0), (401.0, 400.0));
    assert_eq!(walls(&window)[0], [330.0, 80.0, 403.5, 402.0, 8.0]);
    window.press(Key::Delete);
    assert_eq!(walls(&window), [[403.5, 402.0, 500.0, 402.0, 8.0]]);
    window.tap(450.0, 402.0);
    window.press(Key::Backspace);
    assert!(walls(&window).is_empty());
}

#[test]
fn a_starts_arrow_fixes_its_heading() {
    let folder = tempfile::tempdir().unwrap();
    let (mut window, _) = Window::editing(opening::template(false), folder.path());
    window.tap(60.0, 300.0);
    let start = window.at(60.0, 300.0);
    window.drag(start + egui::vec2(42.0, 0.0), start + egui::vec2(3.0, -60.0));
    assert!(window.text().contains("start: (x: 60, y: 300, heading: 270)"), "{}", window.text());
}

#[test]
fn the_inspector_shows_what_is_in_force_and_changes_only_what_is_typed() {
    let folder = tempfile::tempdir().unwrap();
    let (mut window, _) = Window::editing(opening::template(false), folder.path());
    window.click("fitness");
    assert_eq!(["time", "health", "ground"].map(|term| window.number(&format!("fitness.{term}"))), [0.8, 0.2, 0.0]);
    window.retype("fitness.arrival", "42,5");
    assert_eq!(window.scene().task.weights(), Terms { arrival: 42.5, time: 0.8, health: 0.2, ..Terms::default() });
    let before = window.text();
    window.retype("fitness.time", "much");
    assert!(window.shows("`much` is not a number") && window.text() == before);
    window.click("Close");

    window.click("fitness");
    window.0.run_steps(3);
    window.click("training");
    window.0.run_steps(3);
    assert_eq!(window.number("training.parents"), window.scene().training.breeding().parents as f64);
    window.choose("training.method", "Paper");
    assert!(window.number("training.mutation_size") == 1.0 && !window.shows("training.parents"));
}

#[test]
fn a_layer_is_added_to_those_that_a_scene_only_implies() {
    let folder = tempfile::tempdir().unwrap();
    let text = "Tanks(goal: Combat, enemies: [(script: Turret)])";
    let (mut window, _) = Window::editing(Source::built_in("", text), folder.path());
    window.choose("Add to layers", "a network that dodges shells");
    assert_eq!(window.scene().layers.iter().map(|layer| &layer.name).collect::<Vec<_>>(), ["dodge", "attack"]);
}

#[test]
fn a_kept_brain_plays_as_it_did_on_screen() {
    let lending = built_in("meadow").text.replace("brain: ", "knowledge_only: true, brain: ");
    for (scene, brain) in [
        (built_in("meadow"), "meadow-evolved"),
        (Source::built_in("", &lending), "meadow-evolved"),
        (built_in("arms-race"), "meadow"),
        (built_in("gauntlet"), "duel-split"),
        (built_in("gauntlet"), "brooks"),
        (built_in("waypoint"), "gauntlet"),
        (built_in("brooks"), "waypoint"),
        (Source::built_in("", "Tanks()"), "gauntlet"),
    ] {
        let folder = tempfile::tempdir().unwrap();
        let (mut window, path) = Window::editing(scene, folder.path());
        window.open_brain(Some(Path::new(brain)));
        window.0.run_steps(3);
        let games = |agents: Agents| agents.evaluate(SEED, 4).fitness;
        let on_screen = games(window.world().resource::<Live>().watched().agents());
        window.click("Keep brain");
        let reopened = Agents::open(&Scene::open(&path, here()).unwrap(), None, here(), Vectors::default()).unwrap();
        assert_eq!(games(reopened), on_screen, "{brain}: {}", window.text());
        assert_eq!(games(window.world().resource::<Live>().watched().agents()), on_screen, "{brain}");
    }
}

#[test]
fn a_name_in_another_script_brings_its_font() {
    let folder = tempfile::tempdir().unwrap();
    let text = built_in("waypoint").text.replace(r#""seek""#, r#""一二""#);
    let mut window = Window::open(Source::built_in("", &text), folder.path());
    window.0.run_steps(3);
    let font = egui::FontId::proportional(14.0);
    assert!(window.paints("一二") && window.0.ctx.fonts_mut(|fonts| fonts.has_glyphs(&font, "一二")));
}

#[test]
fn an_edit_that_is_not_about_the_brain_leaves_the_one_on_show() {
    for (scene, brain) in [("meadow", "meadow-evolved"), ("waypoint", "gauntlet")] {
        let folder = tempfile::tempdir().unwrap();
        let (mut window, _) = Window::editing(built_in(scene), folder.path());
        window.open_brain(Some(Path::new(brain)));
        window.0.run_steps(3);
        let on_show = |window: &mut Window| window.world().resource::<Live>().watched().agents().brain_text();
        let (before, text) = (on_show(&mut window), outline::set(&window.text(), "about", "\"mine\"").unwrap());
        window.world().resource_mut::<Editing>().change(|draft| draft.edit(text));
        window.0.run_steps(3);
        assert!(window.shows("mine") && on_show(&mut window) == before, "{scene}");
    }
}
