//! Shells in flight, their trails, and hits.

use super::Foreground;
use crate::draw::{Artwork, Colour, Figure, Pen};
use crate::sim::math::Point;
use crate::sim::replay::{Impact, TankHistory};
use crate::sim::tank::arena::AGENT;
use crate::sim::tank::{Pose, Rules};

const AGENT_SHELL: Colour = Colour::themed(0xffe9b0, 0x8a5a00);
const ENEMY_SHELL: Colour = Colour::themed(0xff8f6b, 0xc22f12);
const SCORCH: Colour = Colour::themed(0x05070a, 0x3d352b);
/// How many steps a blast is seen for, and how many a scorch mark takes to fade.
const BLAST_STEPS: f32 = 18.0;
const SCORCH_STEPS: u32 = 400;

/// A shell as it is drawn.
struct Flight {
    pose: Pose,
    /// How far it has flown.
    distance: f32,
    colour: Colour,
}

fn flights(rules: &Rules, history: &TankHistory, progress: f32) -> impl Iterator<Item = Flight> {
    let tanks = history.now.tanks.iter().zip(&history.fired_from).enumerate();
    tanks.flat_map(move |(index, (tank, origins))| {
        tank.shells.iter().zip(origins).filter_map(move |(shell, &from)| {
            let Pose { place, heading } = (*shell)?;
            let undone = (1.0 - progress) * rules.shell_speed;
            let (pose, distance) =
                (Pose { place: place - heading * undone, heading }, (place - from).length() - undone);
            Some(Flight {
                pose,
                distance: distance.max(0.0),
                colour: if index == AGENT { AGENT_SHELL } else { ENEMY_SHELL },
            })
        })
    })
}

/// Each impact that is still a blast, with how far that has gone, from 0 to 1.
fn blasts(history: &TankHistory, progress: f32) -> impl Iterator<Item = (&Impact, f32)> {
    let age = move |impact: &Impact| ((history.now.step - impact.step) as f32 + progress) / BLAST_STEPS;
    history.impacts.iter().rev().map(move |impact| (impact, age(impact))).take_while(|&(_, age)| age < 1.0)
}

/// What lies under the tanks: scorch marks, the shock waves of hits, and the shells' trails.
pub(super) fn marks(foreground: &mut Foreground, rules: &Rules, history: &TankHistory) {
    let (picture, progress, radius) = (&mut foreground.bodies, foreground.viewpoint.progress, rules.radius);
    for impact in history.impacts.iter().filter(|impact| impact.victim.is_some()) {
        let quarters = 4_u32.saturating_sub(4 * (history.now.step - impact.step) / SCORCH_STEPS);
        for size in [1.25, 0.8].into_iter().filter(|_| quarters > 0) {
            picture.disc(impact.place, size * radius, SCORCH.faded(0.05 * quarters as f32), Pen::NONE);
        }
    }
    for (impact, age) in blasts(history, progress).filter(|(impact, _)| impact.victim.is_some()) {
        let pen = Pen::solid(0.25 * radius * (1.0 - age), ENEMY_SHELL.faded(1.0 - age));
        picture.disc(impact.place, radius * (1.3 + 2.2 * age.sqrt()), Colour::CLEAR, pen);
    }
    for Flight { pose: Pose { place, heading }, distance, colour } in flights(rules, history, progress) {
        let across = Point::new(-heading.y, heading.x) * (0.2 * radius);
        for length in
            [9.0, 5.0, 2.5].map(|radii| distance.min(radii * radius)).into_iter().filter(|it| *it > radius / 2.0)
        {
            let corners = vec![place - across, place + across, place - heading * length];
            picture.figures.push(Figure::Patch { corners, fill: colour.faded(0.24) });
        }
    }
}

/// What lies over the tanks. A blast goes with the tank that was hit.
pub(super) fn shells_and_blasts(foreground: &mut Foreground, rules: &Rules, history: &TankHistory) {
    let (picture, progress) = (&mut foreground.bodies, foreground.viewpoint.progress);
    for Flight { pose, colour, .. } in flights(rules, history, progress) {
        picture.sprite(Artwork::SHELL, pose.place, rules.radius, pose.heading, colour);
    }
    for (impact, age) in blasts(history, progress) {
        let (place, radii) = match impact.victim {
            Some((tank, health)) => (history.pose(tank, progress).place, if health == 0 { 4.5 } else { 2.6 }),
            None => (impact.place, 1.1),
        };
        let size = rules.radius * radii * (0.7 + 0.6 * age);
        picture.sprite(Artwork::BLAST, place, size, Artwork::UPRIGHT, Colour::WHITE.faded(0.9 - 0.9 * age));
    }
}
