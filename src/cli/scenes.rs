use std::fmt::Write;

use serde_json::json;

use super::Common;
use crate::files::Source;
use crate::scene::{BUILT_INS, Scene};

pub fn run(common: &Common) -> anyhow::Result<()> {
    let (mut rows, mut text) = (Vec::new(), String::new());
    for built_in in BUILT_INS {
        let scene = Scene::from_source(&Source::built_in(built_in.name, built_in.scene))?;
        rows.push(json!({ "name": built_in.name, "about": scene.about() }));
        writeln!(text, "{:16}{}", built_in.name, scene.about())?;
    }
    common.report(json!({ "scenes": rows }), text.trim_end())
}
