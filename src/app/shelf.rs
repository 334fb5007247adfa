//! What the shelf offers, and taking it down.

use std::path::{Path, PathBuf};

use bevy::prelude::*;
use egui::Ui;

use super::opening::{self, Opened};
use super::{Machine, dialogues, lessons};
use crate::files::Source;
use crate::panels::shelf::{Request, Shelf};
use crate::scene::lesson::Lesson;
use crate::scene::{Document, LESSONS};

const MOST_RUNS: usize = 40;

/// Each built-in lesson's name and title.
#[derive(Resource)]
pub struct Titles(Vec<(&'static str, String)>);

impl Default for Titles {
    fn default() -> Self {
        let title = |&(name, text): &(&'static str, &str)| match Source::built_in(name, text).parse() {
            Ok(Document::Lesson(file)) => Some((name, file.title)),
            _ => None,
        };
        Self(LESSONS.iter().filter_map(title).collect())
    }
}

pub fn panel(world: &mut World, ui: &mut Ui) {
    let scene = if let Opened::Scene(scene) = world.resource() { Some(scene.name()) } else { None };
    let runs = scene.map(|scene| champions(scene, world.resource())).unwrap_or_default();
    let Some(request) = Shelf { lessons: &world.resource::<Titles>().0, scene, runs: &runs }.show(ui) else { return };
    dialogues::attempt(world, |world| match request {
        Request::Lesson(name) => lessons::begin(world, Lesson::open(Path::new(name))?),
        Request::OwnBrain => opening::cast(world, None),
        Request::Brain(path) => opening::open_brain(world, &path),
    });
}

fn champions(scene: &str, machine: &Machine) -> Vec<PathBuf> {
    let mut paths = machine.kept(|name| name.starts_with(&format!("{scene}-seed")) && name.ends_with(".ron"));
    paths.truncate(MOST_RUNS);
    paths
}
