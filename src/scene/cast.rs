//! A scene and a brain, ready to play.

use std::path::Path;

use super::{AnimatBrain, Scene, TankBrain};
use crate::files::{Problem, Version};
use crate::math::vectors::Vectors;
use crate::study::Cast;
use crate::tank::trials::Ground;

impl Cast {
    /// The scene with its own brain, or with `brain`: a path, or a built-in's name.
    pub fn open(scene: &Scene, brain: Option<&Path>, vectors: Vectors) -> Result<Self, Problem> {
        Ok(match scene {
            Scene::Tanks(scene) => {
                let layers = brain.map_or(Ok(scene.layers.clone()), |it| TankBrain::open(it).map(|it| it.layers))?;
                Self::Tanks(Ground::new(scene.task.clone(), layers, vectors))
            }
            Scene::Animats(scene) => {
                Self::Animats(scene.world.clone(), brain.map_or(Ok(scene.minds.clone()), |it| scene.minds_of(it))?)
            }
        })
    }

    /// Its brain as a file, with no word of how that was made.
    pub fn brain_text(&self) -> String {
        match self {
            Self::Tanks(ground) => TankBrain { version: Version, made: None, layers: ground.layers.clone() }.to_text(),
            Self::Animats(world, minds) => AnimatBrain::new(&world.species, minds, None).to_text(),
        }
    }
}
