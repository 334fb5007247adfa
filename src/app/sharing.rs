//! Sharing what is open, as a link or as one file, and opening a link.

use super::opening;
use super::panels::share::{Choice, ShareDialogue, ShareRequest};
use super::prelude::*;
use super::present_view::{PlayingBrain, PresentView};
use super::saving::unless_unsaved;
use crate::format::link::Link;
use crate::format::{self, Bundle, Folder};
use crate::store;

/// It is there while the dialogue is open.
#[derive(Resource)]
struct Sharing {
    choices: Vec<Choice>,
    chosen: usize,
    /// The site's address, as it is being typed.
    site: String,
}

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Panels, (show.run_if(resource_exists::<Sharing>).in_set(Area::Overlay), paste.in_set(Area::Keys)));
}

/// Opens what a link names, once any unsaved edits are seen to. `fetched` holds the file that it needs, if it needs one.
pub fn open_link(In((link, fetched)): In<(String, Option<Vec<u8>>)>, mut actions: ResMut<Actions>) -> Attempt {
    let bundle = Link::parse(&link)?.open(fetched.as_deref())?;
    actions.push(unless_unsaved(|| Action::new(opening::open, bundle.source.clone())));
    Ok(())
}

/// Opens a link that is pasted outside any text field or dialogue.
fn paste(ui: Res<WindowUi>, mut actions: ResMut<Actions>) {
    if ui.ctx().text_edit_focused() || ui.memory(|memory| memory.top_modal_layer().is_some()) {
        return;
    }
    let link = |event: &egui::Event| match event {
        egui::Event::Paste(text) if Link::is_meant_by(text) => Some(text.clone()),
        _ => None,
    };
    if let Some(link) = ui.input(|input| input.events.iter().find_map(link)) {
        actions.run(open_link, (link, None));
    }
}

/// Bundles what is open in each way that it can be, and opens the dialogue.
pub fn ask(
    (opened, editing, teaching): (Res<Opened>, Option<Res<Editing>>, Option<Res<Teaching>>),
    (view, machine): (PresentView, Res<Machine>),
    mut commands: Commands,
) -> Attempt {
    let (seed, mut bundles) = (Some(view.playback.seed), Vec::new());
    if let Some(Teaching { lesson, index }) = teaching.as_deref() {
        bundles.push(("The lesson, from this step", Bundle::of_lesson(lesson, index + 1)?));
    }
    match (&*opened, editing) {
        (Opened::Maze(_, _, source), _) => bundles.push(("The maze", Bundle::of_scene(source, None, seed)?)),
        (Opened::Scene(scene), Some(editing)) => {
            let source = editing.draft.source();
            let brain = match view.brain(scene) {
                PlayingBrain::ScenesOwn => None,
                PlayingBrain::BuiltIn(name) => Some(format::find_brain(name.as_ref(), Folder::NONE)?),
                PlayingBrain::Text(text) => Some(Source::built_in("brain", &text)),
            };
            let from_start = Bundle::of_scene(source, brain.as_ref(), seed)?;
            if let Ok(step) = view.step(scene) {
                bundles.push(("This moment", Bundle::of_view(source, brain.as_ref(), step)?));
            }
            bundles.push(("The scene, from its start", from_start));
        }
        (Opened::Scene(_), None) => return Err(Problem::with("This view", "has no scene file to share")),
    }
    let choices =
        bundles.into_iter().map(|(label, bundle)| Choice { label, link: Link::to(&bundle), bundle }).collect();
    commands.insert_resource(Sharing {
        choices,
        chosen: 0,
        site: machine.site.as_ref().map_or_default(|it| it.to_string()),
    });
    Ok(())
}

fn show(
    (ui, sharing): (Res<WindowUi>, ResMut<Sharing>),
    (mut machine, mut dialogs): (ResMut<Machine>, ResMut<Dialogs>),
    mut commands: Commands,
) {
    let Sharing { choices, chosen, site } = sharing.into_inner();
    // A page is its own site.
    let is_site_fixed = cfg!(target_family = "wasm");
    match (ShareDialogue { choices, is_site_fixed }).show(ui.ctx(), chosen, site) {
        Some(ShareRequest::Copy(text, site)) => {
            ui.ctx().copy_text(text);
            if machine.site.as_ref() != Some(&site) {
                // The link is good even if its site cannot be remembered.
                let _ = store::remember_site(&machine.settings, &site);
                machine.site = Some(site);
            }
        }
        Some(ShareRequest::SaveFile) => {
            let bundle = &choices[*chosen].bundle;
            let (name, text) = (format!("{}.ron", bundle.stem()), bundle.source.text.clone());
            dialogs.save_file(name, &[], |path| Action::call(move || store::replace(&path, text)));
            commands.remove_resource::<Sharing>();
        }
        Some(ShareRequest::Close) => commands.remove_resource::<Sharing>(),
        None => {}
    }
}
