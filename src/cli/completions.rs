use clap::CommandFactory;
use clap_complete::Shell;
use serde_json::json;

use super::{Cli, Common};

#[derive(clap::Args)]
pub struct Completions {
    shell: Shell,
}

impl Completions {
    pub fn run(self, common: &Common) -> anyhow::Result<()> {
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Cli::command(), "overrule", &mut script);
        let script = String::from_utf8(script)?;
        common.report(json!({ "script": script }), script.trim_end())
    }
}
