//! The picker for a browser. Our own files are kept in it, and all others go out as downloads.

use std::path::{Path, PathBuf};

use wasm_bindgen::prelude::*;

use crate::app::panels::kept_files::{self, OpenRequest, SaveRequest};
use crate::format::text::Problem;
use crate::jobs::export::Format;
use crate::store::{self, memory};

/// The folder of the files that the user has saved or brought in.
pub const FILES: &str = "/files";
/// A file that is written in this folder is downloaded, and not kept.
pub const DOWNLOADS: &str = "/downloads";

#[wasm_bindgen(raw_module = "./transfer.js")]
extern "C" {
    #[wasm_bindgen(js_name = download)]
    fn download_bytes(name: &str, bytes: &[u8]);

    #[wasm_bindgen(js_name = chooseFiles)]
    fn choose_files();
}

#[derive(Default)]
pub enum Picker {
    #[default]
    Closed,
    Opening,
    /// With the name so far, and the endings on offer.
    Saving(String, Vec<&'static str>),
    /// This file is to be opened.
    Chosen(PathBuf),
    /// This file is being written, and is then to be downloaded.
    Downloading(PathBuf),
}

impl Picker {
    /// `runs` is the folder of the window's runs, which the Shelf lists.
    pub fn new(_runs: &Path) -> Self {
        Self::Closed
    }

    pub fn is_open(&self) -> bool {
        matches!(self, Self::Opening | Self::Saving(..))
    }

    pub fn ask_to_open(&mut self) {
        *self = Self::Opening;
    }

    pub fn ask_to_save(&mut self, name: String, formats: &[Format]) {
        // An MP4 needs another program.
        *self = Self::Saving(name, formats.iter().filter(|it| **it != Format::Mp4).map(|it| it.extension()).collect());
    }

    /// Returns the path, once the user has chosen one.
    pub fn show(&mut self, context: &egui::Context) -> Option<PathBuf> {
        let kept_as = |name: &str| Path::new(FILES).join(name);
        match std::mem::take(self) {
            Self::Closed => {}
            Self::Opening => {
                *self = Self::Opening;
                match kept_files::open(context, &kept())? {
                    OpenRequest::Open(name) => *self = Self::Chosen(kept_as(&name)),
                    OpenRequest::Download(name) => download(&kept_as(&name)),
                    OpenRequest::Delete(name) => store::remove(&kept_as(&name)),
                    OpenRequest::Upload => choose_files(),
                    OpenRequest::Cancel => *self = Self::Closed,
                }
            }
            Self::Saving(mut name, endings) => match kept_files::save(context, &mut name, &endings, &kept()) {
                Some(SaveRequest::Keep) => return Some(kept_as(&name)),
                Some(SaveRequest::KeepAndDownload) => {
                    *self = Self::Downloading(kept_as(&name));
                    return Some(kept_as(&name));
                }
                Some(SaveRequest::Download) => return Some(Path::new(DOWNLOADS).join(name)),
                Some(SaveRequest::Cancel) => {}
                None => *self = Self::Saving(name, endings),
            },
            Self::Chosen(path) => return Some(path),
            Self::Downloading(path) => download(&path),
        }
        None
    }
}

/// The names of the kept files within their folder, newest first.
fn kept() -> Vec<String> {
    let names = memory::under(FILES.as_ref()).into_iter();
    names.filter_map(|(path, _)| Some(path.strip_prefix(FILES).ok()?.to_string_lossy().into())).collect()
}

/// Gives the user a copy of a file.
pub fn download(path: &Path) {
    for (path, bytes) in memory::under(path) {
        download_bytes(&path.file_name().unwrap_or_default().to_string_lossy(), &bytes);
    }
}

/// Downloads an HTML file, which the user can then open.
pub fn show_page(page: &Path) -> Result<(), Problem> {
    download(page);
    Ok(())
}
