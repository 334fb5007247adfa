//! Putting the app together.

use std::path::PathBuf;

use super::opening::{self, Opening};
use super::prelude::*;
use super::{
    actions, animats, background, controls, dialogs, driving, editing, embedding, evolution, experiment, exporting,
    following, layout, lessons, maze, menu, playback, render, schedule, settings, sharing, shelf, stepping, tanks,
    viewports, watching, what_if,
};
use crate::format::{Document, Folder, Scene};
use crate::sim::math::Seed;
use crate::store::here;

/// What the window starts with.
pub struct StartOptions {
    /// A scene, a maze, a lesson, a bundle, an experiment or a brain.
    pub scene: Source,
    /// A brain to play in place of the scene's own.
    pub brain: Option<PathBuf>,
    /// What the side panel shows first.
    pub tab: Tab,
    /// The seed of the games and runs, unless a lesson sets another.
    pub seed: Seed,
    /// Where it keeps its files, and how wide its vectors are.
    pub machine: Machine,
}

/// The app with all that needs no display. A file with a mistake is refused here, before any window opens.
pub(super) fn build(options: StartOptions) -> Result<App, Problem> {
    let StartOptions { scene, mut brain, mut tab, seed, machine } = options;
    let mut app = App::new();
    // A file that is not a scene opens beside a built-in one.
    let beside = match (scene.parse(), &scene.path) {
        (Ok(Document::Experiment(_)), Some(_)) => {
            app.insert_resource(experiment::OpenExperiment::new(&scene, &machine)?);
            tab = Tab::Experiment;
            Some("gauntlet")
        }
        (Ok(document @ (Document::TankBrain(_) | Document::AnimatBrain(_))), Some(path)) => {
            brain.get_or_insert(path.clone());
            Some(if matches!(document, Document::TankBrain(_)) { "gauntlet" } else { "meadow" })
        }
        _ => None,
    };
    let scene = beside.map_or(Ok(scene), |name| Scene::find(name.as_ref(), Folder::NONE))?;
    let opening = Opening::read(scene, &machine)?.with_brain(brain.as_deref(), here(), &machine)?;
    app.insert_resource(machine)
        .insert_resource(playback::Playback::new(seed))
        .add_plugins((schedule::plugin, background::plugin, actions::plugin, settings::plugin, dialogs::plugin))
        .insert_state(SideTab(tab))
        .add_plugins((layout::plugin, stepping::plugin, viewports::plugin, render::plugin, watching::plugin))
        .add_plugins((tanks::plugin, animats::plugin, maze::plugin, evolution::plugin, what_if::plugin))
        .add_plugins((menu::plugin, controls::plugin, driving::plugin, lessons::plugin, shelf::plugin))
        .add_plugins((editing::plugin, embedding::plugin, following::plugin, experiment::plugin, exporting::plugin))
        .add_plugins(sharing::plugin)
        .add_message::<opening::BundleOpened>();
    app.world_mut().resource_mut::<Actions>().run(opening::show, opening);
    Ok(app)
}
