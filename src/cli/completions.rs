//! `overrule completions`: prints a shell's completion script.

use clap::CommandFactory;
use clap_complete::Shell;
use serde_json::json;

use super::{Cli, GlobalOptions};

#[derive(clap::Args)]
pub struct CompletionsCommand {
    shell: Shell,
}

impl CompletionsCommand {
    pub fn run(self, options: &GlobalOptions) -> anyhow::Result<()> {
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Cli::command(), "overrule", &mut script);
        let script = String::from_utf8(script)?;
        options.report(json!({ "script": script }), script.trim_end())
    }
}
