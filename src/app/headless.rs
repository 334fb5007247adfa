//! The window's systems and panels with no display, for tests and benchmarks.

use std::time::Duration;

use bevy::prelude::{App, Time};

use super::{Start, layout};
use crate::format::text::Problem;

pub struct Headless(pub(super) App);

impl Headless {
    pub fn new(start: Start) -> Result<Self, Problem> {
        let mut app = super::build(start)?;
        app.init_resource::<Time>();
        Ok(Self(app))
    }

    /// One frame, in which this much time passes.
    pub fn frame(&mut self, ui: &mut egui::Ui, time: Duration) {
        self.0.world_mut().resource_mut::<Time>().advance_by(time);
        self.0.update();
        layout::draw(self.0.world_mut(), ui);
    }
}
