//! An animat game as a picture.

use super::land::{self, CELL};
use super::palette::{self, BACKDROP, INK};
use super::{Colour, Figure, Pen, Picture, Sprite, Text};
use crate::sim::animat::{Animal, Diet, Game, Heading, Object, Objects, Offset, Place, RANGE, SECTORS};
use crate::sim::math::plane::Point;
use crate::sim::subsumption::Decision;

pub const ENERGY: Colour = Colour::hex(0xffc23d);
pub const WATER: Colour = Colour::hex(0x5aa9f0);
/// How many steps the dead take to fade, and how many of the chosen animal's trail are drawn.
const FADE_STEPS: f32 = 12.0;
const TRAIL_STEPS: usize = 40;

/// Where each animal has been, for drawing it between two steps and for its trail.
#[derive(Clone, Debug, Default)]
pub struct Tracks(Vec<Vec<Footprint>>);

#[derive(Clone, Copy, Debug)]
struct Footprint {
    place: Point,
    heading: Heading,
    /// Of the layer that brought it here.
    colour: Colour,
}

impl Tracks {
    /// Call it at the start of a game, and after each step.
    pub fn push(&mut self, game: &Game) {
        self.0.resize_with(game.animals().len(), Vec::new);
        for (track, animal) in self.0.iter_mut().zip(game.animals()) {
            let layer = animal.running.map(|layer| &animal.mind.layers()[layer]);
            let colour = layer.map_or(INK, |layer| palette::behaviour(&layer.behaviour.name));
            track.push(Footprint { place: centre(animal.place), heading: animal.heading, colour });
            track.drain(..track.len().saturating_sub(TRAIL_STEPS));
        }
    }

    /// An animal's place and heading in degrees, when its last step is this far done.
    pub fn pose(&self, animal: usize, progress: f32) -> (Point, f32) {
        let track = &self.0[animal];
        let (from, to) = (track[track.len().saturating_sub(2)], track[track.len() - 1]);
        let eighths = ((to.heading.eighths() + 12 - from.heading.eighths()) % 8) as f32 - 4.0;
        (from.place + (to.place - from.place) * progress, degrees(from.heading) + 45.0 * eighths * progress)
    }

    /// The living animal that a click at `point` means.
    pub fn nearest(&self, game: &Game, point: Point, progress: f32) -> Option<usize> {
        let gap = |animal: &usize| (self.pose(*animal, progress).0 - point).length();
        let living = (0..self.0.len()).filter(|&animal| game.animals()[animal].is_alive());
        living.filter(|animal| gap(animal) < 2.5 * CELL).min_by(|a, b| gap(a).total_cmp(&gap(b)))
    }
}

fn centre(place: Place) -> Point {
    land::centre(place.x.into(), place.y.into())
}

fn degrees(heading: Heading) -> f32 {
    45.0 * heading.eighths() as f32 - 90.0
}

/// Lays the animals of another future over a picture of this one.
pub fn ghost(picture: &mut Picture, game: &Game, tracks: &Tracks, progress: f32, chosen: usize, name: &str) {
    let place = tracks.pose(chosen, progress).0;
    let past = tracks.0[chosen].iter().map(|print| print.place).take(tracks.0[chosen].len() - 1);
    picture.line(Vec::from_iter(past.chain([place])), Pen::dashed(1.6, INK.faded(0.7)));
    for (index, animal) in game.animals().iter().enumerate().filter(|(_, animal)| animal.is_alive()) {
        body(picture, game, animal, tracks.pose(index, progress), 0.35);
    }
    picture.tag_beside(name, place, CELL, INK.faded(0.7));
}

