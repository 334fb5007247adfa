//! The Shelf tab: it paints the gallery's pictures in the background, and opens what is chosen.

use std::path::PathBuf;

use bevy::prelude::*;
use egui::Ui;

use super::background::Background;
use super::editing::saving::unless_unsaved;
use super::layout::Side;
use super::lessons::{self, Teaching};
use super::opening::{self, Opened};
use super::{Machine, dialogues};
use crate::app::panels::cards::Thumbnails;
use crate::app::panels::shelf::{Shelf, ShelfRequest};
use crate::app::panels::toolbar::Tab;
use crate::draw::export::Pixmap;
use crate::jobs::gallery::Exhibit;

const MOST_RUNS: usize = 40;

/// The pictures that have arrived, and the work that paints the rest. It starts when the tab is first shown.
#[derive(Resource)]
struct Gallery {
    thumbnails: Thumbnails,
    work: Background<(&'static str, [Pixmap; 2])>,
}

impl FromWorld for Gallery {
    fn from_world(world: &mut World) -> Self {
        let vectors = world.resource::<Machine>().vectors;
        let paint = move |exhibit: &Exhibit| (exhibit.name, exhibit.thumbnail(vectors));
        let work = Background::spawn(move |report| _ = Exhibit::all().iter().map(paint).all(report));
        Self { thumbnails: default(), work }
    }
}

pub fn panel(world: &mut World, ui: &mut Ui) {
    world.init_resource::<Gallery>();
    let request = world.resource_scope(|world, mut gallery: Mut<Gallery>| {
        for (name, pictures) in gallery.work.news(&mut world.resource_mut()) {
            gallery.thumbnails.insert(ui.ctx(), name, pictures);
        }
        if !gallery.work.is_done() {
            ui.ctx().request_repaint();
        }
        let opened = world.resource::<Opened>();
        let scene = opened.name_and_about().0;
        let runs = matches!(opened, Opened::Scene(_)).then(|| champions(scene, world.resource()));
        let lesson = world.get_resource::<Teaching>().map(|teaching| teaching.lesson.source.name.as_str());
        Shelf { thumbnails: &gallery.thumbnails, scene, lesson, runs: runs.as_deref() }.show(ui)
    });
    let Some(request) = request else { return };
    dialogues::attempt(world, |world| match request {
        ShelfRequest::Open(name) => unless_unsaved(world, move |world| {
            lessons::close(world);
            world.insert_resource(Side(Tab::Agent));
            opening::open(world, opening::find(name.as_ref())?)
        }),
        ShelfRequest::OwnBrain => opening::agents(world, None),
        ShelfRequest::Brain(path) => opening::open_brain(world, &path),
    });
}

fn champions(scene: &str, machine: &Machine) -> Vec<PathBuf> {
    let mut paths = machine.kept(|name| name.starts_with(&format!("{scene}-seed")) && name.ends_with(".ron"));
    paths.truncate(MOST_RUNS);
    paths
}
