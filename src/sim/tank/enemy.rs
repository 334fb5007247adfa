//! The tanks of the other team.

use serde::{Deserialize, Serialize};

use super::{Actuator, Area, Start, TankLayer};

/// A fixed way to behave, for an enemy that has no brain.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Script {
    /// Does nothing.
    SittingDuck,
    /// Drives in a circle to the right, firing.
    Lazy,
    /// Fires, and now and then picks a new move and turn.
    Random,
    /// Stands still, turns towards the agent and fires.
    Turret,
    /// Aims and fires as a turret does, and closes in.
    Hunter,
    /// Aims and fires as a turret does, and backs away.
    Sniper,
    /// Drives to each waypoint, and never fires.
    Racer,
}

impl Script {
    /// Every script, in the order in which they are declared.
    pub const ALL: [Self; 7] =
        [Self::SittingDuck, Self::Lazy, Self::Random, Self::Turret, Self::Hunter, Self::Sniper, Self::Racer];

    /// Its name in captions and tables.
    pub fn label(self) -> &'static str {
        ["sitting duck", "lazy", "random", "turret", "hunter", "sniper", "racer"][self as usize]
    }
}

/// What decides an enemy's actions.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Controller {
    /// It follows one of these in each game, taking them in turn.
    Scripts(Vec<Script>),
    /// It has these layers, from the top down.
    Brain(Vec<TankLayer>),
}

/// A tank that the agent fights or races.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Enemy {
    /// What decides its actions.
    pub controller: Controller,
    /// Where it may be placed.
    pub start: Start,
    /// The least number of steps between two of its shots.
    pub reload: u32,
}

impl Enemy {
    /// Whether it could ever fire.
    pub fn is_armed(&self) -> bool {
        match &self.controller {
            Controller::Scripts(scripts) => scripts.iter().any(|it| ![Script::SittingDuck, Script::Racer].contains(it)),
            Controller::Brain(layers) => layers.iter().any(|layer| layer.drives.contains(&Actuator::Fire)),
        }
    }

    /// Whether it has no starting place of its own. In a race, such enemies line up with the agent and race it.
    pub fn lines_up(&self) -> bool {
        self.start.area() == Area::default()
    }
}
