//! The game on show as a picture or a film, made in the background.

use super::panels::help;
use super::prelude::*;
use crate::draw::slide::SlideLayout;
use crate::jobs::export::{ExportOptions, Format};
use crate::jobs::work::Exporting;

#[derive(Resource)]
struct Export {
    work: Background<Exporting>,
    share: f32,
}

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Panels, show.run_if(resource_exists::<Export>).in_set(Area::Overlay));
}

pub fn ask(
    (live, opened, shown, settings): (Option<Res<Live>>, Res<Opened>, Res<Shown>, Res<Settings>),
    (mut playback, mut dialogs): (ResMut<Playback>, ResMut<Dialogs>),
) -> Attempt {
    let live = live.ok_or(Problem::with("A maze", "has no game to export"))?;
    let options = ExportOptions {
        title: opened.name().into(),
        view: if shown.has(Panel::Hierarchy) { SlideLayout::Both } else { SlideLayout::World },
        theme: settings.theme,
        speed: playback.transport.speed,
        changes: live.changes().to_vec(),
        ..default()
    };
    let (game, name) = (live.watched().clone(), format!("{}-step-{}.png", opened.name(), live.watched().steps()));
    playback.transport.playing = false;
    dialogs.save_file(name, &Format::GAMES, |path| Action::new(start, Exporting(game, path, options)));
    Ok(())
}

fn start(In(work): In<Exporting>, workers: Res<Workers>, mut commands: Commands) -> Attempt {
    Format::among(&work.1, &Format::GAMES)?;
    commands.insert_resource(Export { work: workers.start(work), share: 0.0 });
    Ok(())
}

/// Stopping drops the work, which then writes nothing.
fn show(ui: Res<WindowUi>, mut export: ResMut<Export>, mut notices: MessageWriter<Notice>, mut commands: Commands) {
    for news in export.work.news() {
        news.map_or_else(|problem| _ = notices.write(Notice(problem.to_string())), |share| export.share = share);
    }
    ui.ctx().request_repaint();
    if export.work.is_done() || !help::progress(ui.ctx(), "Exporting", export.share) {
        commands.remove_resource::<Export>();
    }
}
