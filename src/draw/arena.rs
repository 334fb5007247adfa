//! A tank game as a picture.

use super::palette::{self, BACKDROP, BAD, GOOD, INK, OUTLINE, QUIET};
use super::{Colour, Figure, Pen, Picture, Sprite, Text, obstacles};
use crate::sim::math::plane::Point;
use crate::sim::subsumption::Decision;
use crate::sim::tank::arena::{AGENT, Snapshot, TankView};
use crate::sim::tank::layout::Pose;
use crate::sim::tank::{Rules, Sense, Task};

const GROUND: Colour = Colour::themed(0x222b35, 0xeef1ea);
const GRID: Colour = Colour::themed(0x2e3946, 0xdde2d9);
const AGENT_HULL: Colour = Colour::themed(0xdfe6ee, 0xb9c4d2);
const ENEMY_HULL: Colour = Colour::hex(0xc9503c);
const WRECK: Colour = Colour::themed(0x4a4a4e, 0x8b8b90);
const SHELL: Colour = Colour::themed(0xffe3a3, 0x7a3b00);
/// How many steps a blast is seen for, and how many of the trail are kept.
const BLAST_STEPS: u32 = 18;
const TRAIL_STEPS: usize = 3000;

/// A game so far: its present, and the marks that its past has left.
#[derive(Clone, Debug, Default)]
pub struct Footage {
    pub now: Snapshot,
    /// Where the agent has been, in the colour of the layer that took it there.
    trail: Vec<(Point, Colour)>,
    blasts: Vec<Blast>,
}

#[derive(Clone, Debug)]
struct Blast {
    place: Point,
    step: u32,
    /// In tank radii.
    size: f32,
}

impl Footage {
    pub fn new(now: Snapshot) -> Self {
        Self { trail: vec![(now.tanks[AGENT].pose.place, QUIET)], now, blasts: Vec::new() }
    }

    /// Adds the step that came of a decision.
    pub fn push(&mut self, next: Snapshot, decision: &Decision) {
        self.blasts.retain(|blast| next.step < blast.step + BLAST_STEPS);
        for (before, after) in self.now.tanks.iter().zip(&next.tanks) {
            let mut blast = |pose: Pose, size| self.blasts.push(Blast { place: pose.place, step: next.step, size });
            if after.health < before.health {
                blast(after.pose, if after.health == 0 { 4.5 } else { 2.6 });
            }
            for (shell, _) in before.shells.iter().zip(&after.shells).filter(|(_, after)| after.is_none()) {
                shell.iter().for_each(|&shell| blast(shell, 1.1));
            }
        }
        self.trail.push((next.tanks[AGENT].pose.place, in_control(decision).1));
        self.trail.drain(..self.trail.len().saturating_sub(TRAIL_STEPS));
        self.now = next;
    }
}

fn in_control(decision: &Decision) -> (&str, Colour) {
    decision.in_control().map_or(("", QUIET), |layer| (&decision.layers[layer].name, palette::of(decision, layer)))
}

/// Lays the agent of another future over a picture of this one.
pub fn ghost(picture: &mut Picture, rules: &Rules, footage: &Footage, name: &str) {
    let mut places: Vec<_> = footage.trail.iter().map(|&(place, _)| place).collect();
    places.dedup();
    picture.line(places, Pen::dashed(rules.radius * 0.16, INK.faded(0.7)));
    tank(picture, rules, &footage.now.tanks[AGENT], [AGENT_HULL.faded(0.45), INK.faded(0.5)], "");
    picture.tag_beside(name, footage.now.tanks[AGENT].pose.place, 1.8 * rules.radius, INK.faded(0.7));
}

/// `decision` is the agent's, in the footage's present. `wash` lies on the ground, under everything else.
pub fn draw(task: &Task, footage: &Footage, decision: &Decision, wash: &[Figure]) -> Picture {
    let (rules, now) = (&task.rules, &footage.now);
    let mut picture = Picture::new(Point::new(rules.size, rules.size));
    ground(&mut picture, task, wash);
    waypoints(&mut picture, rules, now);

    let mut start = 0;
    for stretch in footage.trail[1..].chunk_by(|a, b| a.1 == b.1) {
        let mut places: Vec<_> = footage.trail[start..=start + stretch.len()].iter().map(|&(place, _)| place).collect();
        places.dedup();
        picture.line(places, Pen::solid(rules.radius * 0.3, stretch[0].1));
        start += stretch.len();
    }
    rays(&mut picture, rules, now.tanks[AGENT].pose, decision);
    for view in &now.tanks[1..] {
        let name = view.script.map_or("rival", |script| script.label());
        tank(&mut picture, rules, view, [ENEMY_HULL, BAD], name);
    }
    let (name, colour) = in_control(decision);
    tank(&mut picture, rules, &now.tanks[AGENT], [AGENT_HULL, colour], "");
    if !name.is_empty() && now.tanks[AGENT].health > 0 {
        picture.tag_beside(name, now.tanks[AGENT].pose.place, 1.8 * rules.radius, colour);
    }

    for shell in now.tanks.iter().flat_map(|tank| tank.shells.iter().flatten()) {
        for (length, width, opacity) in [(2.6, 0.12, 0.2), (1.3, 0.22, 0.4)] {
            let tail = shell.place - shell.heading * (length * rules.radius);
            picture.line([tail, shell.place], Pen::solid(width * rules.radius, SHELL.faded(opacity)));
        }
        picture.disc(shell.place, rules.radius * 0.23, SHELL, Pen::NONE);
    }
    for blast in &footage.blasts {
        let age = (now.step - blast.step) as f32 / BLAST_STEPS as f32;
        let size = rules.radius * blast.size * (0.7 + 0.6 * age);
        picture.sprite(Sprite::BLAST, blast.place, size, Sprite::UPRIGHT, Colour::WHITE.faded(0.9 - 0.9 * age));
    }
    picture
}

