use std::process::Command;

use assert_cmd::assert::OutputAssertExt;
use resvg::tiny_skia::Pixmap;
use resvg::usvg::roxmltree::Document;

use crate::user::{User, number};

/// The words of an SVG file, which must be well formed.
fn words(user: &User, file: &str) -> Vec<String> {
    let text = user.read(file);
    let svg = Document::parse(&text).unwrap();
    svg.descendants().filter(|node| node.has_tag_name("text")).filter_map(|node| Some(node.text()?.into())).collect()
}

#[track_caller]
fn assert_shows(user: &User, file: &str, expected: &[&str]) {
    let words = words(user, file).join("\n");
    assert!(expected.iter().all(|expected| words.contains(expected)), "{expected:?} in\n{words}");
}

fn files(user: &User) -> usize {
    user.path("").read_dir().unwrap().count()
}

#[test]
fn a_still_shows_the_world_the_hierarchy_and_the_reason() {
    let user = User::new();
    let step = number(&user.json("render gauntlet --seed 1 --out a.svg --title <b>&"), "from");
    assert_shows(&user, "a.svg", &["<b>&", &format!("step {step}"), "turret", "dodge", "overrules"]);
    user.runs("render gauntlet --seed 1 --out b.svg --view hierarchy --mute dodge --step 5");
    assert_shows(&user, "b.svg", &["muted", "seek says"]);
    assert!(!words(&user, "b.svg").contains(&"turret".into()));
    user.runs("render meadow --seed 1 --out c.svg --step end");
    assert_shows(&user, "c.svg", &["wander", "the mean rabbit lived"]);
}

#[test]
fn the_game_is_the_one_that_eval_plays() {
    let user = User::new();
    user.runs("eval gauntlet --seed 3 --games 2 --mute avoid --rows rows.csv");
    let steps = user.read("rows.csv").lines().nth(2).unwrap().split(',').nth(4).unwrap().to_owned();
    user.runs("render gauntlet --seed 3 --game 2 --mute avoid --step end --out end.svg");
    assert_shows(&user, "end.svg", &[&format!("after {steps} steps"), "avoid muted"]);
}

#[test]
fn a_png_has_the_width_and_the_theme_that_were_asked_for() {
    let user = User::new();
    for (theme, red) in [("dark", 0x11), ("light", 0xff)] {
        user.runs(&format!("render meadow --step 3 --width 320 --theme {theme} --out new/{theme}.png"));
        let pixels = Pixmap::load_png(user.path(format!("new/{theme}.png"))).unwrap();
        assert_eq!((pixels.width(), pixels.height(), pixels.data()[0]), (320, 180, red));
    }
}

#[test]
fn a_gif_lasts_as_long_as_its_steps_and_is_the_same_on_any_threads() {
    let (user, line) = (User::new(), "render gauntlet --seed 1 --from 30 --to 90 --speed 0.5 --fps 10 --width 240");
    assert_eq!(number(&user.json(&format!("{line} --out a.gif")), "frames"), 21.0);
    user.runs(&format!("{line} --threads 1 --out b.gif"));
    let [a, b] = ["a.gif", "b.gif"].map(|file| std::fs::read(user.path(file)).unwrap());
    let delays = gif::Decoder::new(&a[..]).unwrap().into_iter().map(|frame| frame.unwrap().delay);
    assert!(delays.sum::<u16>() == 210 && a == b);
}

#[test]
fn mistakes_are_refused_and_write_nothing() {
    let user = User::new();
    user.write("mine.png", "mine");
    for (flags, cause) in [
        ("mine.png", "add --force"),
        ("a.jpg", "one of .png, .svg, .gif, .mp4"),
        ("a.png --step 99999", "this game ends at step"),
        ("a.gif --fps 60", "from 1 to 50 frames"),
        ("a.png --mute dogde", "did you mean `dodge`?"),
        ("mine.png/a.gif", "cannot be written"),
    ] {
        user.is_refused(&format!("render gauntlet --out {flags}"), &[cause]);
    }
    for (flags, cause) in [
        ("a.png --speed 2", "a still has --step"),
        ("a.gif --step 2", "a film has --from"),
        ("a.gif --from 9 --to 3", "--to comes before --from"),
        ("a.png --animal 2", "for animat scenes"),
        ("a.png --plot fitness", "--checkpoint"),
        ("a.png --checkpoint c --mute seek", "none of the options for a game"),
    ] {
        user.is_corrected(&format!("render gauntlet --out {flags}"), &[cause]);
    }
    user.is_refused("render meadow --seed 1 --out a.gif --to end --speed 0.01", &["100000 is the most"]);
    user.is_refused("render meadow --out a.png --animal 999", &["there is no animal 999"]);
    for flags in ["--width 100000", "--width 0", "--speed NaN", "--game 0"] {
        user.command(&format!("render gauntlet --out a.gif {flags}")).assert().code(2);
    }
    assert_eq!((files(&user), user.read("mine.png").as_str()), (1, "mine"));
}

