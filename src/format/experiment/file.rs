//! An experiment as people write it.

use std::path::Path;

use ron::value::RawValue;
use serde::Deserialize;

use super::changes::{self, Override, Overrides};
use super::{CONDITIONS, Experiment, ExperimentCondition, PaperFigures, RUNS};
use crate::format::Scene;
use crate::format::text::{FieldError, Source, Version, ensure, ensure_at_most, ensure_within, outline, split_number};

const NAME_LENGTH: usize = 60;

/// An experiment as its file spells it, before its scenes are opened.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct ExperimentFile {
    version: Version,
    title: Option<String>,
    about: String,
    scene: Option<String>,
    runs: Option<u64>,
    first_seed: Option<u64>,
    set: Overrides,
    conditions: Vec<ConditionEntry>,
    sweep: Option<Sweep>,
}

#[derive(Deserialize)]
#[serde(rename = "Condition", deny_unknown_fields)]
struct ConditionEntry {
    name: String,
    scene: Option<String>,
    method: Option<Box<RawValue>>,
    #[serde(default)]
    set: Overrides,
    paper: Option<PaperFigures>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Sweep {
    path: String,
    values: Vec<Box<RawValue>>,
}

impl ExperimentFile {
    /// Opens each condition's scene and makes its changes. Refuses a setting that would change no run.
    pub fn validate(self, source: &Source) -> Result<Experiment, FieldError> {
        let Version = self.version;
        let (runs, first_seed) = (self.runs.unwrap_or(30), self.first_seed.unwrap_or(1));
        ensure_within("runs", runs, RUNS)?;
        ensure_at_most("conditions", &self.conditions, CONDITIONS)?;
        let values = outline::get(&source.text, "sweep.values").and_then(split_number);
        values.map_or(Ok(()), |question| Err(FieldError::new("sweep.values", question)))?;
        let sweep = self.sweep()?;
        let (mut heads, mut changed) = (Vec::new(), Vec::new());
        for index in 0..self.conditions.len().max(1) {
            let (entry, place) = (self.conditions.get(index), format!("conditions.{index}"));
            if let Some(entry) = entry {
                entry.check(&self.conditions[..index]).map_err(|error| error.inside(&place))?;
            }
            let (named, scene) = self.scene(entry, &place, source)?;
            let own = entry.map_or_default(|entry| entry.changes(&place));
            for swept in &sweep {
                let name = match (entry, swept) {
                    (Some(entry), Some(swept)) => format!("{}, {}", entry.name, swept.label()),
                    (Some(entry), None) => entry.name.clone(),
                    (None, Some(swept)) => swept.label(),
                    (None, None) => scene.stem(),
                };
                let is_new = heads.iter().all(|(earlier, _)| *earlier != name);
                ensure(is_new, "sweep.values", format_args!("the sweep gives `{name}` twice"))?;
                let changes = self.set.changes("set").chain(own.clone()).chain(swept.clone());
                let made = changes::apply(named, &scene, changes.collect())?;
                if let Scene::Tanks(scene) = &made.scene
                    && let Some(cause) = scene.job(Default::default()).shortfall()
                {
                    return Err(FieldError::new(&place, format_args!("in `{name}`, {cause}")));
                }
                changed.push(made);
                heads.push((name, entry.and_then(|entry| entry.paper)));
            }
        }
        changes::ensure_used(&changed)?;
        let parts = heads.into_iter().zip(changes::differences(&changed)).zip(changed);
        let conditions = parts.map(|(((name, paper), differences), it)| ExperimentCondition {
            name,
            scene: it.scene,
            differences,
            paper,
        });
        let conditions = conditions.collect();
        let title = self.title.unwrap_or_else(|| source.stem());
        Ok(Experiment { title, about: self.about, runs, first_seed, conditions })
    }

    /// What each variant of a condition changes. With no sweep there is one, which changes nothing.
    fn sweep(&self) -> Result<Vec<Option<Override<'_>>>, FieldError> {
        let Some(Sweep { path, values }) = &self.sweep else { return Ok(vec![None]) };
        let count = values.len() * self.conditions.len().max(1);
        let cause = format_args!("the sweep makes {count} conditions, and there must be from 1 to {CONDITIONS}");
        ensure((1..=CONDITIONS).contains(&count), "sweep.values", cause)?;
        let values = values.iter().enumerate();
        Ok(values.map(|(index, value)| Some(Override::new(path, value, format!("sweep.values.{index}")))).collect())
    }

    /// The name and the text of a condition's scene, which is valid before any change.
    fn scene<'a>(
        &'a self,
        entry: Option<&'a ConditionEntry>,
        place: &str,
        source: &Source,
    ) -> Result<(&'a str, Source), FieldError> {
        let (name, place) = match (entry.and_then(|entry| entry.scene.as_ref()), &self.scene) {
            (Some(own), _) => (own, format!("{place}.scene")),
            (None, Some(shared)) => (shared, "scene".into()),
            (None, None) => {
                return Err(FieldError::new(place, "name a `scene`, for the experiment or for each condition"));
            }
        };
        let scene = Scene::find(Path::new(name), source.folder());
        let valid = scene.and_then(|scene| Scene::from_source(&scene).map(|_| (name.as_str(), scene)));
        valid.map_err(|problem| FieldError::new(place, problem))
    }
}

impl ConditionEntry {
    fn check(&self, earlier: &[Self]) -> Result<(), FieldError> {
        let name = &self.name;
        let is_legible = (1..=NAME_LENGTH).contains(&name.chars().count()) && !name.contains(char::is_control);
        ensure(is_legible, "name", format_args!("a condition's name is 1 to {NAME_LENGTH} characters on one line"))?;
        let is_new = earlier.iter().all(|other| other.name != *name);
        ensure(is_new, "name", format_args!("two conditions are named `{name}`"))?;
        let mut figures = self.paper.unwrap_or_default().in_order().into_iter().flatten();
        figures.try_for_each(|figure| ensure_within("paper", figure, -1e12..=1e12))
    }

    fn changes(&self, place: &str) -> Vec<Override<'_>> {
        let method =
            self.method.iter().map(|method| Override::new("training.method", method, format!("{place}.method")));
        method.chain(self.set.changes(&format!("{place}.set"))).collect()
    }
}
