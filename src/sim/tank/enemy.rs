//! The tanks of the other team.

use serde::{Deserialize, Serialize};

use super::{Actuator, Area, Start, TankLayer};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Script {
    /// Does nothing.
    SittingDuck,
    /// Drives in a circle to the right, firing.
    Lazy,
    /// Fires, and now and then picks a new move and turn.
    Random,
    /// Aims.
    Turret,
    /// Aims, and closes in.
    Hunter,
    /// Aims, and backs away.
    Sniper,
    /// Drives to each waypoint, and never fires.
    Racer,
}

impl Script {
    pub const ALL: [Self; 7] =
        [Self::SittingDuck, Self::Lazy, Self::Random, Self::Turret, Self::Hunter, Self::Sniper, Self::Racer];

    pub fn label(self) -> &'static str {
        ["sitting duck", "lazy", "random", "turret", "hunter", "sniper", "racer"][self as usize]
    }
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub enum Controller {
    /// Games cycle through these.
    Scripts(Vec<Script>),
    Brain(Vec<TankLayer>),
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Enemy {
    pub controller: Controller,
    pub start: Start,
    pub reload: u32,
}

impl Enemy {
    pub fn is_armed(&self) -> bool {
        match &self.controller {
            Controller::Scripts(scripts) => scripts.iter().any(|it| ![Script::SittingDuck, Script::Racer].contains(it)),
            Controller::Brain(layers) => layers.iter().any(|layer| layer.drives.contains(&Actuator::Fire)),
        }
    }

    /// In a race, the enemies with no place of their own line up with the agent and race it.
    pub fn lines_up(&self) -> bool {
        self.start.area() == Area::default()
    }
}
