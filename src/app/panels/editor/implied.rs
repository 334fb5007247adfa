//! The values that are in force where a scene's text leaves them out, and that depend on the rest of the scene.

use super::layers;
use super::schema::{self, Kind};
use crate::format::text::outline::{self, Edit, Node};
use crate::format::{AnimatScene, Scene, TankScene};
use crate::sim::evolve::Breeding;
use crate::sim::tank::{Goal, Terms};

/// A scene's tree with those values put in.
#[derive(Clone, Debug, Default)]
pub struct Implied {
    /// The scene as it is written, and the implied values with it.
    pub tree: Node,
    /// The paths that would have no effect.
    pub idle: Vec<String>,
    /// A note for the user, if the layers that the scene lists are not those that its brain plays.
    pub remark: Option<String>,
    /// Their paths and texts, each before any that lie inside it.
    values: Vec<(String, String)>,
}

impl Implied {
    /// Finds what the validated `scene` has that its `written` text does not say.
    pub fn new(written: &Node, scene: &Scene) -> Self {
        let mut implied = Self { tree: written.clone(), ..Self::default() };
        match scene {
            Scene::Tanks(scene) => implied.tanks(scene),
            Scene::Animats(scene) => implied.animats(scene),
        }
        implied
    }

    /// Puts before the edits others that write out each implied value that they change a part of. Otherwise the rest of
    /// that value would be lost.
    pub fn spelled_out(&self, edits: Vec<Edit>) -> Vec<Edit> {
        let is_reached = |whole: &str| {
            let is_inside = |path: &str| path.strip_prefix(whole).is_some_and(|rest| rest.starts_with('.'));
            edits.iter().any(|edit| match edit {
                Edit::Set(path, _) | Edit::Remove(path) => is_inside(path),
                Edit::Insert(list, ..) | Edit::Swap(list, ..) => list == whole || is_inside(list),
            })
        };
        let reached = self.values.iter().filter(|(path, _)| is_reached(path));
        [reached.map(|(path, text)| Edit::Set(path.clone(), text.clone())).collect(), edits].concat()
    }

    fn tanks(&mut self, scene: &TankScene) {
        let task = &scene.task;
        self.remark = scene.left_out();
        self.add("layers", layers::list(scene.layers.iter().map(layers::entry)));
        self.add("goal", "Waypoint()");
        let none = Terms::default();
        let success =
            if task.goal == Goal::Roam { Terms { survival: 1.0, ..none } } else { Terms { goal: 1.0, ..none } };
        for (key, terms) in [("fitness", task.weights()), ("success", success)] {
            let terms = Terms::NAMES.into_iter().zip(terms.values()).filter(|(_, value)| *value > 0.0);
            let terms: Vec<_> = terms.map(|(name, value)| format!("{name}: {}", (value * 1e3).round() / 1e3)).collect();
            self.add(key, format!("({})", terms.join(", ")));
            Terms::NAMES.iter().for_each(|name| self.add(format!("{key}.{name}"), 0));
        }
        for (index, enemy) in task.enemies.iter().enumerate() {
            self.add(format!("enemies.{index}.reload"), enemy.reload);
        }
        let Breeding { mutation_chance, mutation_size, crossover, parents, offspring } = scene.training.breeding();
        self.add("training.mutation_chance", mutation_chance);
        self.add("training.mutation_size", mutation_size);
        self.add("training.crossover", crossover);
        self.add("training.parents", parents);
        self.add("training.offspring", offspring);
        let settings = schema::TANKS.iter().find(|field| field.key == "training").map(|field| &field.kind);
        if let Some(Kind::Group(settings)) = settings {
            let ignored = settings.iter().filter(|field| scene.training.method.ignores(&field.key));
            self.idle.extend(ignored.map(|field| format!("training.{}", field.key)));
        }
    }

    fn animats(&mut self, scene: &AnimatScene) {
        let is_whole = !(0..scene.minds.len()).all(|species| scene.plays_as_written(species));
        let remark = "the scene's brain plays its own layers and rules; with `knowledge_only`, those listed here play";
        self.remark = is_whole.then(|| remark.into());
        self.add("species", "[()]");
        for (index, (species, mind)) in scene.world.species.iter().zip(&scene.written).enumerate() {
            let layers = mind.layers().iter().map(|it| format!("(behaviour: {})", outline::quoted(&it.behaviour.name)));
            self.add(format!("species.{index}.layers"), format!("[{}]", layers.collect::<Vec<_>>().join(", ")));
            self.add(format!("species.{index}.name"), outline::quoted(&species.name));
            self.add(format!("species.{index}.count"), species.count);
            self.add(format!("species.{index}.needs"), species.needs);
        }
        scene.training.generations.iter().for_each(|generations| self.add("training.generations", generations));
        // A painted map takes the place of a drawn one.
        let worlds = (0..scene.changes.len()).map(|index| format!("changes.{index}.")).chain([String::new()]);
        let painted = worlds.filter(|world| self.tree.get(&format!("{world}map")).is_some());
        self.idle.extend(painted.map(|world| world + "field"));
    }

    fn add(&mut self, path: impl Into<String>, text: impl ToString) {
        let (path, text) = (path.into(), text.to_string());
        if self.tree.get(&path).is_none()
            && let Some(node) = place(&mut self.tree, &path)
        {
            *node = Node::parse(&text).expect("we write valid RON");
            self.values.push((path, text));
        }
    }
}

/// The node at a path. Missing fields are made, but not missing items.
fn place<'a>(tree: &'a mut Node, path: &str) -> Option<&'a mut Node> {
    path.split('.').try_fold(tree, |node, key| match key.parse::<usize>() {
        Ok(index) => node.items.get_mut(index),
        Err(_) => {
            if node.fields.iter().all(|(name, _)| name != key) {
                node.fields.push((key.into(), Node::default()));
            }
            node.fields.iter_mut().find(|(name, _)| name == key).map(|(_, value)| value)
        }
    })
}
