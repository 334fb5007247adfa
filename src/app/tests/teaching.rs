//! The timeline, what-ifs, lessons and settings, through the window.

use egui::{Key, Modifiers};
use egui_kittest::kittest::Queryable;

use super::{Window, built_in};
use crate::app::opened::Teaching;
use crate::app::playback::Playback;
use crate::app::settings::Settings;
use crate::app::stepping;
use crate::draw::Theme;
use crate::format::LESSONS;
use crate::store::here;

impl Window {
    pub fn press(&mut self, key: Key) {
        self.0.key_press(key);
        self.0.run_steps(3);
    }

    /// The step on show, and its state.
    fn moment(&self) -> (u32, u64) {
        (self.live().steps(), self.live().watched().state_hash())
    }

    fn paused(scene: &str, runs: &tempfile::TempDir) -> Self {
        let mut window = Self::open(built_in(scene), runs.path());
        window.click("Pause");
        window
    }

    fn step(&mut self, steps: u32) {
        (0..steps).for_each(|_| self.world().run_system_cached(stepping::step).unwrap());
        self.0.run_steps(2);
    }
}

#[test]
fn stepping_back_and_playing_on_reaches_the_same_state() {
    let runs = tempfile::tempdir().unwrap();
    for (scene, learns) in
        [("gauntlet", false), ("duel", false), ("brooks", false), ("meadow", false), ("meadow", true)]
    {
        let mut window = Window::paused(scene, &runs);
        if learns {
            window.click("Learning");
            window.click("Learn anew");
        }
        window.step(40);
        let (step, hash) = window.moment();
        window.click("Step back");
        assert_eq!(window.moment().0, step - 1);
        let strip = window.0.get_by_label("Timeline").rect();
        window.click_at(strip.left_center() + egui::vec2(60.0, -8.0));
        let earlier = window.moment().0;
        assert!(earlier < 10, "{earlier}");
        window.step(step - earlier);
        assert_eq!(window.moment(), (step, hash), "{scene}");
    }
}

#[test]
fn the_alarm_pauses_on_each_takeover_of_its_layer() {
    let runs = tempfile::tempdir().unwrap();
    let mut window = Window::paused("brooks", &runs);
    (0..2).for_each(|_| window.press(Key::Z));
    let mut stops = Vec::new();
    for _ in 0..2 {
        window.click("Play");
        window.wait_until(|window| !window.0.state().0.world().resource::<Playback>().transport.playing);
        assert!(window.view().decision.explain().starts_with("avoid"));
        stops.push(window.moment().0);
    }
    window.click("Last takeover");
    assert!(stops[0] < stops[1] && window.moment().0 == stops[0]);
    window.click("Next takeover");
    assert_eq!(window.moment().0, stops[1]);
}

#[test]
fn a_what_if_is_measured_and_outlasts_its_game() {
    let runs = tempfile::tempdir().unwrap();
    let mut window = Window::paused("gauntlet", &runs);
    window.click("What if");
    window.click("Ghost");
    window.click("Solo seek");
    window.wait_until(|window| window.shows("it arrives in 0%, not 100%"));
    window.click("Next game");
    window.click("Raise seek");
    assert!(window.shows("What if: dodge and avoid muted; dodge over seek over avoid"));
    window.play_out();
    assert!(!window.live().watched().is_success() && window.live().others()[0].is_success());
    window.click("As built");
    window.click("Lesions");
    window.wait_until(|window| window.shows("without seek"));
    assert!(window.shows("The scene's own brain"));
}

#[test]
fn the_arrows_drive_a_layer_in_both_worlds() {
    let runs = tempfile::tempdir().unwrap();
    for (scene, sentence) in [("waypoint", "you overrule seek"), ("meadow", "you overrule")] {
        let mut window = Window::open(built_in(scene), runs.path());
        window.press(Key::H);
        window.0.key_down(Key::ArrowLeft);
        window.wait_until(|window| window.view().decision.explain().starts_with(sentence));
        assert!(window.world().resource::<Playback>().transport.playing);
        window.0.key_up(Key::ArrowLeft);
        window.wait_until(|window| !window.view().decision.explain().contains("you"));
    }
}

#[test]
fn a_clicker_goes_through_every_shipped_lesson() {
    for (name, _) in LESSONS {
        let runs = tempfile::tempdir().unwrap();
        let mut window = Window::open(built_in(name), runs.path());
        let lesson = window.world().resource::<Teaching>().lesson.clone();
        for step in &lesson.steps {
            assert!(window.shows(&step.caption) && !window.shows("did not work"), "{}", step.caption);
            if step.play.is_none() {
                let replay = step.replay(&step.agents(&lesson.source, Default::default()).unwrap());
                assert_eq!(window.moment(), (step.moment, replay.watched().state_hash()));
            }
            window.press(Key::PageDown);
        }
        window.press(Key::PageUp);
        assert!(window.shows(&lesson.steps[lesson.steps.len() - 2].caption));
    }
}

