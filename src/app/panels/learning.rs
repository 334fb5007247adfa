//! Controls for learning that happens in front of the user.

use egui::{Key, Ui};
use egui_phosphor::fill as icon;

use super::evolve::{CARRY_ON, SAVE};
use super::widgets::{Control, choose};
use crate::sim::learners::LearnerKind;

const LEARN: Control =
    Control::new("Learn anew", icon::STUDENT, Key::E, "Forget everything, and learn while you watch");
pub(super) const SKIP: Control =
    Control::new("Skip", icon::FAST_FORWARD, Key::K, "Learn for a while without showing it");
pub(super) const TO_CHANGE: Control =
    Control::new("To the change", icon::LIGHTNING, Key::J, "Skip ahead until the world changes");
const LEARNER: Control = Control::new("Learner", "", Key::M, "Choose the kind of learner");

/// What the user has asked of the controls for learning.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LearningRequest {
    /// Forget everything, and start to learn.
    LearnAnew,
    /// Start to learn from what the brain already knows.
    CarryOn,
    /// Learn for a while without showing the games.
    Skip,
    /// Learn without showing the games until the scene changes its world.
    ToChange,
    /// Write the brain to a file.
    Save,
}

/// Shows the Learning panel's buttons. With no `learner`, each layer has the one that the scene asks for.
pub fn animat_controls(
    ui: &mut Ui,
    learner: &mut Option<LearnerKind>,
    is_learning: bool,
    will_change: bool,
) -> Option<LearningRequest> {
    let mut request = None;
    ui.horizontal_wrapped(|ui| {
        let mut ask = |is_asked: bool, wanted| request = request.or(is_asked.then_some(wanted));
        ask(LEARN.main_button(ui), LearningRequest::LearnAnew);
        let describe =
            |kind: &Option<LearnerKind>| (kind.map_or("as in the scene", LearnerKind::name).to_owned(), String::new());
        choose(ui, LEARNER, learner, [None].into_iter().chain(LearnerKind::ALL.iter().copied().map(Some)), describe);
        if is_learning {
            ask(SKIP.button(ui), LearningRequest::Skip);
            ask(will_change && TO_CHANGE.icon_button(ui), LearningRequest::ToChange);
        } else {
            ask(CARRY_ON.button(ui), LearningRequest::CarryOn);
        }
        ask(SAVE.icon_button(ui), LearningRequest::Save);
    });
    request
}

/// Shows the buttons beside a maze. Choosing another `learner` starts the learning anew.
pub fn maze_controls(ui: &mut Ui, learner: &mut LearnerKind) -> Option<LearningRequest> {
    let row = ui.horizontal(|ui| {
        let restarts = LEARN.main_button(ui);
        let changes =
            choose(ui, LEARNER, learner, LearnerKind::ALL.iter().copied(), |kind| (kind.name().into(), String::new()));
        SKIP.button(ui).then_some(LearningRequest::Skip).or((restarts || changes).then_some(LearningRequest::LearnAnew))
    });
    row.inner
}
