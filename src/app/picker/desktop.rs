//! The picker for a disk.

use std::path::{Path, PathBuf};

use egui_file_dialog::{DialogState, FileDialog, SaveExtension};

use crate::format::text::Problem;
use crate::jobs::export::Format;

#[derive(Default)]
pub struct Picker(FileDialog);

impl Picker {
    /// `runs` is the folder of the window's runs.
    pub fn new(runs: &Path) -> Self {
        let dialog = FileDialog::new().anchor(egui::Align2::CENTER_CENTER, [0.0, 0.0]);
        Self(dialog.add_quick_access("overrule", |places| places.add_path("My runs", runs)))
    }

    pub fn is_open(&self) -> bool {
        *self.0.state() == DialogState::Open
    }

    pub fn ask_to_open(&mut self) {
        self.0.pick_file();
    }

    /// It lists any `formats`, and asks before it returns a file that is already there.
    pub fn ask_to_save(&mut self, name: String, formats: &[Format]) {
        let extension = |format: &Format| SaveExtension {
            id: egui::Id::new(format.extension()),
            name: format.extension().to_uppercase(),
            file_extension: format.extension().into(),
        };
        self.0.config_mut().save_extensions = formats.iter().map(extension).collect();
        self.0.config_mut().default_file_name = name;
        self.0.save_file();
    }

    /// Returns the path, once the user has chosen one.
    pub fn show(&mut self, context: &egui::Context) -> Option<PathBuf> {
        self.0.update(context);
        self.0.take_picked()
    }
}

/// Opens an HTML file in the user's browser.
pub fn show_page(page: &Path) -> Result<(), Problem> {
    open::that_detached(page)
        .map_err(|error| Problem::with(page.display(), format_args!("no browser opened it: {error}")))
}
