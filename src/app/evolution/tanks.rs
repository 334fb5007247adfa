//! The tanks' trainer in the window.

use std::sync::Arc;

use egui::Ui;

use super::evolves::{Ancestor, Evolves};
use crate::app::opened::Players;
use crate::app::panels::curve;
use crate::app::panels::widgets::count;
use crate::app::schedule::Mode;
use crate::format::{Scene, TankBrain, TankScene};
use crate::sim::evolve::{Method, TankJob, TankTrainer, Trainer};
use crate::sim::math::Seed;
use crate::sim::math::Vectors;

impl Evolves for TankTrainer {
    type Plot = ();

    const MODE: Mode = Mode::Tanks;

    fn scene(scene: &Scene) -> Option<&TankScene> {
        if let Scene::Tanks(scene) = scene { Some(scene) } else { None }
    }

    fn method(scene: &TankScene) -> Option<Method> {
        Some(scene.training.method)
    }

    fn is_same_job(old: &TankScene, new: &TankScene) -> bool {
        old.job(Seed(0)) == new.job(Seed(0))
    }

    fn new_job(scene: &TankScene, from: Ancestor<Self>, method: Option<Method>, seed: Seed) -> Result<TankJob, String> {
        let inherited = match from {
            Ancestor::None => Vec::new(),
            Ancestor::Shown(players) => players.tank_brain.iter().flat_map(|brain| brain.layers.clone()).collect(),
            Ancestor::Champion(trainer) => scene.fitted(&trainer.state().layers),
        };
        let mut job = scene.job_from(&inherited, seed);
        job.settings.method = method.unwrap_or_default();
        job.refusal().map(Into::into).or_else(|| job.shortfall()).map_or(Ok(job), Err)
    }

    fn latest_start(&self) -> Option<usize> {
        self.state().curve.last().map(|point| point.stage)
    }

    fn players(
        &self,
        scene: &TankScene,
        point: Option<usize>,
        is_final: bool,
        _: &(),
        vectors: Vectors,
    ) -> Option<Players> {
        let curve = &self.state().curve;
        let point = point.or(curve.len().checked_sub(1));
        let (games, stage) = point.map_or((0, 0), |point| (curve[point].games, curve[point].stage));
        let (stage, title) = (&self.stages()[stage], format!("The champion after {} games", count(games)));
        let (task, title) = match point {
            _ if is_final => (scene.task.clone(), format!("{title}, on the whole task")),
            Some(point) if self.job().settings.method == Method::Coevolve => {
                let ancestor = curve[point / 2].champion(&self.job().layers);
                (Arc::new(stage.task.against(&ancestor)), format!("{title}, against an ancestor"))
            }
            _ if self.stages().len() == 1 => (stage.task.clone(), title),
            _ => (stage.task.clone(), format!("{title}, in the stage “{}”", stage.label)),
        };
        let players = Players::tanks(task, TankBrain::from_run(&scene.name, self, point), title, vectors);
        Some(Players { champion: point, ..players })
    }

    fn plot(&self, ui: &mut Ui, _: &mut (), players: &Players) -> Option<usize> {
        curve::show(ui, self, players.showing.moment())
    }
}
