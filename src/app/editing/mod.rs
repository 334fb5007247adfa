//! The open scene as a text that is being edited, with the mouse or in another program.

mod panel;
pub mod recovery;
pub mod saving;

use std::path::{Path, PathBuf};
use std::time::Duration;

use bevy::prelude::*;
use bevy::time::common_conditions::on_timer;

pub use self::panel::{canvas, mistake, side};
use super::opening::Opened;
use super::playback::Playback;
use super::{Frame, animats, tanks};
use crate::app::panels::editor::implied::Implied;
use crate::app::panels::editor::references;
use crate::format::text::outline::{self, Edit, Node};
use crate::format::{Draft, Scene};
use crate::store::from_home;

/// How often unsaved work is put by.
const PUT_BY_INTERVAL: Duration = Duration::from_millis(400);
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
    let shelter = (recovery::note, recovery::put_by.run_if(on_timer(PUT_BY_INTERVAL))).chain();
    app.add_systems(Update, apply.run_if(resource_exists::<Editing>).in_set(Frame::Listen))
        .add_systems(Last, shelter.run_if(resource_exists::<Editing>));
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

    /// The fields that may name a brain.
    fn brain_fields(&self) -> Vec<String> {
        let within = |list: &'static str, key: &'static str| {
            (0..self.tree.as_ref().map_or(0, |tree| tree.list(list).len()))
                .map(move |index| format!("{list}.{index}.{key}"))
        };
        within("enemies", "brain").chain(within("layers", "from")).chain(["brain".into()]).collect()
    }

    /// Where the brains that the scene names are, if they are files.
    pub fn brain_files(&self) -> Vec<PathBuf> {
        let (Some(tree), Some(folder)) = (&self.tree, self.draft.source().folder().path()) else { return Vec::new() };
        let names =
            self.brain_fields().into_iter().filter_map(|field| Some(from_home(Path::new(&tree.get(&field)?.word))));
        names.map(|name| folder.join(name)).collect()
    }

    /// Reads those brains again. The world then takes the scene as if every field had changed.
    pub fn reload_brains(&mut self) {
        self.change(Draft::validate);
        self.applied.1 = None;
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
pub fn apply(world: &mut World) {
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
