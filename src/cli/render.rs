//! `overrule render`: exports a game or a plot.

mod plots;

use std::path::PathBuf;
use std::time::Instant;

use anyhow::{Result, anyhow, ensure};
use clap::value_parser;
use serde_json::json;

use super::arguments::one_of;
use super::named_scene::NamedScene;
use super::output::{note_layers, progress_bar};
use super::{GlobalOptions, UsageError};
use crate::draw::Theme;
use crate::draw::export::ImageStyle;
use crate::draw::slide::SlideLayout;
use crate::format::lesson::LessonStep;
use crate::jobs::export::{self, ExportOptions, ExportedGame, Format};
use crate::sim::math::Seed;
use crate::sim::replay::{Agents, WatchedGame, WhatIf};

const EXAMPLES: &str = "Examples:
  overrule render gauntlet --out slide.png --theme light
  overrule render gauntlet --mute dodge --seed 1 --out no-dodge.gif
  overrule render meadow --view world --from 50 --to 110 --out meadow.mp4
  overrule render gauntlet --checkpoint brain.ron.checkpoint --out fitness.svg
  overrule render results --plot curves-fresh-fitness --out curves.csv";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct RenderCommand {
    /// A built-in's name, a path or a link, or an experiment's folder
    scene: PathBuf,
    /// A game as .png, .svg, .gif or .mp4, or a plot as .svg, .png or .csv
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// In pixels [default: 1920, or less for a GIF or a part of the view]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(i64::from(*ImageStyle::WIDTHS.start())..=(*ImageStyle::WIDTHS.end()).into()))]
    width: Option<u32>,
    /// The colours
    #[arg(long, default_value = "dark", value_parser = one_of(&[Theme::Dark, Theme::Light], theme))]
    theme: Theme,
    #[command(flatten)]
    game: GameOptions,
    #[command(flatten)]
    plots: plots::PlotOptions,
}

#[derive(Default, PartialEq, clap::Args)]
#[command(next_help_heading = "Options for a game")]
#[group(skip)]
struct GameOptions {
    /// Play this brain, not the scene's own
    #[arg(long, value_name = "FILE")]
    brain: Option<PathBuf>,
    /// Silence a layer; may be given more than once
    #[arg(long, value_name = "LAYER")]
    mute: Vec<String>,
    /// Which of the seed's games, as the window counts them [default: 1]
    #[arg(long = "game", value_name = "N", value_parser = value_parser!(u32).range(1..))]
    number: Option<u32>,
    /// Which animat's hierarchy to show [default: 1]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    animal: Option<u32>,
    /// What to show
    #[arg(long, default_value = "both", value_parser = one_of(&[SlideLayout::Both, SlideLayout::World, SlideLayout::Hierarchy], view))]
    view: SlideLayout,
    /// The heading [default: the scene's name]
    #[arg(long, value_name = "TEXT")]
    title: Option<String>,
    /// A still's step, or `end` [default: one past the middle in which a layer is overruled]
    #[arg(long, value_name = "N", value_parser = step, conflicts_with_all = ["from", "to", "speed", "fps"])]
    step: Option<WantedStep>,
    /// A film's first step [default: 0]
    #[arg(long, value_name = "N")]
    from: Option<u32>,
    /// A film's last step, or `end` [default: the end, or after 30 seconds]
    #[arg(long, value_name = "N", value_parser = step)]
    to: Option<WantedStep>,
    /// A film's speed, as in the window [default: 1]
    #[arg(long, value_name = "TIMES", value_parser = speed)]
    speed: Option<f32>,
    /// Frames a second [default: 20 for a GIF, 30 for MP4]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=ExportOptions::MOST_RATE.into()))]
    fps: Option<u32>,
}

#[derive(Clone, Copy, PartialEq)]
enum WantedStep {
    Number(u32),
    End,
}

fn theme(theme: Theme) -> (&'static str, Option<&'static str>) {
    (if theme == Theme::Dark { "dark" } else { "light" }, None)
}

fn view(view: SlideLayout) -> (&'static str, Option<&'static str>) {
    match view {
        SlideLayout::Both => ("both", Some("The world, the wiring diagram and the reason, at 16:9")),
        SlideLayout::World => ("world", None),
        SlideLayout::Hierarchy => ("hierarchy", Some("The wiring diagram and the reason")),
    }
}

fn step(text: &str) -> Result<WantedStep, &'static str> {
    if text == "end" {
        Ok(WantedStep::End)
    } else {
        text.parse().map(WantedStep::Number).or(Err("give a step's number, or `end`"))
    }
}

fn speed(text: &str) -> Result<f32, String> {
    let (speed, speeds) = (text.parse().ok(), ExportOptions::SPEEDS);
    speed.filter(|speed| speeds.contains(speed)).ok_or(format!(
        "give a number from {} to {}",
        speeds.start(),
        speeds.end()
    ))
}

