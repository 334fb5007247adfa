//! One gene as its string, its tree and a sentence, and what each rule is worth.

use egui::emath::TSTransform;
use egui::{Button, Key, RichText, ScrollArea, Sense, Ui, vec2};
use egui_phosphor::fill as icon;

use super::widgets::Control;
use super::{canvas, theme};
use crate::draw::palette::{BAD, GOOD, INK, QUIET};
use crate::draw::tree;
use crate::sim::animat::rules::{Rule, Ruling};
use crate::sim::evolve::animats::Pruning;
use crate::sim::gep::{self, ExpressedGene};

const WEIGH: Control =
    Control::new("Weigh", icon::SCALES, Key::W, "Replay without each rule, to see which ones matter");
const PRUNE: Control = Control::new("Prune", icon::SCISSORS, Key::W, "Play the brain with only the rules that matter");
const NEXT: Control = Control::new("Next gene", "", Key::G, "Show the next gene");

/// What the Genes panel shows of the watched animal.
pub struct GenePanel<'a> {
    /// The rules that say when one of its layers overrules another.
    pub rules: &'a [Rule],
    /// The genes that spell those rules, if they evolved in this window. An invalid gene gives no rule.
    pub genes: Option<Vec<ExpressedGene>>,
    /// Which rules fire, and which contradict each other, in this step.
    pub ruling: Ruling,
    /// What each rule is worth, once that has been measured.
    pub pruning: Option<&'a Pruning>,
    /// Whether that is being measured now.
    pub is_weighing: bool,
}

/// What the user has asked of the Genes panel.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GeneRequest {
    /// Measure what each rule is worth, by playing without it.
    Weigh,
    /// Play the brain with only the rules that make a difference.
    Prune,
}

impl GenePanel<'_> {
    /// Shows a button for each gene, and the `chosen` one in full.
    pub fn show(&self, ui: &mut Ui, chosen: &mut usize) -> Option<GeneRequest> {
        let count = self.genes.as_ref().map_or(self.rules.len(), Vec::len);
        if count == 0 {
            ui.centered_and_justified(|ui| {
                ui.weak("Its layers stand in a fixed order, with no rules.\nEvolve some in the Evolution tab.")
            });
            return None;
        }
        *chosen = (*chosen + usize::from(NEXT.is_keyed(ui))) % count;
        let request = ui.horizontal_wrapped(|ui| {
            let request = match self.pruning {
                _ if self.is_weighing => {
                    ui.spinner();
                    None
                }
                Some(_) => PRUNE.main_button(ui).then_some(GeneRequest::Prune),
                None => WEIGH.button(ui).then_some(GeneRequest::Weigh),
            };
            ui.spacing_mut().item_spacing.x = 2.0;
            (0..count).for_each(|gene| self.gene_button(ui, gene, chosen));
            request
        });
        ScrollArea::vertical().id_salt("gene").auto_shrink(false).min_scrolled_height(20.0).show(ui, |ui| {
            self.gene(ui, *chosen);
            self.pruning.iter().for_each(|pruning| self.worths(ui, pruning));
        });
        request.inner
    }

    fn rule_of(&self, gene: usize) -> Option<usize> {
        let Some(genes) = &self.genes else { return Some(gene) };
        genes[gene].is_valid().then(|| genes[..gene].iter().filter(|earlier| earlier.is_valid()).count())
    }

    fn gene_button(&self, ui: &mut Ui, gene: usize, chosen: &mut usize) {
        let (rule, text) = (self.rule_of(gene), RichText::new((gene + 1).to_string()));
        let is_in = |set: u32| rule.is_some_and(|rule| set >> rule & 1 == 1);
        let is_dropped = rule.and_then(|rule| self.pruning?.rules.get(rule)).is_some_and(|worth| !worth.kept);
        let (text, state) = match () {
            () if rule.is_none() => (text.color(BAD).strikethrough(), "is invalid"),
            () if is_in(self.ruling.contradictions) => (text.color(BAD).underline(), "contradicts another"),
            () if is_in(self.ruling.fired) => (text.color(GOOD).underline(), "is firing"),
            () if is_dropped => (text.color(QUIET).strikethrough(), "makes no difference"),
            () => (text, "is not firing"),
        };
        let hint = format!("Gene {} {state} (G)", gene + 1);
        if ui.add(Button::selectable(*chosen == gene, text)).on_hover_text(hint).clicked() {
            *chosen = gene;
        }
    }

    fn gene(&self, ui: &mut Ui, gene: usize) {
        let reading = self.genes.as_ref().map(|genes| &genes[gene]);
        let rule = reading.map_or_else(|| &self.rules[gene], |reading| &reading.rule);
        ui.label(RichText::new(reading.map_or_else(|| gep::sentence(rule), ExpressedGene::sentence)).size(15.0));
        ui.horizontal_wrapped(|ui| {
            (ui.spacing_mut().item_spacing, ui.spacing_mut().interact_size.y) = (vec2(5.0, 1.0), 0.0);
            let mut symbol = |name: &str, colour| _ = ui.label(RichText::new(name).color(colour));
            let Some(reading) = reading else { return rule.tree.encode().iter().for_each(|it| symbol(it.name(), INK)) };
            for (index, locus) in reading.symbols.iter().enumerate() {
                if index == reading.head {
                    symbol("| tail:", GOOD);
                }
                let ink = if index < reading.expressed { INK } else { QUIET.faded(0.7) };
                symbol(locus.symbol.name(), if locus.misfit { BAD } else { ink });
            }
        });
        let picture = tree::draw(&rule.tree);
        let size = vec2(ui.available_width().max(picture.size.x), picture.size.y);
        let shown = ScrollArea::horizontal().id_salt("tree").show(ui, |ui| {
            let (response, painter) = ui.allocate_painter(size, Sense::click());
            let corner = response.rect.min.to_vec2() + vec2((size.x - picture.size.x) / 2.0, 0.0);
            canvas::paint(&painter, &picture, TSTransform::from_translation(corner));
            response
        });
        if shown.inner.on_hover_text(format!("{}\nClick to copy it, for a scene's `rules`", rule.tree)).clicked() {
            ui.ctx().copy_text(format!("(rule: \"{}\", timer: {})", rule.tree, rule.timer));
        }
    }

    fn worths(&self, ui: &mut Ui, pruning: &Pruning) {
        let (whole, pruned) = (pruning.lifetime, pruning.pruned_lifetime);
        let heading = format!("It lives {whole:.0} steps, and {pruned:.0} once pruned. Each rule adds:");
        ui.label(RichText::new(heading).font(theme::bold(14.0)));
        ui.spacing_mut().item_spacing.y = 2.0;
        for (rule, worth) in self.rules.iter().zip(&pruning.rules) {
            let line = RichText::new(format!("{:+.0} ± {:.0}   {}", worth.steps, worth.margin, gep::sentence(rule)));
            ui.label(if worth.kept { line } else { line.weak().strikethrough() });
        }
    }
}
