//! The constants of the tank world, which a scene may change.

use serde::{Deserialize, Serialize};

/// The sizes, speeds and times that all tanks of a task share. Lengths are in pixels and times in steps.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Rules {
    /// The side of the square arena.
    pub size: f32,
    /// The longest that a game lasts.
    pub steps: u32,
    /// The points that a tank starts with. A hit or a collision costs one.
    pub health: u32,
    /// A tank is a disc of this radius.
    pub radius: f32,
    /// How far a tank moves in a step.
    pub speed: f32,
    /// How many degrees a tank turns in a step.
    pub turn: f32,
    /// The least time between two collisions that cost health.
    pub grace: u32,
    /// The least time between two of the agent's shots.
    pub reload: u32,
    /// How far a shell flies in a step.
    pub shell_speed: f32,
    /// How near a tank must come to a waypoint.
    pub arrival: f32,
    /// How far a ray reaches beyond the tank's edge.
    pub ray_length: f32,
    /// Degrees between the middle ray and each of the others.
    pub ray_angle: f32,
    /// How far away a shell is sensed.
    pub shell_sight: f32,
    /// A shell is sensed only if it will pass within this distance of the tank's centre.
    pub shell_miss: f32,
}

impl Default for Rules {
    fn default() -> Self {
        Self {
            size: 600.0,
            steps: 1000,
            health: 4,
            radius: 12.0,
            speed: 2.0,
            turn: 4.0,
            grace: 25,
            reload: 50,
            shell_speed: 6.0,
            arrival: 20.0,
            ray_length: 60.0,
            ray_angle: 30.0,
            shell_sight: 120.0,
            shell_miss: 36.0,
        }
    }
}

impl Rules {
    /// The narrowest gap that a tank might get through. It is only tested where a step ends, so it can skip a little.
    pub fn narrowest_gap(&self) -> f32 {
        (4.0 * self.radius * self.radius - self.speed * self.speed).max(0.0).sqrt()
    }

    /// The left, middle and right rays' angles from the heading, in degrees.
    pub fn ray_angles(&self) -> [f32; 3] {
        [-self.ray_angle, 0.0, self.ray_angle]
    }
}
