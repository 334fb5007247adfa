//! A browser's dialogues for opening and saving. It has no folders to walk through, only the files that it keeps.

use egui::{Align, Button, Context, Id, Key, Layout, Modal, ScrollArea, TextEdit};
use egui_phosphor::fill as icon;

use super::widgets::named;
use crate::draw::palette::{ACCENT, WARNING};

const WIDTH: f32 = 480.0;
/// How the names of our own files end. Only these are kept.
const OURS: &str = ".ron";

/// What the user has asked of the dialogue for opening.
#[derive(Debug, PartialEq)]
pub enum OpenRequest {
    /// Open the kept file of this name.
    Open(String),
    /// Download a copy of it.
    Download(String),
    /// Delete it, which the user has confirmed.
    Delete(String),
    /// Bring in files from the computer.
    Upload,
    /// Close the dialogue.
    Cancel,
}

/// What the user has asked of the dialogue for saving.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum SaveRequest {
    /// Keep the file in this browser.
    Keep,
    /// Keep it, and download a copy.
    KeepAndDownload,
    /// Download it, and keep nothing.
    Download,
    /// Close the dialogue.
    Cancel,
}

/// Lists the `kept` files by name.
pub fn open(context: &Context, kept: &[String]) -> Option<OpenRequest> {
    let (id, mut requests) = (Id::new("kept files"), Vec::new());
    // A file is deleted only by a second click.
    let mut doomed: Option<String> = context.data_mut(|data| data.remove_temp(id)).flatten();
    let modal = Modal::new(id).show(context, |ui| {
        ui.set_width(WIDTH);
        ui.heading("Open a file");
        requests
            .extend(ui.add(Button::new("From this computer…").fill(ACCENT)).clicked().then_some(OpenRequest::Upload));
        ui.weak("You can also drop files on the page. Bring a scene together with the brains that it names.");
        ui.separator();
        ui.label(if kept.is_empty() {
            "The files that you save will be listed here."
        } else {
            "Kept in this browser:"
        });
        ScrollArea::vertical().max_height(260.0).show(ui, |ui| {
            for name in kept {
                let row = |ui: &mut egui::Ui| {
                    let is_doomed = doomed.as_ref() == Some(name);
                    let delete = ui.button(if is_doomed { "Delete for good" } else { icon::TRASH });
                    if named(delete, &format!("Delete {name}")).clicked() {
                        requests.extend(is_doomed.then(|| OpenRequest::Delete(name.clone())));
                        doomed = (!is_doomed).then(|| name.clone());
                    }
                    let download = named(ui.button(icon::DOWNLOAD_SIMPLE), &format!("Download {name}"));
                    requests.extend(
                        download
                            .on_hover_text("Download a copy")
                            .clicked()
                            .then(|| OpenRequest::Download(name.clone())),
                    );
                    let open = ui.add(Button::new(name).truncate().min_size([ui.available_width(), 0.0].into()));
                    requests.extend(open.clicked().then(|| OpenRequest::Open(name.clone())));
                };
                ui.horizontal(|ui| ui.with_layout(Layout::right_to_left(Align::Center), row));
            }
        });
        requests.extend(ui.button("Cancel").clicked().then_some(OpenRequest::Cancel));
    });
    let request = requests.pop().or(modal.should_close().then_some(OpenRequest::Cancel));
    context.data_mut(|data| data.insert_temp(id, doomed.filter(|_| request.is_none())));
    request
}

/// Asks for a file's `name`, which may take any of these `endings`.
pub fn save(context: &Context, name: &mut String, endings: &[&str], kept: &[String]) -> Option<SaveRequest> {
    let is_ours = name.ends_with(OURS);
    let modal = Modal::new(Id::new("save file")).show(context, |ui| {
        ui.set_width(WIDTH);
        ui.heading(if is_ours { "Save in this browser" } else { "Download" });
        let (mut stem, mut ending) =
            name.rsplit_once('.').map_or(Default::default(), |it| (it.0.to_owned(), it.1.to_owned()));
        let is_entered = ui.horizontal(|ui| {
            let field = ui.add(TextEdit::singleline(&mut stem).char_limit(100).desired_width(280.0).margin(6));
            let is_entered = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
            if ui.memory(|memory| memory.focused().is_none()) && !is_entered {
                field.request_focus();
            }
            named(field, "File name");
            for &option in endings {
                ui.selectable_value(&mut ending, option.into(), format!(".{option}"));
            }
            if endings.is_empty() {
                ui.label(format!(".{ending}"));
            }
            is_entered
        });
        stem.retain(|letter| !letter.is_control() && !"/\\".contains(letter));
        *name = format!("{stem}.{ending}");
        let (has_name, replaces) = (!stem.trim().is_empty(), is_ours && kept.contains(name));
        if replaces {
            ui.colored_label(WARNING, "This browser keeps a file of that name, which would be replaced.");
        }
        let answers: &[_] = match (is_ours, replaces) {
            (false, _) => &[("Download", SaveRequest::Download)],
            (true, false) => &[("Save", SaveRequest::Keep), ("Save and download", SaveRequest::KeepAndDownload)],
            (true, true) => &[("Replace", SaveRequest::Keep), ("Replace and download", SaveRequest::KeepAndDownload)],
        };
        let clicked = ui.horizontal(|ui| {
            let clicked = answers.iter().filter(|it| ui.add_enabled(has_name, Button::new(it.0)).clicked()).last();
            clicked.map(|it| it.1).or(ui.button("Cancel").clicked().then_some(SaveRequest::Cancel))
        });
        // Enter alone never replaces a file.
        clicked.inner.or((is_entered.inner && has_name && !replaces).then_some(answers[0].1))
    });
    modal.inner.or(modal.should_close().then_some(SaveRequest::Cancel))
}
