//! How the window looks. The theme and the scale are remembered.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::actions::{Attempt, Notice};
use super::machine::Machine;
use super::panels::view_menu::SCALES;
use crate::draw::Theme;
use crate::format::text::{self, Source, Version, ensure_within};
use crate::store::{self, here};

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
    /// Within another web page.
    #[serde(skip)]
    pub is_embedded: bool,
}

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Settings>().add_systems(Startup, load);
}

fn load(machine: Res<Machine>, mut settings: ResMut<Settings>, mut notices: MessageWriter<Notice>) {
    let read = || {
        let source = Source::read(&machine.settings, here())?;
        let settings: Settings = source.parse()?;
        let checked = ensure_within("scale", settings.scale.unwrap_or(100), SCALES[0]..=SCALES[SCALES.len() - 1]);
        checked.map(|()| settings).map_err(|error| source.locate(error))
    };
    match store::has_file(&machine.settings).then(read) {
        Some(Ok(read)) => *settings = Settings { is_embedded: settings.is_embedded, ..read },
        Some(Err(problem)) => _ = notices.write(Notice(format!("The usual settings are in use.\n{problem}"))),
        None => {}
    }
}

/// A change holds for this window even if it cannot be remembered.
pub fn remember(machine: Res<Machine>, settings: Res<Settings>) -> Attempt {
    store::replace(&machine.settings, text::to_ron(&*settings, 1))
}
