//! Pictures as the bytes of an SVG, a PNG or a GIF. Nothing here needs a display.

mod film;
mod gif;
mod raster;
mod svg;
#[cfg(test)]
mod tests;
mod thumbnail;

use std::io;
use std::ops::RangeInclusive;

pub use resvg::tiny_skia::Pixmap;

pub use self::film::{FilmEncoder, encode};
pub use self::gif::Gif;
use self::raster::Painter;
pub use self::svg::{hex, svg};
pub use self::thumbnail::{THUMBNAIL, thumbnail};
use crate::draw::{Picture, Theme};

/// The colours and the size at which a picture is exported.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ImageStyle {
    /// Whether the background is dark or light.
    pub theme: Theme,
    /// The width in pixels. The height follows from the picture's shape.
    pub width: u32,
}

impl ImageStyle {
    /// The widths that can be asked for, in pixels.
    pub const WIDTHS: RangeInclusive<u32> = 64..=7680;
    /// The width in pixels that fills a slide.
    pub const USUAL_WIDTH: u32 = 1920;
    const MOST_HEIGHT: u32 = 16384;

    fn pixels(self, picture: &Picture) -> [u32; 2] {
        [self.width, ((self.width as f32 * picture.size.y / picture.size.x).round() as u32).max(1)]
    }

    /// The width and height in pixels that a picture comes out at, or why it cannot be drawn so.
    pub fn checked_pixels(self, picture: &Picture) -> Result<[u32; 2], String> {
        let ([width, height], widths, most) = (self.pixels(picture), Self::WIDTHS, Self::MOST_HEIGHT);
        (widths.contains(&width) && height <= most).then_some([width, height]).ok_or_else(|| {
            let limits = format!("from {} to {} wide, and at most {most} high", widths.start(), widths.end());
            format!("it would be {width} × {height} pixels, and must be {limits}")
        })
    }
}

/// The bytes of a PNG file. `pixels` come from [`ImageStyle::checked_pixels`].
pub fn png(picture: &Picture, theme: Theme, pixels: [u32; 2]) -> io::Result<Vec<u8>> {
    Ok(Painter::new(theme, picture.size, pixels).paint(picture).encode_png()?)
}
