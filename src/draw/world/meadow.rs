//! An animat game as a picture.

use super::land::{self, CELL};
use super::{ControlMap, DrawWorld, Foreground};
use crate::draw::palette::{self, BACKDROP, INK};
use crate::draw::{Artwork, Banner, Colour, Figure, Pen, Picture};
use crate::sim::animat::{Diet, Object, Objects, Offset, Place, RANGE, SECTORS};
use crate::sim::math::Point;
use crate::sim::replay::{Watched, WatchedAnimats};

/// The colour of food, hunger and an animal's store of energy.
pub const ENERGY: Colour = Colour::hex(0xffc23d);
/// The colour of water and thirst.
pub const WATER: Colour = Colour::hex(0x5aa9f0);
/// How many steps the dead take to fade.
const FADE_STEPS: f32 = 12.0;
/// Notes on animals would hide the world if a cell were fewer points wide than this.
const NOTED_CELL: f32 = 8.0;

impl DrawWorld for WatchedAnimats {
    fn size(&self) -> Point {
        land::size(self.game.grid().size())
    }

    fn focus(&self, progress: f32) -> Point {
        pose(self, self.agent(), progress).0
    }

    fn ground(&self, control_map: Option<&ControlMap>) -> Picture {
        let grid = self.game.grid();
        let mut picture = land::field(grid.size());
        picture.figures.extend(control_map.iter().flat_map(|map| map.tints.figures.clone()));
        let filled: Vec<_> =
            grid.places().map(|place| (place, grid.at(place))).filter(|cell| cell.1 != Objects::NONE).collect();
        let cells = |object| filled.iter().filter(move |cell| cell.1.has(object)).map(|cell| centre(cell.0));
        land::ponds(&mut picture, &cells(Object::Water).collect::<Vec<_>>());
        cells(Object::Wall).for_each(|at| land::wall(&mut picture, at));
        // Food comes last, since it comes and goes.
        for (object, sprite, size) in [
            (Object::Trap, Artwork::TRAP, 0.95),
            (Object::Tree, Artwork::TREE, 1.3),
            (Object::Bush, Artwork::BUSH, 1.25),
            (Object::Food, Artwork::CARROT, 0.9),
        ] {
            cells(object).for_each(|at| land::plant(&mut picture, sprite, at, size));
        }
        picture
    }

    fn agents(&self, foreground: &mut Foreground) {
        let (game, chosen, progress) = (&self.game, self.agent(), foreground.viewpoint.progress);
        let ((place, heading), decision, layers) = (pose(self, chosen, progress), self.decision(), self.built_layers());
        let in_control = decision.in_control().filter(|_| self.animal().is_alive());
        let (colour, bodies) = (in_control.map_or(INK, |it| palette::of(&decision, it)), &mut foreground.bodies);
        let width = 2.5_f32.max(1.5 * foreground.viewpoint.point);
        let (track, mut to) = (&self.tracks[chosen], place);
        for (age, (print, before)) in track.iter().rev().zip(track.iter().rev().skip(1)).enumerate() {
            let colour = print.layer.map_or(INK, |layer| palette::layer(&layers[usize::from(layer)]));
            let pen = Pen::solid(width, colour.faded(1.0 - age as f32 / Self::TRACK_STEPS as f32));
            bodies.line([centre(before.place), std::mem::replace(&mut to, centre(before.place))], pen);
        }
        if self.animal().is_alive() {
            sensors(bodies, &game.sensors(chosen), place, heading);
            bodies.disc(place, CELL, BACKDROP.faded(0.5), Pen::solid(2.0, colour));
        }
        animals(self, foreground, false);
        for animal in game.animals().iter().filter(|it| it.is_alive() && game.grid().at(it.place).has(Object::Bush)) {
            // It hides under the bush.
            let (at, tint) = (centre(animal.place), Colour::WHITE.faded(0.9));
            foreground.bodies.sprite(Artwork::BUSH, at, 1.25 * CELL, Artwork::UPRIGHT, tint);
        }
        let count = |species| game.animals().iter().filter(|it| it.species == species && it.is_alive()).count();
        let entries = game.world().species.iter().enumerate().map(|(index, species)| {
            (format!("{:.16} {}", species.name, count(index)), palette::species(game.world(), index))
        });
        if entries.len() > 1 {
            foreground.legend(&entries.collect::<Vec<_>>(), false, place);
        }
        if let Some(layer) = in_control {
            foreground.tag_beside(&decision.layers[layer].name, place, CELL, colour);
        }
    }

