//! Starting and steering a run, and choosing which of its champions plays.

use bevy::ecs::system::SystemParam;

use super::evolves::{Ancestor, Evolves};
use super::run::LiveRun;
use crate::app::opened::SceneEdited;
use crate::app::panels::evolve::{EvolvePanel, EvolveRequest, Pace, Showing};
use crate::app::prelude::*;
use crate::sim::evolve::Method;

/// A lesson asks for a run from nothing, at a pace that a class can follow.
#[derive(Message)]
pub struct Demonstrate(pub Method);

/// It is there while a scene of the trainer's world is open.
#[derive(Resource)]
pub struct Evolution<T: Evolves> {
    name: String,
    scene: T::Scene,
    method: Option<Method>,
    pace: Pace,
    run: Option<LiveRun<T>>,
    plot: T::Plot,
    /// The run has got further since its latest champion was shown.
    has_news: bool,
    /// The run's latest start when the game on show began, and whether it was over.
    began_at: (Option<usize>, bool),
}

/// A world's evolution, with all that it takes to start a run and to show a champion.
#[derive(SystemParam)]
struct Evolving<'w, T: Evolves> {
    evolution: ResMut<'w, Evolution<T>>,
    players: ResMut<'w, Players>,
    playback: ResMut<'w, Playback>,
    machine: Res<'w, Machine>,
    workers: Res<'w, Workers>,
    notices: MessageWriter<'w, Notice>,
}

pub(super) fn plugin<T: Evolves>(app: &mut App) {
    let systems = (take_edits::<T>.run_if(on_message::<SceneEdited>), demonstrate::<T>, listen::<T>).chain();
    app.add_systems(OnEnter(T::MODE), enter::<T>)
        .add_systems(OnExit(T::MODE), leave::<T>)
        .add_systems(Update, systems.run_if(in_state(T::MODE)).in_set(AppSystems::Listen))
        .add_systems(Panels, panel::<T>.run_if(in_state(T::MODE).and_then(shows(Panel::Evolution))).in_set(Area::Side));
}

impl<T: Evolves> Evolution<T> {
    pub fn trainer(&self) -> Option<&T> {
        self.run.as_ref().map(|run| &run.trainer)
    }
}

fn open_scene<T: Evolves>(opened: &Opened) -> Option<&T::Scene> {
    if let Opened::Scene(scene) = opened { T::scene(scene) } else { None }
}

fn enter<T: Evolves>(opened: Res<Opened>, machine: Res<Machine>, workers: Res<Workers>, mut commands: Commands) {
    let Some(scene) = open_scene::<T>(&opened) else { return };
    commands.insert_resource(Evolution::<T> {
        name: opened.name().into(),
        scene: scene.clone(),
        method: T::method(scene),
        pace: default(),
        run: LiveRun::unfinished(opened.name(), scene, &machine, &workers),
        plot: default(),
        has_news: false,
        began_at: default(),
    });
}

fn leave<T: Evolves>(mut demonstrations: ResMut<Messages<Demonstrate>>, mut commands: Commands) {
    demonstrations.clear();
    commands.remove_resource::<Evolution<T>>();
}

/// A run goes on in the scene as it was.
fn take_edits<T: Evolves>(opened: Res<Opened>, mut evolution: ResMut<Evolution<T>>, mut players: ResMut<Players>) {
    let Some(scene) = open_scene::<T>(&opened) else { return };
    if !T::is_same_job(&evolution.scene, scene) {
        players.showing = Showing::None;
        evolution.run.iter_mut().for_each(|run| run.is_outdated = true);
    }
    if T::method(scene) != T::method(&evolution.scene) {
        evolution.method = T::method(scene);
    }
    (evolution.name, evolution.scene) = (opened.name().into(), scene.clone());
}

