//! Finding what students handed in, and whether it can play.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use crate::format::text::Problem;
use crate::format::{AnimatBrain, AnimatScene, Scene};
use crate::sim::animat::Mind;
use crate::sim::math::Vectors;
use crate::sim::replay::Agents;
use crate::store::here;

pub struct HandIn {
    pub path: PathBuf,
    /// Why it is not even a file to read.
    fault: Option<String>,
}

impl HandIn {
    /// Each once, with a folder's files in the order of their names.
    pub fn gather(names: &[PathBuf]) -> Vec<Self> {
        let mut seen = HashSet::new();
        names.iter().flat_map(|name| Self::within(name)).filter(|found| seen.insert(found.path.clone())).collect()
    }

    fn within(path: &Path) -> Vec<Self> {
        if !path.is_dir() {
            // Reading a pipe could wait for ever.
            let fault = (path.exists() && !path.is_file()).then(|| "is not an ordinary file".into());
            return vec![Self { path: path.into(), fault }];
        }
        let faulty = |path: &Path, fault: &str| vec![Self { path: path.into(), fault: Some(fault.into()) }];
        let inner = |path: &PathBuf| match path.is_symlink() && path.is_dir() {
            true => faulty(path, "is a link to a folder, which is not followed"),
            false => Self::within(path),
        };
        match visible_entries(path) {
            Ok(entries) if entries.is_empty() => faulty(path, "is a folder with no files"),
            Ok(entries) => entries.iter().flat_map(inner).collect(),
            Err(error) => faulty(path, &format!("cannot be read: {error}")),
        }
    }

    /// The brain in the scene, and the names of its untrained layers; or else one line on what is wrong.
    pub fn open(&self, scene: &Scene, vectors: Vectors) -> Result<(Agents, Vec<String>), String> {
        self.fault.clone().map_or(Ok(()), Err)?;
        let (untrained, layers, agents) = match scene {
            Scene::Tanks(_) => {
                let agents = Agents::open(scene, Some(&self.path), here(), vectors).map_err(|it| it.brief())?;
                (agents.untrained(), agents.layers().len(), agents)
            }
            Scene::Animats(scene) => {
                let minds = self.minds_in(scene).map_err(|problem| problem.brief())?;
                (scene.untrained(&minds[..1]), minds[0].layers().len(), Agents::Animats(scene.world.clone(), minds))
            }
        };
        if untrained.len() == layers { Err("has no trained layer".into()) } else { Ok((agents, untrained)) }
    }

    /// Only the first species is the student's, or a rabbit could bring its own harmless foxes.
    fn minds_in(&self, scene: &AnimatScene) -> Result<Vec<Mind>, Problem> {
        let mut minds = scene.minds.clone();
        let own = AnimatBrain::open(&self.path, here())?.mind_for(&scene.world.species[0]);
        minds[0] = own.map_err(|cause| Problem::with(self.path.display(), cause))?;
        Ok(minds)
    }
}

/// Leaves out what systems and archivers add unasked.
fn visible_entries(folder: &Path) -> std::io::Result<Vec<PathBuf>> {
    let is_clutter = |name: &str| name.starts_with('.') || ["__MACOSX", "Thumbs.db", "desktop.ini"].contains(&name);
    let mut entries = folder.read_dir()?.collect::<Result<Vec<_>, _>>()?;
    entries.retain(|entry| !is_clutter(&entry.file_name().to_string_lossy()));
    entries.sort_by_key(|entry| entry.file_name());
    Ok(entries.iter().map(|entry| entry.path()).collect())
}
