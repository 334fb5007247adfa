//! What a tank can know. Each sense is zero when its object is absent, so that layers sleep.

use std::f32::consts::SQRT_2;
use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::Rules;
use crate::sim::math::lanes::Lanes;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Sense {
    WaypointBearing,
    WaypointDistance,
    EnemyBearing,
    EnemyDistance,
    /// My bearing, as the nearest enemy's cannon sees it.
    EnemyAim,
    RayLeft,
    RayAhead,
    RayRight,
    ShellBearing,
    ShellNearness,
    ShellMiss,
    /// My last move was blocked.
    Bump,
    Health,
    Clock,
    /// Drawn anew in each step.
    Chance,
}

/// How people measure a sense.
#[derive(Clone, Debug, PartialEq)]
pub struct Gauge {
    pub unit: &'static str,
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
    pub const COUNT: usize = Self::Chance as usize + 1;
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
    pub const RAYS: [Self; 3] = [Self::RayLeft, Self::RayAhead, Self::RayRight];
    pub const SHELLS: [Self; 3] = [Self::ShellBearing, Self::ShellNearness, Self::ShellMiss];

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

    /// The sense that is zero exactly when this one's object is absent. None if it never is.
    pub fn presence(self) -> Option<Self> {
        match self {
            Self::WaypointBearing | Self::WaypointDistance => Some(Self::WaypointDistance),
            Self::EnemyBearing | Self::EnemyDistance | Self::EnemyAim => Some(Self::EnemyDistance),
            Self::ShellBearing | Self::ShellNearness | Self::ShellMiss => Some(Self::ShellNearness),
            Self::RayLeft | Self::RayAhead | Self::RayRight | Self::Bump => Some(self),
            Self::Health | Self::Clock | Self::Chance => None,
        }
    }

    pub fn is_distance(self) -> bool {
        matches!(self, Self::WaypointDistance | Self::EnemyDistance)
    }

    /// What it senses, if a scene may have none.
    pub fn object(self) -> Option<&'static str> {
        match self.presence()? {
            Self::WaypointDistance => Some("waypoint"),
            Self::EnemyDistance => Some("enemy"),
            Self::ShellNearness => Some("enemy that fires"),
            _ => None,
        }
    }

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

/// One tank's senses in every lane. Those that none of its layers reads mean nothing.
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
