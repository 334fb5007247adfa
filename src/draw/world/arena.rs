//! A tank game as a picture.

use super::{ControlMap, DrawWorld, Foreground, combat, obstacles};
use crate::draw::palette::{self, BACKDROP, BAD, GOOD, INK, OUTLINE, QUIET};
use crate::draw::{Artwork, Banner, Colour, Pen, Picture};
use crate::sim::math::Point;
use crate::sim::replay::{TankHistory, Watched, WatchedTanks};
use crate::sim::subsumption::Decision;
use crate::sim::tank::arena::{AGENT, Snapshot};
use crate::sim::tank::{Pose, Rules, Sense};

const GROUND: Colour = Colour::themed(0x222b35, 0xeef1ea);
const GRID: Colour = Colour::themed(0x2e3946, 0xdde2d9);
const TRACK: Colour = Colour::themed(0x8b9bb0, 0x5c604f);
const AGENT_HULL: Colour = Colour::themed(0xdfe6ee, 0xb9c4d2);
const ENEMY_HULL: Colour = Colour::hex(0xc9503c);
const WRECK: Colour = Colour::themed(0x4a4a4e, 0x8b8b90);
/// The control map's cells along a side.
const MAP_CELLS: usize = 60;

impl DrawWorld for WatchedTanks {
    fn size(&self) -> Point {
        Point::new(1.0, 1.0) * self.arena.task().rules.size
    }

    fn focus(&self, progress: f32) -> Point {
        self.history.pose(AGENT, progress).place
    }

    fn ground(&self, control_map: Option<&ControlMap>) -> Picture {
        let (mut picture, size) = (Picture::new(self.size()), self.size().x);
        picture.rectangle(Point::default(), picture.size, 0.0, GROUND, Pen::NONE);
        for at in (1..12).map(|line| line as f32 * size / 12.0) {
            picture.line([Point::new(at, 0.0), Point::new(at, size)], Pen::solid(size / 600.0, GRID));
            picture.line([Point::new(0.0, at), Point::new(size, at)], Pen::solid(size / 600.0, GRID));
        }
        picture.figures.extend(control_map.iter().flat_map(|map| map.tints.figures.clone()));
        obstacles::draw(&mut picture, &self.arena.task().obstacles);
        picture.rectangle(Point::default(), picture.size, 0.0, Colour::CLEAR, Pen::solid(size / 150.0, OUTLINE));
        picture
    }

    fn agents(&self, foreground: &mut Foreground) {
        let (rules, history, decision) = (&self.arena.task().rules, &self.history, self.decision());
        let pose = history.pose(AGENT, foreground.viewpoint.progress);
        tracks(&mut foreground.bodies, rules, history);
        combat::marks(foreground, rules, history);
        path(foreground, self, pose.place);
        rays(foreground, rules, pose, &decision);
        waypoints(foreground, rules, &history.now);

        let colour = decision.in_control().map_or(QUIET, |layer| palette::of(&decision, layer));
        let paint = |tank| if tank == AGENT { [AGENT_HULL, colour] } else { [ENEMY_HULL, BAD] };
        // From the last, so that the agent is on top.
        tanks(foreground, rules, history, (0..history.now.tanks.len()).rev(), paint);
        combat::shells_and_blasts(foreground, rules, history);
        if let Some(layer) = decision.in_control().filter(|_| history.now.tanks[AGENT].health > 0) {
            foreground.tag_beside(&decision.layers[layer].name, pose.place, 1.8 * rules.radius, colour);
        }
    }

    fn ghost(&self, foreground: &mut Foreground, progress: f32, name: &str) {
        foreground.viewpoint.progress = progress;
        let (rules, place) = (&self.arena.task().rules, self.focus(progress));
        let mut places: Vec<_> = self.history.path.iter().map(|&(place, _)| place).collect();
        places.dedup();
        foreground.bodies.line(places, Pen::dashed(rules.radius * 0.16, INK.faded(0.7)));
        tanks(foreground, rules, &self.history, AGENT..=AGENT, |_| [AGENT_HULL.faded(0.45), INK.faded(0.5)]);
        foreground.tag_beside(name, place, 1.8 * rules.radius, INK.faded(0.7));
    }

    fn control_map(&self) -> Option<ControlMap> {
        let side = self.size().x / MAP_CELLS as f32;
        let middle = |cell: usize| Point::new((cell % MAP_CELLS) as f32 + 0.5, (cell / MAP_CELLS) as f32 + 0.5) * side;
        let places: Vec<_> = (0..MAP_CELLS * MAP_CELLS).map(middle).collect();
        Some(ControlMap::new(&self.arena.control_map(&places), MAP_CELLS, side, &self.decision()))
    }

    fn banner(&self) -> Option<Banner> {
        let (colour, clearance) = (if self.is_success() { GOOD } else { BAD }, 2.0 * self.arena.task().rules.radius);
        Some(Banner { words: self.result()?, colour, agent: self.focus(1.0), clearance })
    }
}

/// The prints of every tank's two treads. They fade in a few steps, so that a film's frames differ in few pixels.
fn tracks(picture: &mut Picture, rules: &Rules, history: &TankHistory) {
    for track in &history.tracks {
        for (age, Pose { place, heading }) in track.iter().rev().enumerate() {
            let pen = Pen::solid(0.2 * rules.radius, TRACK.faded(0.07 * (4 - 4 * age / track.len().max(4)) as f32));
            for across in [-1.0, 1.0].map(|side| Point::new(-heading.y, heading.x) * (side * rules.radius)) {
                picture.line([*place + across * 0.47, *place + across * 0.9], pen);
            }
        }
    }
}

