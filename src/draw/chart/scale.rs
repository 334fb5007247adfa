//! Values as places along an axis.

const MOST_TICKS: f32 = 8.0;

/// A linear map from a range of values to places in a picture, with ticks at round numbers.
#[derive(Clone, Copy, Debug)]
pub struct Scale {
    low: f64,
    high: f64,
    /// Between two ticks.
    step: f64,
    /// The places of the lowest value and the highest.
    pub ends: [f32; 2],
}

/// The least and the greatest of some values. It ignores what is not a number.
pub fn extent(values: impl IntoIterator<Item = f64>) -> [f64; 2] {
    let widen = |[low, high]: [f64; 2], it| [if it < low { it } else { low }, if it > high { it } else { high }];
    values.into_iter().fold([f64::INFINITY, f64::NEG_INFINITY], widen)
}

impl Scale {
    /// Makes a scale from one value to the other, with ticks at least `gap` apart. An empty range is widened.
    pub fn new([low, high]: [f64; 2], ends: [f32; 2], gap: f32) -> Self {
        let (low, high) = match high - low {
            range if !range.is_finite() => (0.0, 1.0),
            range if range <= 1e-6 * high.abs().max(1.0) => {
                let margin = 0.05 * high.abs().max(1.0);
                (low - margin, high + margin)
            }
            _ => (low, high),
        };
        let rough = (high - low) / f64::from(((ends[1] - ends[0]).abs() / gap).clamp(2.0, MOST_TICKS));
        let power = libm::exp10(libm::log10(rough).floor());
        let step = power * [1.0, 2.0, 5.0].into_iter().find(|round| round * power >= rough).unwrap_or(10.0);
        Self { low, high, step, ends }
    }

    /// Widens it to end on ticks. A value that is only just past a tick does not add another.
    pub fn rounded(self) -> Self {
        let Self { low, high, step, .. } = self;
        Self { low: (low / step + 0.02).floor() * step, high: (high / step - 0.02).ceil() * step, ..self }
    }

    /// The place of a value. One that is out of range is put just past the nearer end.
    pub fn at(self, value: f64) -> f32 {
        let [start, end] = self.ends;
        start + (end - start) * ((value - self.low) / (self.high - self.low)).clamp(-0.01, 1.01) as f32
    }

    /// The value at a place, which undoes [`at`](Self::at).
    pub fn value(self, at: f32) -> f64 {
        let [start, end] = self.ends;
        self.low + (self.high - self.low) * f64::from((at - start) / (end - start))
    }

    /// Each round number's place and label.
    pub fn ticks(self) -> impl Iterator<Item = (f32, String)> {
        let units = [(1e9, "G"), (1e6, "M"), (1e3, "k")];
        let (unit, suffix) = units.into_iter().find(|(unit, _)| self.step >= *unit).unwrap_or((1.0, ""));
        let decimals = (-libm::log10(self.step) - 1e-9).ceil() as usize;
        ((self.low / self.step - 1e-6).ceil() as i64..=(self.high / self.step + 1e-6).floor() as i64).map(
            move |index| {
                let value = self.step * index as f64;
                (self.at(value), if index == 0 { "0".into() } else { format!("{:.decimals$}{suffix}", value / unit) })
            },
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn labels(values: [f64; 2]) -> Vec<String> {
        Scale::new(extent(values), [0.0, 600.0], 100.0).rounded().ticks().map(|tick| tick.1).collect()
    }

    #[test]
    fn ticks_are_round_and_span_the_values() {
        assert_eq!(labels([0.13, 0.87]), ["0", "0.2", "0.4", "0.6", "0.8", "1.0"]);
        assert_eq!(labels([0.0, 250_050.0]), ["0", "50k", "100k", "150k", "200k", "250k"]);
        assert_eq!(labels([1.0, 1.0]), ["0.94", "0.96", "0.98", "1.00", "1.02", "1.04", "1.06"]);
    }

    #[test]
    fn any_values_give_a_few_ticks() {
        for values in [[f64::NAN; 2], [f64::MIN, f64::MAX], [1e300; 2], [0.0, 1e-300], [-5.0, f64::INFINITY]] {
            assert!((2..12).contains(&labels(values).len()), "{values:?}");
        }
    }
}
