//! A tank's layers, as a scene's text lists them.

use crate::format::text::outline::{Edit, Node};
use crate::format::text::to_ron;
use crate::sim::tank::TankLayer;

/// Writes a layer as RON without its weights, which belong in a brain.
pub fn entry(layer: &TankLayer) -> String {
    to_ron(&TankLayer { weights: Vec::new(), ..layer.clone() }, 0).trim_end().into()
}

/// Writes a list as RON, with a line for each entry.
pub fn list(entries: impl IntoIterator<Item = String>) -> String {
    format!("[\n{}    ]", entries.into_iter().map(|entry| format!("        {entry},\n")).collect::<String>())
}

/// The edits that make a scene list exactly its brain's layers. `own` are the scene's layers. Those that the brain
/// shares keep their text, and if there are others the old list stays as a comment.
pub fn playing_whole(brain: &[TankLayer], own: &[TankLayer], scene: &Node) -> Vec<Edit> {
    let is_stale = |stage: &Node| {
        let name = stage.get("train").map(|name| &name.word);
        brain.iter().all(|layer| Some(&layer.name) != name || layer.is_hand_written())
    };
    let stale = scene.list("stages").iter().enumerate().rev().filter(|(_, stage)| is_stale(stage));
    let mut edits: Vec<_> = stale.map(|(stage, _)| Edit::Remove(format!("stages.{stage}"))).collect();
    let Some(old) = scene.get("layers") else { return edits };

    let place = |layer: &TankLayer| {
        own.iter().position(|own| {
            (&own.name, &own.rules, &own.inhibits) == (&layer.name, &layer.rules, &layer.inhibits)
                && own.is_wired_like(layer)
                && (own.learns() || layer.is_trained())
        })
    };
    if !brain.iter().map(place).eq((0..own.len()).map(Some)) {
        let text = |layer| place(layer).map_or_else(|| entry(layer), |index| old.items[index].raw.clone());
        let before = old.raw.lines().map(|line| format!("    // {}\n", line.trim_prefix("    ")));
        let note = format!("    // Before the brain was kept, the layers were:\n{}    ]", before.collect::<String>());
        edits.push(Edit::Set(
            "layers".into(),
            list(brain.iter().map(text)).trim_end_matches([' ', ']']).to_owned() + &note,
        ));
    }
    // A layer's `from` would win over what the brain has learned since.
    edits.extend((0..brain.len()).map(|layer| Edit::Remove(format!("layers.{layer}.from"))));
    edits
}
