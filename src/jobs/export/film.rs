//! Writing a film to a file.

use std::fs::File;
use std::io::{self, Seek};
use std::path::Path;

use super::mp4::Mp4;
use super::{Format, Written, pixels};
use crate::draw::Picture;
use crate::draw::export::{FilmEncoder, Gif, ImageStyle, encode};
use crate::format::text::Problem;
use crate::store;

/// A browser has no disk to spill to, and its films, of 30 seconds at most, are far smaller than this.
const GIF_BYTES_IN_MEMORY: usize = 256 << 20;

/// Writes a GIF or an MP4 of `rate` frames a second, in the shape of the first. `go_on` is told how many are done,
/// and if it says no, nothing is written.
pub fn film(
    pictures: impl IntoIterator<Item = Picture>,
    path: &Path,
    (look, rate): (ImageStyle, u32),
    go_on: impl FnMut(u32) -> bool,
) -> Result<Option<Written>, Problem> {
    let (format, mut pictures) = (Format::among(path, &Format::FILMS)?, pictures.into_iter().peekable());
    let first = pictures.peek().ok_or_else(|| Problem::with(path.display(), "there is nothing to film"))?;
    let size = pixels(look, first, path)?;
    let size = if format == Format::Mp4 { size.map(|side| side.next_multiple_of(2)) } else { size };
    let failure = |error| Problem::with(path.display(), format_args!("cannot be written: {error}"));
    store::try_writing(path)?;
    // Elsewhere until it is whole, so that an interrupted film leaves nothing in the user's folder.
    let mp4 = (format == Format::Mp4).then(tempfile::NamedTempFile::new).transpose().map_err(failure)?;
    let mut gif = tempfile::spooled_tempfile(GIF_BYTES_IN_MEMORY);
    let encoder: Box<dyn FilmEncoder> = match &mp4 {
        Some(draft) => Box::new(Mp4::new(draft.path(), size, rate).map_err(failure)?),
        None => Box::new(Gif::new(&mut gif, size, rate).map_err(failure)?),
    };
    let Some(frames) = encode(pictures, (look.theme, size), encoder, go_on).map_err(failure)? else { return Ok(None) };
    store::replace_with(path, |file| match &mp4 {
        Some(draft) => io::copy(&mut File::open(draft.path())?, file).map(drop),
        None => gif.rewind().and_then(|()| io::copy(&mut gif, file)).map(drop),
    })?;
    Ok(Some(Written { size, frames }))
}
