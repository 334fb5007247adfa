//! Changing the hierarchy on show, and measuring changes in the background.

use bevy::ecs::system::SystemParam;
use egui::ScrollArea;

use super::panels::differences::Differences;
use super::panels::what_if::WhatIfPanel;
use super::prelude::*;
use crate::jobs::work::Comparing;
use crate::sim::replay::{Agents, BuiltLayer, Comparison, Difference};

#[derive(Default, Resource)]
struct Measurement {
    /// The game's edition and the futures that the work is about.
    question: (u64, Comparison),
    work: Option<(Background<Comparing>, Vec<Difference>)>,
    /// They stay on show while a newer brain is measured.
    rows: Vec<Difference>,
}

pub(super) fn plugin(app: &mut App) {
    let panels = (what_if.run_if(shows(Panel::WhatIf)), lesions.run_if(shows(Panel::Lesions)));
    app.init_resource::<Measurement>().add_systems(Panels, panels.run_if(resource_exists::<Live>).in_set(Area::Side));
    for mode in Mode::WORLDS {
        app.add_systems(OnExit(mode), |mut measurement: ResMut<Measurement>| *measurement = default());
    }
}

#[derive(SystemParam)]
struct Measuring<'w> {
    measurement: ResMut<'w, Measurement>,
    workers: Res<'w, Workers>,
}

impl Measuring<'_> {
    /// What is known so far of a comparison. Asking starts the work.
    fn rows(&mut self, comparison: Comparison, live: &Live, playback: &Playback) -> Differences<'_> {
        let (agents, it) = (live.watched().agents(), &mut *self.measurement);
        let (measure, success_verb, decimals) = (agents.measure(), agents.success_verb(), agents.decimals());
        if comparison != it.question.1 {
            *it = default();
        }
        if it.work.is_none() && it.question.0 != playback.edition {
            it.question = (playback.edition, comparison.clone());
            it.work = Some((self.workers.start(Comparing(comparison, agents, playback.seed)), Vec::new()));
        }
        if let Some((work, arrived)) = &mut it.work {
            arrived.extend(work.news());
            if arrived.len() >= it.rows.len() {
                it.rows.clone_from(arrived);
            }
        }
        it.work.take_if(|(work, _)| work.is_done());
        Differences { rows: &it.rows, measure, success_verb, decimals }
    }
}

pub fn controls<'a>(agents: &Agents, roles: &'a [BuiltLayer]) -> WhatIfPanel<'a> {
    let arbitration = if let Agents::Tanks(evaluator) = agents { Some(evaluator.task.arbitration) } else { None };
    WhatIfPanel { roles, actions: agents.actions(), arbitration }
}

fn what_if(ui: ResMut<SideUi>, mut live: ResMut<Live>, mut playback: ResMut<Playback>, mut measuring: Measuring) {
    let ui = &mut **ui.into_inner();
    let (roles, mut what_if) = (live.watched().built_layers(), live.watched().what_if().clone());
    let panel = controls(&live.watched().agents(), &roles);
    let is_coming = live.changes().iter().any(|(step, _)| *step > live.steps());
    let resets = ui.horizontal_wrapped(|ui| panel.controls(ui, &mut what_if, is_coming)).inner;
    let room = (ui.available_height() - 42.0).max(50.0);
    ScrollArea::vertical().id_salt("layers").auto_shrink([false, true]).max_height(room).show(ui, |ui| {
        panel.rows(ui, &mut what_if);
    });
    let change = what_if.without_you();
    if change.describe(&live.watched().layer_names()).is_empty() {
        ui.weak("Change a layer while it plays, and the difference is measured here.");
    } else {
        let comparison = live.comparison();
        let parting = comparison.parting();
        measuring.rows(comparison, &live, &playback).sentence(ui, parting);
    }
    if resets || what_if != *live.watched().what_if() {
        live.alter(&what_if);
        // A result that is in would seem to have come of the change.
        if live.watched().is_over() {
            playback.restart();
        }
    }
}

fn lesions(mut ui: ResMut<SideUi>, live: Res<Live>, playback: Res<Playback>, mut measuring: Measuring) {
    let differences = measuring.rows(Comparison::lesions(live.watched().layer_names()), &live, &playback);
    let area = ScrollArea::both().id_salt("lesions").auto_shrink(false).min_scrolled_height(20.0);
    area.show(&mut ui, |ui| differences.table(ui));
}
