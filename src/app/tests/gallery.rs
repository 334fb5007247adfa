//! The gallery in the Shelf tab.

use std::collections::HashSet;

use egui::{Key, Shape, TextureId};
use egui_kittest::kittest::Queryable;

use super::{Window, built_in};
use crate::jobs::gallery::Exhibit;
use crate::sim::math::Vectors;

impl Window {
    fn marked_cards(&self) -> Vec<&'static str> {
        use egui_kittest::kittest::NodeT;
        let is_marked = |name: &&str| {
            self.0.get_by_label(&format!("Open {name}")).accesskit_node().toggled()
                == Some(egui::accesskit::Toggled::True)
        };
        Exhibit::all().iter().map(|exhibit| exhibit.name).filter(is_marked).collect()
    }

    fn card_pictures(&self) -> HashSet<TextureId> {
        let picture = |shape: &Shape| {
            if let Shape::Rect(rect) = shape { Some(rect.brush.as_ref()?.fill_texture_id) } else { None }
        };
        self.0.output().shapes.iter().filter_map(|clipped| picture(&clipped.shape)).collect()
    }
}

#[test]
fn a_card_opens_what_it_shows_and_is_then_marked() {
    let runs = tempfile::tempdir().unwrap();
    let mut window = Window::open(built_in("gauntlet"), runs.path());
    window.click("Shelf");
    assert_eq!(window.marked_cards(), ["gauntlet"]);
    window.click("Open brooks-layers");
    assert!(window.shows("step 1 of") && !window.shows("Go to Mazes"));
    window.click("Shelf");
    assert_eq!(window.marked_cards(), ["brooks-layers", "brooks"]);

    window.click("Go to Mazes");
    window.click("Open woods1");
    assert!(window.shows("Learn anew") && !window.shows("step 1 of"));
    window.click("Shelf");
    assert!(window.marked_cards() == ["woods1"] && !window.shows("My runs"));
}

#[test]
fn the_keyboard_moves_among_the_cards_and_opens_one() {
    let runs = tempfile::tempdir().unwrap();
    let mut window = Window::open(built_in("gauntlet"), runs.path());
    window.press(Key::S);
    window.0.get_by_label("Open waypoint").focus();
    window.0.run_steps(3);
    for key in [Key::ArrowRight, Key::ArrowDown] {
        window.press(key);
    }
    assert!(window.0.get_by_label("Open duel").is_focused());
    assert!(window.0.query_by_label("Pause").is_some(), "the arrows have not stepped the game");
    window.press(Key::Enter);
    window.press(Key::S);
    assert_eq!(window.marked_cards(), ["duel"]);
}

#[test]
fn the_pictures_arrive_for_both_themes_and_then_the_window_rests() {
    let runs = tempfile::tempdir().unwrap();
    let mut window = Window::open(built_in("gauntlet"), runs.path());
    window.click("Pause");
    window.0.set_size([1400.0, 4000.0].into());
    window.press(Key::S);
    window.wait_until(|window| window.card_pictures().len() == Exhibit::all().len());
    window.0.run_steps(10);
    assert!(!window.0.ctx.has_requested_repaint(), "{:?}", window.0.ctx.repaint_causes());
    let dark = window.card_pictures();
    window.press(Key::F10);
    let light = window.card_pictures();
    assert_eq!([dark.len(), light.len(), dark.union(&light).count() / 2], [Exhibit::all().len(); 3]);
}

#[test]
fn no_two_pictures_are_the_same() {
    let pictures = Exhibit::all().iter().flat_map(|exhibit| exhibit.thumbnail(Vectors::default()));
    assert_eq!(pictures.map(|pixels| pixels.take()).collect::<HashSet<_>>().len(), 2 * Exhibit::all().len());
}
