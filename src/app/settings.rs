//! How the window looks. The theme and the scale are remembered.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::Machine;
use super::dialogues::Dialogues;
use crate::app::panels::view_menu::SCALES;
use crate::draw::Theme;
use crate::format::text::{self, Problem, Source, Version, ensure_within};
use crate::store;
use crate::store::here;

#[derive(Clone, Debug, Default, PartialEq, Resource, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    version: Version,
    pub theme: Theme,
    /// In percent. With none, it grows with the window.
    pub scale: Option<u16>,
    /// Full screen, with no toolbar.
    #[serde(skip)]
    pub is_presenting: bool,
}

pub fn load(world: &mut World) {
    let path = &world.resource::<Machine>().settings;
    let read = || {
        let source = Source::read(path, here())?;
        let settings: Settings = source.parse()?;
        let checked = ensure_within("scale", settings.scale.unwrap_or(100), SCALES[0]..=SCALES[SCALES.len() - 1]);
        checked.map(|()| settings).map_err(|flaw| source.locate(flaw))
    };
    let settings = if path.exists() { read() } else { Ok(default()) };
    let settings = settings.unwrap_or_else(|problem| {
        world.resource_mut::<Dialogues>().report(format_args!("The usual settings are in use.\n{problem}"));
        default()
    });
    world.insert_resource(settings);
}

/// The change holds for this window even if it cannot be remembered.
pub fn change(world: &mut World, change: impl FnOnce(&mut Settings)) -> Result<(), Problem> {
    change(&mut world.resource_mut());
    store::replace(&world.resource::<Machine>().settings, text::to_ron(world.resource::<Settings>(), 1))
}
