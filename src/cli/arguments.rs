//! Reading the command line as people and desktops write it.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use clap::builder::{PathBufValueParser, PossibleValue, PossibleValuesParser, TypedValueParser, ValueParser};
use clap::error::{ContextKind, ErrorKind};
use clap::{Arg, CommandFactory, FromArgMatches};

use super::{Cli, output};
use crate::format::link::Link;
use crate::store::from_home;

/// Exits if the arguments are wrong, or ask for help.
pub(super) fn parse() -> Cli {
    let mut words = Vec::from_iter(std::env::args_os());
    let parsed = try_parse(&words).or_else(|error| {
        // A double click on a file sends its path alone.
        if !names_a_file(&error) {
            return Err(error);
        }
        words.insert(1, "open".into());
        try_parse(&words)
    });
    parsed.unwrap_or_else(|error| {
        // Its message quotes the words as they came.
        if error.use_stderr() && words.iter().any(|word| word.to_string_lossy().contains(char::is_control)) {
            output::complain(error.to_string().trim_start_matches("error: ").trim_end());
            std::process::exit(error.exit_code());
        }
        error.exit()
    })
}

/// Parses the name of one of `all`. `describe` gives each its name and its line of help, if it has one.
pub fn one_of<T: Copy + Send + Sync>(
    all: &'static [T],
    describe: fn(T) -> (&'static str, Option<&'static str>),
) -> impl TypedValueParser<Value = T> {
    let values = all.iter().map(|&it| describe(it)).map(|(name, about)| PossibleValue::new(name).help(about));
    let named = move |name: String| all.iter().copied().find(|&it| describe(it).0 == name);
    PossibleValuesParser::new(values).map(move |name| named(name).expect("the name is one of the possible values"))
}

fn try_parse(words: &[OsString]) -> Result<Cli, clap::Error> {
    let homed = |arg: Arg| match arg.get_value_parser().type_id() == ValueParser::path_buf().type_id() {
        true => arg.value_parser(PathBufValueParser::new().map(|path: PathBuf| from_home(&path))),
        false => arg,
    };
    let command = Cli::command().mut_subcommands(|command| command.mut_args(homed));
    Cli::from_arg_matches(&command.try_get_matches_from(words)?)
}

/// Whether what stands in the place of a command is a path or a link, and no misspelt command.
fn names_a_file(error: &clap::Error) -> bool {
    let is_path = |word: &Path| word.is_file() || word.extension().is_some();
    let word = error.get(ContextKind::InvalidSubcommand).filter(|_| error.kind() == ErrorKind::InvalidSubcommand);
    word.is_some_and(|word| is_path(word.to_string().as_ref()) || Link::is_meant_by(&word.to_string()))
}