    fn ghost(&self, foreground: &mut Foreground, progress: f32, name: &str) {
        foreground.viewpoint.progress = progress;
        let (track, place) = (&self.tracks[self.agent()], self.focus(progress));
        let past = track.iter().map(|print| centre(print.place)).take(track.len() - 1);
        foreground.bodies.line(Vec::from_iter(past.chain([place])), Pen::dashed(1.6, INK.faded(0.7)));
        animals(self, foreground, true);
        foreground.tag_beside(name, place, CELL, INK.faded(0.7));
    }

    fn control_map(&self) -> Option<ControlMap> {
        Some(ControlMap::new(&self.game.control_map(self.agent()), self.game.grid().size().0, CELL, &self.decision()))
    }

    fn banner(&self) -> Option<Banner> {
        Some(Banner { words: self.result()?, colour: INK, agent: self.focus(1.0), clearance: 1.2 * CELL })
    }
}

/// The living animal that a click at `point` means.
pub fn nearest(watched: &WatchedAnimats, point: Point, progress: f32) -> Option<usize> {
    let gap = |animal: &usize| (pose(watched, *animal, progress).0 - point).length();
    let living = (0..watched.tracks.len()).filter(|&animal| watched.game.animals()[animal].is_alive());
    living.filter(|animal| gap(animal) < 2.5 * CELL).min_by(|a, b| gap(a).total_cmp(&gap(b)))
}

/// An animal's place and its heading in degrees, when its last step is this far done.
fn pose(watched: &WatchedAnimats, animal: usize, progress: f32) -> (Point, f32) {
    let track = &watched.tracks[animal];
    let (from, to) = (track[track.len().saturating_sub(2)], track[track.len() - 1]);
    let turn = ((to.heading.eighths() + 12 - from.heading.eighths()) % 8) as f32 - 4.0;
    let place = centre(from.place) + (centre(to.place) - centre(from.place)) * progress;
    (place, 45.0 * (from.heading.eighths() as f32 + turn * progress) - 90.0)
}

fn centre(place: Place) -> Point {
    land::centre(place.x.into(), place.y.into())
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

/// Every animal in its species' colour. The dead fade away, and ghosts are faint.
fn animals(watched: &WatchedAnimats, foreground: &mut Foreground, are_ghosts: bool) {
    let (game, has_notes) = (&watched.game, !are_ghosts && CELL / foreground.viewpoint.point >= NOTED_CELL);
    for (index, animal) in game.animals().iter().enumerate() {
        let dead_for = game.steps().saturating_sub(animal.tally.steps) as f32;
        let opacity = match (animal.is_alive(), are_ghosts) {
            (true, false) => 1.0,
            (true, true) => 0.35,
            (false, false) if dead_for < FADE_STEPS => 0.6 * (1.0 - dead_for / FADE_STEPS),
            (false, _) => continue,
        };
        let (place, heading) = pose(watched, index, foreground.viewpoint.progress);
        let (heading, fur) = (Point::at_degrees(heading), palette::species(game.world(), animal.species));
        let (sprites, cells): (&[_], _) = match game.world().species[animal.species].diet {
            Diet::Food => (&[(Artwork::RABBIT, fur)], 1.8),
            Diet::Prey => (&[(Artwork::FOX, fur), (Artwork::FOX_MARKINGS, Colour::WHITE)], 2.4),
        };
        for &(sprite, tint) in sprites {
            foreground.bodies.sprite(sprite, place, cells * CELL, heading, tint.faded(opacity));
        }
        let note = animal.death.map(|death| death.name()).or((animal.resting > 0).then_some("resting"));
        if let Some(note) = note.filter(|_| has_notes) {
            foreground.note(note, place, place - Point::new(0.0, 1.3 * CELL), INK.faded(opacity.sqrt()));
        }
    }
}
