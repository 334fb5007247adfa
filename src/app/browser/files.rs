//! The files that come from the browser's storage or the user's computer, and those that go there.

use std::path::{Path, PathBuf};

use wasm_bindgen::prelude::*;

use super::inbox;
use crate::app::menu;
use crate::app::picker::{self, DOWNLOADS, FILES, Picker};
use crate::app::prelude::*;
use crate::format::Document;
use crate::format::text::MAX_MEGABYTES;
use crate::store::{self, memory};

#[wasm_bindgen(raw_module = "./storage.js")]
extern "C" {
    fn keep(path: &str, bytes: Option<Box<[u8]>>);
}

pub(super) fn plugin(_: &mut App) {
    memory::on_change(|path, bytes| {
        if path.starts_with(DOWNLOADS) {
            picker::download(path);
            memory::load(path, None);
        } else {
            keep(&path.to_string_lossy(), bytes.map(Into::into));
        }
    });
}

/// Sets or removes a file that the browser had kept, or that another tab has changed.
#[wasm_bindgen(js_name = loadFile)]
pub fn load_file(path: &str, bytes: Option<Box<[u8]>>) {
    memory::load(path.as_ref(), bytes.as_deref());
    // An open file is read again while the app is awake.
    inbox::post(Action::nothing());
}

/// Opens a file that the browser keeps, if it still does.
#[wasm_bindgen(js_name = openFile)]
pub fn open_file(path: &str) {
    inbox::post(Action::new(menu::open_file, path.into()));
}

/// How many bytes of a file need be read to see that it is too large.
#[wasm_bindgen(js_name = mostBytes)]
pub fn most_bytes() -> u32 {
    (MAX_MEGABYTES << 20) as u32 + 1
}

/// Keeps files that were picked or dropped together, and opens the one that names the others.
#[wasm_bindgen]
pub fn receive(names: Vec<String>, contents: Vec<js_sys::Uint8Array>) {
    inbox::post(Action::new(keep_and_open, names.into_iter().zip(contents.iter().map(|it| it.to_vec())).collect()));
}

fn keep_and_open(
    In(files): In<Vec<(String, Vec<u8>)>>,
    (mut dialogs, mut actions): (ResMut<Dialogs>, ResMut<Actions>),
) -> Attempt {
    let sources: Vec<_> = files.iter().map(|(name, bytes)| Source::decode(name, bytes)).collect::<Result<_, _>>()?;
    // They stay together, and replace nothing that differs.
    let is_free = |folder: &PathBuf| {
        files.iter().all(|(name, bytes)| memory::under(&folder.join(name)).iter().all(|kept| *kept.1 == **bytes))
    };
    let mut folders =
        [FILES.into()].into_iter().chain((2..).map(|number| Path::new(FILES).join(format!("copy {number}"))));
    let folder = folders.find(is_free).expect("names do not run out");
    files.iter().try_for_each(|(name, bytes)| store::replace(&folder.join(name), bytes))?;
    let rank = |source: &&Source| match source.parse() {
        Ok(Document::Bundle(_) | Document::Lesson(_) | Document::Experiment(_)) => 0,
        Ok(Document::TankBrain(_) | Document::AnimatBrain(_)) => 2,
        _ => 1,
    };
    let Some(path) = sources.iter().min_by_key(rank).map(|source| folder.join(&source.name)) else { return Ok(()) };
    match dialogs.picker {
        Picker::Opening => dialogs.picker = Picker::Chosen(path),
        _ => actions.run(menu::open_file, path),
    }
    Ok(())
}
