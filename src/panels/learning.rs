//! Controls for learning that happens in front of the user.

use egui::{Key, Ui};
use egui_phosphor::fill as icon;

use super::evolve::{CARRY_ON, SAVE};
use super::widgets::{Control, choose};
use crate::learners::Kind;

pub const LEARN: Control =
    Control::new("Learn anew", icon::STUDENT, Key::E, "Forget everything, and learn while you watch");
pub const SKIP: Control = Control::new("Skip", icon::FAST_FORWARD, Key::K, "Learn for a while unseen");
pub const TO_CHANGE: Control =
    Control::new("To the change", icon::LIGHTNING, Key::J, "Learn unseen until the world changes");
pub const LEARNER: Control = Control::new("Learner", "", Key::M, "Choose the kind of learner");

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Request {
    LearnAnew,
    CarryOn,
    Skip,
    ToChange,
    Save,
}

/// With no `learner`, each layer has the one that the scene asks for.
pub fn animat_controls(
    ui: &mut Ui,
    learner: &mut Option<Kind>,
    is_learning: bool,
    will_change: bool,
) -> Option<Request> {
    let mut request = None;
    ui.horizontal_wrapped(|ui| {
        let mut ask = |is_asked: bool, wanted| request = request.or(is_asked.then_some(wanted));
        ask(LEARN.main_button(ui), Request::LearnAnew);
        let describe = |kind: &Option<Kind>| (kind.map_or("as in the scene", Kind::name).to_owned(), String::new());
        choose(ui, LEARNER, learner, [None].into_iter().chain(Kind::ALL.iter().copied().map(Some)), describe);
        if is_learning {
            ask(SKIP.button(ui), Request::Skip);
            ask(will_change && TO_CHANGE.icon_button(ui), Request::ToChange);
        } else {
            ask(CARRY_ON.button(ui), Request::CarryOn);
        }
        ask(SAVE.icon_button(ui), Request::Save);
    });
    request
}

pub fn maze_controls(ui: &mut Ui, learner: &mut Kind) -> Option<Request> {
    let row = ui.horizontal(|ui| {
        let restarts = LEARN.main_button(ui);
        let changes =
            choose(ui, LEARNER, learner, Kind::ALL.iter().copied(), |kind| (kind.name().into(), String::new()));
        SKIP.button(ui).then_some(Request::Skip).or((restarts || changes).then_some(Request::LearnAnew))
    });
    row.inner
}
