//! Controls that several panels use.

use egui::{
    Button, ComboBox, Key, KeyboardShortcut, Modifiers, Response, RichText, TextEdit, Ui, WidgetInfo, WidgetType,
};

use crate::draw::palette::ACCENT;

/// Something that the user can ask for, by button or by key.
#[derive(Clone, Copy, Debug)]
pub struct Control {
    /// Its name on a button, and for screen readers and tests.
    pub label: &'static str,
    /// A glyph of the icon font, or nothing.
    pub icon: &'static str,
    /// What it does, for its tooltip and the list of keys.
    pub hint: &'static str,
    /// The key that asks for it, with any modifiers.
    pub keys: KeyboardShortcut,
    /// A second shortcut, for keyboards that lack the first, as a Mac laptop's does. It works on every system.
    pub other_keys: Option<KeyboardShortcut>,
}

/// Whether a web page should leave a shortcut to the browser. It takes only those for editing, opening and saving.
pub fn is_the_browsers(KeyboardShortcut { modifiers, logical_key: key }: KeyboardShortcut) -> bool {
    use Key::*;
    match modifiers.command {
        true => ![S, O, Z, Y, A, Backspace, Delete, Home, End].contains(&key),
        false => [F1, F3, F5, F6, F7, F10, F11, F12].contains(&key),
    }
}

impl Control {
    /// Makes a control whose key needs no modifier.
    pub const fn new(label: &'static str, icon: &'static str, key: Key, hint: &'static str) -> Self {
        Self { label, icon, hint, keys: KeyboardShortcut::new(Modifiers::NONE, key), other_keys: None }
    }

    /// Makes its key need these modifiers.
    pub const fn with(self, modifiers: Modifiers) -> Self {
        Self { keys: KeyboardShortcut::new(modifiers, self.keys.logical_key), ..self }
    }

    /// Gives it a second shortcut.
    pub const fn or(self, modifiers: Modifiers, key: Key) -> Self {
        Self { other_keys: Some(KeyboardShortcut::new(modifiers, key)), ..self }
    }

    /// The keys to show where there is room for one choice. In a browser it may have none.
    pub fn handiest_keys(self, context: &egui::Context) -> Option<String> {
        let keys = if context.os().is_mac() { self.all_keys().last() } else { self.all_keys().next() };
        keys.map(|keys| context.format_shortcut(&keys))
    }

    fn all_keys(self) -> impl Iterator<Item = KeyboardShortcut> {
        let is_ours = |keys: &KeyboardShortcut| !(cfg!(target_family = "wasm") && is_the_browsers(*keys));
        [self.keys].into_iter().chain(self.other_keys).filter(is_ours)
    }

    /// Gives it another key, with the same modifiers.
    pub const fn by(self, key: Key) -> Self {
        Self { keys: KeyboardShortcut::new(self.keys.modifiers, key), ..self }
    }

    /// Whether its key was pressed, outside any text field or dialogue.
    pub fn is_keyed(self, ui: &Ui) -> bool {
        self.can_be_keyed(ui) && ui.input_mut(|input| self.all_keys().any(|keys| input.consume_shortcut(&keys)))
    }

    /// Whether its key would count now. It does not in a text field, under a dialogue, or while `ui` is disabled.
    pub fn can_be_keyed(self, ui: &Ui) -> bool {
        // A text field has its own use for every key but the File menu's.
        let is_for_files =
            self.keys.modifiers.command && [Key::S, Key::O, Key::N, Key::Q].contains(&self.keys.logical_key);
        let is_busy =
            ui.ctx().text_edit_focused() && !is_for_files || ui.memory(|memory| memory.top_modal_layer().is_some());
        ui.is_enabled() && !is_busy
    }

    /// Shows a button with only its icon. Like the other kinds, it returns whether it was clicked or its key was
    /// pressed.
    pub fn icon_button(self, ui: &mut Ui) -> bool {
        self.show(ui, Button::new(self.icon))
    }

    /// Shows a button with its icon and its label.
    pub fn button(self, ui: &mut Ui) -> bool {
        self.show(ui, Button::new(format!("{}  {}", self.icon, self.label)))
    }

    /// Shows a button in the accent colour, as the one that a newcomer should press.
    pub fn main_button(self, ui: &mut Ui) -> bool {
        let text = RichText::new(format!("{}  {}", self.icon, self.label)).font(super::theme::bold(14.0));
        self.show(ui, Button::new(text).fill(ACCENT))
    }

