//! The window's own work: its systems, its panels, its meshes and its sprites, but nothing that the graphics adapter does.

use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};

use egui::{Context, Event, Key, Modifiers, PointerButton, Pos2, RawInput, Rect, pos2, vec2};
use overrule::app::{Headless, Machine, StartOptions, find};
use overrule::draw::chart::{Chart, Plot, Series};
use overrule::draw::palette::GOOD;
use overrule::format::Scene;
use overrule::format::text::Source;
use overrule::sim::math::Seed;
use overrule::sim::replay::{Agents, Replay};
use overrule::store::here;
use rand::RngExt;

const FRAME: Duration = Duration::from_micros(16_667);
const SEED: Seed = Seed(1);

struct Window {
    app: Headless,
    context: Context,
    // Last, so that the workers have ended before it is removed.
    runs: tempfile::TempDir,
}

impl Window {
    fn open(scene: &Source) -> Self {
        let runs = tempfile::tempdir().unwrap();
        let machine = Machine {
            vectors: Default::default(),
            runs: runs.path().into(),
            settings: runs.path().join("settings"),
            site: None,
        };
        let app = Headless::new(StartOptions {
            scene: scene.clone(),
            brain: None,
            tab: Default::default(),
            seed: SEED,
            machine,
        })
        .unwrap();
        let mut window = Self { app, context: Context::default(), runs };
        window.frames(10);
        window
    }

    /// The milliseconds of a frame's work. It then waits for the next, as a screen would make it.
    fn frame(&mut self, events: Vec<Event>) -> f64 {
        let began = Instant::now();
        self.rush(events, FRAME);
        let spent = began.elapsed();
        std::thread::sleep(FRAME.saturating_sub(spent));
        1e3 * spent.as_secs_f64()
    }

    fn rush(&mut self, events: Vec<Event>, time: Duration) {
        let screen_rect = Some(Rect::from_min_size(Pos2::ZERO, vec2(1500.0, 860.0)));
        let input = RawInput { screen_rect, events, ..Default::default() };
        let mut output = self.context.run_ui(input, |ui| self.app.frame(ui, time));
        output.textures_delta.clear();
        std::hint::black_box(self.context.tessellate(output.shapes, 1.0));
    }

    fn frames(&mut self, count: usize) -> Vec<f64> {
        (0..count).map(|_| self.frame(Vec::new())).collect()
    }

    /// The longest of the frames that the keys lead to.
    fn press(&mut self, keys: &[Key]) -> f64 {
        let event =
            |key, pressed| Event::Key { key, physical_key: None, pressed, repeat: false, modifiers: Modifiers::NONE };
        let press = |&key: &Key| self.frame(vec![event(key, true), event(key, false)]).max(self.frame(Vec::new()));
        keys.iter().map(press).fold(0.0, f64::max)
    }

    /// The longest frame of a drag to and fro along the timeline.
    fn scrub(&mut self) -> f64 {
        let button = |pressed| Event::PointerButton {
            pos: pos2(60.0, 790.0),
            button: PointerButton::Primary,
            pressed,
            modifiers: Modifiers::NONE,
        };
        self.frame(vec![Event::PointerMoved(pos2(60.0, 790.0))]);
        let moves = (0..40).map(|index| Event::PointerMoved(pos2(60.0 + (index * 277 % 600) as f32, 790.0)));
        [button(true)]
            .into_iter()
            .chain(moves)
            .chain([button(false)])
            .map(|it| self.frame(vec![it]))
            .fold(0.0, f64::max)
    }

    fn has_champion(&self) -> bool {
        self.runs.path().read_dir().unwrap().flatten().any(|file| file.path().extension().is_some_and(|it| it == "ron"))
    }
}

fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

fn built_in(name: &str) -> Source {
    find(Path::new(name)).unwrap()
}

/// Each world, at ten times the size, and with a crowd.
fn scenes() -> [Source; 7] {
    let disc = |index| format!("Disc(x: {}, y: {}, radius: 14),", 190 + index % 4 * 80, 210 + index / 4 * 90);
    let arena = (built_in("gauntlet").text)
        .replace("Box(x: 225, y: 225, width: 150, height: 150),", &(0..10).map(disc).collect::<String>())
        .replace("enemies: [\n", &format!("rules: (health: 40), enemies: [{}", "(script: Turret),".repeat(18)));
    let disc = |index| format!("Disc(x: {}, y: {}, radius: 30),", 300 + index % 10 * 150, 300 + index / 10 * 350);
    let (discs, enemies) = ((0..50).map(disc).collect::<String>(), "(script: Hunter),".repeat(99));
    let rules = "(size: 2000, health: 99)";
    let battle = format!("Tanks(rules: {rules}, obstacles: [{discs}], enemies: [{enemies}], brain: \"gauntlet\")");
    let meadow = |name, side, rabbits, foxes| {
        let text = (built_in("meadow").text)
            .replace("width: 40, height: 40", &format!("width: {side}, height: {side}"))
            .replace("count: 10,", &format!("count: {rabbits},"))
            .replace("count: 2,", &format!("count: {foxes},"));
        Source::built_in(name, &text)
    };
    [
        built_in("gauntlet"),
        Source::built_in("gauntlet × 10", &arena),
        Source::built_in("100 tanks", &battle),
        built_in("meadow"),
        meadow("meadow × 10", 126, 100, 20),
        meadow("1,000 on 126²", 126, 950, 50),
        meadow("1,000 on 400²", 400, 950, 50),
    ]
}

