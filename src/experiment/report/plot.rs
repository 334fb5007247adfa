//! What the plots share: colours, scales and the frame.

use maud::{Markup, html};

/// Okabe and Ito's colours, less the yellow that is lost on white. A name always stands beside a colour.
const PALETTE: [&str; 7] = ["#0072B2", "#E69F00", "#009E73", "#CC79A7", "#D55E00", "#56B4E9", "#000000"];
pub const INK: &str = "#1f2933";
pub const MUTED: &str = "#616e7c";
pub const GRID: &str = "#e4e7eb";
pub const WIDTH: f64 = 960.0;
/// A generous width for a letter of a label.
pub const LETTER: f64 = 7.6;

pub fn colour(condition: usize) -> &'static str {
    PALETTE[condition % PALETTE.len()]
}

pub fn frame(title: &str, height: f64, body: Markup) -> Markup {
    html! {
        svg xmlns="http://www.w3.org/2000/svg" width=(WIDTH) height=(height) viewBox={ "0 0 " (WIDTH) " " (height) }
            role="img" aria-label=(title) font-family="system-ui, sans-serif" font-size="12" fill=(MUTED) {
            rect width="100%" height="100%" fill="#fff" {}
            (body)
        }
    }
}

/// A name that fits in `room` pixels. It loses its middle, since a sweep's names differ at their ends.
pub fn shorten(name: &str, room: f64) -> String {
    let (letters, fit): (Vec<_>, _) =
        (name.chars().filter(|letter| !letter.is_control()).collect(), (room / LETTER) as usize);
    if letters.len() <= fit {
        return letters.into_iter().collect();
    }
    letters[..fit / 2].iter().chain(&['…']).chain(&letters[letters.len() - fit / 2..]).collect()
}

/// Values as pixels, between round numbers.
#[derive(Clone, Copy)]
pub struct Scale {
    low: f64,
    high: f64,
    step: f64,
    pixels: [f64; 2],
}

impl Scale {
    pub fn around(values: impl IntoIterator<Item = f64>, pixels: [f64; 2]) -> Self {
        let range = values.into_iter().map(|value| (value, value)).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)));
        let (low, high) = match range.unwrap_or((0.0, 1.0)) {
            (low, high) if high - low < 1e-6 => (low - 0.05, high + 0.05),
            range => range,
        };
        let rough = (high - low) / 6.0;
        let power = libm::exp10(libm::log10(rough).floor());
        let step = power * [1.0, 2.0, 5.0].into_iter().find(|round| round * power >= rough).unwrap_or(10.0);
        // A value a hair past a round number does not earn another step.
        Self { low: (low / step + 0.02).floor() * step, high: (high / step - 0.02).ceil() * step, step, pixels }
    }

    /// To a tenth of a pixel, which keeps files small.
    pub fn at(self, value: f64) -> f64 {
        let [start, end] = self.pixels;
        ((start + (end - start) * (value - self.low) / (self.high - self.low)) * 10.0).round() / 10.0
    }

    /// Each round number's pixel and label.
    pub fn ticks(self) -> impl Iterator<Item = (f64, String)> {
        let units = [(1e9, "G"), (1e6, "M"), (1e3, "k")];
        let (unit, suffix) = units.into_iter().find(|(unit, _)| self.step >= *unit).unwrap_or((1.0, ""));
        let decimals = (-libm::log10(self.step) - 1e-9).ceil() as usize;
        (0..=((self.high - self.low) / self.step).round() as u8).map(move |index| {
            let value = self.low + self.step * f64::from(index);
            let is_zero = value.abs() < self.step / 2.0;
            (self.at(value), if is_zero { "0".into() } else { format!("{:.decimals$}{suffix}", value / unit) })
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ticks_are_round_and_span_the_values() {
        let labels =
            |values: [f64; 2]| Scale::around(values, [0.0, 1.0]).ticks().map(|tick| tick.1).collect::<Vec<_>>();
        assert_eq!(labels([0.13, 0.87]), ["0", "0.2", "0.4", "0.6", "0.8", "1.0"]);
        assert_eq!(labels([0.0, 250_050.0]), ["0", "50k", "100k", "150k", "200k", "250k"]);
        assert_eq!(labels([1.0, 1.0]), ["0.94", "0.96", "0.98", "1.00", "1.02", "1.04", "1.06"]);
    }
}