fn ground(picture: &mut Picture, task: &Task, wash: &[Figure]) {
    let size = task.rules.size;
    picture.rectangle(Point::default(), picture.size, 0.0, GROUND, Pen::NONE);
    for at in (1..12).map(|line| line as f32 * size / 12.0) {
        picture.line([Point::new(at, 0.0), Point::new(at, size)], Pen::solid(size / 600.0, GRID));
        picture.line([Point::new(0.0, at), Point::new(size, at)], Pen::solid(size / 600.0, GRID));
    }
    picture.figures.extend_from_slice(wash);
    obstacles::draw(picture, &task.obstacles);
    picture.rectangle(Point::default(), picture.size, 0.0, Colour::CLEAR, Pen::solid(size / 150.0, OUTLINE));
}

/// The agent's next waypoint, and faintly the two after it and any that a racer is heading for.
fn waypoints(picture: &mut Picture, rules: &Rules, now: &Snapshot) {
    let next = (now.tanks[AGENT].reached as usize).min(now.waypoints.len().saturating_sub(1));
    let is_wanted = |index| now.tanks.iter().any(|tank| tank.health > 0 && tank.reached as usize == index);
    for (index, &place) in now.waypoints.iter().enumerate() {
        if !(next..next + 3).contains(&index) && !is_wanted(index) {
            continue;
        }
        let colour = if index == next { GOOD } else { GOOD.faded(0.35) };
        picture.disc(place, rules.arrival, colour.faded(0.13), Pen::solid(1.2, colour.faded(0.7)));
        picture.sprite(Sprite::FLAG, place, rules.radius * 3.2, Sprite::UPRIGHT, colour);
        if now.waypoints.len() > 1 {
            let below = place + Point::new(0.0, rules.arrival + rules.radius * 0.7);
            picture.text(Text { bold: true, ..Text::new((index + 1).to_string(), below, rules.radius, colour) });
        }
    }
}

/// Each ray that a trained layer reads, as far as the surface that it meets.
fn rays(picture: &mut Picture, rules: &Rules, pose: Pose, decision: &Decision) {
    for (sense, angle) in Sense::RAYS.into_iter().zip(rules.ray_angles()) {
        let mut readers = decision.layers.iter().enumerate().filter(|(_, layer)| !layer.untrained);
        let reading = readers.find_map(|(index, layer)| Some((index, layer.reading(sense)?)));
        let Some((layer, nearness)) = reading else { continue };
        let direction = pose.heading.turned(Point::at_degrees(angle));
        let tip = pose.place + direction * (rules.radius + (1.0 - nearness) * rules.ray_length);
        let colour = palette::of(decision, layer);
        picture.keep_clear(pose.place, tip, 2.8);
        if nearness > 0.0 {
            picture.line([pose.place, tip], Pen::solid(1.6, colour));
            picture.disc(tip, 2.8, colour, Pen::NONE);
        } else {
            picture.line([pose.place, tip], Pen::solid(1.0, INK.faded(0.35)));
        }
    }
}

fn tank(picture: &mut Picture, rules: &Rules, view: &TankView, [hull, turret]: [Colour; 2], name: &str) {
    let (Pose { place, heading }, radius) = (view.pose, rules.radius);
    for (sprite, tint) in [(Sprite::HULL, hull), (Sprite::TURRET, turret)] {
        picture.sprite(sprite, place, radius * 40.0 / 12.0, heading, if view.health > 0 { tint } else { WRECK });
    }
    if view.health == 0 {
        return;
    }
    picture.keep_clear(place, place, 1.5 * radius);
    // The health bar and the name go below the tank, unless the wall is in the way.
    let down = if place.y > rules.size - 2.0 * radius - picture.lettering() { -radius } else { radius };
    let (bar, left) =
        (Point::new(2.0 * radius, 0.3 * radius), place + Point::new(-radius, 1.65 * down - 0.15 * radius));
    picture.rectangle(left, bar, 0.0, BACKDROP, Pen::NONE);
    picture.rectangle(left, Point::new(bar.x * view.health as f32 / rules.health as f32, bar.y), 0.0, hull, Pen::NONE);
    if rules.health <= 8 {
        for notch in (1..rules.health).map(|point| left + Point::new(bar.x * point as f32 / rules.health as f32, 0.0)) {
            picture.line([notch, notch + Point::new(0.0, bar.y)], Pen::solid(0.09 * radius, BACKDROP));
        }
    }
    let letters = 0.8 * picture.lettering();
    let margin = (0.32 * letters * name.chars().count() as f32).min(rules.size / 2.0);
    let at =
        Point::new(place.x.clamp(margin, rules.size - margin), place.y + 1.9 * down + 0.6 * letters.copysign(down));
    if !name.is_empty() {
        picture.text(Text::new(name, at, letters, turret));
        let half = Point::new((margin - letters / 2.0).max(0.0), 0.0);
        picture.keep_clear(at - half, at + half, letters / 2.0);
    }
}
