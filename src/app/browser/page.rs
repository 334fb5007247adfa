//! Starting in a page, and sharing the keyboard with the browser.

use bevy_egui::EguiContext;
use egui::os::OperatingSystem;
use egui::{Key, KeyboardShortcut, Modifiers};
use wasm_bindgen::prelude::*;

use super::{address, files, inbox, inspection};
use crate::app::panels::widgets::is_the_browsers;
use crate::app::prelude::*;
use crate::app::start::{self, StartOptions};
use crate::app::{opening, window};
use crate::jobs::draw_seed;

/// Starts the app in the page's canvas. Unless it `has_target`, which the page has asked it to open, it shows the gallery.
#[wasm_bindgen]
pub fn start(site: &str, user_agent: &str, is_embedded: bool, has_target: bool) -> Result<(), JsError> {
    let machine =
        Machine { vectors: default(), runs: "/runs".into(), settings: "/settings.ron".into(), site: site.parse().ok() };
    let tab = if has_target || is_embedded { Tab::Agent } else { Tab::Shelf };
    let options =
        StartOptions { scene: opening::find("gauntlet".as_ref())?, brain: None, tab, seed: draw_seed(), machine };
    let mut app = start::build(options)?;
    app.world_mut().resource_mut::<Settings>().is_embedded = is_embedded;

    let window =
        Window { canvas: Some("canvas".into()), fit_canvas_to_parent: true, focused: !is_embedded, ..default() };
    let system = OperatingSystem::from_user_agent(user_agent);
    let name_the_system = move |mut context: Single<&mut EguiContext>| context.get_mut().set_os(system);
    app.add_plugins((window::engine(window, default()), window::plugin))
        .add_plugins((inbox::plugin, files::plugin, address::plugin, inspection::plugin))
        .add_systems(PostStartup, name_the_system)
        .run();
    Ok(())
}

/// Whether the app has a use for a key, by the name that the browser gives it, with Ctrl or Cmd if `command`.
#[wasm_bindgen(js_name = takesKey)]
pub fn takes_key(name: &str, command: bool) -> bool {
    let modifiers = if command { Modifiers::COMMAND } else { Modifiers::NONE };
    Key::from_name(name).map_or(!command, |key| !is_the_browsers(KeyboardShortcut::new(modifiers, key)))
}

/// Shows a problem of the page's in the app.
#[wasm_bindgen]
pub fn report(problem: String) {
    let show = |In(problem), mut notices: MessageWriter<Notice>| -> Attempt {
        notices.write(Notice(problem));
        Ok(())
    };
    inbox::post(Action::new::<In<String>, _>(show, problem));
}
