//! What a tank can know. Each sense is zero when its object is absent, so that layers sleep.

use serde::{Deserialize, Serialize};

use crate::math::lanes::Lanes;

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
}

impl Sense {
    pub const COUNT: usize = Self::ShellMiss as usize + 1;
    pub const RAYS: [Self; 3] = [Self::RayLeft, Self::RayAhead, Self::RayRight];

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
        }
    }
}

/// One tank's senses in every lane. Those that none of its layers reads stay zero.
#[derive(Clone, Debug, Default)]
pub struct Senses(pub(super) [Lanes; Sense::COUNT]);

impl std::ops::Index<Sense> for Senses {
    type Output = Lanes;

    #[inline(always)]
    fn index(&self, sense: Sense) -> &Lanes {
        &self.0[sense as usize]
    }
}

impl std::ops::IndexMut<Sense> for Senses {
    #[inline(always)]
    fn index_mut(&mut self, sense: Sense) -> &mut Lanes {
        &mut self.0[sense as usize]
    }
}
