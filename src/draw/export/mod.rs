//! Pictures as files for slides: stills, films and plots. Nothing here needs a display.

mod film;
mod game;
mod gif;
mod mp4;
mod raster;
mod svg;
#[cfg(test)]
mod tests;

use std::ops::RangeInclusive;
use std::path::Path;

pub use self::film::film;
pub use self::game::{Options, Shot, game, last_step, telling_step};
use self::raster::Painter;
pub use self::svg::{hex, svg};
use crate::draw::chart::Plot;
use crate::draw::{Picture, Theme};
use crate::format::text::Problem;
use crate::store::{self, table};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Png,
    Svg,
    Gif,
    Mp4,
    Csv,
}

impl Format {
    pub const STILLS: [Self; 2] = [Self::Png, Self::Svg];
    pub const FILMS: [Self; 2] = [Self::Gif, Self::Mp4];
    pub const GAMES: [Self; 4] = [Self::Png, Self::Svg, Self::Gif, Self::Mp4];
    pub const PLOTS: [Self; 3] = [Self::Svg, Self::Png, Self::Csv];

    pub fn extension(self) -> &'static str {
        ["png", "svg", "gif", "mp4", "csv"][self as usize]
    }

    /// The one that a file's name asks for.
    pub fn among(path: &Path, formats: &[Self]) -> Result<Self, Problem> {
        let is_named = |format: &Self| path.extension().is_some_and(|it| it.eq_ignore_ascii_case(format.extension()));
        formats.iter().copied().find(is_named).ok_or_else(|| {
            let endings: Vec<_> = formats.iter().map(|format| format!(".{}", format.extension())).collect();
            Problem::with(path.display(), format_args!("the name must end in one of {}", endings.join(", ")))
        })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Look {
    pub theme: Theme,
    /// In pixels. The height follows from the picture's shape.
    pub width: u32,
}

impl Look {
    pub const WIDTHS: RangeInclusive<u32> = 64..=7680;
    /// Fills a slide.
    pub const USUAL_WIDTH: u32 = 1920;
    const MOST_HEIGHT: u32 = 16384;

    fn pixels(self, picture: &Picture) -> [u32; 2] {
        [self.width, ((self.width as f32 * picture.size.y / picture.size.x).round() as u32).max(1)]
    }

    fn checked_pixels(self, picture: &Picture, path: &Path) -> Result<[u32; 2], Problem> {
        let ([width, height], widths, most) = (self.pixels(picture), Self::WIDTHS, Self::MOST_HEIGHT);
        (widths.contains(&width) && height <= most).then_some([width, height]).ok_or_else(|| {
            let limits = format!("from {} to {} wide, and at most {most} high", widths.start(), widths.end());
            Problem::with(path.display(), format_args!("it would be {width} × {height} pixels, and must be {limits}"))
        })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Written {
    /// In pixels.
    pub size: [u32; 2],
    pub frames: u32,
}

/// Writes a PNG or an SVG, by the file's name.
pub fn still(picture: &Picture, path: &Path, look: Look, title: &str) -> Result<Written, Problem> {
    let (format, size) = (Format::among(path, &Format::STILLS)?, look.checked_pixels(picture, path)?);
    store::replace_with(path, |file| match format {
        Format::Svg => file.write_all(svg(picture, look, title).0.as_bytes()),
        _ => file.write_all(&Painter::new(look.theme, picture.size, size).paint(picture).encode_png()?),
    })?;
    Ok(Written { size, frames: 1 })
}

/// Writes an SVG, a PNG or a CSV table, by the file's name.
pub fn plot(plot: &dyn Plot, path: &Path, look: Look) -> Result<(), Problem> {
    match Format::among(path, &Format::PLOTS)? {
        Format::Csv => table::write(path, |table| plot.tabulate(table)),
        _ => still(&plot.picture(), path, look, plot.title()).map(drop),
    }
}
