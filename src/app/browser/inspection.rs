//! What is on the canvas, for a script that cannot see into it.

use std::cell::RefCell;

use bevy_egui::EguiContext;
use egui::{Context, FullOutput, Plugin};
use serde::Serialize;
use wasm_bindgen::prelude::*;

use super::inbox;
use crate::app::prelude::*;

/// The last frame that was drawn. Places are in the page's pixels.
#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
struct Screen {
    frames: u64,
    scene: String,
    status: String,
    is_playing: bool,
    is_edited: bool,
    /// The left and top of the world, and the size of one of its units.
    world: [f32; 3],
    /// The words of each control and label, with its middle. They are gathered only once a script has asked for them.
    labels: Vec<(String, [f32; 2])>,
}

thread_local! {
    static SCREEN: RefCell<Screen> = RefCell::default();
}

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Panels, note.in_set(Area::Render));
}

/// The last frame, as JSON.
#[wasm_bindgen]
pub fn screen() -> String {
    SCREEN.with_borrow(|screen| serde_json::to_string(screen).expect("it is plain data"))
}

/// Starts to gather labels, which slows each frame a little.
#[wasm_bindgen(js_name = gatherLabels)]
pub fn gather_labels() {
    let start = |mut context: Single<&mut EguiContext>| -> Attempt {
        context.get_mut().enable_accesskit();
        context.get_mut().add_plugin(LabelGatherer);
        Ok(())
    };
    inbox::post(Action::new(start, ()));
}

fn note(
    (ui, view, lens): (Res<WindowUi>, Res<View>, Res<Lens>),
    (opened, playback, editing): (Res<Opened>, Res<Playback>, Option<Res<Editing>>),
) {
    let (corner, scale) = (lens.to_screen.translation, lens.to_screen.scaling);
    SCREEN.with_borrow_mut(|screen| {
        *screen = Screen {
            frames: screen.frames + 1,
            scene: opened.name().into(),
            status: view.status.clone(),
            is_playing: playback.transport.playing,
            is_edited: editing.is_some_and(|editing| editing.draft.is_modified()),
            world: [corner.x, corner.y, scale].map(|length| length * ui.ctx().zoom_factor()),
            labels: std::mem::take(&mut screen.labels),
        };
    });
}

/// Reads the tree that egui makes for screen readers.
struct LabelGatherer;

impl Plugin for LabelGatherer {
    fn debug_name(&self) -> &'static str {
        "labels"
    }

    fn output_hook(&mut self, context: &Context, output: &mut FullOutput) {
        let nodes = output.platform_output.accesskit_update.iter().flat_map(|tree| &tree.nodes);
        let labels = nodes.filter(|(_, node)| node.role() != egui::accesskit::Role::TextRun).filter_map(|(_, node)| {
            let (words, bounds) = (node.label().or(node.value())?, node.bounds()?);
            let middle =
                [bounds.x0 + bounds.x1, bounds.y0 + bounds.y1].map(|sum| sum as f32 / 2.0 * context.zoom_factor());
            Some((words.to_owned(), middle))
        });
        SCREEN.with_borrow_mut(|screen| screen.labels = labels.collect());
    }
}
