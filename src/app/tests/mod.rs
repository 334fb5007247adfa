//! The whole app with no display: its systems run, and its panels are clicked by their labels.

mod animats;
mod editing;
mod following;
mod gallery;
mod legibility;
mod rendering;
mod sharing;
mod strain;
mod tanks;
mod teaching;

use std::path::Path;
use std::time::Duration;

use bevy::prelude::World;
use egui::Pos2;
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;

use super::actions::{Action, Actions};
use super::dialogs::Dialogs;
use super::opened::Opened;
use super::replay::Live;
use super::viewports::{Lens, View};
use super::{Headless, Machine, StartOptions, menu, opening, stepping};
use crate::format::text::Source;
use crate::format::{Checkpoint, Scene};
use crate::sim::evolve::{TankTrainer, Trainer};
use crate::sim::math::Seed;
use crate::sim::math::Vectors;
use crate::store::here;

const SEED: Seed = Seed(7);
/// A tenth of a second passes in each frame.
const FRAME: Duration = Duration::from_millis(100);

pub struct Window(pub Harness<'static, Headless>);

impl Window {
    pub fn open(scene: Source, runs: &Path) -> Self {
        let machine =
            Machine { vectors: Vectors::default(), runs: runs.into(), settings: runs.join("settings.ron"), site: None };
        let app =
            Headless::new(StartOptions { scene, brain: None, tab: Default::default(), seed: SEED, machine }).unwrap();
        let frame = |ui: &mut egui::Ui, app: &mut Headless| app.frame(ui, FRAME);
        let mut window = Self(Harness::builder().with_size([1024.0, 600.0]).build_ui_state(frame, app));
        window.0.run_steps(2);
        window
    }

    pub fn world(&mut self) -> &mut World {
        self.0.state_mut().0.world_mut()
    }

    pub fn view(&self) -> &View {
        self.0.state().0.world().resource()
    }

    pub fn click(&mut self, label: &str) {
        self.0.get_by_label(label).click();
        self.0.run_steps(3);
    }

    pub fn click_at(&mut self, place: Pos2) {
        self.0.hover_at(place);
        self.0.run_steps(2);
        self.0.drag_at(place);
        self.0.drop_at(place);
        self.0.run_steps(3);
    }

    pub fn drag(&mut self, from: Pos2, to: Pos2) {
        self.0.hover_at(from);
        self.0.run_steps(2);
        self.0.drag_at(from);
        for share in [0.5, 1.0] {
            self.0.step();
            self.0.hover_at(from.lerp(to, share));
        }
        self.0.run_steps(2);
        self.0.drop_at(to);
        self.0.run_steps(3);
    }

    /// Where a point of the picture is on the screen.
    pub fn at(&self, x: f32, y: f32) -> Pos2 {
        self.0.state().0.world().resource::<Lens>().to_screen * Pos2::new(x, y)
    }

    /// Plays the game to its end: some steps by frames, and the rest at once.
    pub fn play_out(&mut self) {
        self.0.run_steps(3);
        while !self.live().is_over() {
            self.world().run_system_cached(stepping::step).unwrap();
        }
    }

    pub fn live(&self) -> &Live {
        self.0.state().0.world().resource()
    }

    /// Does something as if the user had asked for it.
    pub fn act(&mut self, action: Action) {
        self.world().resource_mut::<Actions>().push(action);
        self.0.run_steps(3);
    }

    pub fn open_file(&mut self, path: &Path) {
        self.act(Action::new(menu::open_file, path.into()));
    }

    pub fn open_brain(&mut self, brain: Option<&Path>) {
        self.act(Action::new(opening::open_brain, brain.map(Into::into)));
    }

    /// Answers the file picker.
    pub fn pick(&mut self, path: &Path) {
        self.0.key_press(egui::Key::Escape);
        self.0.run_steps(3);
        let reply = self.world().resource_mut::<Dialogs>().with_path.take().unwrap();
        self.act(reply(path.into()));
    }

    pub fn choose(&mut self, list: &str, option: &str) {
        self.click(list);
        self.click(option);
    }

    pub fn shows(&self, words: &str) -> bool {
        self.0.query_all_by_label_contains(words).next().is_some()
    }

    /// For words in a picture, which are no widget.
    pub fn paints(&self, words: &str) -> bool {
        let mut shapes = self.0.output().shapes.iter();
        shapes.any(|it| matches!(&it.shape, egui::Shape::Text(text) if text.galley.text().contains(words)))
    }

    /// Runs frames until a background thread has made `holds` true.
    #[track_caller]
    pub fn wait_until(&mut self, holds: impl Fn(&Self) -> bool) {
        let mut frames = (0..20_000).map(|_| {
            std::thread::sleep(Duration::from_millis(5));
            self.0.step();
            holds(self)
        });
        assert!(frames.any(|holds| holds), "the window never got there");
    }
}

pub fn built_in(name: &str) -> Source {
    opening::find(Path::new(name)).unwrap()
}

#[test]
fn a_broken_file_shows_its_line_and_leaves_the_scene_playing() {
    let folder = tempfile::tempdir().unwrap();
    let mut window = Window::open(built_in("gauntlet"), folder.path());
    let path = folder.path().join("s.ron");
    std::fs::write(&path, "Tanks(\ngaol: Combat)").unwrap();
    window.open_file(&path);
    assert!(window.shows("s.ron:2:1") && window.shows("did you mean `goal`?"));
    window.click("Close");
    assert!(!window.shows("s.ron") && window.view().decision.layers.len() == 3);
}

#[test]
fn the_window_starts_on_an_experiment_or_a_brain_too() {
    let runs = tempfile::tempdir().unwrap();
    let open = |path: &str| Window::open(Source::read(Path::new(path), here()).unwrap(), runs.path());
    assert!(open("tests/fixtures/v2/experiment.ron").shows("Both worlds"));
    for (brain, scene) in [("duel", "gauntlet"), ("meadow-evolved", "meadow")] {
        let mut window = open(&format!("scenes/brains/{brain}.ron"));
        assert_eq!(window.world().resource::<Opened>().name(), scene);
        assert!(window.view().title.contains(&format!("{brain}.ron")));
    }
}

#[test]
fn evolving_again_with_the_same_seed_keeps_the_run_that_was_broken_off() {
    let runs = tempfile::tempdir().unwrap();
    let Ok(Scene::Tanks(scene)) = Scene::from_source(&built_in("waypoint")) else { panic!("it has tanks") };
    let mut trainer = TankTrainer::new(scene.job(SEED), Vectors::default());
    trainer.advance(scene.training.games * 9 / 10);
    let checkpoint = runs.path().join(format!("waypoint-{}.checkpoint", trainer.job().fingerprint()));
    crate::store::replace(&checkpoint, Checkpoint::text(&trainer, 1.0)).unwrap();
    let kept = std::fs::read(&checkpoint).unwrap();

    let mut window = Window::open(built_in("waypoint"), runs.path());
    assert!(window.shows("Paused at"));
    window.click("Evolve");
    window.click("Pause run");
    drop(window);
    assert!(std::fs::read(&checkpoint).unwrap() == kept);
}

#[test]
fn an_experiments_runs_arrive_and_end_in_a_report() {
    let folder = tempfile::tempdir().unwrap();
    let mut window = Window::open(built_in("gauntlet"), folder.path());
    window.click("Experiment");
    assert!(window.shows("Table I") && window.shows("0 of 150 runs"));

    let path = folder.path().join("mine.ron");
    let text = r#"Experiment(scene: "duel", runs: 3, set: {"training.games": 1000}, conditions: [(name: "a", method: Paper)])"#;
    std::fs::write(&path, text).unwrap();
    window.open_file(&path);
    window.click("Start");
    window.wait_until(|window| window.shows("3 of 3 runs") && window.shows("Start"));
    let mut entries = folder.path().read_dir().unwrap().flatten();
    assert!(entries.any(|entry| entry.path().join("report.html").is_file()));
}

fn only_file(folder: &Path) -> String {
    let files: Vec<_> = folder.read_dir().unwrap().map(|entry| entry.unwrap().path()).collect();
    assert_eq!(files.len(), 1, "{files:?}");
    std::fs::read_to_string(&files[0]).unwrap()
}
