//! What is open: a scene or a maze, who plays in it, and any lesson.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use bevy::prelude::*;

use super::panels::evolve::Showing;
use super::schedule::Mode;
use crate::format::lesson::{Lesson, LessonStep};
use crate::format::text::{Problem, Source};
use crate::format::{AnimatBrain, AnimatScene, Folder, Scene, TankBrain};
use crate::sim::animat::Mind;
use crate::sim::learners::problems::Maze;
use crate::sim::math::Vectors;
use crate::sim::replay::Agents;
use crate::sim::subsumption::list;
use crate::sim::tank::Evaluator;
use crate::sim::tank::{TankLayer, Task};

pub const ABOUT_A_MAZE: &str = "One learner finds its way to food in a classic maze.";
pub const OWN_BRAIN: &str = "The scene's own brain";

#[derive(Clone, Resource)]
pub enum Opened {
    Scene(Scene),
    /// With its name and its text.
    Maze(String, Maze, Source),
}

impl Opened {
    pub fn mode(&self) -> Mode {
        match self {
            Self::Scene(Scene::Tanks(_)) => Mode::Tanks,
            Self::Scene(Scene::Animats(_)) => Mode::Animats,
            Self::Maze(..) => Mode::Maze,
        }
    }

    pub fn name(&self) -> &str {
        match self {
            Self::Scene(scene) => scene.name(),
            Self::Maze(name, ..) => name,
        }
    }

    pub fn about(&self) -> &str {
        if let Self::Scene(scene) = self { scene.about() } else { ABOUT_A_MAZE }
    }

    /// For systems that run only in that mode.
    pub fn animats(&self) -> &AnimatScene {
        if let Self::Scene(Scene::Animats(scene)) = self { scene } else { unreachable!("the scene has animats") }
    }
}

/// The open scene has been changed by an edit, and not replaced.
#[derive(Message)]
pub struct SceneEdited;

/// The lesson that is open.
#[derive(Resource)]
pub struct Teaching {
    pub lesson: Lesson,
    pub index: usize,
}

/// The game and the panels have yet to be set as this view has them. It is a lesson's step, or a moment that was shared.
#[derive(Resource)]
pub struct PendingView(pub LessonStep);

impl Teaching {
    pub fn step(&self) -> &LessonStep {
        &self.lesson.steps[self.index]
    }
}

/// Who plays the next game, and in what world. It is there while a scene is open.
///
/// Whatever has a brain to show replaces this. Work on the last brain, such as learning or pruning, then ends.
#[derive(Clone, Resource)]
pub struct Players {
    pub agents: Agents,
    pub title: String,
    /// The tank's brain as a file, which also says how it was made.
    pub tank_brain: Option<TankBrain>,
    /// The file that was opened in place of the scene's own brain.
    pub path: Option<PathBuf>,
    /// Which of a run's champions is wanted.
    pub showing: Showing,
    /// The point on the run's curve whose champion this is.
    pub champion: Option<usize>,
    /// Others, and their title, who play the same game side by side.
    pub beside: Option<(Agents, String)>,
}

impl Players {
    pub fn new(agents: Agents, title: String) -> Self {
        Self { agents, title, tank_brain: None, path: None, showing: Showing::None, champion: None, beside: None }
    }

    pub fn tanks(task: Arc<Task>, brain: TankBrain, title: String, vectors: Vectors) -> Self {
        let agents = Agents::Tanks(Evaluator::new(task, brain.layers.clone(), vectors));
        Self { tank_brain: Some(brain), ..Self::new(agents, title) }
    }

    /// A scene's own brain, or else `brain`: a path from `folder`, or a built-in's name.
    pub fn open(opened: &Opened, brain: Option<&Path>, folder: Folder, vectors: Vectors) -> Result<Self, Problem> {
        let title = brain.map(|path| format!("The brain {}", path.file_name().unwrap_or_default().display()));
        let players = match opened {
            Opened::Scene(Scene::Tanks(scene)) => {
                let own = || Ok(TankBrain::new(scene.layers.clone(), &scene.task.rules, None));
                let title = title.unwrap_or_else(|| tank_title(&scene.layers, OWN_BRAIN));
                Self::tanks(
                    scene.task.clone(),
                    brain.map_or_else(own, |it| TankBrain::open(it, folder))?,
                    title,
                    vectors,
                )
            }
            Opened::Scene(Scene::Animats(scene)) => {
                let minds = brain.map_or_else(|| Ok(scene.minds.clone()), |it| scene.minds_of(it, folder))?;
                let title = title.unwrap_or_else(|| animat_title(scene, &minds));
                Self::new(Agents::Animats(scene.world.clone(), minds), title)
            }
            Opened::Maze(name, ..) => return Err(Problem::with(name, "a maze takes no brain; open a scene first")),
        };
        Ok(Self { path: folder.path().zip(brain).map(|(folder, brain)| folder.join(brain)), ..players })
    }

    /// For systems that run only among animats.
    pub fn animats(&self) -> (&Arc<crate::sim::animat::World>, &[Mind]) {
        if let Agents::Animats(world, minds) = &self.agents { (world, minds) } else { unreachable!("they are animats") }
    }

    /// Their brain as a file.
    pub fn brain_text(&self, opened: &Opened) -> String {
        self.tank_brain.as_ref().map(TankBrain::to_text).unwrap_or_else(|| {
            let (world, minds) = self.animats();
            AnimatBrain::new(&world.species, minds, None).made_in(opened.animats()).to_text()
        })
    }
}

/// Another world's minds, by the species of this scene. If they do not fit it, they are the scene's own.
pub fn minds_in(scene: &AnimatScene, (world, minds): (&Arc<crate::sim::animat::World>, &[Mind])) -> Vec<Mind> {
    AnimatBrain::new(&world.species, minds, None).minds_in(scene).unwrap_or_else(|_| scene.minds.clone())
}

pub fn tank_title(layers: &[TankLayer], if_trained: &str) -> String {
    match TankLayer::untrained(layers).as_slice() {
        [] => if_trained.into(),
        names => format!("Untrained: {}. Evolve it in the Agent tab.", list(names)),
    }
}

pub fn animat_title(scene: &AnimatScene, minds: &[Mind]) -> String {
    match scene.untrained(minds).as_slice() {
        [] => OWN_BRAIN.into(),
        names => format!("Untrained: {}", list(names)),
    }
}
