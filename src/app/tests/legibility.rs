//! Every word in the window can be read from the back row when it is projected at 1280 × 720.

use std::collections::{BTreeMap, BTreeSet};

use egui::epaint::TextShape;
use egui::{Key, Modifiers, Rect, Shape};

use super::{Window, built_in};
use crate::format::lesson::Lesson;
use crate::format::text::Source;
use crate::jobs::gallery::{Category, Exhibit};

const SIZE: [f32; 2] = [1280.0, 720.0];
/// The side panel lies to the right of this.
const SIDE: f32 = 600.0;

/// What was wrong, and the first view in which it was seen.
#[derive(Default)]
struct Faults(BTreeMap<String, String>);

impl Faults {
    /// Looks for words that are too small, in the tooltips, menus and folded sections too.
    fn find_small(&mut self, window: &mut Window, view: &str) {
        for shows_everything in [true, false] {
            window.0.ctx.memory_mut(|memory| memory.set_everything_is_visible(shows_everything));
            window.0.run_steps(2);
            assert!(!shows_everything || window.paints("Play one step"), "no tooltip is shown in {view}");
            for (text, _) in texts(window) {
                let sizes = text.galley.job.sections.iter().map(|section| section.format.font_id.size);
                if let Some(size) = sizes.reduce(f32::min).filter(|&size| size < 14.0) {
                    self.0.entry(format!("`{}` is {size} px", text.galley.text())).or_insert(view.into());
                }
            }
        }
    }

    /// Also looks for words of the side panel that lie on each other.
    fn find(&mut self, window: &mut Window, view: &str) {
        self.find_small(window, view);
        // A table sizes its columns by the last frame, so one that is being filled is wrong for a frame at a time.
        for overlap in (0..3).map(|_| overlaps(window)).reduce(|all, more| &all & &more).unwrap() {
            self.0.entry(overlap).or_insert(view.into());
        }
    }
}

/// The words of the side panel that lie on each other in the next frame.
fn overlaps(window: &mut Window) -> BTreeSet<String> {
    window.0.step();
    let mut overlaps = BTreeSet::new();
    let rows = texts(window).into_iter().flat_map(|(text, clip)| {
        let place = move |row: &egui::epaint::text::PlacedRow| {
            row.visuals.mesh_bounds.translate(text.pos.to_vec2() + row.pos.to_vec2()).intersect(clip).shrink(1.0)
        };
        text.galley.rows.iter().map(move |row| (row.text(), place(row)))
    });
    let rows: Vec<_> = rows.filter(|(_, rect)| rect.is_positive() && rect.left() > SIDE).collect();
    for (index, (words, rect)) in rows.iter().enumerate() {
        for (other, _) in rows[..index].iter().filter(|other| other.1.intersects(*rect)) {
            overlaps.insert(format!("`{words}` lies on `{other}`"));
        }
    }
    overlaps
}

impl Faults {
    fn find_in_every_panel(&mut self, window: &mut Window, scene: &str) {
        use Key::*;
        for key in [S, Num2, Num3, Num1, Num4, Num5, Num6, Num7, Num8, Num9, F8, Num4, F8, F9, F2, F3, F4, F6, F6, F5] {
            window.press(key);
            self.find(window, &format!("{scene}, after the key {key:?}"));
        }
    }

    #[track_caller]
    fn assert_none(self) {
        assert!(self.0.is_empty(), "{:#?}", self.0);
    }
}

/// The texts of the last frame, each with the rectangle that clips it.
fn texts(window: &Window) -> Vec<(&TextShape, Rect)> {
    let mut shapes: Vec<_> = window.0.output().shapes.iter().map(|it| (&it.shape, it.clip_rect)).collect();
    let mut texts = Vec::new();
    while let Some((shape, clip)) = shapes.pop() {
        match shape {
            Shape::Vec(inner) => shapes.extend(inner.iter().map(|shape| (shape, clip))),
            Shape::Text(text) if !text.galley.is_empty() => texts.push((text, clip)),
            _ => {}
        }
    }
    assert!(texts.len() > 5, "the window shows next to nothing");
    texts
}

fn projected(source: Source, runs: &tempfile::TempDir) -> Window {
    let mut window = Window::open(source, runs.path());
    window.0.set_size(SIZE.into());
    window.0.run_steps(12);
    window
}

#[test]
fn every_scene_is_legible_in_every_panel() {
    let (runs, mut faults) = (tempfile::tempdir().unwrap(), Faults::default());
    for Exhibit { name, .. } in Exhibit::all().iter().filter(|exhibit| exhibit.category != Category::Lessons) {
        let mut window = projected(built_in(name), &runs);
        window.press(Key::Space);
        faults.find_in_every_panel(&mut window, name);
    }
    faults.assert_none();
}

#[test]
fn every_step_of_every_lesson_is_legible() {
    let (runs, mut faults) = (tempfile::tempdir().unwrap(), Faults::default());
    for Exhibit { name, .. } in Exhibit::all().iter().filter(|exhibit| exhibit.category == Category::Lessons) {
        let mut window = projected(built_in(name), &runs);
        for step in 1..=Lesson::from_source(built_in(name)).unwrap().steps.len() {
            assert!(window.shows(&format!("step {step} of")));
            faults.find(&mut window, &format!("{name}, step {step}"));
            window.press(Key::PageDown);
        }
    }
    faults.assert_none();
}

#[test]
fn the_plots_of_learning_are_legible() {
    let (runs, mut faults) = (tempfile::tempdir().unwrap(), Faults::default());
    let mut window = projected(built_in("food-path"), &runs);
    for button in ["Learn anew", "Pause", "To the change"] {
        window.click(button);
    }
    window.wait_until(|window| window.shows("a soft change has just come"));
    faults.find(&mut window, "food-path");
    faults.assert_none();
}

#[test]
fn a_brain_of_six_layers_its_training_its_banner_and_the_dialogues_are_legible() {
    let (runs, mut faults) = (tempfile::tempdir().unwrap(), Faults::default());
    let senses = "[EnemyDistance, EnemyAim, ShellNearness, RayLeft, RayAhead, RayRight]";
    let layer = |index| format!(r#"Network(name: "layer-{index}", senses: {senses}, drives: [Move, Turn, Fire]),"#);
    let layers: String = (1..=6).map(layer).collect();
    let scene = format!("Tanks(layers: [{layers}], enemies: [(script: Hunter)], training: (games: 6000))");
    let mut window = projected(Source::built_in("tall", &scene), &runs);
    window.choose("Pace", "full speed");
    window.click("Evolve");
    window.wait_until(|window| window.shows("Done"));
    window.press(Key::Space);
    window.play_out();
    faults.find_in_every_panel(&mut window, "six layers");
    for (modifiers, key) in [(Modifiers::NONE, Key::F1), (Modifiers::COMMAND, Key::O)] {
        window.0.key_press_modifiers(modifiers, key);
        window.0.run_steps(4);
        assert!(window.shows("Keys") || window.shows("Open File"));
        faults.find_small(&mut window, &format!("the dialogue of {key:?}"));
        window.press(Key::Escape);
    }
    faults.assert_none();
}
