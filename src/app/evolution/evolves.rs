//! What the window needs from a world's trainer.

use egui::Ui;

use crate::app::opened::Players;
use crate::app::schedule::Mode;
use crate::format::Scene;
use crate::jobs::work::HasChampion;
use crate::sim::evolve::Method;
use crate::sim::math::Seed;
use crate::sim::math::Vectors;

/// What a run starts from.
pub enum Ancestor<'a, T> {
    None,
    /// The brain on show.
    Shown(&'a Players),
    /// The latest champion of a run in the scene as it was before an edit.
    Champion(&'a T),
}

pub trait Evolves: HasChampion<Scene: Clone + Send + Sync> {
    /// What the user has chosen in the plot.
    type Plot: Default + Send + Sync;

    const MODE: Mode;
    /// How much of its progress comes before what people count, as generation 0 does.
    const UNCOUNTED: u64 = 0;
    /// A champion plays at least this many steps before a newer one starts a game.
    const TURN_STEPS: u32 = 0;

    fn scene(scene: &Scene) -> Option<&Self::Scene>;

    /// The scene's way to search, in a world that has several.
    fn method(_scene: &Self::Scene) -> Option<Method> {
        None
    }

    /// Whether an edit has left what a run would do as it was.
    fn is_same_job(_old: &Self::Scene, _new: &Self::Scene) -> bool {
        false
    }

    /// A job, or the reason why the scene cannot be trained.
    fn new_job(
        scene: &Self::Scene,
        from: Ancestor<Self>,
        method: Option<Method>,
        seed: Seed,
    ) -> Result<Self::Job, String>;

    /// The number of the latest champion that starts a game of its own. A later one takes over in mid-game.
    fn latest_start(&self) -> Option<usize>;

    /// The champion at a point of the curve, or else the latest, if there is one yet. A run's `final` champion is
    /// shown in the whole scene.
    fn players(
        &self,
        scene: &Self::Scene,
        point: Option<usize>,
        is_final: bool,
        plot: &Self::Plot,
        vectors: Vectors,
    ) -> Option<Players>;

    /// Shows the curve, and returns a point of it whose champion is asked for.
    fn plot(&self, ui: &mut Ui, plot: &mut Self::Plot, players: &Players) -> Option<usize>;
}
