//! A moment of a game, laid out to be shown on its own: the world, its hierarchy, or both.

use serde::{Deserialize, Serialize};

use super::lettering::Lettering;
use super::palette::{BACKDROP, INK, PANEL, QUIET, RAISED, WARNING};
use super::wiring::{self, Detail, WiringDiagram};
use super::{Anchor, Banner, Colour, Pen, Picture, Text};
use crate::sim::math::Point;
use crate::sim::subsumption::Decision;

const SIZE: Point = Point::new(960.0, 540.0);
const MARGIN: f32 = 20.0;
const HEADER: f32 = 58.0;
/// The side of the square that the world fits in.
const WORLD: f32 = SIZE.y - HEADER - MARGIN;
const SENTENCE: Lettering = Lettering::plain(17.0);
const LONG_SENTENCE: Lettering = Lettering::plain(14.0);
const SENTENCE_HEIGHT: f32 = 62.0;
const STRIP_ROW: f32 = 24.0;

/// Which parts of a game an exported picture shows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum SlideLayout {
    /// The world, the wiring diagram and its sentence, at 16:9.
    #[default]
    Both,
    /// The world alone, in its own shape.
    World,
    /// The wiring diagram and its sentence.
    Hierarchy,
}

/// All that a slide can show of one step.
pub struct Slide<'a> {
    /// The heading, which is usually the scene's name.
    pub title: &'a str,
    /// How a what-if has changed the brain. It is empty if none has.
    pub change: &'a str,
    /// The words at the top right, such as "step 120".
    pub status: String,
    /// The picture of the world, at any size.
    pub world: Picture,
    /// How the game ended, if it has.
    pub banner: Option<Banner>,
    /// What the watched agent's layers propose in this step.
    pub decision: Decision,
    /// The timeline. A still from the start of a game has none.
    pub strips: &'a [Strip],
}

/// One row of a slide's timeline: which layers have had an actuator so far.
#[derive(Clone, Debug)]
pub struct Strip {
    /// The name that the row is labelled with.
    pub actuator: &'static str,
    /// The spans from left to right, with no gaps between them.
    pub spans: Vec<ControlSpan>,
}

/// Some steps in a row in which one layer had an actuator.
#[derive(Clone, Debug)]
pub struct ControlSpan {
    /// That layer's name and colour. It is `None` while no layer proposed anything.
    pub layer: Option<(String, Colour)>,
    /// Where it ends, as a share of the strip's length. It starts where the last one ended.
    pub end: f32,
}

impl Slide<'_> {
    /// Lays out the parts that `view` asks for.
    pub fn draw(self, view: SlideLayout) -> Picture {
        match view {
            SlideLayout::Both => self.both(),
            SlideLayout::World => with_banner(self.world, self.banner),
            SlideLayout::Hierarchy => self.hierarchy(),
        }
    }

    fn diagram(&self) -> WiringDiagram<'_> {
        WiringDiagram { decision: &self.decision, detail: Detail::Full }
    }

    fn hierarchy(self) -> Picture {
        let diagram = self.diagram().draw(560.0);
        let (width, below) = (diagram.size.x, MARGIN + diagram.size.y + 14.0);
        let mut picture = Picture::new(Point::new(width + 2.0 * MARGIN, below + SENTENCE_HEIGHT + MARGIN));
        picture.place(diagram, Point::new(MARGIN, MARGIN), 1.0);
        picture.place(sentence(&self.decision, width), Point::new(MARGIN, below), 1.0);
        picture
    }

    fn both(mut self) -> Picture {
        let (mut picture, world) =
            (Picture::new(SIZE), with_banner(std::mem::take(&mut self.world), self.banner.take()));
        let scale = WORLD / world.size.x.max(world.size.y);
        let size = world.size * scale;
        let corner = Point::new(MARGIN, HEADER) + (Point::new(WORLD, WORLD) - size) * 0.5;
        picture.place(world, corner, scale);
        mask_outside(&mut picture, corner, corner + size);
        self.header(&mut picture);

        let left = WORLD + 2.0 * MARGIN;
        let width = SIZE.x - MARGIN - left;
        let lower = [sentence(&self.decision, width), strips(self.strips, width)];
        let room = WORLD - lower.iter().map(|part| part.size.y + 12.0).sum::<f32>();
        let scale = (width / wiring::MIN_WIDTH).min(room / self.diagram().height());
        let diagram = self.diagram().draw(width / scale);
        let spare = (room - diagram.size.y * scale) / 4.0;
        let mut top = HEADER + spare;
        for (part, scale) in [(diagram, scale)].into_iter().chain(lower.map(|part| (part, 1.0))) {
            let height = part.size.y * scale;
            picture.place(part, Point::new(left, top), scale);
            top += height + 12.0 + spare;
        }
        picture
    }

    fn header(&self, picture: &mut Picture) {
        let (middle, room) = (HEADER / 2.0 + 1.0, 340.0);
        let title = Text::new(self.title, Point::new(MARGIN, middle), 22.0, INK);
        picture.text(Text { anchor: Anchor::Left, bold: true, max_width: room, ..title });
        let after = MARGIN + Lettering::bold(22.0).width(self.title).min(room) + 14.0;
        let change = Text::new(self.change, Point::new(after, middle + 2.0), 16.0, WARNING);
        picture.text(Text { anchor: Anchor::Left, max_width: SIZE.x - 220.0 - after, ..change });
        // Anchored at its start, so that it keeps still as its digits change.
        let status = Text::new(&self.status, Point::new(SIZE.x - MARGIN - 76.0, middle + 2.0), 15.0, QUIET);
        picture.text(Text { anchor: Anchor::Left, ..status });
    }
}

