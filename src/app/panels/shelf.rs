//! Lessons, brains for the open scene, and the user's own runs.

use std::path::PathBuf;

use egui::{Button, Label, RichText, ScrollArea, Ui};

use super::theme;
use super::widgets::named;
use crate::draw::palette::WARNING;
use crate::format::ShelfEntry;

pub struct Shelf<'a> {
    /// Each built-in's name and title.
    pub lessons: &'a [(&'static str, String)],
    /// None for a maze, which takes no brain.
    pub scene: Option<&'a str>,
    /// The champions that the window has kept for this scene, newest first.
    pub runs: &'a [PathBuf],
}

pub enum ShelfRequest {
    Lesson(&'static str),
    OwnBrain,
    /// A path, or a built-in's name.
    Brain(PathBuf),
}

impl Shelf<'_> {
    pub fn show(&self, ui: &mut Ui) -> Option<ShelfRequest> {
        let mut requests = Vec::new();
        ScrollArea::vertical().id_salt("shelf").auto_shrink(false).show(ui, |ui| {
            ui.heading("Lessons");
            for (name, title) in self.lessons {
                requests.extend(item(ui, name, title, false).then_some(ShelfRequest::Lesson(name)));
            }
            let Some(scene) = self.scene else { return };
            ui.add_space(8.0);
            ui.add(Label::new(RichText::new(format!("Brains for {scene}")).heading()).truncate());
            requests.extend(
                item(ui, "its own", "The brain that the scene comes with.", false).then_some(ShelfRequest::OwnBrain),
            );
            for ShelfEntry { brain, about, fails, .. } in ShelfEntry::of(scene) {
                requests.extend(item(ui, brain, about, *fails).then(|| ShelfRequest::Brain(brain.into())));
            }
            ui.add_space(8.0);
            ui.heading("My runs");
            if self.runs.is_empty() {
                ui.weak("The champion of each run that you evolve in this scene is kept here.");
            }
            for path in self.runs {
                let button = ui.add(Button::new(path.file_stem().unwrap_or_default().to_string_lossy()).truncate());
                requests.extend(
                    button.on_hover_text(path.to_string_lossy()).clicked().then(|| ShelfRequest::Brain(path.clone())),
                );
            }
        });
        requests.pop()
    }
}

fn item(ui: &mut Ui, name: &str, about: &str, fails: bool) -> bool {
    let row = ui.horizontal_top(|ui| {
        let button = Button::new(RichText::new(name).font(theme::bold(14.0))).min_size([164.0, 0.0].into());
        let is_clicked = named(ui.add(button), name).on_hover_text("Open it").clicked();
        ui.horizontal_wrapped(|ui| {
            (ui.spacing_mut().interact_size.y, ui.spacing_mut().item_spacing.y) = (18.0, 0.0);
            if fails {
                ui.colored_label(WARNING, "Fails:");
            }
            ui.label(about);
        });
        is_clicked
    });
    row.inner
}
