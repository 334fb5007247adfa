//! Numbers as people type them. What cannot be read is reported to the user.

use egui::{Context, DragValue, Id, Ui};

/// Why a field could not read what was typed into it. It waits in egui's memory until the window shows it.
#[derive(Clone, Default)]
pub struct Refusal(pub String);

impl Refusal {
    /// Leaves the cause for the window to show.
    pub fn make(context: &Context, cause: String) {
        context.data_mut(|data| data.insert_temp(Id::NULL, Self(cause)));
    }

    /// Removes the error that was left since the last call, if there is one.
    pub fn take(context: &Context) -> Option<Self> {
        context.data_mut(|data| data.remove_temp(Id::NULL))
    }
}

/// Makes a number that can be dragged or typed. A typed one is taken when the typing ends.
pub fn field<'a>(ui: &Ui, value: &'a mut impl egui::emath::Numeric, is_whole: bool) -> DragValue<'a> {
    DragValue::new(value).update_while_editing(false).custom_parser(parser(ui, is_whole))
}

/// Makes a reader of typed numbers for egui's widgets, which leaves a [`Refusal`] when it fails.
pub fn parser(ui: &Ui, is_whole: bool) -> impl Fn(&str) -> Option<f64> + use<> {
    let context = ui.ctx().clone();
    move |text| {
        let number = Some(text).filter(|text| !text.trim().is_empty()).map(|text| read(text, is_whole))?;
        number.map_err(|cause| Refusal::make(&context, cause)).ok()
    }
}

/// A comma is a decimal point or marks thousands, whichever it can be.
fn read(text: &str, is_whole: bool) -> Result<f64, String> {
    let plain: String = text.replace('−', "-").split_whitespace().collect();
    let parse = |text: String| text.parse().ok().filter(|number: &f64| number.abs() < 1e15);
    let groups: Vec<_> = plain.trim_start_matches('-').split('.').next().unwrap_or_default().split(',').collect();
    let is_grouped = (1..=3).contains(&groups[0].len())
        && !groups[0].starts_with('0')
        && groups[1..].iter().all(|group| group.len() == 3)
        && groups.len() == plain.split(',').count();
    let number = match (parse(plain.replace(',', "")).filter(|_| is_grouped), parse(plain.replace(',', "."))) {
        (Some(large), Some(small)) if large != small && !is_whole => {
            return Err(format!("`{text}` could be {large} or {small}; type one of those."));
        }
        (large, small) => large.or(small).ok_or(format!("`{text}` is not a number that can be used here."))?,
    };
    if is_whole && number.fract() != 0.0 { Err(format!("`{text}` is not a whole number.")) } else { Ok(number) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_comma_is_read_only_where_it_has_one_meaning() {
        for (text, number) in [("42,5", 42.5), ("−0,125", -0.125), ("1,200.5", 1200.5), ("1 200", 1200.0), ("7", 7.0)]
        {
            assert_eq!(read(text, false), Ok(number));
        }
        assert_eq!(["250,000", "1,000,000", "500.0"].map(|text| read(text, true).unwrap()), [250e3, 1e6, 500.0]);
        assert!(read("1,200", false).unwrap_err().contains("1200 or 1.2"));
        assert!(read("42,5", true).unwrap_err().contains("whole"));
        assert!(["x", "1,2,3", "1.200,5", "NaN", "inf", ","].iter().all(|text| read(text, false).is_err()));
    }
}