impl RenderCommand {
    pub fn run(self, options: &GlobalOptions) -> Result<()> {
        options.may_write(&self.out)?;
        if self.is_of_experiment() || self.plots.are_wanted() { self.plot(options) } else { self.play(options) }
    }

    fn play(&self, options: &GlobalOptions) -> Result<()> {
        let (game, is_film) = (&self.game, Format::FILMS.contains(&Format::among(&self.out, &Format::GAMES)?));
        let asks_for_film = game.from.is_some() || game.to.is_some() || game.speed.is_some() || game.fps.is_some();
        ensure!(
            is_film || !asks_for_film,
            UsageError("--from, --to, --speed and --fps are for a GIF or an MP4; a still has --step")
        );
        ensure!(
            !is_film || game.step.is_none(),
            UsageError("--step is for a PNG or an SVG; a film has --from and --to")
        );
        let (named, began) = (NamedScene::open(&self.scene)?, Instant::now());
        let seed = named.seed.filter(|_| options.seed.is_none()).unwrap_or_else(|| options.seed());
        // Any other game would not come to the moment that was shared.
        let is_as_shared =
            options.seed.is_none() && game.number.is_none() && game.brain.is_none() && game.mute.is_empty();
        let (scene, shared) = (&named.scene, named.moment().filter(|_| is_as_shared));
        let game_number = game.number.or(shared.map(|view| view.game)).unwrap_or(1);
        let watched = game.watch_game(&named, (seed, game_number), shared, options)?;
        let telling_step = || shared.map_or_else(|| export::telling_step(&watched), |view| view.moment);
        let number = |step| if let WantedStep::Number(number) = step { number } else { export::last_step(&watched) };
        let wanted = ExportOptions {
            title: game.title.clone().unwrap_or_else(|| scene.name().into()),
            view: game.view,
            theme: self.theme,
            width: self.width,
            from: if is_film { game.from } else { Some(game.step.map_or_else(telling_step, number)) },
            to: game.to.map(|to| if let WantedStep::Number(number) = to { number } else { u32::MAX }),
            speed: game.speed.unwrap_or(1.0),
            rate: game.fps,
            changes: shared.iter().flat_map(|view| &view.changes).map(|it| (it.at, it.what_if.clone())).collect(),
        };
        ensure!(wanted.to.is_none() || wanted.from <= wanted.to, UsageError("--to comes before --from"));

        let bar = progress_bar(0, "frames");
        let shot = export::game(watched, &self.out, &wanted, |done, frames| {
            bar.set_length(frames.into());
            bar.set_position(done.into());
            true
        })?;
        drop(bar);
        let ExportedGame { written, steps } = shot.expect("nothing calls it off");
        let ([width, height], (from, to), file) = (written.size, steps.into_inner(), self.out.display());
        let json = json!({
            "file": file.to_string(),
            "seed": seed,
            "game": game_number,
            "from": from,
            "to": to,
            "frames": written.frames,
            "width": width,
            "height": height,
            "seconds": began.elapsed().as_secs_f64(),
        });
        let part =
            if is_film { format!("steps {from} to {to} in {} frames", written.frames) } else { format!("step {from}") };
        let (name, game) = (scene.name(), game_number);
        options.report(json, format!("Wrote {file}, {width} × {height}: {name}, seed {seed}, game {game}, {part}."))
    }
}

impl GameOptions {
    fn watch_game(
        &self,
        named: &NamedScene,
        (seed, game): (Seed, u32),
        shared: Option<&LessonStep>,
        options: &GlobalOptions,
    ) -> Result<WatchedGame> {
        let (brain, folder) = named.brain(self.brain.as_deref());
        let agents = Agents::open(&named.scene, brain, folder, options.vectors())?;
        super::output::warn(&agents.warnings());
        let what_if = shared.map_or_else(|| WhatIf::muting(self.mute.iter().cloned()), |view| view.what_if.clone());
        agents.check(&what_if).map_err(|error| anyhow!(error.cause))?;
        let mut watched = agents.watch_game(seed, game - 1);
        shared.inspect(|view| watched.watch(view.animal - 1));
        if let Some(animal) = self.animal {
            ensure!(matches!(watched, WatchedGame::Animats(_)), UsageError("--animal is for animat scenes"));
            watched.watch(animal as usize - 1);
            ensure!(
                watched.agent() + 1 == animal as usize,
                "there is no animal {animal}; the last is {}",
                watched.agent() + 1
            );
        }
        note_layers("untrained", &agents.untrained());
        watched.alter(&what_if);
        Ok(watched)
    }
}
