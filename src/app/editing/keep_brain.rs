//! Making the brain on show the scene's own.

use crate::app::animats::learning::LearningRun;
use crate::app::panels::editor::layers;
use crate::app::prelude::*;
use crate::app::saving;
use crate::format::Scene;
use crate::format::text::outline::{self, Edit};
use crate::sim::replay::Agents;
use crate::store;

/// Saves the scene, writes the brain beside it under a name that is free, and saves the scene so that it plays it.
pub fn keep_brain(
    (editing, opened, players): (Res<Editing>, Res<Opened>, Res<Players>),
    learning: Option<Res<LearningRun>>,
    mut actions: ResMut<Actions>,
) -> Attempt {
    editing.draft.problem().cloned().map_or(Ok(()), Err)?;
    let mut players = players.clone();
    if let (Some(learning), Agents::Animats(_, minds)) = (learning, &mut players.agents) {
        *minds = learning.minds().to_vec();
    }
    actions.run(saving::save, Action::new(write, (players.brain_text(&opened), players.agents)));
    Ok(())
}

fn write(In((brain, agents)): In<(String, Agents)>, mut editing: ResMut<Editing>) -> Attempt {
    let (source, tree) = (editing.draft.source().clone(), editing.tree.clone().unwrap_or_default());
    let name = store::add_brain_beside(source.path.as_ref().expect("it has just been saved"), brain)?;
    let mut edits = match (editing.draft.scene(), agents) {
        (Some(Scene::Tanks(scene)), Agents::Tanks(shown)) => layers::playing_whole(&shown.layers, &scene.layers, &tree),
        _ => vec![Edit::Remove("knowledge_only".into())],
    };
    edits.push(Edit::Set("brain".into(), outline::quoted(&name)));
    let refusal = |cause| {
        Problem::with(&source.name, format_args!("the brain is saved as {name}, but cannot be its own: {cause}"))
    };
    let text = outline::apply(&source.text, edits).map_err(refusal)?;
    Scene::from_source(&Source { text: text.clone(), ..source.clone() }).map_err(|it| refusal(it.cause))?;
    editing.change(|draft| {
        draft.edit(text);
        draft.save()
    })
}
