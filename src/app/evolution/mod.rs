//! Evolution in the background, and its champions on show. It is written once, for the trainers of both worlds.

mod animats;
mod evolves;
mod panel;
mod run;
mod tanks;

use bevy::prelude::*;

pub use self::panel::{Demonstrate, Evolution};
use crate::sim::evolve::TankTrainer;
use crate::sim::evolve::animats::AnimatTrainer;

pub(super) fn plugin(app: &mut App) {
    app.add_message::<Demonstrate>().add_plugins((panel::plugin::<TankTrainer>, panel::plugin::<AnimatTrainer>));
}
