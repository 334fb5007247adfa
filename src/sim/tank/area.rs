//! The areas in which tanks and waypoints are placed.

use rand::RngExt;
use serde::{Deserialize, Serialize, de};

use crate::sim::math::{Point, Random};

/// A uniform range that each game draws from. Files write `(low, high)`, or one number.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Interval(pub f32, pub f32);

impl Interval {
    fn draw(self, random: &mut Random) -> f32 {
        self.0 + (self.1 - self.0) * random.random::<f32>()
    }
}

impl<'de> Deserialize<'de> for Interval {
    fn deserialize<D: de::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(IntervalVisitor)
    }
}

struct IntervalVisitor;

impl<'de> de::Visitor<'de> for IntervalVisitor {
    type Value = Interval;

    fn expecting(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str("a number, or a range such as (40, 160)")
    }

    fn visit_f64<E: de::Error>(self, value: f64) -> Result<Interval, E> {
        Ok(Interval(value as f32, value as f32))
    }

    fn visit_i64<E: de::Error>(self, value: i64) -> Result<Interval, E> {
        self.visit_f64(value as f64)
    }

    fn visit_u64<E: de::Error>(self, value: u64) -> Result<Interval, E> {
        self.visit_f64(value as f64)
    }

    fn visit_seq<A: de::SeqAccess<'de>>(self, ends: A) -> Result<Interval, A::Error> {
        match Vec::<f32>::deserialize(de::value::SeqAccessDeserializer::new(ends))?[..] {
            [low, high] => Ok(Interval(low, high)),
            ref ends => Err(de::Error::invalid_length(ends.len(), &self)),
        }
    }
}

/// Where something may be placed. A side that is left out spans the arena, less a margin.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Area {
    /// The range of distances from the left side, in pixels.
    pub x: Option<Interval>,
    /// The range of distances from the top, in pixels.
    pub y: Option<Interval>,
}

impl Area {
    /// `margin` is a share of the arena's `size`.
    pub(super) fn draw(self, size: f32, margin: f32, random: &mut Random) -> Point {
        let anywhere = Interval(size * margin, size - size * margin);
        Point::new(self.x.unwrap_or(anywhere).draw(random), self.y.unwrap_or(anywhere).draw(random))
    }
}

/// Where a tank is placed, and which way it faces.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Start {
    /// The range of distances from the left side, in pixels. If it is left out, the range spans the arena.
    pub x: Option<Interval>,
    /// The range of distances from the top, in the same way.
    pub y: Option<Interval>,
    /// The heading in degrees, clockwise from facing right. If it is left out, each game draws one.
    pub heading: Option<f32>,
}

impl Start {
    /// Where the tank may be placed, whichever way it faces.
    pub fn area(self) -> Area {
        Area { x: self.x, y: self.y }
    }
}
