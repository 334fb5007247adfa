//! Plots as plain data, which the window, the report and `render` all draw in the same way.

pub mod fitness;
pub mod generations;
mod layout;
mod scale;
#[cfg(test)]
mod tests;
mod thinning;

pub use self::layout::{ChartLayout, SMALL, grid_line};
pub use self::scale::{Scale, extent};
use super::{Colour, Pen, Picture};
use crate::format::table::{Table, plain};
use crate::sim::math::Point;

/// What can be saved as a picture or as a table.
pub trait Plot: Send + Sync {
    /// Its heading, from which a file's name is made too.
    fn title(&self) -> &str;

    /// Draws it in a shape that suits a slide or a page.
    fn picture(&self) -> Picture;

    /// Writes every number behind it, including those that the picture has no room for.
    fn tabulate(&self, table: &mut Table) -> csv::Result<()>;
}

/// Series over one pair of axes.
#[derive(Clone, Debug, Default)]
pub struct Chart {
    /// The heading, which says what the y axis measures.
    pub title: String,
    /// What the x axis counts, from 0.
    pub unit: String,
    /// The lines, of which the last is drawn on top.
    pub series: Vec<Series>,
    /// The tinted bands behind the lines. Most charts have none.
    pub stages: Vec<StageBand>,
    /// Named places along the x axis.
    pub marks: Vec<(f64, String)>,
    /// The x axis reaches at least this far.
    pub length: f64,
    /// The y axis takes in these two values. Without them it takes in 0, and ends on round numbers.
    pub reach: Option<[f64; 2]>,
}

/// One line or set of dots in a chart.
#[derive(Clone, Debug)]
pub struct Series {
    /// Its entry in the legend, which series of the same name share.
    pub name: String,
    /// The colour of its line, its band and its name.
    pub colour: Colour,
    /// How its points are joined.
    pub style: Style,
    /// Each point's x and y, from left to right.
    pub points: Vec<[f64; 2]>,
    /// For each point, how far a band reaches above and below it. Empty for no band.
    pub spreads: Vec<f64>,
}

/// How a series is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    /// An ordinary line, with a dot at its end.
    Line,
    /// A thin line, for what is in the background.
    Thin,
    /// A thick line, for what matters most.
    Bold,
    /// A dashed line, which can be told apart without colour.
    Dashed,
    /// A dot at each point, and no line.
    Dots,
    /// A pale line that is one of many, and is not in the legend.
    Faint,
}

/// The stretch of the x axis that one stage of a run takes.
#[derive(Clone, Debug)]
pub struct StageBand {
    /// The words at its top, which are cut short if it is narrow.
    pub label: String,
    /// The colour of those words, and faintly of the band.
    pub colour: Colour,
    /// The values of x at which it starts and ends.
    pub span: [f64; 2],
}

impl Series {
    /// Makes an ordinary line through these points, with no band.
    pub fn new(name: impl Into<String>, colour: Colour, points: impl IntoIterator<Item = [f64; 2]>) -> Self {
        Self { name: name.into(), colour, style: Style::Line, points: Vec::from_iter(points), spreads: Vec::new() }
    }

    /// Makes a line of values at x = 0, 1, 2 and so on. It skips those that are missing.
    pub fn counted(name: &str, colour: Colour, values: impl IntoIterator<Item = Option<f32>>) -> Self {
        Self::new(name, colour, values.into_iter().enumerate().filter_map(|(x, y)| Some([x as f64, y?.into()])))
    }

    /// Gives it another style than the ordinary line.
    pub fn styled(self, style: Style) -> Self {
        Self { style, ..self }
    }

    fn pen(&self) -> Pen {
        match self.style {
            Style::Line => Pen::solid(1.6, self.colour),
            Style::Thin => Pen::solid(1.0, self.colour),
            Style::Bold => Pen::solid(2.4, self.colour),
            Style::Dashed => Pen::dashed(1.8, self.colour),
            Style::Dots => Pen::NONE,
            Style::Faint => Pen::solid(1.0, self.colour.faded(0.5)),
        }
    }
}

impl Plot for Chart {
    fn title(&self) -> &str {
        &self.title
    }

    fn picture(&self) -> Picture {
        self.lay_out(Point::new(740.0, 404.0), [0.0; 2]).picture.padded(14.0)
    }

    fn tabulate(&self, table: &mut Table) -> csv::Result<()> {
        let has_spread = self.series.iter().any(|series| !series.spreads.is_empty());
        let columns = if has_spread { 4 } else { 3 };
        table.write_record(&["series", &plain(&self.unit), "value", "spread"][..columns])?;
        for series in &self.series {
            let name = plain(if series.name.is_empty() { &self.title } else { &series.name });
            for (index, &[x, y]) in series.points.iter().enumerate() {
                // Values are measured in single precision, and more digits would be noise.
                let spread = series.spreads.get(index).map_or_default(|&it| (it as f32).to_string());
                table.write_record(&[&name, &x.to_string(), &(y as f32).to_string(), &spread][..columns])?;
            }
        }
        Ok(())
    }
}
