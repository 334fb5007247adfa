//! What the shelf offers, and taking it down.

use std::path::{Path, PathBuf};

use bevy::prelude::*;
use egui::Ui;

use super::opening::{self, Opened};
use super::{Machine, dialogues, lessons};
use crate::app::panels::shelf::{Shelf, ShelfRequest};
use crate::format::lesson::Lesson;
use crate::store::here;

const MOST_RUNS: usize = 40;

pub fn panel(world: &mut World, ui: &mut Ui) {
    let scene = if let Opened::Scene(scene) = world.resource() { Some(scene.name()) } else { None };
    let runs = scene.map(|scene| champions(scene, world.resource())).unwrap_or_default();
    let Some(request) = Shelf { lessons: Lesson::built_ins(), scene, runs: &runs }.show(ui) else { return };
    dialogues::attempt(world, |world| match request {
        ShelfRequest::Lesson(name) => lessons::go(world, Lesson::open(Path::new(name), here())?, 0),
        ShelfRequest::OwnBrain => opening::agents(world, None),
        ShelfRequest::Brain(path) => opening::open_brain(world, &path),
    });
}

fn champions(scene: &str, machine: &Machine) -> Vec<PathBuf> {
    let mut paths = machine.kept(|name| name.starts_with(&format!("{scene}-seed")) && name.ends_with(".ron"));
    paths.truncate(MOST_RUNS);
    paths
}
