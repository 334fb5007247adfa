//! Changing the hierarchy on show, and measuring changes in the background.

use bevy::prelude::*;
use egui::{ScrollArea, Ui};

use super::background::Background;
use super::dialogues::Dialogues;
use super::live::Live;
use super::playback::Playback;
use crate::app::panels::differences::Differences;
use crate::app::panels::what_if::WhatIfPanel;
use crate::sim::replay::{Agents, BuiltLayer, Comparison, Difference};

#[derive(Default, Resource)]
pub struct Measurement {
    /// The game's edition and the futures that the work is about.
    question: (u64, Comparison),
    work: Option<(Background<Difference>, Vec<Difference>)>,
    /// They stay on show while a newer brain is measured.
    rows: Vec<Difference>,
}

impl Measurement {
    fn rows(
        &mut self,
        ui: &Ui,
        (live, playback): (&Live, &Playback),
        comparison: Comparison,
        dialogues: &mut Dialogues,
    ) -> Differences<'_> {
        let agents = live.watched().agents();
        let (name, feat, decimals) = (agents.measure(), agents.feat(), agents.decimals());
        if comparison != self.question.1 {
            *self = default();
        }
        if self.work.is_none() && self.question.0 != playback.edition {
            self.question = (playback.edition, comparison.clone());
            let (seed, games) = (playback.seed, agents.quick_games());
            let work = Background::spawn(move |tell| _ = comparison.measure(agents, seed, games).all(tell));
            self.work = Some((work, Vec::new()));
        }
        if let Some((work, arrived)) = &mut self.work {
            arrived.extend(work.news(dialogues));
            if arrived.len() >= self.rows.len() {
                self.rows.clone_from(arrived);
            }
            ui.ctx().request_repaint();
        }
        self.work.take_if(|(work, _)| work.is_done());
        Differences { rows: &self.rows, measure: name, feat, decimals }
    }
}

pub fn controls<'a>(agents: &Agents, roles: &'a [BuiltLayer]) -> WhatIfPanel<'a> {
    let arbitration = if let Agents::Tanks(evaluator) = agents { Some(evaluator.task.arbitration) } else { None };
    WhatIfPanel { roles, actions: agents.actions(), arbitration }
}

pub fn panel(
    InMut(ui): InMut<Ui>,
    (mut live, mut playback): (ResMut<Live>, ResMut<Playback>),
    mut measurement: ResMut<Measurement>,
    mut dialogues: ResMut<Dialogues>,
) {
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
        measurement.rows(ui, (&live, &playback), comparison, &mut dialogues).sentence(ui, parting);
    }
    if resets || what_if != *live.watched().what_if() {
        live.alter(&what_if);
        // A result that is in would seem to have come of the change.
        if live.watched().is_over() {
            playback.restart();
        }
    }
}

pub fn lesion_table(
    InMut(ui): InMut<Ui>,
    (live, playback): (Res<Live>, Res<Playback>),
    mut measurement: ResMut<Measurement>,
    mut dialogues: ResMut<Dialogues>,
) {
    let differences =
        measurement.rows(ui, (&live, &playback), Comparison::lesions(live.watched().layer_names()), &mut dialogues);
    ScrollArea::both()
        .id_salt("lesions")
        .auto_shrink(false)
        .min_scrolled_height(20.0)
        .show(ui, |ui| differences.table(ui));
}
