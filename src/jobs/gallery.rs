//! The built-in lessons, scenes and mazes, each with a line of description and a picture of one of its games.

use std::sync::LazyLock;

use super::export::{played_to, telling_step};
use crate::draw::export::{Pixmap, thumbnail};
use crate::draw::world::{self, MazeWalk, land};
use crate::format::lesson::Lesson;
use crate::format::text::Source;
use crate::format::text::outline::Node;
use crate::format::{BUILT_INS, BuiltIn, Scene, read_maze};
use crate::sim::learners::problems::{MAZES, Practice};
use crate::sim::learners::{LearnerKind, LearnerSettings};
use crate::sim::math::Seed;
use crate::sim::math::Vectors;
use crate::sim::replay::Agents;

/// How many cells of a large grid a picture spans, so that its animals can be made out.
const CELLS_ACROSS: f32 = 24.0;
/// How many steps a learner takes in a maze before it is pictured, by when it knows some of the way.
const PRACTICE_STEPS: usize = 4000;
const VALID: &str = "built-in files are valid";

/// The sections of the gallery.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Category {
    /// Slide shows of live scenes.
    Lessons,
    /// Scenes in the arena.
    Tanks,
    /// Scenes on the grid.
    Animats,
    /// The learners' classic test mazes.
    Mazes,
}

/// One built-in lesson, scene or maze.
#[derive(Debug)]
pub struct Exhibit {
    /// The section that lists it.
    pub category: Category,
    /// The name that opens it, on the command line too.
    pub name: &'static str,
    /// A lesson's title and length, a scene's `about`, or a maze's size and the credit on its first line.
    pub about: String,
    text: &'static str,
}

impl Exhibit {
    /// Lists all of them, section by section. This opens no brain and plays no game, and so is quick.
    pub fn all() -> &'static [Self] {
        static ALL: LazyLock<Vec<Exhibit>> = LazyLock::new(|| {
            let scenes = BUILT_INS.iter().map(|&BuiltIn { name, scene, .. }| (name, scene));
            let files = crate::format::LESSONS.iter().copied().chain(scenes).map(|(name, text)| {
                let file = Node::parse(text).expect(VALID);
                let word = |field| file.get(field).expect(VALID).word.clone();
                let (category, about) = match file.word.as_str() {
                    "Lesson" => (Category::Lessons, format!("{} ({} steps).", word("title"), file.list("steps").len())),
                    "Tanks" => (Category::Tanks, word("about")),
                    _ => (Category::Animats, word("about")),
                };
                Exhibit { category, name, about, text }
            });
            let mazes = MAZES.map(|(name, text)| {
                let rows: Vec<_> = text.lines().filter(|line| !line.starts_with("//")).collect();
                let (width, height) = (rows[0].len(), rows.len());
                let (_, credit) = text.lines().next().and_then(|comment| comment.split_once(", ")).expect(VALID);
                Exhibit { category: Category::Mazes, name, about: format!("{width} × {height} cells, {credit}"), text }
            });
            files.chain(mazes).collect()
        });
        &ALL
    }

    /// Plays one of its games, and paints a telling moment in each theme. That is too slow to do within a frame.
    pub fn thumbnail(&self, vectors: Vectors) -> [Pixmap; 2] {
        // Each has its own seed, so that variants of one scene do not look the same.
        let (source, seed) = (Source::built_in(self.name, self.text), Seed(1).named(self.name));
        match self.category {
            Category::Lessons => {
                let lesson = Lesson::from_source(source).expect(VALID);
                // A step that skips ahead does so to reach something worth seeing.
                let step = lesson.steps.iter().max_by_key(|step| step.moment).expect(VALID);
                let replay = step.replay(&step.agents(&lesson.source, vectors).expect(VALID));
                let game = world::of(replay.watched());
                thumbnail(game, game.control_map().as_ref(), step.zoom.unwrap_or(1.0))
            }
            Category::Tanks | Category::Animats => {
                let scene = Scene::from_source(&source).expect(VALID);
                let start = Agents::open(&scene, None, source.folder(), vectors).expect(VALID).watch_game(seed, 0);
                let game = played_to(&start, telling_step(&start), &[]);
                let game = world::of(&game);
                let cells = if self.category == Category::Animats { game.size().x / land::CELL } else { 0.0 };
                thumbnail(game, None, (cells / CELLS_ACROSS).max(1.0))
            }
            Category::Mazes => {
                let problem = read_maze(&source).expect(VALID);
                let mut practice = Practice::new(problem, LearnerKind::Xcs, LearnerSettings::default(), seed)
                    .expect("the default settings suit every learner");
                (0..PRACTICE_STEPS).for_each(|_| _ = practice.step());
                thumbnail(&MazeWalk { before: practice.state(), practice }, None, 1.0)
            }
        }
    }
}
