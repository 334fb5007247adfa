//! The inspector's small inputs. Each returns a value only when the user has changed it.

use egui::{Button, ComboBox, Ui};

use super::schema::Kind;
use crate::app::panels::numbers;
use crate::app::panels::widgets::named;
use crate::format::text::outline::{self, Node};

pub fn tool(ui: &mut Ui, icon: &str, name: &str, hint: &str) -> bool {
    named(ui.add(Button::new(icon).small().frame_when_inactive(false)), name).on_hover_text(hint).clicked()
}

/// With no `step`, a whole number.
pub fn number(ui: &mut Ui, name: &str, before: f64, step: Option<f64>) -> Option<f64> {
    let mut value = before;
    let field = numbers::field(ui, &mut value, step.is_none());
    let field = match step {
        Some(step) => field.speed(step).min_decimals(0).max_decimals(6),
        None => field.speed((before.abs() / 200.0).max(0.1)).fixed_decimals(0),
    };
    let is_changed = named(ui.add(field), name).on_hover_text("Drag, or click and type").changed();
    let value = if step.is_some() { value } else { value.round() };
    (is_changed && value != before && value.abs() < 1e15).then_some(value)
}

/// Two numbers. An interval is written as one when its ends meet.
pub fn pair(ui: &mut Ui, path: &str, ends: Option<[f64; 2]>, kind: &Kind) -> Option<String> {
    let Some([low, high]) = ends else {
        return named(ui.button("anywhere"), path)
            .on_hover_text("Click to give it a range")
            .clicked()
            .then(|| "(100, 200)".into());
    };
    let (step, separate) = ((!matches!(kind, Kind::Pair)).then_some(1.0), !matches!(kind, Kind::Interval));
    let new_low = number(ui, &format!("{path}.0"), low, step);
    ui.weak(if separate { "and" } else { "to" });
    match (new_low, number(ui, &format!("{path}.1"), high, step)) {
        (None, None) => None,
        (new_low, new_high) if separate => Some(format!("({}, {})", new_low.unwrap_or(low), new_high.unwrap_or(high))),
        (Some(new_low), _) => Some(outline::interval([new_low, if low == high { new_low } else { high.max(new_low) }])),
        (None, Some(high)) => Some(outline::interval([low.min(high), high])),
    }
}

/// The name that a template such as `Race()` opens with.
pub fn word(template: &str) -> &str {
    template.split('(').next().unwrap_or(template)
}

pub fn pick<'a>(ui: &mut Ui, name: &str, current: &str, options: impl Iterator<Item = &'a str>) -> Option<String> {
    let list = ComboBox::from_id_salt(name).width(0.0).height(400.0).selected_text(current).show_ui(ui, |ui| {
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
        options.filter(|option| ui.selectable_label(word(option) == current, word(option)).clicked()).last()
    });
    named(list.response, name);
    list.inner.flatten().filter(|option| word(option) != current).map(String::from)
}

/// Toggles one word of a list. The others keep their order, since weights depend on it.
pub fn several(ui: &mut Ui, chosen: &[Node], words: &[String]) -> Option<String> {
    let mut chosen: Vec<_> = chosen.iter().map(|item| item.word.as_str()).collect();
    let mut button = |word: &&String| {
        ui.add(Button::selectable(chosen.contains(&word.as_str()), *word).frame_when_inactive(true)).clicked()
    };
    let toggled = words.iter().filter(&mut button).last()?;
    match chosen.iter().position(|word| word == toggled) {
        Some(index) => _ = chosen.remove(index),
        None => chosen.push(toggled),
    }
    Some(format!("[{}]", chosen.join(", ")))
}
