//! Keeping a tank scene's other mentions of a layer true when the layer is renamed or removed.

use crate::format::text::outline::{Edit, Node};

/// The further edits that an edit calls for, in the stages and inhibitions that name its layer. They leave its own path
/// as it is.
pub fn following(edit: &Edit, scene: &Node) -> Vec<Edit> {
    let (layer, new_name) = match edit {
        Edit::Set(path, name) => (path.strip_suffix(".name"), Some(name)),
        Edit::Remove(path) => (Some(path.as_str()), None),
        _ => (None, None),
    };
    let is_layer = |path: &&str| path.strip_prefix("layers.").is_some_and(|index| index.parse::<usize>().is_ok());
    let Some(old) = layer.filter(is_layer).and_then(|path| scene.get(&format!("{path}.name"))) else {
        return Vec::new();
    };
    // Each mention's path, and the path of what goes if the layer does. Later ones come first, so no index shifts.
    let stages =
        (0..scene.list("stages").len()).map(|stage| (format!("stages.{stage}.train"), format!("stages.{stage}")));
    let wires = (0..scene.list("layers").len()).flat_map(|layer| {
        let list = format!("layers.{layer}.inhibits");
        (0..scene.list(&list).len()).map(move |wire| (format!("{list}.{wire}"), format!("{list}.{wire}")))
    });
    let mentions =
        stages.chain(wires).rev().filter(|(path, _)| scene.get(path).is_some_and(|name| name.word == old.word));
    mentions.map(|(path, whole)| new_name.map_or(Edit::Remove(whole), |name| Edit::Set(path, name.clone()))).collect()
}
