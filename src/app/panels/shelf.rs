//! The Shelf tab: a gallery of lessons, scenes and mazes, and then the brains that the open scene can play.

use std::path::PathBuf;

use egui::style::ScrollAnimation;
use egui::{Align, Button, Label, RichText, ScrollArea, Ui};

use super::cards::{self, Card, Thumbnails};
use super::theme;
use super::widgets::named;
use crate::draw::palette::WARNING;
use crate::format::ShelfEntry;
use crate::jobs::gallery::{Category, Exhibit};

/// Each section's heading, and the words beside that.
const SECTIONS: [(Category, &str, &str); 4] = [
    (Category::Lessons, "Lessons", "Step through live scenes, with a caption for each."),
    (Category::Tanks, "Tanks", "Their layers are small neural networks, which evolve."),
    (Category::Animats, "Animats", "Simulated animals, whose layers learn from rewards."),
    (Category::Mazes, "Mazes", "One learner finds its way to food."),
];
const BRAINS: &str = "Brains";
const MY_RUNS: &str = "My runs";

/// What the Shelf tab shows.
pub struct Shelf<'a> {
    /// The cards' pictures. A card whose picture has yet to arrive is shown without it.
    pub thumbnails: &'a Thumbnails,
    /// The name of the scene or maze that is open.
    pub scene: &'a str,
    /// The name of the lesson that is open, if one is.
    pub lesson: Option<&'a str>,
    /// The champions that the window has kept for this scene, newest first. It is `None` for a maze, which takes no brain.
    pub runs: Option<&'a [PathBuf]>,
}

/// What the user has chosen from the Shelf tab.
pub enum ShelfRequest {
    /// Open the built-in lesson, scene or maze of this name.
    Open(&'static str),
    /// Go back to the brain that the scene comes with.
    OwnBrain,
    /// Play the brain at this path, or the built-in one of this name.
    Brain(PathBuf),
}

impl Shelf<'_> {
    /// Fills `ui` with a welcome, a row of links to the sections, and the sections, which scroll.
    pub fn show(&self, ui: &mut Ui) -> Option<ShelfRequest> {
        let sight = match self.runs {
            Some(_) => "This agent is driven by simple layers, and a higher one can overrule a lower one",
            None => "This rabbit is learning its way to food",
        };
        let welcome = format!("{sight}: start with the first lesson, or choose any picture.");
        ui.label(RichText::new(welcome).size(if ui.available_width() > 600.0 { 17.0 } else { 14.0 }));
        let links =
            SECTIONS.map(|section| section.1).into_iter().chain(self.runs.iter().flat_map(|_| [BRAINS, MY_RUNS]));
        let link = |ui: &mut Ui, name: &str| {
            let button = Button::new(name).corner_radius(13);
            named(ui.add(button), &format!("Go to {name}")).clicked()
        };
        let wanted = ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing.x = 3.0;
            links.filter(|name| link(ui, name)).last()
        });
        let heading = |ui: &mut Ui, name: &str, words: &str, about: &str| {
            let row = ui.horizontal(|ui| {
                ui.add(Label::new(RichText::new(words).font(theme::bold(18.0))).truncate());
                ui.add(Label::new(RichText::new(about).weak()).truncate());
            });
            if wanted.inner == Some(name) {
                row.response.scroll_to_me_animation(Some(Align::TOP), ScrollAnimation::none());
            }
        };

        let mut requests = Vec::new();
        ui.spacing_mut().scroll = egui::style::ScrollStyle::solid();
        ScrollArea::vertical().id_salt("shelf").auto_shrink(false).show(ui, |ui| {
            for (category, name, about) in SECTIONS {
                heading(ui, name, name, about);
                let exhibits = Exhibit::all().iter().filter(|exhibit| exhibit.category == category);
                requests
                    .extend(cards::grid(ui, &Vec::from_iter(exhibits.map(|it| self.card(it)))).map(ShelfRequest::Open));
                ui.add_space(6.0);
            }
            let Some(runs) = self.runs else { return };
            heading(ui, BRAINS, &format!("Brains for {}", self.scene), "");
            let own = brain(ui, "its own", "The brain that the scene comes with.", false);
            requests.extend(own.then_some(ShelfRequest::OwnBrain));
            for ShelfEntry { brain: name, about, fails, .. } in ShelfEntry::of(self.scene) {
                requests.extend(brain(ui, name, about, *fails).then(|| ShelfRequest::Brain(name.into())));
            }
            ui.add_space(6.0);
            heading(ui, MY_RUNS, MY_RUNS, "");
            if runs.is_empty() {
                ui.weak("The champion of each run that you evolve in this scene is kept here.");
            }
            for path in runs {
                let button = ui.add(Button::new(path.file_stem().unwrap_or_default().to_string_lossy()).truncate());
                let is_chosen = cards::kept_in_view(button).on_hover_text(path.to_string_lossy()).clicked();
                requests.extend(is_chosen.then(|| ShelfRequest::Brain(path.clone())));
            }
        });
        requests.pop()
    }

    fn card(&self, exhibit: &'static Exhibit) -> Card {
        let Exhibit { name, about, category, .. } = exhibit;
        let is_open = if *category == Category::Lessons { self.lesson == Some(name) } else { self.scene == *name };
        Card { name, about, picture: self.thumbnails.get(name), is_open, is_first: *name == Exhibit::all()[0].name }
    }
}

/// Returns whether the brain was chosen.
fn brain(ui: &mut Ui, name: &str, about: &str, fails: bool) -> bool {
    let row = ui.horizontal_top(|ui| {
        let button = Button::new(RichText::new(name).font(theme::bold(14.0))).min_size([164.0, 0.0].into());
        let is_clicked = cards::kept_in_view(ui.add(button)).on_hover_text("Play this brain").clicked();
        ui.horizontal_wrapped(|ui| {
            (ui.spacing_mut().interact_size.y, ui.spacing_mut().item_spacing.y) = (18.0, 0.0);
            if fails {
                ui.colored_label(WARNING, "Fails:");
            }
            ui.label(about);
        });
        is_clicked
    });
    row.inner
}
