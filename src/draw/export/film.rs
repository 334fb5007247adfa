//! Films, painted a few frames at a time, so that their length costs no memory.

use std::io;

use rayon::prelude::*;

use super::{Painter, Pixmap};
use crate::draw::{Picture, Theme};

/// About how many bytes of frames are painted at once.
const BATCH_BYTES: u32 = 32 << 20;

/// Turns painted frames into a film of some format.
pub trait FilmEncoder {
    /// Takes the next few frames, which are all of the size that the encoder was made for.
    fn add(&mut self, frames: Vec<Pixmap>) -> io::Result<()>;

    /// Writes whatever was held back, and ends the film.
    fn finish(self: Box<Self>) -> io::Result<()>;
}

/// Paints pictures in the shape of the first, and returns how many frames there were. `go_on` is told how many are
/// done. If it says no, the film is left unfinished and the result is `None`.
pub fn encode(
    pictures: impl IntoIterator<Item = Picture>,
    (theme, pixels): (Theme, [u32; 2]),
    mut encoder: Box<dyn FilmEncoder + '_>,
    mut go_on: impl FnMut(u32) -> bool,
) -> io::Result<Option<u32>> {
    let (mut pictures, mut painter, mut frames) = (pictures.into_iter().peekable(), None, 0);
    let batch = (BATCH_BYTES / (4 * pixels[0] * pixels[1])).clamp(2, 16).next_multiple_of(2);
    while let Some(next) = pictures.peek() {
        let painter = &*painter.get_or_insert_with(|| Painter::new(theme, next.size, pixels));
        let batch: Vec<_> = pictures.by_ref().take(batch as usize).collect();
        encoder.add(batch.par_iter().map(|picture| painter.paint(picture)).collect())?;
        frames += batch.len() as u32;
        if !go_on(frames) {
            return Ok(None);
        }
    }
    encoder.finish().map(|()| Some(frames))
}
