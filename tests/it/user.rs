//! Someone with an empty folder and the program.

use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};
use std::process::Command;

use assert_cmd::assert::OutputAssertExt;
use serde_json::Value;

pub struct User(tempfile::TempDir);

impl User {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: impl AsRef<Path>, contents: impl AsRef<[u8]>) {
        std::fs::create_dir_all(self.path(&name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), contents).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn rows(&self, name: &str) -> Vec<HashMap<String, String>> {
        csv::Reader::from_path(self.path(name)).unwrap().deserialize().map(Result::unwrap).collect()
    }

    /// Every file under a folder, by its path from there.
    pub fn tree(&self, folder: impl AsRef<Path>) -> BTreeMap<PathBuf, String> {
        let mut files = BTreeMap::new();
        for entry in self.path(folder).read_dir().unwrap().map(Result::unwrap) {
            let name = PathBuf::from(entry.file_name());
            if entry.path().is_dir() {
                files.extend(self.tree(entry.path()).into_iter().map(|(path, text)| (name.join(path), text)));
            } else {
                files.insert(name, std::fs::read_to_string(entry.path()).unwrap());
            }
        }
        files
    }

    /// `line` is split at spaces.
    pub fn command(&self, line: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_overrule"));
        command.current_dir(self.0.path()).args(line.split_whitespace());
        // The settings of whoever runs the tests must neither count nor change.
        command.envs(["HOME", "XDG_CONFIG_HOME"].map(|name| (name, self.0.path())));
        command
    }

    /// What a command that must succeed prints.
    #[track_caller]
    pub fn runs(&self, line: &str) -> String {
        String::from_utf8(self.command(line).assert().success().get_output().stdout.clone()).unwrap()
    }

    /// The notes and warnings of a command that must succeed.
    #[track_caller]
    pub fn remarks(&self, line: &str) -> String {
        String::from_utf8(self.command(line).assert().success().get_output().stderr.clone()).unwrap()
    }

    #[track_caller]
    pub fn json(&self, line: &str) -> Value {
        serde_json::from_str(&self.runs(&format!("{line} --json"))).unwrap()
    }

    /// Checks that a command ends with status 1, and says all of `words`.
    #[track_caller]
    pub fn is_refused(&self, line: &str, words: &[&str]) {
        self.fails(1, line, words);
    }

    /// The same for bad usage, whose status is 2.
    #[track_caller]
    pub fn is_corrected(&self, line: &str, words: &[&str]) {
        self.fails(2, line, words);
    }

    #[track_caller]
    fn fails(&self, status: i32, line: &str, words: &[&str]) {
        let said = String::from_utf8(self.command(line).assert().code(status).get_output().stderr.clone()).unwrap();
        assert!(words.iter().all(|words| said.contains(words)), "`{line}` should say {words:?}, and said:\n{said}");
    }
}

#[track_caller]
pub fn number(json: &Value, key: &str) -> f64 {
    json[key].as_f64().unwrap_or_else(|| panic!("{json} has no number `{key}`"))
}
