//! The window's fonts: ours, and the system's as letters turn up that need them.

use std::collections::HashSet;
use std::sync::Arc;

use egui::epaint::text::{FontInsert, FontPriority, InsertFontFamily};
use egui::{Context, FontData, FontDefinitions, FontFamily, FontId, FullOutput, Plugin, Shape};

use crate::draw::fonts::{self, BOLD, REGULAR};

/// Our semi-bold face at this size.
pub fn bold(size: f32) -> FontId {
    FontId::new(size, FontFamily::Name("bold".into()))
}

/// Says whether they are in force, which they are a pass later.
pub fn install(context: &Context) -> bool {
    let is_ready = context.fonts(|fonts| fonts.definitions().families.contains_key(&bold(1.0).family));
    if !is_ready {
        context.set_fonts(ours());
        context.add_plugin(FallbackFonts::default());
    }
    is_ready
}

fn ours() -> FontDefinitions {
    let mut fonts = FontDefinitions::default();
    let faces = [("regular", REGULAR), ("bold", BOLD), ("icons", egui_phosphor::Variant::Fill.font_bytes())];
    fonts.font_data.extend(faces.map(|(name, bytes)| (name.into(), Arc::new(FontData::from_static(bytes)))));
    let fallbacks = fonts.families[&FontFamily::Proportional].clone();
    for (family, face) in [(FontFamily::Proportional, "regular"), (bold(1.0).family, "bold")] {
        fonts.families.insert(family, [vec![face.into(), "icons".into()], fallbacks.clone()].concat());
    }
    fonts.families.entry(FontFamily::Monospace).or_default().push("regular".into());
    fonts
}

/// Reads all that a pass has painted, wherever it came from, and finds a face for each new letter that has none.
#[derive(Default)]
struct FallbackFonts {
    seen: HashSet<char>,
}

impl Plugin for FallbackFonts {
    fn debug_name(&self) -> &'static str {
        "system fonts"
    }

    fn output_hook(&mut self, context: &Context, output: &mut FullOutput) {
        output.shapes.iter().for_each(|clipped| self.read(context, &clipped.shape));
    }
}

impl FallbackFonts {
    fn read(&mut self, context: &Context, shape: &Shape) {
        match shape {
            Shape::Vec(shapes) => shapes.iter().for_each(|shape| self.read(context, shape)),
            Shape::Text(text) => {
                let letters = text.galley.text().chars().filter(|letter| !letter.is_ascii());
                letters.filter(|&letter| self.seen.insert(letter)).for_each(|letter| add_fallback(context, letter));
            }
            _ => {}
        }
    }
}

fn add_fallback(context: &Context, letter: char) {
    let has_it = |face: &Arc<FontData>| fonts::has_letter(&face.font, face.index, letter);
    if context.fonts(|fonts| fonts.definitions().font_data.values().any(has_it)) {
        return;
    }
    let plain = vec![FontFamily::Proportional, FontFamily::Monospace];
    for (is_bold, families) in [(false, plain), (true, vec![bold(1.0).family])] {
        let Some(face) = fonts::fallback(letter, is_bold) else { continue };
        let last = families.into_iter().map(|family| InsertFontFamily { family, priority: FontPriority::Lowest });
        let data = FontData { index: face.index, ..FontData::from_static(face.file) };
        context.add_font(FontInsert::new(&format!("system {} {is_bold}", face.key), data, last.collect()));
        context.request_repaint();
    }
}