    /// Shows a button with only its icon, which is lit while it `is_on`.
    pub fn toggle(self, ui: &mut Ui, is_on: bool) -> bool {
        self.show(ui, Button::selectable(is_on, self.icon).frame_when_inactive(true))
    }

    /// Shows a button with its icon and its label, which is lit while it `is_on`.
    pub fn labelled_toggle(self, ui: &mut Ui, is_on: bool) -> bool {
        self.show(ui, Button::selectable(is_on, format!("{}  {}", self.icon, self.label)).frame_when_inactive(true))
    }

    /// Shows its label as a tab, which has a frame only while it `is_chosen`.
    pub fn tab(self, ui: &mut Ui, is_chosen: bool) -> bool {
        self.show(ui, Button::selectable(is_chosen, self.label))
    }

    /// Shows it as an item of a menu. Its key is the caller's to test, since a closed menu shows no items.
    pub fn menu_item(self, ui: &mut Ui) -> bool {
        let item = Button::new(self.label).shortcut_text(self.handiest_keys(ui.ctx()).unwrap_or_default());
        ui.add(item).on_hover_text(self.hint).clicked()
    }

    fn show(self, ui: &mut Ui, button: Button) -> bool {
        let is_keyed = self.is_keyed(ui);
        self.explain(ui.add(button), WidgetType::Button).clicked() || is_keyed
    }

    /// Gives a widget its tooltip, and its name for screen readers.
    fn explain(self, response: Response, kind: WidgetType) -> Response {
        response.widget_info(|| WidgetInfo::labeled(kind, response.enabled(), self.label));
        let keys = Vec::from_iter(self.all_keys().map(|keys| response.ctx.format_shortcut(&keys))).join(" or ");
        response.on_hover_text(if keys.is_empty() { self.hint.into() } else { format!("{} ({keys})", self.hint) })
    }
}

/// Shows a drop-down list, whose key picks the next option, and returns whether `value` changed. `describe` gives an
/// option's label and its tooltip.
pub fn choose<T: PartialEq + Clone>(
    ui: &mut Ui,
    control: Control,
    value: &mut T,
    options: impl IntoIterator<Item = T>,
    describe: impl Fn(&T) -> (String, String),
) -> bool {
    let before = value.clone();
    let options: Vec<_> = options.into_iter().collect();
    if control.is_keyed(ui) {
        let next = options.iter().position(|option| option == value).map_or(0, |index| index + 1);
        value.clone_from(&options[next % options.len()]);
    }
    let list = ComboBox::from_id_salt(control.label).width(0.0).height(600.0).selected_text(describe(value).0).show_ui(
        ui,
        |ui| {
            ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
            for option in options {
                let (label, about) = describe(&option);
                let item = ui.selectable_value(value, option, label);
                if !about.is_empty() {
                    item.on_hover_text(about);
                }
            }
        },
    );
    control.explain(list.response, WidgetType::ComboBox);
    *value != before
}

/// Gives a widget a name for screen readers.
pub fn named(response: Response, name: &str) -> Response {
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, response.enabled(), name));
    response
}

/// Shows a line of text, which is returned once the user has finished changing it. Escape leaves it as it was.
pub fn text_line(ui: &mut Ui, name: &str, current: &str, width: f32) -> Option<String> {
    let id = ui.id().with(name);
    let mut text = ui.data(|data| data.get_temp::<String>(id)).unwrap_or_else(|| current.into());
    let field = TextEdit::singleline(&mut text).desired_width(width.min(ui.available_size_before_wrap().x - 14.0));
    let field = ui.add(field.margin(egui::Margin::symmetric(6, 4)));
    field.widget_info(|| WidgetInfo::labeled(WidgetType::TextEdit, true, name));
    let (has_focus, is_done) = (field.has_focus(), field.lost_focus() && !ui.input(|it| it.key_pressed(Key::Escape)));
    ui.data_mut(|data| if has_focus { _ = data.insert_temp(id, text.clone()) } else { data.remove::<String>(id) });
    (is_done && text != current).then_some(text)
}

/// Writes a number with commas between its thousands: 250000 as "250,000".
pub fn count(number: u64) -> String {
    thousands::Separable::separate_with_commas(&number)
}
