//! `overrule link`: puts a scene or a lesson, with all that it names, into a link or into one file.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use serde_json::json;

use super::output::note;
use super::{GlobalOptions, UsageError, own_folders};
use crate::format::lesson::{Lesson, LessonStep};
use crate::format::link::{Link, Site};
use crate::format::{self, Bundle, Document};
use crate::sim::math::Seed;
use crate::store::{self, here};

#[derive(clap::Args)]
pub struct LinkCommand {
    /// A scene, a maze, a lesson or a bundle: a built-in's name, a path or a link
    file: PathBuf,
    /// The address of a site that runs the program [default: the one remembered]
    #[arg(long, value_name = "URL")]
    site: Option<Site>,
    /// Remember the site, for later links and for the window
    #[arg(long, requires = "site")]
    remember: bool,
    /// Play this brain, not the scene's own
    #[arg(long, value_name = "FILE")]
    brain: Option<PathBuf>,
    /// Open at this step: a lesson's, counted from 1, or a game's, paused
    #[arg(long, value_name = "N")]
    step: Option<u32>,
    /// Open at this one of the seed's games [default: 1]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    game: Option<u32>,
    /// Print the HTML that embeds it in another page
    #[arg(long)]
    embed: bool,
    /// Write one file that holds it all, and print no link [default, when there can be no link: NAME-bundle.ron]
    #[arg(long, value_name = "FILE", conflicts_with = "embed")]
    out: Option<PathBuf>,
}

impl LinkCommand {
    pub fn run(self, options: &GlobalOptions) -> Result<()> {
        let (bundle, settings) = (self.bundle(options)?, own_folders::settings());
        if let Some(site) = self.site.as_ref().filter(|_| self.remember) {
            store::remember_site(&settings, site)?;
        }
        let site = self.site.map_or_else(|| store::remembered_site(&settings), |site| Ok(Some(site)))?;
        match (&self.out, site, Link::to(&bundle)) {
            (Some(_), ..) => {}
            (_, None, _) => note("no site is known, so this is a file and not a link; give one with --site"),
            (_, _, None) => note(
                "this is too large for a link, so it is a file; put it on your site, and link to \
                                  it with #open=FILE",
            ),
            (_, Some(site), Some(link)) => {
                let (address, iframe) = (link.at(&site), link.iframe(&site));
                let json = json!({ "link": address, "iframe": iframe });
                return options.report(json, if self.embed { iframe } else { address });
            }
        }
        let path = self.out.unwrap_or_else(|| format!("{}.ron", bundle.stem()).into());
        options.may_write(&path)?;
        store::replace(&path, &bundle.source.text)?;
        let file = path.display().to_string();
        options.report(json!({ "file": file }), format_args!("Wrote {file}, which holds it all."))
    }

    fn bundle(&self, options: &GlobalOptions) -> Result<Bundle> {
        let source = format::find_linked(&self.file, here(), format::find_openable)?;
        let is_plain = self.brain.is_none() && self.game.is_none() && options.seed.is_none();
        Ok(match source.parse() {
            Ok(Document::Bundle(_)) => {
                let cause = "a bundle has its own brain, seed, game and step";
                ensure!(is_plain && self.step.is_none(), UsageError(cause));
                Bundle::from_source(&source)?
            }
            Ok(Document::Lesson(_)) => {
                ensure!(is_plain, UsageError("a lesson's steps have their own brains, seeds and games"));
                Bundle::of_lesson(&Lesson::from_source(source)?, self.step.unwrap_or(1) as usize)?
            }
            _ => {
                let brain = self.brain.as_ref().map(|name| format::find_brain(name, here())).transpose()?;
                if self.step.is_none() && self.game.is_none() {
                    return Ok(Bundle::of_scene(&source, brain.as_ref(), options.seed.map(Seed))?);
                }
                let (seed, game, moment) = (options.seed(), self.game.unwrap_or(1), self.step.unwrap_or(0));
                let view = LessonStep {
                    seed,
                    game,
                    moment,
                    play: self.step.is_none().then_some(1.0),
                    ..LessonStep::default()
                };
                Bundle::of_view(&source, brain.as_ref(), view)?
            }
        })
    }
}