fn frames() {
    println!(
        "Milliseconds\nscene           playing  slowest  evolving  control map  wall  longest click  longest scrub  longest seek"
    );
    for scene in scenes() {
        let mut window = Window::open(&scene);
        let frames = window.frames(240);
        let (slowest, playing) = (frames.iter().copied().fold(0.0, f64::max), median(frames));
        let scrub = window.scrub();
        let (mut click, mut modes) = (window.press(&[Key::Space, Key::Num8, Key::Num9, Key::Num6, Key::E]), Vec::new());
        window.frames(120);
        modes.push(median(window.frames(240)));
        for key in [Key::F2, Key::F6] {
            click = click.max(window.press(&[key]));
            modes.push(median(window.frames(60)));
            click = click.max(window.press(&[key]));
        }
        click = click.max(window.press(&[Key::P, Key::E, Key::B]));
        let ([evolving, map, wall], seek) = ([modes[0], modes[1], modes[2]], longest_seek(&scene));
        println!(
            "{:15} {playing:7.2} {slowest:8.2} {evolving:9.2} {map:12.2} {wall:5.1} {click:14.1} {scrub:14.1} {seek:13.2}",
            scene.name
        );
    }
}

fn longest_seek(scene: &Source) -> f64 {
    let agents = Agents::open(&Scene::from_source(scene).unwrap(), None, here(), Default::default()).unwrap();
    let (mut replay, mut random) = (Replay::new(agents.watch_game(SEED, 0), SEED, 0), SEED.stream());
    replay.seek(u32::MAX);
    let seek = |_| {
        let (step, began) = (random.random_range(replay.span()), Instant::now());
        replay.seek(step);
        1e3 * began.elapsed().as_secs_f64()
    };
    (0..200).map(seek).fold(0.0, f64::max)
}

fn plot() {
    let series = Series::new("noise", GOOD, (0..1_000_000).map(|x| [f64::from(x), f64::from(x % 7)]));
    let chart = Chart { series: vec![series], ..Chart::default() };
    let time = |_| {
        let began = Instant::now();
        std::hint::black_box(chart.picture());
        1e3 * began.elapsed().as_secs_f64()
    };
    println!("A plot of a million points: {:.2}", median((0..21).map(time).collect()));
}

fn training() {
    println!("\nSeconds to train\nscene     window  command  rate");
    let budgets =
        [("gauntlet", "version: 1,", "training: (games: 2500000),"), ("meadow", "generations: 326", "generations: 80")];
    for (name, from, to) in budgets {
        let scene = Source::built_in(name, &built_in(name).text.replace(from, to));
        let mut window = Window::open(&scene);
        window.press(&[Key::Num6, Key::F, Key::F]);
        let began = Instant::now();
        window.press(&[Key::E]);
        while !window.has_champion() {
            window.frames(2);
        }
        let (in_window, folder) = (began.elapsed().as_secs_f64(), window.runs.path());
        std::fs::write(folder.join("scene"), &scene.text).unwrap();
        let (mut train, began) = (Command::new(env!("CARGO_BIN_EXE_overrule")), Instant::now());
        let trained =
            train.current_dir(folder).args(["train", "scene", "--seed", "1", "--out", "brain"]).output().unwrap();
        assert!(trained.status.success());
        let alone = began.elapsed().as_secs_f64();
        println!("{name:9} {in_window:6.2} {alone:8.2} {:4.0}%", 100.0 * alone / in_window);
    }
}

/// Linux only.
fn memory() -> Option<()> {
    let megabytes =
        || Some(std::fs::read_to_string("/proc/self/statm").ok()?.split(' ').nth(1)?.parse::<u64>().ok()? / 256);
    let endless = built_in("brooks").text.replace("steps: 3000", "steps: 100000");
    println!("Resident megabytes after 10 and 60 minutes of play");
    for scene in [Source::built_in("brooks, in long games", &endless), built_in("meadow")] {
        let mut window = Window::open(&scene);
        let mut after = |minutes: u32| {
            (0..minutes * 120).for_each(|_| window.rush(Vec::new(), Duration::from_millis(500)));
            megabytes()
        };
        println!("{:22} {:4} {:4}", scene.name, after(10)?, after(50)?);
    }
    println!();
    Some(())
}

fn main() {
    memory();
    frames();
    plot();
    training();
}
