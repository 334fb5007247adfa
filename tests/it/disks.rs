//! A limit on the size of files stands in for a full disk, since it needs no privileges.

use std::process::Command;

use assert_cmd::assert::OutputAssertExt;

use crate::user::User;

impl User {
    /// What a command says when it fails for want of room. A block is 512 bytes.
    #[track_caller]
    fn runs_out(&self, blocks: u32, line: &str) -> String {
        let script = format!("trap '' XFSZ; ulimit -f {blocks}; exec \"$0\" {line}");
        let mut shell = Command::new("sh");
        shell.current_dir(self.path("")).args(["-c", &script, env!("CARGO_BIN_EXE_overrule")]);
        let said = String::from_utf8(shell.assert().code(1).get_output().stderr.clone()).unwrap();
        assert!(said.contains(": cannot be written: File too large"), "`{line}` said:\n{said}");
        said
    }
}

#[test]
fn every_command_that_writes_stops_before_its_work_and_harms_nothing() {
    let user = User::new();
    user.write("old", "my work");
    user.write(
        "e.ron",
        r#"Experiment(scene: "duel", set: {"training.games": 10000000000}, conditions: [(name: "a")])"#,
    );
    user.runs("experiment e.ron --out begun --shard 999/999");
    let before = user.tree("");
    // Most of these would take hours.
    for line in [
        "new old",
        "new . --from skirmish",
        "train duel --games 10000000000 --out old",
        "train meadow --generations 10000 --out old",
        "train food-path --games 100000000 --out old",
        "prune arms-race --games 1000000 --out old",
        "eval duel --games 10000000 --rows old",
        "eval duel --games 10000000 --trace old",
        "compare meadow meadow --games 1000000 --csv old",
        "experiment e.ron --out new",
        "experiment e.ron --out begun",
        "report begun",
        "render meadow --to end --out film.gif",
    ] {
        user.runs_out(0, &format!("{line} --force"));
        assert!(user.tree("") == before, "{line}");
    }
}

#[test]
fn a_checkpoint_that_no_longer_fits_leaves_the_last_one_whole() {
    let user = User::new();
    assert!(user.runs_out(8, "train gauntlet --games 10000000000 --out b.ron").contains("--resume"));
    assert_eq!(user.runs("check b.ron.checkpoint"), "b.ron.checkpoint: a checkpoint\n");
    assert_eq!(user.tree("").len(), 1);
}
