//! An inspector for any part of a scene. It reads the scene's text as a tree, and answers with edits to that text.

use egui::collapsing_header::CollapsingState;
use egui::{Align, Button, Label, Layout, RichText, Ui, UiBuilder};
use egui_phosphor::fill as icon;

use super::inputs::{number, pair, pick, several, tool, word};
use super::schema::{Field, Kind};
use crate::format::text::outline::{self, Edit, Node};

use crate::app::panels::theme;
use crate::app::panels::widgets::{named, text_line};
use crate::draw::fonts::in_visual_order;

const LABEL_WIDTH: f32 = 118.0;
/// Longer lists are scrolled through on the canvas, not here.
const MOST_ITEMS: usize = 250;

/// One frame of the form: the scene that it shows, and the edits that it has gathered.
pub struct Form<'a> {
    /// The scene as its text has it.
    pub written: &'a Node,
    /// The same, with the values that are in force where the text leaves them out.
    pub scene: &'a Node,
    /// The paths that have no effect in this scene. They are shown only if they are written.
    pub idle: &'a [String],
    /// What the user has changed in this frame, for the caller to apply.
    pub edits: Vec<Edit>,
}

impl Form<'_> {
    /// Shows the fields of the struct at `path`, which is empty for the scene itself.
    pub fn fields(&mut self, ui: &mut Ui, path: &str, fields: &[Field]) {
        for field in fields {
            let path = if path.is_empty() { field.key.clone() } else { format!("{path}.{}", field.key) };
            if !self.idle.contains(&path) || self.written.get(&path).is_some() {
                ui.push_id(&field.key, |ui| self.field(ui, &path, field));
            }
        }
    }

    fn field(&mut self, ui: &mut Ui, path: &str, field: &Field) {
        let (written, name) = (self.written.get(path), field.key.replace('_', " "));
        let default = Node::parse(&field.default);
        let node = self.scene.get(path).or(default.as_ref());
        match &field.kind {
            Kind::Group(fields) => {
                let reset = |form: &mut Self, ui: &mut Ui| {
                    let resets =
                        written.is_some() && tool(ui, icon::ERASER, &format!("Reset {path}"), "Leave all of it out");
                    form.edits.extend(resets.then(|| Edit::Remove(path.into())));
                };
                self.section(ui, path, &name, field, reset, |form, ui| form.fields(ui, path, fields));
            }
            Kind::List { new, item } => {
                let items = self.scene.list(path);
                let add = |form: &mut Self, ui: &mut Ui| form.add_menu(ui, path, &name, items, new);
                let heading = format!("{name} ({})", items.len());
                self.section(ui, path, &heading, field, add, |form, ui| form.items(ui, path, item));
            }
            kind => {
                ui.horizontal_wrapped(|ui| {
                    let label = if written.is_some() { RichText::new(&name) } else { RichText::new(&name).weak() };
                    let label = ui.allocate_ui_with_layout(
                        [LABEL_WIDTH, 26.0].into(),
                        Layout::left_to_right(Align::Center),
                        |ui| {
                            ui.set_min_width(LABEL_WIDTH);
                            ui.add(Label::new(label).truncate())
                        },
                    );
                    label.inner.on_hover_text(&field.hint);
                    let can_reset = written.is_some() && !field.required;
                    let reset = |ui: &mut Ui| {
                        tool(ui, icon::ERASER, &format!("Reset {path}"), "Leave it out, so that it has its default")
                    };
                    let scope = if can_reset { UiBuilder::new() } else { UiBuilder::new().invisible() };
                    if ui.scope_builder(scope, reset).inner {
                        self.edits.push(Edit::Remove(path.into()));
                    }
                    self.value(ui, path, kind, node);
                });
                if matches!(kind, Kind::Variants(_)) {
                    ui.indent(path, |ui| self.variant_fields(ui, path, kind, node));
                }
            }
        }
    }

    fn section(
        &mut self,
        ui: &mut Ui,
        path: &str,
        heading: &str,
        field: &Field,
        buttons: impl FnOnce(&mut Self, &mut Ui),
        body: impl FnOnce(&mut Self, &mut Ui),
    ) {
        let (mut is_clicked, before) = (false, self.edits.len());
        let state = CollapsingState::load_with_default_open(ui.ctx(), ui.make_persistent_id(path), false);
        let mut header = state.show_header(ui, |ui| {
            let title = Button::new(RichText::new(heading).font(theme::bold(14.0))).frame(false).truncate();
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                buttons(self, ui);
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                    is_clicked = ui.add(title).on_hover_text(&field.hint).clicked();
                });
            });
        });
        if is_clicked {
            header.toggle();
        } else if self.edits[before..].iter().any(|edit| matches!(edit, Edit::Insert(list, ..) if list == path)) {
            header.set_open(true);
        }
        header.body(|ui| body(self, ui));
    }

    fn add_menu(&mut self, ui: &mut Ui, path: &str, name: &str, items: &[Node], new: &[(String, String)]) {
        let menu = ui.menu_button(icon::PLUS, |ui| {
            for (label, template) in new {
                if ui.button(label).clicked() {
                    // A new layer goes on top, which is how a hierarchy grows.
                    let index = if path.ends_with("layers") { 0 } else { items.len() };
                    self.edits.push(Edit::Insert(path.into(), index, renamed(template, items)));
                }
            }
        });
        named(menu.response, &format!("Add to {path}")).on_hover_text(format!("Add to {name}"));
    }

    fn items(&mut self, ui: &mut Ui, list: &str, kind: &Kind) {
        let items = self.scene.list(list);
        for (index, item) in items.iter().enumerate().take(MOST_ITEMS) {
            let path = format!("{list}.{index}");
            let buttons = |form: &mut Self, ui: &mut Ui| {
                let mut offer = |is_possible: bool, icon, verb: &str, edit| {
                    let is_asked =
                        ui.add_enabled_ui(is_possible, |ui| tool(ui, icon, &format!("{verb} {path}"), verb)).inner;
                    form.edits.extend(is_asked.then_some(edit));
                };
                offer(true, icon::TRASH, "Delete", Edit::Remove(path.clone()));
                offer(true, icon::COPY, "Duplicate", Edit::Insert(list.into(), index + 1, renamed(&item.raw, items)));
                offer(index + 1 < items.len(), icon::CARET_DOWN, "Lower", Edit::Swap(list.into(), index, index + 1));
                offer(index > 0, icon::CARET_UP, "Raise", Edit::Swap(list.into(), index, index.saturating_sub(1)));
            };
            let field = Field { hint: item.raw.chars().take(400).collect(), ..Field::default() };
            self.section(ui, &path, &title(item, index), &field, buttons, |form, ui| form.item(ui, &path, kind));
        }
    }

    /// Shows one item of a list, with no heading.
    pub fn item(&mut self, ui: &mut Ui, path: &str, kind: &Kind) {
        match kind {
            Kind::Group(fields) => self.fields(ui, path, fields),
            Kind::Variants(_) => self.variant_fields(ui, path, kind, self.scene.get(path)),
            _ => _ = ui.horizontal(|ui| self.value(ui, path, kind, self.scene.get(path))),
        }
    }

    fn variant_fields(&mut self, ui: &mut Ui, path: &str, kind: &Kind, node: Option<&Node>) {
        let Kind::Variants(variants) = kind else { return };
        let Some((_, fields)) = variants.iter().find(|(template, _)| Some(word(template)) == node.map(|it| &*it.word))
        else {
            return;
        };
        self.fields(ui, path, fields);
    }

    fn value(&mut self, ui: &mut Ui, path: &str, kind: &Kind, node: Option<&Node>) {
        let (raw, current) = node.map_or(("", ""), |node| (node.raw.as_str(), node.word.as_str()));
        let typed = match kind {
            Kind::Whole | Kind::Number(_) if node.is_none() => named(ui.button("not set"), path)
                .on_hover_text("Click to give it a number")
                .clicked()
                .then(|| if matches!(kind, Kind::Whole) { "1" } else { "0" }.into()),
            Kind::Whole | Kind::Number(_) => {
                let step = if let Kind::Number(step) = kind { Some(*step) } else { None };
                number(ui, path, node.and_then(Node::number).unwrap_or(0.0), step).map(|number| number.to_string())
            }
            Kind::Interval | Kind::Pair | Kind::Point => pair(ui, path, node.and_then(Node::interval), kind),
            Kind::Flag => {
                let mut is_on = raw == "true";
                named(ui.checkbox(&mut is_on, ""), path).changed().then(|| is_on.to_string())
            }
            Kind::Text => text_line(ui, path, current, f32::INFINITY).map(|text| outline::quoted(&text)),
            Kind::Ron => text_line(ui, path, raw, f32::INFINITY),
            Kind::Names => {
                let names: Vec<_> = node.iter().flat_map(|list| &list.items).map(|name| name.word.as_str()).collect();
                text_line(ui, path, &names.join(", "), f32::INFINITY).map(|typed| {
                    let names = typed.split(',').map(str::trim).filter(|name| !name.is_empty());
                    format!("[{}]", names.map(outline::quoted).collect::<Vec<_>>().join(", "))
                })
            }
            Kind::Choice(words) => pick(ui, path, current, words.iter().map(String::as_str)),
            Kind::Variants(variants) => pick(ui, path, current, variants.iter().map(|(template, _)| template.as_str())),
            Kind::Name(words) => {
                let picked = pick(ui, &format!("Pick {path}"), "", words.iter().map(String::as_str));
                picked.or(text_line(ui, path, current, f32::INFINITY)).map(|name| outline::quoted(&name))
            }
            Kind::Several(words) => several(ui, node.map_or(&[], |list| &list.items), words),
            Kind::Group(_) | Kind::List { .. } => None,
        };
        // A blank field means its default.
        self.edits.extend(typed.map(|value| match value.trim() {
            "" | "\"\"" => Edit::Remove(path.into()),
            _ => Edit::Set(path.into(), value),
        }));
    }
}

fn title(item: &Node, index: usize) -> String {
    let keys = ["name", "behaviour", "train", "script", "brain", "rule"];
    let name = keys.into_iter().find_map(|key| item.get(key)).unwrap_or(item);
    let words = if name.word.is_empty() { item.raw.lines().next().unwrap_or_default() } else { &name.word };
    format!("{}  {}", index + 1, in_visual_order(words))
}

/// An item's text, with a name that none of its `siblings` has.
fn renamed(item: &str, siblings: &[Node]) -> String {
    let Some(name) = Node::parse(item).and_then(|node| Some(node.get("name")?.word.clone())) else {
        return item.into();
    };
    let is_free = |name: &String| siblings.iter().all(|sibling| sibling.get("name").is_none_or(|it| it.word != *name));
    let free = [name.clone()].into_iter().chain((2..).map(|number| format!("{name}-{number}"))).find(is_free);
    outline::set(item, "name", &outline::quoted(&free.unwrap_or(name))).unwrap_or_else(|_| item.into())
}