#[test]
fn saved_views_open_as_they_were_seen() {
    let folder = tempfile::tempdir().unwrap();
    let (lesson, brain) = (folder.path().join("talk.ron"), folder.path().join("other.ron"));
    std::fs::write(&lesson, "Lesson(steps: [\n    // Mine.\n    (scene: \"gauntlet\", seed: 4),\n])").unwrap();
    std::fs::copy("scenes/brains/duel.ron", &brain).unwrap();
    let mut window =
        Window::open(crate::format::text::Source::read(&lesson, here()).unwrap(), &folder.path().join("runs"));
    let mut seen = Vec::new();
    for caption in ["A \"fork\"", "Another brain"] {
        window.step(50);
        if seen.is_empty() {
            window.click("Ghost");
            window.press(Key::Num8);
            window.click("Mute seek");
        } else {
            window.open_brain(Some(&brain));
            window.0.run_steps(2);
        }
        window.step(30);
        seen.push((caption, window.moment(), window.live().others()[0].state_hash()));
        window.0.key_press_modifiers(Modifiers::COMMAND, Key::L);
        window.0.run_steps(3);
        window.0.get_by_label("Caption").type_text(caption);
        window.0.run_steps(2);
        window.click("Save step");
    }
    std::fs::remove_file(brain).unwrap();
    assert!(std::fs::read_to_string(&lesson).unwrap().contains("// Mine."));
    let mut window =
        Window::open(crate::format::text::Source::read(&lesson, here()).unwrap(), &folder.path().join("runs"));
    for (caption, moment, ghost) in seen {
        window.press(Key::PageDown);
        assert!(window.shows(caption));
        assert_eq!((window.moment(), window.live().others()[0].state_hash()), (moment, ghost));
    }
}

#[test]
fn the_shelf_offers_failures_and_the_way_back() {
    let runs = tempfile::tempdir().unwrap();
    std::fs::copy("scenes/brains/waypoint.ron", runs.path().join("gauntlet-seed1-9games-abcdef.ron")).unwrap();
    let mut window = Window::paused("gauntlet", &runs);
    window.click("Shelf");
    window.click("Go to Brains");
    for (item, layers, senses) in [("gauntlet-clingy", 3, 4), ("gauntlet-seed1-9games-abcdef", 1, 2), ("its own", 3, 3)]
    {
        window.click(item);
        let decision = &window.view().decision;
        assert_eq!((decision.layers.len(), decision.layers[0].readings.len()), (layers, senses));
    }
}

#[test]
fn control_and_a_digit_does_what_the_f_key_does() {
    let runs = tempfile::tempdir().unwrap();
    let mut window = Window::paused("waypoint", &runs);
    for key in [Key::Num3, Key::Num5] {
        window.0.key_press_modifiers(Modifiers::COMMAND, key);
        window.0.run_steps(3);
    }
    assert!(window.paints("as built") && window.world().resource::<Settings>().is_presenting);
    assert!(window.shows("Evolve"), "3 and 5 alone would have changed the panel");
}

#[test]
fn a_hidden_windows_game_waits() {
    let runs = tempfile::tempdir().unwrap();
    let mut window = Window::open(built_in("waypoint"), runs.path());
    let before = window.moment();
    for is_hidden in [true, false] {
        window.world().insert_resource(crate::app::schedule::Hidden(is_hidden));
        window.0.run_steps(8);
        assert_eq!((window.moment() == before, window.0.ctx.has_requested_repaint()), (is_hidden, !is_hidden));
    }
}

#[test]
fn the_theme_and_the_scale_are_remembered_and_presenting_is_not() {
    let runs = tempfile::tempdir().unwrap();
    let mut window = Window::paused("waypoint", &runs);
    window.press(Key::F10);
    window.0.key_press_modifiers(Modifiers::COMMAND, Key::Plus);
    window.press(Key::F5);
    assert!(!window.shows("Experiment"));

    let mut window = Window::paused("waypoint", &runs);
    let &Settings { theme, scale, is_presenting, .. } = window.world().resource();
    assert_eq!((theme, scale, is_presenting), (Theme::Light, Some(125), false));
    assert!(!window.0.ctx.global_style().visuals.dark_mode);
}

#[test]
fn the_view_is_exported_and_a_place_that_cannot_be_written_is_reported() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("file"), "").unwrap();
    let mut window = Window::paused("gauntlet", &folder);
    for name in ["slide.svg", "file/slide.svg"] {
        window.0.key_press_modifiers(Modifiers::COMMAND, Key::E);
        window.0.run_steps(3);
        window.pick(&folder.path().join(name));
        window.wait_until(|window| !window.shows("Exporting"));
    }
    let slide = std::fs::read_to_string(folder.path().join("slide.svg")).unwrap();
    assert!(slide.contains("dodge"));
    window.wait_until(|window| window.shows("cannot be written"));
}

#[test]
fn a_lessons_run_leaves_the_users_paused_run_alone() {
    let folder = tempfile::tempdir().unwrap();
    let (runs, lesson) = (
        folder.path().join("runs"),
        "Lesson(steps: [(scene: \"waypoint\", seed: 7, evolve: Default, show: [Evolution])])",
    );
    let mut window = Window::open(built_in("waypoint"), &runs);
    window.click("Evolve");
    window.click("Pause run");
    drop(window);
    let checkpoint = runs.read_dir().unwrap().next().unwrap().unwrap().path();

    let mut window = Window::open(crate::format::text::Source::built_in("talk", lesson), &runs);
    window.click("Stop");
    window.wait_until(|window| window.shows("Stopped"));
    drop(window);
    assert!(checkpoint.exists() && Window::open(built_in("waypoint"), &runs).shows("Paused at"));
}

#[test]
fn a_change_that_is_still_to_come_can_be_dropped_and_one_at_the_end_replays_the_game() {
    let runs = tempfile::tempdir().unwrap();
    let mut window = Window::paused("gauntlet", &runs);
    window.click("What if");
    window.step(20);
    window.click("Mute seek");
    window.click("Step back");
    window.click("As built");
    window.play_out();
    assert!(window.live().watched().is_success());
    window.click("Mute seek");
    assert!(window.shows("game 1, step 0") && window.shows("What if: seek muted"));
}
