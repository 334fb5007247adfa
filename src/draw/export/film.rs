//! Films, streamed a few frames at a time, so that their length costs no memory.

use std::fs::File;
use std::io;
use std::path::Path;

use rayon::prelude::*;
use resvg::tiny_skia::Pixmap;

use super::gif::Gif;
use super::mp4::Mp4;
use super::raster::Painter;
use super::{Format, Look, Written};
use crate::draw::Picture;
use crate::format::text::Problem;
use crate::store;

/// About how many bytes of frames are painted at once.
const BATCH_BYTES: u32 = 32 << 20;

/// What a film's frames go into.
pub trait Reel {
    fn add(&mut self, frames: Vec<Pixmap>) -> io::Result<()>;

    fn finish(self: Box<Self>) -> io::Result<()>;
}

/// Writes a GIF or an MP4 of `rate` frames a second, in the shape of the first. `go_on` is told how many are done,
/// and if it says no, nothing is written.
pub fn film(
    pictures: impl IntoIterator<Item = Picture>,
    path: &Path,
    (look, rate): (Look, u32),
    mut go_on: impl FnMut(u32) -> bool,
) -> Result<Option<Written>, Problem> {
    let (format, mut pictures) = (Format::among(path, &Format::FILMS)?, pictures.into_iter().peekable());
    let first = pictures.peek().ok_or_else(|| Problem::with(path.display(), "there is nothing to film"))?;
    let size = look.checked_pixels(first, path)?;
    let size = if format == Format::Mp4 { size.map(|side| side.next_multiple_of(2)) } else { size };
    let painter = Painter::new(look.theme, first.size, size);
    let failure = |error| Problem::with(path.display(), format_args!("cannot be written: {error}"));
    store::try_writing(path)?;
    // Elsewhere until it is whole, so that an interrupted film leaves nothing in the user's folder.
    let draft = tempfile::NamedTempFile::new().map_err(failure)?;
    let mut shoot = || {
        let mut reel: Box<dyn Reel> = match format {
            Format::Mp4 => Box::new(Mp4::new(draft.path(), size, rate)?),
            _ => Box::new(Gif::new(draft.reopen()?, size, rate)?),
        };
        let (mut frames, batch) = (0, (BATCH_BYTES / (4 * size[0] * size[1])).clamp(2, 16).next_multiple_of(2));
        while pictures.peek().is_some() {
            let batch: Vec<_> = pictures.by_ref().take(batch as usize).collect();
            reel.add(batch.par_iter().map(|picture| painter.paint(picture)).collect())?;
            frames += batch.len() as u32;
            if !go_on(frames) {
                return Ok(None);
            }
        }
        reel.finish().map(|()| Some(frames))
    };
    let Some(frames) = shoot().map_err(failure)? else { return Ok(None) };
    store::replace_with(path, |file| io::copy(&mut File::open(draft.path())?, file).map(drop))?;
    Ok(Some(Written { size, frames }))
}