/// Where the agent has been, in the colour of the layer that took it there.
fn path(foreground: &mut Foreground, watched: &WatchedTanks, end: Point) {
    let (mut path, layers) = (Vec::from(watched.history.path.clone()), watched.built_layers());
    path.last_mut().into_iter().for_each(|last| last.0 = end);
    let (width, mut from) =
        ((0.3 * watched.arena.task().rules.radius).max(2.0 * foreground.viewpoint.point), path[0].0);
    for stretch in path[1..].chunk_by(|a, b| a.1 == b.1) {
        let mut places: Vec<_> = [from].into_iter().chain(stretch.iter().map(|&(place, _)| place)).collect();
        places.dedup();
        from = places[places.len() - 1];
        let layer = stretch[0].1.and_then(|layer| layers.get(usize::from(layer)));
        foreground.bodies.line(places, Pen::solid(width, layer.map_or(QUIET, palette::layer)));
    }
}

/// The agent's next waypoint, and faintly the two after it and any that a racer is heading for.
fn waypoints(foreground: &mut Foreground, rules: &Rules, now: &Snapshot) {
    let next = (now.tanks[AGENT].reached as usize).min(now.waypoints.len().saturating_sub(1));
    let is_wanted = |index| now.tanks.iter().any(|tank| tank.health > 0 && tank.reached as usize == index);
    for (index, &place) in now.waypoints.iter().enumerate() {
        if !(next..next + 3).contains(&index) && !is_wanted(index) {
            continue;
        }
        let colour = if index == next { GOOD } else { GOOD.faded(0.35) };
        foreground.bodies.disc(place, rules.arrival, colour.faded(0.13), Pen::solid(1.2, colour.faded(0.7)));
        foreground.bodies.sprite(Artwork::FLAG, place, rules.radius * 3.2, Artwork::UPRIGHT, colour);
        if now.waypoints.len() > 1 {
            let below = place + Point::new(0.0, rules.arrival + 0.7 * foreground.letters(0.8));
            foreground.note(&(index + 1).to_string(), place, below, colour);
        }
    }
}

/// Each ray that a trained layer reads, as far as the surface that it meets.
fn rays(foreground: &mut Foreground, rules: &Rules, pose: Pose, decision: &Decision) {
    for (sense, angle) in Sense::RAYS.into_iter().zip(rules.ray_angles()) {
        let mut readers = decision.layers.iter().enumerate().filter(|(_, layer)| !layer.untrained);
        let reading = readers.find_map(|(index, layer)| Some((index, layer.reading(sense)?)));
        let Some((layer, nearness)) = reading else { continue };
        let direction = pose.heading.turned(Point::at_degrees(angle));
        let tip = pose.place + direction * (rules.radius + (1.0 - nearness) * rules.ray_length);
        let colour = palette::of(decision, layer);
        foreground.keep_clear(pose.place, tip, 2.8);
        if nearness > 0.0 {
            foreground.bodies.line([pose.place, tip], Pen::solid(1.6, colour));
            foreground.bodies.disc(tip, 2.8, colour, Pen::NONE);
        } else {
            foreground.bodies.line([pose.place, tip], Pen::solid(1.0, INK.faded(0.35)));
        }
    }
}

/// `paint` gives a tank's hull and turret their colours. All hulls come first, so that each kind is drawn at one go.
fn tanks(
    foreground: &mut Foreground,
    rules: &Rules,
    history: &TankHistory,
    which: impl Iterator<Item = usize> + Clone,
    paint: impl Fn(usize) -> [Colour; 2],
) {
    let (radius, progress) = (rules.radius, foreground.viewpoint.progress);
    for (part, sprite) in [Artwork::HULL, Artwork::TURRET].into_iter().enumerate() {
        for tank in which.clone() {
            let Pose { place, heading } = history.pose(tank, progress);
            let tint = if history.now.tanks[tank].health > 0 { paint(tank)[part] } else { WRECK };
            foreground.bodies.sprite(sprite, place, radius * Artwork::SIDE / 12.0, heading, tint);
        }
    }
    for tank in which.filter(|&tank| history.now.tanks[tank].health > 0) {
        let (view, place) = (&history.now.tanks[tank], history.pose(tank, progress).place);
        foreground.keep_clear(place, place, 1.5 * radius);
        // The health bar and the name go below the tank, unless the wall is in the way.
        let letters = foreground.letters(0.8);
        let down = if place.y > rules.size - 2.0 * radius - 1.25 * letters { -1.0 } else { 1.0 };
        let below = |distance: f32| place + Point::new(0.0, down * distance);
        health_bar(&mut foreground.labels, below(1.65 * radius), rules, view.health, paint(tank)[0]);
        if tank != AGENT {
            let name = view.script.map_or("rival", |script| script.label());
            foreground.note(name, place, below(1.9 * radius + 0.6 * letters), paint(tank)[1]);
        }
    }
}

fn health_bar(picture: &mut Picture, middle: Point, rules: &Rules, health: u32, colour: Colour) {
    let size = Point::new(2.0, 0.3) * rules.radius;
    let (corner, width) = (middle - size * 0.5, |points: u32| size.x * points as f32 / rules.health as f32);
    picture.rectangle(corner, size, 0.0, BACKDROP, Pen::NONE);
    picture.rectangle(corner, Point::new(width(health), size.y), 0.0, colour, Pen::NONE);
    for notch in (1..rules.health).take_while(|_| rules.health <= 8).map(|it| corner + Point::new(width(it), 0.0)) {
        picture.line([notch, notch + Point::new(0.0, size.y)], Pen::solid(0.09 * rules.radius, BACKDROP));
    }
}
