//! The bar at the top: files, the scene, the tabs and the seed.

use std::path::PathBuf;

use egui::{Align, Key, Label, Layout, Modifiers, RichText, Ui};
use egui_phosphor::fill as icon;

use super::widgets::{Control, choose, text_line};
use super::{theme, view_menu};
use crate::draw::fonts::in_visual_order;
use crate::sim::math::Seed;

const COMMAND_SHIFT: Modifiers = Modifiers::COMMAND.plus(Modifiers::SHIFT);
const NEW_TANKS: Control = Control::new("New tank scene", "", Key::N, "Start an empty arena").with(Modifiers::COMMAND);
const NEW_ANIMATS: Control = Control::new("New animat scene", "", Key::N, "Start an empty grid").with(COMMAND_SHIFT);
const OPEN: Control =
    Control::new("Open…", "", Key::O, "Open a scene, brain, lesson, bundle or experiment").with(Modifiers::COMMAND);
/// Saves the scene. The Edit tab has a button for it too.
pub const SAVE: Control =
    Control::new("Save scene", icon::FLOPPY_DISK, Key::S, "Save the scene").with(Modifiers::COMMAND);
const SAVE_AS: Control =
    Control::new("Save scene as…", "", Key::S, "Save the scene under another name").with(COMMAND_SHIFT);
const SAVE_STEP: Control =
    Control::new("Save view as a lesson's step…", "", Key::L, "Save the view as a lesson's step")
        .with(Modifiers::COMMAND);
const EXPORT: Control =
    Control::new("Export picture or film…", "", Key::E, "Export as .png, .svg, .gif or .mp4").with(Modifiers::COMMAND);
const SHARE: Control = Control::new("Share…", "", Key::K, "Share as a link, or as one file").with(Modifiers::COMMAND);
const QUIT: Control = Control::new("Quit", "", Key::Q, "Close the window").with(Modifiers::COMMAND);
pub(super) const SCENE: Control = Control::new("Scene", "", Key::B, "Choose a built-in scene");
pub(super) const NEW_SEED: Control = Control::new("New seed", icon::DICE_FIVE, Key::D, "Draw a new seed");
pub(super) const HELP: Control =
    Control::new("Help", icon::QUESTION, Key::F1, "Show the keys").or(Modifiers::COMMAND, Key::Num1);
pub(super) const TABS: [(Tab, Control); 4] = [
    (Tab::Shelf, Control::new("Shelf", "", Key::S, "Show the gallery of lessons, scenes and brains")),
    (Tab::Agent, Control::new("Agent", "", Key::Num1, "Show the hierarchy and its training")),
    (Tab::Edit, Control::new("Edit", "", Key::Num2, "Change the scene")),
    (Tab::Experiment, Control::new("Experiment", "", Key::Num3, "Compare many runs")),
];

/// What the toolbar shows.
pub struct Toolbar<'a> {
    /// The name of the open scene or maze.
    pub scene: &'a str,
    /// Its line of description.
    pub about: &'a str,
    /// Whether it came with the program, and so has no file.
    pub is_built_in: bool,
    /// Whether it has edits that are not saved.
    pub is_modified: bool,
    /// Each built-in scene's and maze's name and description, for the list.
    pub built_ins: &'a [(&'static str, String)],
    /// Lists the files that were opened lately. It reads the disk, and so is called only while that menu is open.
    pub recent: &'a dyn Fn() -> Vec<PathBuf>,
    /// The tab that is open.
    pub tab: Tab,
    /// The seed of the games and of the next run.
    pub seed: Seed,
    /// The scale that the user has chosen, in percent. With none, it follows the window's size.
    pub scale: Option<u16>,
}

/// What the side panel can show.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Tab {
    /// The gallery of lessons, scenes and brains.
    Shelf,
    /// The watched agent's hierarchy, and a panel under that.
    #[default]
    Agent,
    /// The tools and the form that change the scene.
    Edit,
    /// Many runs, and how they compare.
    Experiment,
}

/// What the user has asked of the toolbar, its menus or their keys.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ToolbarRequest {
    /// Open the built-in scene or maze of this name.
    BuiltIn(&'static str),
    /// Start an empty scene.
    New {
        /// Whether it is a grid for animats, and not an arena for tanks.
        has_animats: bool,
    },
    /// Ask which file to open.
    Pick,
    /// Open this file, as whatever it turns out to be.
    Open(PathBuf),
    /// Save the scene to its own file, or ask for one if it has none.
    Save,
    /// Ask for a file, and save the scene there.
    SaveAs,
    /// Add what is on the screen to a lesson, as a step.
    SaveStep,
    /// Write the game as a picture or a film.
    Export,
    /// Make a link, or one file, of what is open.
    Share,
    /// Change how the window looks.
    View(view_menu::ViewRequest),
    /// Start again with this seed.
    Seed(Seed),
    /// Show this tab in the side panel.
    Tab(Tab),
    /// Show the list of keys.
    Help,
    /// Close the window, once unsaved edits are seen to.
    Quit,
}

