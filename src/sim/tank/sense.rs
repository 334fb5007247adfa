//! What a tank can sense. Each sense is zero when its object is absent, so that a layer with nothing to sense sleeps.

use std::f32::consts::SQRT_2;
use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::Rules;
use crate::sim::math::Lanes;

/// One value that a tank's layer can read. Each lies from −1 to 1, and a bearing is positive to the right.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Sense {
    /// The angle from the tank's heading to its next waypoint.
    WaypointBearing,
    /// The distance to its next waypoint, as a share of the arena's diagonal.
    WaypointDistance,
    /// The angle from its heading to the nearest enemy.
    EnemyBearing,
    /// The distance to the nearest enemy, as a share of the arena's diagonal.
    EnemyDistance,
    /// The angle from the nearest enemy's cannon to this tank. It is zero when the enemy aims straight at it.
    EnemyAim,
    /// How near a side or an obstacle is along the left ray: 1 when touching, and 0 when out of reach.
    RayLeft,
    /// The same, along the ray that points straight ahead.
    RayAhead,
    /// The same, along the right ray.
    RayRight,
    /// The angle from its heading to the nearest shell that is about to hit it or pass close by.
    ShellBearing,
    /// How near that shell is: 1 when touching, and 0 when out of sight.
    ShellNearness,
    /// How far to one side that shell will pass.
    ShellMiss,
    /// It is 1 if the tank's last move was blocked.
    Bump,
    /// The share of its health that is left.
    Health,
    /// The share of the game's steps that have been played.
    Clock,
    /// A random number from 0 to 1, drawn anew in each step.
    Chance,
}

/// The unit in which people state a sense, such as degrees or pixels, and how that maps to a reading.
#[derive(Clone, Debug, PartialEq)]
pub struct Gauge {
    /// The text that follows an amount, with a leading space if it needs one.
    pub unit: &'static str,
    /// The amounts that can be sensed.
    pub range: RangeInclusive<f32>,
    /// The amount that reads as 1, or as 0 for a nearness.
    full: f32,
    /// Whether the reading falls as the amount grows.
    pub is_nearness: bool,
}

impl Gauge {
    /// What a network would read for an amount.
    pub fn reading(&self, amount: f32) -> f32 {
        let share = amount * (1.0 / self.full);
        if self.is_nearness { 1.0 - share } else { share }
    }
}

impl Sense {
    /// How many senses there are.
    pub const COUNT: usize = Self::Chance as usize + 1;
    /// Every sense, in the order in which they are declared.
    pub const ALL: [Self; Self::COUNT] = {
        use Sense::*;
        [
            WaypointBearing,
            WaypointDistance,
            EnemyBearing,
            EnemyDistance,
            EnemyAim,
            RayLeft,
            RayAhead,
            RayRight,
            ShellBearing,
            ShellNearness,
            ShellMiss,
            Bump,
            Health,
            Clock,
            Chance,
        ]
    };
    /// The range finders, from left to right.
    pub const RAYS: [Self; 3] = [Self::RayLeft, Self::RayAhead, Self::RayRight];
    /// The senses that tell of an approaching shell.
    pub const SHELLS: [Self; 3] = [Self::ShellBearing, Self::ShellNearness, Self::ShellMiss];

    /// Its name in diagrams and tables.
    pub fn label(self) -> &'static str {
        match self {
            Self::WaypointBearing => "flag bearing",
            Self::WaypointDistance => "flag distance",
            Self::EnemyBearing => "enemy bearing",
            Self::EnemyDistance => "enemy distance",
            Self::EnemyAim => "enemy aim",
            Self::RayLeft => "ray left",
            Self::RayAhead => "ray ahead",
            Self::RayRight => "ray right",
            Self::ShellBearing => "shell bearing",
            Self::ShellNearness => "shell nearness",
            Self::ShellMiss => "shell miss",
            Self::Bump => "bump",
            Self::Health => "health",
            Self::Clock => "clock",
            Self::Chance => "chance",
        }
    }

    /// The sense that is zero exactly when this one's object is absent. It is `None` if the object is always there.
    pub fn presence(self) -> Option<Self> {
        match self {
            Self::WaypointBearing | Self::WaypointDistance => Some(Self::WaypointDistance),
            Self::EnemyBearing | Self::EnemyDistance | Self::EnemyAim => Some(Self::EnemyDistance),
            Self::ShellBearing | Self::ShellNearness | Self::ShellMiss => Some(Self::ShellNearness),
            Self::RayLeft | Self::RayAhead | Self::RayRight | Self::Bump => Some(self),
            Self::Health | Self::Clock | Self::Chance => None,
        }
    }

    /// Whether it grows with distance, and so keeps a layer awake however far away its object is.
    pub fn is_distance(self) -> bool {
        matches!(self, Self::WaypointDistance | Self::EnemyDistance)
    }

    /// The name of what it senses, if that is something which a scene may lack.
    pub fn object(self) -> Option<&'static str> {
        match self.presence()? {
            Self::WaypointDistance => Some("waypoint"),
            Self::EnemyDistance => Some("enemy"),
            Self::ShellNearness => Some("enemy that fires"),
            _ => None,
        }
    }

    /// Its unit and range under these rules.
    pub fn gauge(self, rules: &Rules) -> Gauge {
        let gauge = |unit, low, full| Gauge { unit, range: low..=full, full, is_nearness: false };
        let nearness =
            |reach: f32| Gauge { range: 0.0..=reach.next_down(), is_nearness: true, ..gauge(" px", 0.0, reach) };
        match self {
            Self::WaypointBearing | Self::EnemyBearing | Self::EnemyAim | Self::ShellBearing => {
                gauge("°", -180.0, 180.0)
            }
            Self::WaypointDistance | Self::EnemyDistance => gauge(" px", 0.0, rules.size * SQRT_2),
            Self::RayLeft | Self::RayAhead | Self::RayRight => nearness(rules.ray_length),
            Self::ShellNearness => nearness(rules.shell_sight),
            Self::ShellMiss => gauge(" px", -rules.shell_miss, rules.shell_miss),
            Self::Bump => gauge("", 1.0, 1.0),
            Self::Health => gauge(" points", 1.0, rules.health as f32),
            Self::Clock => Gauge { range: 0.0..=rules.steps as f32 - 1.0, ..gauge(" steps", 0.0, rules.steps as f32) },
            Self::Chance => Gauge { range: 0.0..=1_f32.next_down(), ..gauge("", 0.0, 1.0) },
        }
    }
}

/// The values of one tank's senses in every lane. Only those that its layers read are filled in.
#[derive(Clone, Debug, Default)]
pub struct TankSenses(pub(super) [Lanes; Sense::COUNT]);

impl std::ops::Index<Sense> for TankSenses {
    type Output = Lanes;

    #[inline(always)]
    fn index(&self, sense: Sense) -> &Lanes {
        &self.0[sense as usize]
    }
}

impl std::ops::IndexMut<Sense> for TankSenses {
    #[inline(always)]
    fn index_mut(&mut self, sense: Sense) -> &mut Lanes {
        &mut self.0[sense as usize]
    }
}
