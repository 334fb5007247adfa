use std::fmt::Write;

use serde_json::json;

use super::Common;
use crate::format::experiment::Experiment;
use crate::format::lesson::Lesson;
use crate::format::text::Source;
use crate::format::{BUILT_IN_EXPERIMENTS, BUILT_INS};
use crate::jobs::marking::LABS;

pub fn run(common: &Common) -> anyhow::Result<()> {
    let (mut rows, mut text) = (Vec::new(), String::new());
    for built_in in BUILT_INS {
        let scene = built_in.open();
        rows.push(json!({ "name": built_in.name, "about": scene.about() }));
        writeln!(text, "{:16}{}", built_in.name, scene.about())?;
    }
    let mut experiments = Vec::new();
    text += "\nExperiments:\n";
    for (name, file) in BUILT_IN_EXPERIMENTS {
        let title = Experiment::from_source(&Source::built_in(name, file))?.title;
        writeln!(text, "{name:16}{title}")?;
        experiments.push(json!({ "name": name, "about": title }));
    }
    let mut lessons = Vec::new();
    text += "\nLessons:\n";
    for (name, title) in Lesson::built_ins() {
        writeln!(text, "{name:21}{title}")?;
        lessons.push(json!({ "name": name, "about": title }));
    }
    let mut labs = Vec::new();
    text += "\nLabs:\n";
    for lab in LABS {
        writeln!(text, "{:16}{}", lab.name, lab.about)?;
        labs.push(json!({ "name": lab.name, "about": lab.about }));
    }
    common.report(
        json!({ "scenes": rows, "experiments": experiments, "lessons": lessons, "labs": labs }),
        text.trim_end(),
    )
}
