//! The examples that end each command's help.

/// A command's lines, under their heading.
macro_rules! examples {
    ($($line:literal),+ $(,)?) => {
        concat!("Examples:" $(, "\n  overrule ", $line)+)
    };
}
pub(super) use examples;

#[cfg(test)]
mod tests {
    use clap::{CommandFactory, Parser};

    use crate::cli::Cli;

    #[test]
    fn every_command_has_an_example_and_every_example_parses() {
        let cli = Cli::command();
        for command in cli.get_subcommands().chain([&cli]) {
            let (name, help) = (command.get_name(), command.get_after_help().map(ToString::to_string));
            let help = help.unwrap_or_default();
            let examples: Vec<_> = help.lines().map(str::trim).filter(|line| line.starts_with("overrule ")).collect();
            assert!(!examples.is_empty(), "`{name}` has no example");
            for example in examples {
                let words: Vec<_> = example.split_whitespace().take_while(|word| !["#", ">"].contains(word)).collect();
                assert!(words[..2].contains(&name), "`{example}` is not an example of `{name}`");
                Cli::try_parse_from(words).unwrap_or_else(|error| panic!("{example}\n{error}"));
            }
        }
    }
}
