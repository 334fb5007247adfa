//! GIF, kept small: a frame holds only the pixels that changed, in as few colours as they need.

use std::collections::HashMap;
use std::io::{self, Write};

use gif::{Encoder, Frame, Repeat};
use rayon::prelude::*;
use resvg::tiny_skia::Pixmap;

use super::film::FilmEncoder;

type Rgb = [u8; 3];

/// The index of pixels that stay as they were.
const UNCHANGED: u8 = 0;
/// A colour gets an entry if doing without would cost this much: squared error, times the pixels that have it.
const LEAST_GAIN: u64 = 400;

/// Encodes a film as a GIF that loops for ever.
pub struct Gif<W: Write> {
    encoder: Encoder<W>,
    rate: u32,
    frames: u32,
    /// What is on the screen, and the frame that put it there, which waits to learn how long it stays.
    screen: Option<Pixmap>,
    waiting: Option<Frame<'static>>,
}

impl<W: Write> Gif<W> {
    /// Starts a GIF of this size in pixels, with `rate` frames a second.
    pub fn new(file: W, [width, height]: [u32; 2], rate: u32) -> io::Result<Self> {
        let mut encoder = Encoder::new(file, width as u16, height as u16, &[]).map_err(io::Error::other)?;
        encoder.set_repeat(Repeat::Infinite).map_err(io::Error::other)?;
        Ok(Self { encoder, rate, frames: 0, screen: None, waiting: None })
    }

    fn write_waiting(&mut self) -> io::Result<()> {
        let Some(frame) = self.waiting.take() else { return Ok(()) };
        self.encoder.write_lzw_pre_encoded_frame(&frame).map_err(io::Error::other)
    }
}

impl<W: Write> FilmEncoder for Gif<W> {
    fn add(&mut self, mut frames: Vec<Pixmap>) -> io::Result<()> {
        let before: Vec<_> = [self.screen.as_ref()].into_iter().chain(frames.iter().map(Some)).collect();
        let changes: Vec<_> = frames.par_iter().zip(before).map(|(now, before)| change(before, now)).collect();
        for change in changes {
            if change.is_some() {
                self.write_waiting()?;
                self.waiting = change;
            }
            // Delays are whole hundredths, so they take turns to round up and the film keeps time.
            let [start, end] = [self.frames, self.frames + 1].map(|frame| frame * 100 / self.rate);
            self.waiting.iter_mut().for_each(|frame| frame.delay = frame.delay.saturating_add((end - start) as u16));
            self.frames += 1;
        }
        self.screen = frames.pop();
        Ok(())
    }

    fn finish(mut self: Box<Self>) -> io::Result<()> {
        self.write_waiting()?;
        self.encoder.into_inner().map(drop).map_err(io::Error::other)
    }
}

/// The frame that turns one image into the next, if they differ.
fn change(before: Option<&Pixmap>, now: &Pixmap) -> Option<Frame<'static>> {
    let (width, mut changed) = (now.width() as usize, Vec::new());
    for (y, row) in now.data().chunks(4 * width).enumerate() {
        let old = before.map(|before| &before.data()[y * row.len()..][..row.len()]);
        if old != Some(row) {
            let old = old.map(|old| old.as_chunks::<4>().0);
            let pixels = row.as_chunks::<4>().0.iter().enumerate();
            let differing = pixels.filter(|&(x, pixel)| old.is_none_or(|old| old[x] != *pixel));
            changed.extend(differing.map(|(x, &[red, green, blue, _])| (x as u16, y as u16, [red, green, blue])));
        }
    }
    let (top, bottom) = (changed.first()?.1, changed.last()?.1);
    let (left, right) = (changed.iter().map(|it| it.0).min()?, changed.iter().map(|it| it.0).max()?);
    let (width, height) = (right - left + 1, bottom - top + 1);

    let runs = || changed.chunk_by(|a, b| a.2 == b.2);
    let mut counts = HashMap::new();
    runs().for_each(|run| *counts.entry(run[0].2).or_insert(0) += run.len() as u64);
    let palette = palette(&counts);
    let indices: HashMap<_, _> = counts.into_keys().map(|rgb| (rgb, nearest(&palette, rgb).0 as u8 + 1)).collect();
    let mut buffer = vec![UNCHANGED; usize::from(width) * usize::from(height)];
    for run in runs() {
        let index = indices[&run[0].2];
        run.iter()
            .for_each(|(x, y, _)| buffer[usize::from(y - top) * usize::from(width) + usize::from(x - left)] = index);
    }
    let palette = [&[0; 3], palette.as_flattened()].concat();
    let mut frame = Frame { left, top, ..Frame::from_palette_pixels(width, height, buffer, palette, Some(UNCHANGED)) };
    frame.make_lzw_pre_encoded();
    Some(frame)
}

/// At most 255 colours, the commonest first. Flat areas so keep their exact colour, and only edges are rounded.
fn palette(counts: &HashMap<Rgb, u64>) -> Vec<Rgb> {
    let mut colours: Vec<_> = counts.iter().map(|(&rgb, &count)| (count, rgb)).collect();
    colours.sort_unstable_by(|a, b| b.cmp(a));
    let attempt = |doublings: u32| {
        let mut chosen = Vec::new();
        for &(count, rgb) in &colours {
            if count * u64::from(nearest(&chosen, rgb).1) >= LEAST_GAIN << doublings {
                chosen.push(rgb);
            }
            if chosen.len() > 255 {
                return None;
            }
        }
        Some(chosen)
    };
    (0..).find_map(attempt).expect("a high enough bar leaves one colour")
}

/// The index of the most similar colour, and the squared distance to it.
fn nearest(palette: &[Rgb], to: Rgb) -> (usize, u32) {
    let gap = |rgb: &Rgb| (0..3).map(|channel| u32::from(rgb[channel].abs_diff(to[channel])).pow(2)).sum();
    palette.iter().map(gap).enumerate().min_by_key(|&(_, gap)| gap).unwrap_or((0, u32::MAX))
}