pub(super) const FILE: [(Control, ToolbarRequest); 9] = [
    (NEW_TANKS, ToolbarRequest::New { has_animats: false }),
    (NEW_ANIMATS, ToolbarRequest::New { has_animats: true }),
    (OPEN, ToolbarRequest::Pick),
    (SAVE, ToolbarRequest::Save),
    (SAVE_AS, ToolbarRequest::SaveAs),
    (SAVE_STEP, ToolbarRequest::SaveStep),
    (EXPORT, ToolbarRequest::Export),
    (SHARE, ToolbarRequest::Share),
    (QUIT, ToolbarRequest::Quit),
];

/// Answers the keys of the menus and the tabs, which work while the toolbar is hidden too.
pub fn keyed(ui: &Ui, is_presenting: bool) -> Option<ToolbarRequest> {
    let tabs = TABS.map(|(tab, control)| (control, ToolbarRequest::Tab(tab)));
    // From the last, since keys with Shift hold those without.
    let mut items = FILE.into_iter().rev().chain(tabs).chain([(HELP, ToolbarRequest::Help)]);
    let request = items.find(|(control, _)| control.is_keyed(ui)).map(|(_, request)| request);
    request.or_else(|| view_menu::keyed(ui, is_presenting).map(ToolbarRequest::View))
}

impl Toolbar<'_> {
    /// Shows the bar in one row. Its menus' keys are left to [`keyed`].
    pub fn show(&self, ui: &mut Ui) -> Option<ToolbarRequest> {
        let mut requests = Vec::new();
        ui.horizontal(|ui| {
            ui.label(RichText::new("overrule").font(theme::bold(18.0)));
            ui.add_space(8.0);
            requests.extend(self.file_menu(ui));
            requests.extend(view_menu::show(ui, self.scale).map(ToolbarRequest::View));
            requests.extend(self.scene_picker(ui));
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                requests.extend(HELP.icon_button(ui).then_some(ToolbarRequest::Help));
                requests.extend(NEW_SEED.icon_button(ui).then(|| ToolbarRequest::Seed(crate::jobs::draw_seed())));
                // A text field, since a dragged number would round the larger seeds.
                let typed = text_line(ui, "Seed", &self.seed.to_string(), 70.0);
                if let Some(text) = typed {
                    let cause = format!("`{text}` is not a seed, which is a whole number from 0 to {}.", u64::MAX);
                    let seed = text.trim().parse().map_err(|_| super::numbers::Refusal::make(ui.ctx(), cause));
                    requests.extend(seed.map(|seed| ToolbarRequest::Seed(Seed(seed))));
                }
                ui.weak("seed").on_hover_text("The same seed gives the same games and the same run");
                ui.add_space(12.0);
                for (tab, control) in TABS.into_iter().rev() {
                    requests.extend(control.tab(ui, self.tab == tab).then_some(ToolbarRequest::Tab(tab)));
                }
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                    ui.add(Label::new(RichText::new(in_visual_order(self.about)).weak()).truncate());
                });
            });
        });
        requests.pop()
    }

    fn file_menu(&self, ui: &mut Ui) -> Option<ToolbarRequest> {
        let mut request = None;
        ui.menu_button("File", |ui| {
            // A page cannot close itself.
            for (control, wanted) in
                FILE.into_iter().filter(|it| it.1 != ToolbarRequest::Quit || !cfg!(target_family = "wasm"))
            {
                if wanted == ToolbarRequest::Save {
                    ui.menu_button("Open recent", |ui| request = request.take().or(recent_files(ui, (self.recent)())));
                }
                request = request.take().or(control.menu_item(ui).then_some(wanted));
            }
        });
        request
    }

    fn scene_picker(&self, ui: &mut Ui) -> Option<ToolbarRequest> {
        let is_as_built = self.is_built_in && !self.is_modified;
        let mut chosen = self.built_ins.iter().position(|(name, _)| is_as_built && *name == self.scene);
        let describe = |option: &Option<usize>| match *option {
            Some(index) => (self.built_ins[index].0.into(), self.built_ins[index].1.clone()),
            None => (format!("{}{}", self.scene, if self.is_modified { " (edited)" } else { "" }), String::new()),
        };
        let is_changed = choose(ui, SCENE, &mut chosen, (0..self.built_ins.len()).map(Some), describe);
        chosen.filter(|_| is_changed).map(|index| ToolbarRequest::BuiltIn(self.built_ins[index].0))
    }
}

fn recent_files(ui: &mut Ui, paths: Vec<PathBuf>) -> Option<ToolbarRequest> {
    if paths.is_empty() {
        ui.weak("none yet");
    }
    let mut is_clicked = |path: &PathBuf| {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        ui.button(name).on_hover_text(path.to_string_lossy()).clicked()
    };
    paths.into_iter().filter(&mut is_clicked).last().map(ToolbarRequest::Open)
}
