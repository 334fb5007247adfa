//! The open scene as a text that is being edited, with the mouse or in another program.

mod panel;
pub mod recovery;
pub mod saving;

use std::time::Duration;

use bevy::prelude::*;
use bevy::time::common_conditions::on_timer;

pub use self::panel::{canvas, mistake, side};
use super::opening::Opened;
use super::playback::Playback;
use super::{Frame, animats, tanks};
use crate::files::outline::{self, Edit, Node};
use crate::panels::editor::implied::Implied;
use crate::panels::editor::references;
use crate::scene::{Draft, Scene};

/// How often the scene's file is read, and unsaved work is put by.
const WATCH_INTERVAL: Duration = Duration::from_millis(400);
/// The fields that can change under a game without starting it again.
const TERRAIN: [&str; 3] = ["obstacles", "map", "field"];
/// The fields that say what an animat scene's minds are.
const MINDS: [&str; 4] = ["species", "behaviours", "brain", "knowledge_only"];

#[derive(Resource)]
pub struct Editing {
    pub draft: Draft,
    /// The draft's text, unless that is not RON at all.
    tree: Option<Node>,
    implied: Implied,
    /// The draft's revision, and its tree, when the world last took the scene.
    applied: (u64, Option<Node>),
    tools: panel::Tools,
}

pub fn plugin(app: &mut App) {
    let watch = (saving::follow_file, recovery::put_by).chain().run_if(on_timer(WATCH_INTERVAL));
    app.add_systems(Update, (watch, apply).chain().run_if(resource_exists::<Editing>).in_set(Frame::Listen));
}

impl Editing {
    pub fn new(draft: Draft) -> Self {
        let mut editing = Self { draft, tree: None, implied: default(), applied: default(), tools: default() };
        editing.change(|_| ());
        editing.applied = (editing.draft.revision(), editing.tree.clone());
        editing
    }

    /// Lets `change` at the draft.
    pub fn change<T>(&mut self, change: impl FnOnce(&mut Draft) -> T) -> T {
        let result = change(&mut self.draft);
        self.tree = Node::parse(self.draft.text());
        let known = self.tree.as_ref().zip(self.draft.scene());
        self.implied = known.map(|(tree, scene)| Implied::new(tree, scene)).unwrap_or_default();
        result
    }

    /// All edits until the draft is released make one step to undo.
    fn edit(&mut self, edits: Vec<Edit>) -> Result<(), String> {
        if self.tree.is_none() || edits.is_empty() {
            return Ok(());
        }
        let tree = &self.implied.tree;
        let edits = edits.into_iter().flat_map(|edit| references::following(&edit, tree).into_iter().chain([edit]));
        let text = outline::apply(self.draft.text(), self.implied.spelled_out(edits.collect()))?;
        self.change(|draft| draft.drag(text));
        Ok(())
    }
}

/// Gives the world the draft's newest good scene.
fn apply(world: &mut World) {
    let editing = world.resource_mut::<Editing>().into_inner();
    let Some(scene) = editing.draft.scene().filter(|_| editing.draft.revision() != editing.applied.0).cloned() else {
        return;
    };
    let (_, before) = std::mem::replace(&mut editing.applied, (editing.draft.revision(), editing.tree.clone()));
    let is_same = |counts: &dyn Fn(&str) -> bool| {
        let [before, after] = [&before, &editing.tree].map(|tree| {
            let fields = tree.iter().flat_map(|tree| &tree.fields).filter(|(key, _)| counts(key));
            fields.map(|(key, value)| (key, &value.raw)).collect::<Vec<_>>()
        });
        before == after
    };
    let (only_terrain, has_same_minds) =
        (is_same(&|key| !TERRAIN.contains(&key)), is_same(&|key| MINDS.contains(&key)));
    let plays_on = match (world.resource::<Opened>().clone(), &scene) {
        (Opened::Scene(Scene::Tanks(old)), Scene::Tanks(new)) => tanks::rescene(world, &old, new, only_terrain),
        (Opened::Scene(Scene::Animats(_)), Scene::Animats(new)) => {
            animats::rescene(world, new, only_terrain, has_same_minds)
        }
        _ => return super::opening::show(world, Opened::Scene(scene)),
    };
    world.insert_resource(Opened::Scene(scene));
    world.resource_mut::<Playback>().edition += 1;
    if !plays_on {
        world.resource_mut::<Playback>().restart();
    }
}