fn with_banner(mut world: Picture, banner: Option<Banner>) -> Picture {
    let size = world.size;
    banner.iter().for_each(|banner| banner.draw(&mut world, [Point::default(), size], size.x / 28.0));
    world
}

/// Hides whatever reaches out of a rectangle, as rays and sensors do.
fn mask_outside(picture: &mut Picture, from: Point, to: Point) {
    let (origin, at) = (Point::default(), Point::new);
    let sides =
        [(origin, at(SIZE.x, from.y)), (origin, at(from.x, SIZE.y)), (at(0.0, to.y), SIZE), (at(to.x, 0.0), SIZE)];
    sides.into_iter().for_each(|(from, to)| picture.rectangle(from, to - from, 0.0, BACKDROP, Pen::NONE));
}

fn sentence(decision: &Decision, width: f32) -> Picture {
    let mut card = Picture::new(Point::new(width, SENTENCE_HEIGHT));
    card.rectangle(Point::default(), card.size, 8.0, PANEL, Pen::NONE);
    let (words, room) = (decision.explain(), width - 28.0);
    let clauses: Vec<_> = words.split_inclusive("; ").flat_map(|clause| SENTENCE.wrap(clause, room, 2)).collect();
    let fits = clauses.len() <= 2 && clauses.iter().all(|line| SENTENCE.width(line) <= room);
    let (lettering, lines) =
        if fits { (SENTENCE, clauses) } else { (LONG_SENTENCE, LONG_SENTENCE.wrap(&words, room, 3)) };
    for (index, line) in lines.iter().enumerate() {
        let from_middle = (index as f32 - (lines.len() - 1) as f32 / 2.0) * 1.3 * lettering.size;
        let text = Text::new(line, Point::new(14.0, SENTENCE_HEIGHT / 2.0 + from_middle), lettering.size, INK);
        card.text(Text { anchor: Anchor::Left, max_width: room, ..text });
    }
    card
}

fn strips(strips: &[Strip], width: f32) -> Picture {
    const LEFT: f32 = 46.0;
    const TOP: f32 = 16.0;
    if strips.is_empty() {
        return Picture::default();
    }
    let mut picture = Picture::new(Point::new(width, TOP + STRIP_ROW * strips.len() as f32));
    let heading = Text::new("In control so far", Point::new(LEFT, 6.0), 12.0, QUIET);
    picture.text(Text { anchor: Anchor::Left, ..heading });
    for (row, strip) in strips.iter().enumerate() {
        let (middle, mut start) = (TOP + STRIP_ROW * (row as f32 + 0.5), LEFT);
        let label = Text::new(strip.actuator, Point::new(LEFT - 7.0, middle), 12.0, QUIET);
        picture.text(Text { anchor: Anchor::Right, ..label });
        let bar = |picture: &mut Picture, start: f32, end: f32, colour| {
            picture.rectangle(Point::new(start, middle - 10.0), Point::new(end - start, 20.0), 0.0, colour, Pen::NONE);
        };
        bar(&mut picture, LEFT, width, PANEL);
        for span in &strip.spans {
            // Whole units, so that no seam shows between two spans.
            let end = (LEFT + (width - LEFT) * span.end).round();
            bar(&mut picture, start, end, span.layer.as_ref().map_or(RAISED, |layer| layer.1));
            let fits = |(name, _): &&(String, Colour)| Lettering::bold(11.0).width(name) + 8.0 <= end - start;
            if let Some((name, _)) = span.layer.as_ref().filter(fits) {
                let name = Text::new(name, Point::new(start + 4.0, middle), 11.0, BACKDROP);
                picture.text(Text { anchor: Anchor::Left, bold: true, ..name });
            }
            start = end;
        }
    }
    picture
}
