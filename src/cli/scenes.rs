//! `overrule scenes`: lists what is built in.

use serde_json::json;

use super::GlobalOptions;
use crate::format::experiment::Experiment;
use crate::format::lesson::Lesson;
use crate::format::text::Source;
use crate::format::{BUILT_IN_EXPERIMENTS, BUILT_INS};
use crate::jobs::marking::LABS;

pub fn run(options: &GlobalOptions) -> anyhow::Result<()> {
    let scenes = BUILT_INS.iter().map(|built_in| (built_in.name, built_in.open().about().to_owned()));
    let title = |&(name, text)| Experiment::from_source(&Source::built_in(name, text)).map(|it| (name, it.title));
    let lists: [(_, _, _, Vec<(&str, String)>); 4] = [
        ("scenes", "", 16, scenes.collect()),
        ("experiments", "\nExperiments:\n", 16, BUILT_IN_EXPERIMENTS.iter().map(title).collect::<Result<_, _>>()?),
        ("lessons", "\nLessons:\n", 21, Lesson::built_ins().into()),
        ("labs", "\nLabs:\n", 16, LABS.iter().map(|lab| (lab.name, lab.about.into())).collect()),
    ];
    let (mut json, mut text) = (json!({}), String::new());
    for (key, heading, width, list) in lists {
        json[key] = list.iter().map(|(name, about)| json!({ "name": name, "about": about })).collect();
        text += heading;
        text.extend(list.iter().map(|(name, about)| format!("{name:width$}{about}\n")));
    }
    options.report(json, text.trim_end())
}
