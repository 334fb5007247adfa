//! The window's systems and panels with no display, for tests and benchmarks.

use std::time::Duration;

use bevy::prelude::*;

use super::layout::DrawPanels;
use super::start::{self, StartOptions};
use crate::format::text::Problem;

/// The whole app but for its window and its graphics adapter. Meshes and sprites are made, and never drawn.
pub struct Headless(pub(super) App);

impl Headless {
    /// Refuses a file with a mistake, as the window does.
    pub fn new(options: StartOptions) -> Result<Self, Problem> {
        let mut app = start::build(options)?;
        app.add_plugins((TaskPoolPlugin::default(), TransformPlugin, AssetPlugin::default()))
            .init_asset::<Mesh>()
            .init_asset::<Image>()
            .init_resource::<Time>();
        Ok(Self(app))
    }

    /// One frame, in which this much time passes.
    pub fn frame(&mut self, ui: &mut egui::Ui, time: Duration) {
        self.0.world_mut().resource_mut::<Time>().advance_by(time);
        self.0.update();
        let (draw, ui) = (|In(ui), mut panels: DrawPanels| panels.draw(ui), ui.new_child(default()));
        self.0.world_mut().run_system_cached_with::<In<egui::Ui>, (), _, _>(draw, ui).expect("the settings are there");
    }
}