/// `decision` is the chosen animal's, and `progress` is how far the last step is done. `wash` lies on the grass.
pub fn draw(
    game: &Game,
    tracks: &Tracks,
    progress: f32,
    chosen: usize,
    decision: &Decision,
    wash: &[Figure],
) -> Picture {
    let grid = game.grid();
    let mut picture = land::field(grid.size());
    picture.figures.extend_from_slice(wash);
    let filled: Vec<_> =
        grid.places().map(|place| (place, grid.at(place))).filter(|cell| cell.1 != Objects::NONE).collect();
    let cells = |object| filled.iter().filter(move |cell| cell.1.has(object)).map(|cell| centre(cell.0));
    land::ponds(&mut picture, &cells(Object::Water).collect::<Vec<_>>());
    cells(Object::Wall).for_each(|at| land::wall(&mut picture, at));

    let colour = |layer: Option<usize>| layer.map_or(INK, |layer| palette::of(decision, layer));
    let (animal, (place, heading)) = (&game.animals()[chosen], tracks.pose(chosen, progress));
    if animal.is_alive() {
        sensors(&mut picture, &game.sensors(chosen), place, heading);
    }
    let track = &tracks.0[chosen];
    for (age, pair) in track.windows(2).rev().enumerate() {
        let faded = pair[1].colour.faded(1.0 - age as f32 / TRAIL_STEPS as f32);
        picture.line([pair[0].place, if age == 0 { place } else { pair[1].place }], Pen::solid(2.5, faded));
    }
    for (object, sprite, size) in
        [(Object::Trap, Sprite::TRAP, 0.95), (Object::Food, Sprite::CARROT, 0.9), (Object::Tree, Sprite::TREE, 1.3)]
    {
        cells(object).for_each(|at| land::plant(&mut picture, sprite, at, size));
    }
    if animal.is_alive() {
        picture.disc(place, 1.0 * CELL, BACKDROP.faded(0.5), Pen::solid(2.0, colour(decision.in_control())));
    }
    for (index, animal) in game.animals().iter().enumerate() {
        body(&mut picture, game, animal, tracks.pose(index, progress), 1.0);
    }
    // Over the animals, since they hide there.
    for at in cells(Object::Bush) {
        picture.sprite(Sprite::BUSH, at, 1.25 * CELL, Sprite::UPRIGHT, Colour::WHITE.faded(0.9));
    }
    if let Some(layer) = decision.in_control().filter(|_| animal.is_alive()) {
        picture.tag_beside(&decision.layers[layer].name, place, CELL, colour(Some(layer)));
    }
    picture
}

/// The twelve sectors, lit as far as the nearest object in each, and the cells ahead and behind.
fn sensors(picture: &mut Picture, readings: &[Option<(Object, Offset)>], place: Point, heading: f32) {
    let (reach, width) = ((f32::from(RANGE) + 0.5) * CELL, 360.0 / SECTORS as f32);
    picture.disc(place, reach, INK.faded(0.08), Pen::solid(0.8, INK.faded(0.5)));
    for (sector, reading) in readings[..SECTORS].iter().enumerate() {
        let along = |share: f32, length| place + Point::at_degrees(heading + width * (sector as f32 + share)) * length;
        picture.line([along(0.5, CELL), along(0.5, reach)], Pen::solid(0.7, INK.faded(0.32)));
        if let Some((object, offset)) = *reading {
            let length = Point::new(f32::from(offset.x), f32::from(offset.y)).length() * CELL;
            let arc = [-0.5, -0.25, 0.0, 0.25, 0.5].map(|share| along(share, length));
            picture
                .figures
                .push(Figure::Patch { corners: [&[place][..], &arc].concat(), fill: tint(object).faded(0.34) });
            picture.line(arc, Pen::solid(1.4, tint(object).faded(0.8)));
        }
    }
    for (reading, turn) in readings[SECTORS..].iter().zip([0.0, 180.0]) {
        let fill = reading.map_or(Colour::CLEAR, |(object, _)| tint(object));
        picture.disc(place + Point::at_degrees(heading + turn) * (1.25 * CELL), 2.4, fill, Pen::solid(0.8, INK));
    }
}

fn tint(object: Object) -> Colour {
    match object {
        Object::Food | Object::Hunger => ENERGY,
        Object::Water | Object::Thirst => WATER,
        Object::Hunter | Object::Trap => palette::BAD,
        Object::Tree | Object::Bush => Colour::hex(0x6cc07a),
        Object::Wall | Object::Prey => Colour::hex(0xb9c2cf),
    }
}

fn body(picture: &mut Picture, game: &Game, animal: &Animal, (place, heading): (Point, f32), opacity: f32) {
    let dead_for = game.steps().saturating_sub(animal.tally.steps) as f32;
    let opacity = if animal.is_alive() { opacity } else { 0.6 * (1.0 - dead_for / FADE_STEPS) };
    if opacity <= 0.0 {
        return;
    }
    let (sprite, size) = match game.world().species[animal.species].diet {
        Diet::Food => (Sprite::RABBIT, 1.8),
        Diet::Prey => (Sprite::FOX, 2.4),
    };
    picture.sprite(sprite, place, size * CELL, Point::at_degrees(heading), Colour::WHITE.faded(opacity));
    let note = animal.death.map(|death| death.name()).or((animal.resting > 0).then_some("resting"));
    if let Some(note) = note {
        picture.text(Text::new(
            note,
            place - Point::new(0.0, 1.1 * CELL),
            0.75 * picture.lettering(),
            INK.faded(opacity.sqrt()),
        ));
    }
}
