//! Painting pictures and films.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

use super::{Next, Reporter, Work};
use crate::format::text::Problem;
use crate::jobs::export::{self, ExportOptions};
use crate::jobs::gallery::Exhibit;
use crate::sim::math::Vectors;
use crate::sim::replay::WatchedGame;

/// Writes a game to a file, and reports the share that is done. If it is stopped, it writes nothing.
#[derive(Serialize, Deserialize)]
pub struct Exporting(pub WatchedGame, pub PathBuf, pub ExportOptions);

impl Work for Exporting {
    type Order = ();
    type News = Result<f32, Problem>;

    const NAME: &str = "exporting";

    fn advance(&mut self, _: Option<()>, to: &Reporter<Self::News>) -> Next {
        let Self(game, path, options) = self;
        let go_on = |done, all| to.report(Ok(done as f32 / all as f32));
        if let Err(problem) = export::game(game.clone(), path, options, go_on) {
            to.report(Err(problem));
        }
        Next::Done
    }
}

/// Paints the gallery, and reports each exhibit's number with its pixels in both themes.
#[derive(Serialize, Deserialize)]
pub struct PaintingGallery(pub Vectors);

impl Work for PaintingGallery {
    type Order = ();
    type News = (usize, [ByteBuf; 2]);

    const NAME: &str = "painting the gallery";

    fn advance(&mut self, _: Option<()>, to: &Reporter<Self::News>) -> Next {
        let pixels = |exhibit: &Exhibit| exhibit.thumbnail(self.0).map(|picture| picture.take().into());
        Exhibit::all().iter().map(pixels).enumerate().all(|news| to.report(news));
        Next::Done
    }
}
