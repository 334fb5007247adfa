//! The game on show as a picture or a film, made in the background.

use std::path::Path;

use bevy::prelude::*;
use egui::Context;

use super::background::Background;
use super::dialogues::Dialogues;
use super::layout::Shown;
use super::live::Live;
use super::opening::Opened;
use super::playback::Playback;
use super::settings::Settings;
use crate::app::panels::help;
use crate::draw::slide::SlideLayout;
use crate::format::lesson::Panel;
use crate::format::text::Problem;
use crate::jobs::export::{self, ExportOptions, Format};

#[derive(Resource)]
pub struct Export {
    /// It reports the share that is done, or what went wrong.
    work: Background<Result<f32, Problem>>,
    share: f32,
}

pub fn ask(world: &mut World) -> Result<(), Problem> {
    let live = world.get_resource::<Live>().ok_or(Problem::with("A maze", "has no game to export"))?;
    let (watched, scene) = (live.watched().clone(), world.resource::<Opened>().name_and_about().0);
    let options = ExportOptions {
        title: scene.into(),
        view: if world.resource::<Shown>().has(Panel::Hierarchy) { SlideLayout::Both } else { SlideLayout::World },
        theme: world.resource::<Settings>().theme,
        speed: world.resource::<Playback>().transport.speed,
        changes: live.changes().to_vec(),
        ..default()
    };
    let name = format!("{scene}-step-{}.png", watched.steps());
    let start = |world: &mut World, path: &Path| {
        Format::among(path, &Format::GAMES)?;
        let path = path.to_owned();
        let work = Background::spawn(move |tell| {
            if let Err(problem) = export::game(watched, &path, &options, |done, all| tell(Ok(done as f32 / all as f32)))
            {
                tell(Err(problem));
            }
        });
        world.insert_resource(Export { work, share: 0.0 });
        Ok(())
    };
    world.resource_mut::<Playback>().transport.playing = false;
    world.resource_mut::<Dialogues>().save_as_one_of(&Format::GAMES, name, Box::new(start));
    Ok(())
}

/// Stopping drops the work, which then writes nothing.
pub fn show(world: &mut World, context: &Context) {
    let Some(mut export) = world.remove_resource::<Export>() else { return };
    let mut dialogues = world.resource_mut::<Dialogues>();
    for news in export.work.news(&mut dialogues) {
        news.map_or_else(|problem| dialogues.report(problem), |share| export.share = share);
    }
    context.request_repaint();
    if !export.work.is_done() && help::progress(context, "Exporting", export.share) {
        world.insert_resource(export);
    }
}
