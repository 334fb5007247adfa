//! The Shelf tab: it paints the gallery's pictures in the background, and opens what is chosen.

use std::path::PathBuf;

use super::panels::cards::Thumbnails;
use super::panels::shelf::{Shelf, ShelfRequest};
use super::prelude::*;
use super::saving::unless_unsaved;
use super::{lessons, opening};
use crate::jobs::gallery::Exhibit;
use crate::jobs::work::PaintingGallery;

const MOST_RUNS: usize = 40;

/// The pictures that have arrived, and the work that paints the rest. It starts when the tab is first shown.
#[derive(Default)]
struct Gallery {
    thumbnails: Thumbnails,
    work: Option<Background<PaintingGallery>>,
}

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Panels, panel.run_if(in_state(SideTab(Tab::Shelf))).in_set(Area::Side));
}

fn panel(
    (mut ui, mut actions): (ResMut<SideUi>, ResMut<Actions>),
    (opened, teaching): (Res<Opened>, Option<Res<Teaching>>),
    (machine, workers): (Res<Machine>, Res<Workers>),
    mut gallery: Local<Gallery>,
) {
    let Gallery { thumbnails, work } = &mut *gallery;
    for (exhibit, pixels) in work.get_or_insert_with(|| workers.start(PaintingGallery(machine.vectors))).news() {
        thumbnails.insert(ui.ctx(), Exhibit::all()[exhibit].name, pixels.each_ref().map(|it| &it[..]));
    }
    let runs = matches!(*opened, Opened::Scene(_)).then(|| champions(opened.name(), &machine));
    let lesson = teaching.as_ref().map(|teaching| teaching.lesson.source.name.as_str());
    match (Shelf { thumbnails, scene: opened.name(), lesson, runs: runs.as_deref() }).show(&mut ui) {
        Some(ShelfRequest::Open(name)) => actions.push(unless_unsaved(|| Action::new(open, name))),
        Some(ShelfRequest::OwnBrain) => actions.run(opening::open_brain, None),
        Some(ShelfRequest::Brain(path)) => actions.run(opening::open_brain, Some(path)),
        None => {}
    }
}

fn open(In(name): In<&'static str>, mut actions: ResMut<Actions>, mut tab: ResMut<NextState<SideTab>>) -> Attempt {
    tab.set(SideTab(Tab::Agent));
    actions.run(lessons::close, ());
    actions.run(opening::open_name, name.into());
    Ok(())
}

fn champions(scene: &str, machine: &Machine) -> Vec<PathBuf> {
    let mut paths = machine.kept(|name| name.starts_with(&format!("{scene}-seed")) && name.ends_with(".ron"));
    paths.truncate(MOST_RUNS);
    paths
}
