//! Writing stills, films and plots to files. The file's name says which format is meant.

mod film;
mod game;
mod mp4;
#[cfg(test)]
mod tests;

use std::path::Path;

pub use self::film::film;
pub use self::game::{ExportOptions, ExportedGame, game, last_step, played_to, telling_step};
use crate::draw::Picture;
use crate::draw::chart::Plot;
use crate::draw::export::{ImageStyle, png, svg};
use crate::format::text::Problem;
use crate::store::{self, table};

/// A kind of file that can be exported.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// A still picture made of pixels.
    Png,
    /// A still picture made of shapes, which stays sharp at any size.
    Svg,
    /// A film that loops, and plays anywhere.
    Gif,
    /// A film, which needs the program `ffmpeg` to be installed.
    Mp4,
    /// The numbers behind a plot, as a table.
    Csv,
}

impl Format {
    /// The formats that hold one picture.
    pub const STILLS: [Self; 2] = [Self::Png, Self::Svg];
    /// The formats that hold many frames.
    pub const FILMS: [Self; 2] = [Self::Gif, Self::Mp4];
    /// The formats that a game can be written in.
    pub const GAMES: [Self; 4] = [Self::Png, Self::Svg, Self::Gif, Self::Mp4];
    /// The formats that a plot can be written in.
    pub const PLOTS: [Self; 3] = [Self::Svg, Self::Png, Self::Csv];

    /// How the name of such a file ends, in lower case and without the dot.
    pub fn extension(self) -> &'static str {
        ["png", "svg", "gif", "mp4", "csv"][self as usize]
    }

    /// The one of `formats` that a file's extension asks for, in any case.
    pub fn among(path: &Path, formats: &[Self]) -> Result<Self, Problem> {
        let is_named = |format: &Self| path.extension().is_some_and(|it| it.eq_ignore_ascii_case(format.extension()));
        formats.iter().copied().find(is_named).ok_or_else(|| {
            let endings: Vec<_> = formats.iter().map(|format| format!(".{}", format.extension())).collect();
            Problem::with(path.display(), format_args!("the name must end in one of {}", endings.join(", ")))
        })
    }
}

/// The size of a picture or a film that was written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Written {
    /// The width and the height in pixels.
    pub size: [u32; 2],
    /// How many frames it has. A still has one.
    pub frames: u32,
}

/// Writes a PNG or an SVG, by the file's name.
pub fn still(picture: &Picture, path: &Path, look: ImageStyle, title: &str) -> Result<Written, Problem> {
    let (format, size) = (Format::among(path, &Format::STILLS)?, pixels(look, picture, path)?);
    store::replace_with(path, |file| match format {
        Format::Svg => file.write_all(svg(picture, look, title).into_string().as_bytes()),
        _ => file.write_all(&png(picture, look.theme, size)?),
    })?;
    Ok(Written { size, frames: 1 })
}

/// Writes an SVG, a PNG or a CSV table, by the file's name.
pub fn plot(plot: &dyn Plot, path: &Path, look: ImageStyle) -> Result<(), Problem> {
    match Format::among(path, &Format::PLOTS)? {
        Format::Csv => table::write(path, |table| plot.tabulate(table)),
        _ => still(&plot.picture(), path, look, plot.title()).map(drop),
    }
}

fn pixels(look: ImageStyle, picture: &Picture, path: &Path) -> Result<[u32; 2], Problem> {
    look.checked_pixels(picture).map_err(|cause| Problem::with(path.display(), cause))
}