impl<T: Evolves> Evolving<'_, T> {
    fn start(&mut self, request: EvolveRequest, machine: &Machine) {
        let it = &mut *self.evolution;
        let from = match (request, it.trainer()) {
            (EvolveRequest::CarryOn, _) => Ancestor::Shown(&self.players),
            (EvolveRequest::CarryOver, Some(trainer)) => Ancestor::Champion(trainer),
            _ => Ancestor::None,
        };
        match T::new_job(&it.scene, from, it.method, self.playback.seed) {
            Ok(job) => {
                (it.run, it.plot) = (Some(LiveRun::start(&it.name, job, it.pace, machine, &self.workers)), default())
            }
            Err(cause) => {
                self.notices.write(Notice(cause));
                return;
            }
        }
        self.show(Showing::Latest, true);
    }

    fn show(&mut self, showing: Showing, restarts: bool) {
        let it = &mut *self.evolution;
        let Some(run) = &it.run else { return };
        let is_final = showing == Showing::Latest && run.is_over();
        match run.trainer.players(&it.scene, showing.moment(), is_final, &it.plot, self.machine.vectors) {
            Some(players) => {
                (*self.players, self.playback.must_begin) = (players, self.playback.must_begin || restarts)
            }
            None => self.players.champion = None,
        }
        (self.players.showing, it.has_news, it.began_at) =
            (showing, false, (run.trainer.latest_start(), run.is_over()));
    }
}

fn demonstrate<T: Evolves>(mut demonstrations: MessageReader<Demonstrate>, mut evolving: Evolving<T>) {
    let Some(&Demonstrate(method)) = demonstrations.read().last() else { return };
    (evolving.evolution.method, evolving.evolution.pace) = (evolving.evolution.method.and(Some(method)), Pace::Brisk);
    // A lesson's runs are kept apart, since one could be the very job that the user has left half done.
    let machine = Machine { runs: evolving.machine.runs.join("lessons"), ..evolving.machine.clone() };
    evolving.start(EvolveRequest::Evolve, &machine);
}

fn listen<T: Evolves>(mut evolving: Evolving<T>, live: Option<Res<Live>>) {
    let (it, players) = (&mut *evolving.evolution, &evolving.players);
    let Some(run) = &mut it.run else { return };
    it.has_news |= run.listen(&mut evolving.notices);
    let restarts = it.began_at != (run.trainer.latest_start(), run.is_over());
    let has_had_its_turn = live.is_none_or(|live| live.steps() >= T::TURN_STEPS || live.is_over());
    let may_yield = !restarts || has_had_its_turn || run.is_over() || players.champion.is_none();
    if it.has_news && players.showing == Showing::Latest && may_yield {
        evolving.show(Showing::Latest, restarts);
    }
}

fn panel<T: Evolves>(
    mut ui: ResMut<SideUi>,
    mut evolving: Evolving<T>,
    opened: Res<Opened>,
    mut dialogs: ResMut<Dialogs>,
) {
    let (it, players) = (&mut *evolving.evolution, &*evolving.players);
    let has_brain =
        players.tank_brain.as_ref().is_none_or(|it| it.layers.iter().any(|layer| !layer.weights.is_empty()));
    let panel = EvolvePanel { run: it.run.as_ref().map(LiveRun::state), showing: players.showing, has_brain };
    let mut request = panel.show(&mut ui, &mut it.pace, it.method.as_mut());
    if let Some(run) = &mut it.run {
        let chosen = run.trainer.plot(&mut ui, &mut it.plot, players);
        request = request.or(chosen.map(|point| EvolveRequest::Show(Showing::Moment(point))));
        run.obey(request, it.pace);
    }
    match request {
        Some(request @ (EvolveRequest::Evolve | EvolveRequest::CarryOn | EvolveRequest::CarryOver)) => {
            evolving.start(request, &evolving.machine.clone());
        }
        Some(EvolveRequest::Resume) if players.showing != Showing::Latest => evolving.show(Showing::Latest, true),
        Some(EvolveRequest::Show(wanted)) => evolving.show(wanted, true),
        Some(EvolveRequest::Save) => {
            let champion =
                it.trainer().zip(players.champion).map(|(trainer, point)| trainer.brain(&it.name, Some(point)));
            dialogs.save_brain(&it.name, champion.unwrap_or_else(|| players.brain_text(&opened)));
        }
        _ => {}
    }
}