/// What writing an MP4 complains of, with nothing on the PATH but the user's folder.
fn mp4_complaint(user: &User) -> String {
    let failed = user.command("render gauntlet --out a.mp4 --width 320").env("PATH", user.path("")).assert().code(1);
    assert!(!user.path("a.mp4").exists());
    String::from_utf8_lossy(&failed.get_output().stderr).into()
}

#[test]
fn mp4_says_when_ffmpeg_is_missing() {
    assert!(mp4_complaint(&User::new()).contains("needs the program ffmpeg"));
}

#[cfg(unix)]
#[test]
fn mp4_passes_on_why_ffmpeg_failed() {
    let user = User::new();
    // A shell refuses ffmpeg's flags, and says so.
    std::os::unix::fs::symlink("/bin/sh", user.path("ffmpeg")).unwrap();
    let said = mp4_complaint(&user);
    assert!(said.contains("ffmpeg failed") && said.contains("option"), "{said}");
}

#[test]
fn an_mp4_has_every_frame_whatever_its_name_and_width() {
    if Command::new("ffmpeg").arg("-version").output().is_err() {
        return eprintln!("skipped, since there is no ffmpeg");
    }
    let user = User::new();
    let film = user.json("render gauntlet --seed 1 --to 20 --width 201 --out=-y.mp4");
    let decoding = "-f rawvideo -pix_fmt gray -".split(' ');
    let grey = Command::new("ffmpeg").arg("-i").arg(user.path("-y.mp4")).args(decoding).output().unwrap().stdout;
    assert_eq!((number(&film, "width"), number(&film, "frames"), grey.len()), (202.0, 11.0, 11 * 202 * 114));
    let about = String::from_utf8(Command::new("ffmpeg").arg("-i").arg(user.path("-y.mp4")).output().unwrap().stderr);
    assert!(about.unwrap().contains("yuv420p(tv, bt709/bt709/iec61966-2-1"));
}

#[test]
fn a_kept_run_is_plotted() {
    let user = User::new();
    let trained = user.json("train gauntlet --games 4000 --seed 1 --out b.ron --keep-run");
    for file in ["f.svg", "f.csv"] {
        user.runs(&format!("render gauntlet --checkpoint b.ron.checkpoint --out {file}"));
    }
    assert_shows(&user, "f.svg", &["fitness", "on fresh games", "avoid", "games"]);
    let table = user.read("f.csv");
    let best = table.lines().rfind(|row| row.starts_with("best in training")).unwrap().split(',').nth(2).unwrap();
    assert!((best.parse::<f64>().unwrap() - number(&trained, "training_fitness")).abs() < 1e-6);
    user.is_refused("render duel --checkpoint b.ron.checkpoint --out g.svg", &["another scene"]);

    user.runs("train meadow --generations 1 --seed 1 --out m.ron --keep-run");
    user.runs("render meadow --checkpoint m.ron.checkpoint --plot causes-of-death --out d.svg");
    assert_shows(&user, "d.svg", &["causes of death", "generations"]);
}

#[test]
fn an_experiments_plots_are_written_in_each_format() {
    let user = User::new();
    let text = r#"Experiment(scene: "waypoint", runs: 2, set: {"training.games": 1000}, conditions: [(name: "=a")])"#;
    user.write("e.ron", text);
    user.runs("experiment e.ron --out out");
    assert!(user.runs("render out --out box.csv").contains("curves-fresh-fitness"));
    assert_eq!(user.read("box.csv").lines().filter(|row| row.starts_with("'=a,")).count(), 2);
    user.runs("render out --plot curves-fresh-fitness --out c.svg");
    assert_shows(&user, "c.svg", &["=a", "median"]);
    user.runs("render out --width 480 --out box.png");
    assert_eq!(Pixmap::load_png(user.path("box.png")).unwrap().width(), 480);
    user.is_refused("render out --plot curves-fresh-fitnes --out d.svg", &["did you mean `curves-fresh-fitness`?"]);
}
