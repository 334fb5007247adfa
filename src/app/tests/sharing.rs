//! Sharing from one window, and opening in another that has none of the files.

use std::path::Path;

use egui::{Key, OutputCommand};
use egui_kittest::kittest::Queryable;

use super::{Window, built_in};
use crate::app::draft::Editing;
use crate::app::opened::{Opened, Teaching};
use crate::app::opening;
use crate::format::Scene;
use crate::format::text::Source;
use crate::store::{self, here};

const SITE: &str = "https://example.org/overrule/";
const BRAIN: &str = r#"TankBrain(layers: [Rules(name: "circle", rules: [(move: Ahead, turn: Left)])])"#;

/// A scene that names a brain in another folder.
fn own_scene(folder: &Path) -> Source {
    store::replace(&folder.join("brains/circle.ron"), BRAIN).unwrap();
    store::replace(&folder.join("mine.ron"), "// Mine.\nTanks(brain: \"brains/circle.ron\")").unwrap();
    Source::read(&folder.join("mine.ron"), here()).unwrap()
}

impl Window {
    fn copy_link(&mut self) -> String {
        self.retype("Site", SITE);
        self.0.get_by_label("Copy the link").click();
        let copied = (0..4).find_map(|_| {
            self.0.step();
            let mut commands = self.0.output().platform_output.commands.iter();
            commands.find_map(|it| if let OutputCommand::CopyText(text) = it { Some(text.clone()) } else { None })
        });
        self.click("Close");
        copied.unwrap()
    }

    fn of_link(link: &str, runs: &Path) -> Self {
        Self::open(opening::find(link.as_ref()).unwrap(), runs)
    }
}

#[test]
fn a_moment_opens_as_it_was_with_its_brain_and_its_what_if() {
    let (mine, theirs) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    let mut window = Window::open(built_in("gauntlet"), mine.path());
    window.open_brain(Some(Path::new("tests/fixtures/v1/tank-brain.ron")));
    window.press(Key::Num8);
    window.click("Mute avoid");
    window.click("Pause");
    let (hash, status) = (window.live().watched().state_hash(), window.view().status.clone());
    window.command(Key::K);
    let link = window.copy_link();
    assert!(link.starts_with(&format!("{SITE}#bundle=")));
    assert_eq!(store::remembered_site(&mine.path().join("settings.ron")).unwrap().unwrap().to_string(), SITE);

    let other = Window::of_link(&link, theirs.path());
    assert_eq!((other.live().watched().state_hash(), &other.view().status), (hash, &status));
    assert!(other.live().steps() > 0 && other.live().watched().what_if() == window.live().watched().what_if());
}

#[test]
fn built_in_things_have_short_links() {
    let runs = tempfile::tempdir().unwrap();
    let mut window = Window::open(built_in("brooks-layers"), runs.path());
    window.press(Key::PageDown);
    window.command(Key::K);
    let link = window.copy_link();
    assert_eq!(link, format!("{SITE}#lesson=brooks-layers&step=2"));
    assert_eq!(Window::of_link(&link, runs.path()).world().resource::<Teaching>().index, 1);

    let mut window = Window::open(built_in("woods1"), runs.path());
    window.command(Key::K);
    assert_eq!(window.copy_link(), format!("{SITE}#scene=woods1&seed=7"));
}

#[test]
fn one_file_opens_elsewhere_and_is_saved_with_its_brain_over_nothing() {
    let (mine, theirs) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    let mut window = Window::open(own_scene(mine.path()), &mine.path().join("runs"));
    window.command(Key::K);
    window.click("Save as one file…");
    window.pick(&theirs.path().join("bundle.ron"));
    drop((window, mine));

    store::replace(&theirs.path().join("copy-circle.ron"), "something else").unwrap();
    let mut window = Window::open(built_in("brooks-layers"), &theirs.path().join("runs"));
    window.open_file(&theirs.path().join("bundle.ron"));
    assert!(window.view().decision.layers[0].name == "circle" && !window.world().contains_resource::<Teaching>());
    window.command(Key::S);
    window.pick(&theirs.path().join("copy.ron"));
    assert!(window.text().starts_with("// Mine.") && window.text().contains("copy-circle-2.ron"));
    assert!(Scene::open(&theirs.path().join("copy.ron"), here()).is_ok());
    assert_eq!(std::fs::read_to_string(theirs.path().join("copy-circle.ron")).unwrap(), "something else");
}

#[test]
fn edits_to_a_shared_scene_are_recovered_with_its_brain() {
    let (mine, theirs) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    let mut window = Window::open(own_scene(mine.path()), &mine.path().join("runs"));
    window.command(Key::K);
    let mut window = Window::of_link(&window.copy_link(), theirs.path());
    let edited = format!("// Theirs.\n{}", window.text());
    window.world().resource_mut::<Editing>().change(|draft| draft.edit(edited.clone()));
    window.0.run_steps(2);
    drop(window);

    let mut window = Window::open(built_in("duel"), theirs.path());
    window.click("Recover");
    assert!(window.text() == edited && window.world().resource::<Opened>().name() == "mine");
    assert_eq!(window.view().decision.layers[0].name, "circle");
}

#[test]
fn a_pasted_lesson_opens_and_is_saved_with_its_files() {
    let folder = tempfile::tempdir().unwrap();
    let mut window = Window::open(opening::find("tests/fixtures/v1/lesson.ron".as_ref()).unwrap(), folder.path());
    window.command(Key::K);
    let link = window.copy_link();

    let mut window = Window::open(built_in("duel"), folder.path());
    window.0.event(egui::Event::Paste(link));
    window.0.run_steps(3);
    window.command(Key::S);
    window.click("The lesson");
    window.pick(&folder.path().join("copy.ron"));
    let lesson = &window.world().resource::<Teaching>().lesson;
    assert_eq!(lesson.source.path, Some(folder.path().join("copy.ron")));
    assert_eq!(lesson.steps[0].brain.as_deref(), Some("copy-tank-brain.ron"));
}
