//! MP4, by piping frames to the user's `ffmpeg`.

use std::fs::File;
use std::io::{self, ErrorKind, Read, Seek, Write};
use std::path::Path;
use std::process::{Child, Command, Stdio};

use crate::draw::export::{FilmEncoder, Pixmap};

const MISSING: &str = "MP4 needs the program ffmpeg, which is not on the PATH; install it, or write a GIF instead";
/// What slide programs and browsers all play, with colours labelled so that they come back as they were. The labels go
/// on the frames, since a newer ffmpeg lets those override its output options.
const ENCODING: &str = "-vf scale=out_color_matrix=bt709,format=yuv420p,\
                        setparams=range=tv:colorspace=bt709:color_primaries=bt709:color_trc=iec61966-2-1 \
                        -crf 18 -preset veryfast -movflags +faststart -f mp4 -y";

pub struct Mp4 {
    ffmpeg: Child,
    /// A file, since a pipe that nobody reads would stall it.
    complaints: File,
}

impl Mp4 {
    /// `path` is absolute, so that it cannot be taken for a flag. Both sides are even.
    pub fn new(path: &Path, [width, height]: [u32; 2], rate: u32) -> io::Result<Self> {
        let complaints = tempfile::tempfile()?;
        let input = format!("-loglevel error -f rawvideo -pix_fmt rgba -s {width}x{height} -r {rate} -i -");
        let mut command = Command::new("ffmpeg");
        command.args(input.split(' ')).args(ENCODING.split(' ')).arg(path);
        match command.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(complaints.try_clone()?).spawn() {
            Ok(ffmpeg) => Ok(Self { ffmpeg, complaints }),
            Err(error) if error.kind() == ErrorKind::NotFound => Err(io::Error::other(MISSING)),
            Err(error) => Err(io::Error::other(format!("ffmpeg could not be started: {error}"))),
        }
    }

    /// Closes the pipe, which ends the film.
    fn wait(&mut self) -> io::Result<()> {
        let (status, mut said) = (self.ffmpeg.wait()?, Vec::new());
        if status.success() {
            return Ok(());
        }
        self.complaints.rewind()?;
        (&self.complaints).take(1000).read_to_end(&mut said)?;
        Err(io::Error::other(format!("ffmpeg failed ({status}): {}", String::from_utf8_lossy(&said).trim())))
    }
}

impl FilmEncoder for Mp4 {
    fn add(&mut self, frames: Vec<Pixmap>) -> io::Result<()> {
        let pipe = self.ffmpeg.stdin.as_mut().expect("it is open until the film is finished");
        let sent = frames.iter().try_for_each(|frame| pipe.write_all(frame.data()));
        // Its own words say more than a broken pipe does.
        sent.or_else(|error| self.wait().and(Err(io::Error::other(format!("ffmpeg stopped reading: {error}")))))
    }

    fn finish(mut self: Box<Self>) -> io::Result<()> {
        self.wait()
    }
}

impl Drop for Mp4 {
    fn drop(&mut self) {
        _ = self.ffmpeg.kill();
        _ = self.ffmpeg.wait();
    }
}
