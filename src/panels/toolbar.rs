//! The bar at the top: files, the scene and the seed.

use egui::{Align, Key, Label, Layout, Modifiers, RichText, TextEdit, Ui};
use egui_phosphor::fill as icon;

use super::theme;
use super::widgets::{Control, choose};
use crate::math::random::Seed;

pub const OPEN: Control =
    Control::new("Open…", "", Key::O, "Open a scene, a brain or an experiment").with(Modifiers::COMMAND);
pub const QUIT: Control = Control::new("Quit", "", Key::Q, "Close the window").with(Modifiers::COMMAND);
pub const SCENE: Control = Control::new("Scene", "", Key::B, "Choose a built-in scene");
pub const AGENT: Control = Control::new("Agent", "", Key::Num1, "Show the hierarchy and its training");
pub const EXPERIMENT: Control = Control::new("Experiment", "", Key::Num2, "Compare many runs");
pub const NEW_SEED: Control = Control::new("New seed", icon::DICE_FIVE, Key::D, "Draw a new seed");
pub const HELP: Control = Control::new("Help", icon::QUESTION, Key::F1, "Show the keys");

pub struct Toolbar<'a> {
    pub scene: &'a str,
    pub about: &'a str,
    /// Each built-in's name and description.
    pub built_ins: &'a [(&'static str, String)],
    pub tab: Tab,
    pub seed: Seed,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tab {
    #[default]
    Agent,
    Experiment,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Request {
    BuiltIn(&'static str),
    OpenFile,
    Seed(Seed),
    Tab(Tab),
    Help,
    Quit,
}

impl Toolbar<'_> {
    pub fn show(&self, ui: &mut Ui) -> Option<Request> {
        let files = [(OPEN, Request::OpenFile), (QUIT, Request::Quit)];
        let mut request = files.iter().find(|(control, _)| control.is_keyed(ui)).map(|&(_, request)| request);
        ui.horizontal(|ui| {
            ui.label(RichText::new("overrule").font(theme::bold(18.0)));
            ui.add_space(8.0);
            ui.menu_button("File", |ui| {
                for (control, wanted) in files {
                    request = request.or(control.menu_item(ui).then_some(wanted));
                }
            });
            request = request.or(self.scene_picker(ui));
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                request = request.or(HELP.icon_button(ui).then_some(Request::Help));
                request = request.or(NEW_SEED.icon_button(ui).then(|| Request::Seed(Seed::draw())));
                request = request.or(self.seed_field(ui));
                ui.add_space(12.0);
                for (control, tab) in [(EXPERIMENT, Tab::Experiment), (AGENT, Tab::Agent)] {
                    request = request.or(control.tab(ui, self.tab == tab).then_some(Request::Tab(tab)));
                }
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                    ui.add(Label::new(RichText::new(self.about).weak()).truncate());
                });
            });
        });
        request
    }

    fn scene_picker(&self, ui: &mut Ui) -> Option<Request> {
        let mut chosen = self.built_ins.iter().position(|(name, _)| *name == self.scene);
        let describe = |option: &Option<usize>| match *option {
            Some(index) => (self.built_ins[index].0.into(), self.built_ins[index].1.clone()),
            None => (self.scene.into(), String::new()),
        };
        let is_changed = choose(ui, SCENE, &mut chosen, (0..self.built_ins.len()).map(Some), describe);
        chosen.filter(|_| is_changed).map(|index| Request::BuiltIn(self.built_ins[index].0))
    }

    /// A text field, since a dragged number would round the larger seeds.
    fn seed_field(&self, ui: &mut Ui) -> Option<Request> {
        let id = ui.id().with("seed");
        let draft = ui.data(|data| data.get_temp::<String>(id));
        let mut text = draft.unwrap_or_else(|| self.seed.to_string());
        let field = ui.add(TextEdit::singleline(&mut text).desired_width(70.0).margin(egui::Margin::symmetric(6, 4)));
        let field =
            field.labelled_by(ui.weak("seed").id).on_hover_text("The same seed gives the same games and the same run");
        let typed = text.trim().parse().ok().map(Seed).filter(|&seed| field.lost_focus() && seed != self.seed);
        let has_focus = field.has_focus();
        ui.data_mut(|data| if has_focus { _ = data.insert_temp(id, text) } else { data.remove::<String>(id) });
        typed.map(Request::Seed)
    }
}
