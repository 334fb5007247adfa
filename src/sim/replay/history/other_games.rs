//! Other games that play along with the watched one.

use super::Replay;
use crate::sim::replay::{Changes, Comparison, WatchedGame, WhatIf};

/// What plays along with the watched game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum OtherGames {
    /// The watched game plays alone.
    #[default]
    None,
    /// The future in which the brain is as it was built, drawn over the watched one.
    Ghost,
    /// That future, drawn beside the watched one.
    SideBySide,
    /// The games that follow the watched one.
    Wall,
}

impl OtherGames {
    /// How many games a wall shows, the watched one among them.
    pub const WALL: u32 = 16;

    /// Whether the other game shares its past with the watched one.
    pub fn is_fork(self) -> bool {
        matches!(self, Self::Ghost | Self::SideBySide)
    }
}

impl Replay {
    /// The other games join at this step, unless they are under way. A wall's join from their own starts.
    pub fn set_other_games(&mut self, other_games: OtherGames) {
        let before = std::mem::replace(&mut self.other_games, other_games);
        if (other_games == before || other_games.is_fork() && before.is_fork()) && !self.now.others.is_empty() {
            return;
        }
        self.frames.iter_mut().for_each(|copy| copy.others.clear());
        self.now.others.clear();
        // The others may have outlasted it.
        self.seek(self.now.watched.steps());
        if other_games.is_fork() {
            let mut twin = self.now.watched.clone();
            twin.alter(&WhatIf::default());
            self.play_beside(vec![twin], other_games);
        } else if other_games == OtherGames::Wall {
            let (agents, what_if) = (self.now.watched.agents(), self.now.watched.what_if().without_you());
            let mut others: Vec<_> =
                (1..OtherGames::WALL).map(|it| agents.watch_game(self.seed, self.game.wrapping_add(it))).collect();
            others.iter_mut().filter(|_| !what_if.is_idle()).for_each(|other| other.alter(&what_if));
            self.play_beside(others, other_games);
        } else {
            self.winners.retain(|winners| !winners.is_empty());
            let end = *self.span().end();
            self.frames.retain(|copy| copy.step <= end);
        }
    }

    /// What the present what-if is to be measured by. A fork's two futures share the past before it. With no fork
    /// the change holds from the start, as it will in later games.
    pub fn comparison(&self) -> Comparison {
        let (built, changed) = if self.other_games.is_fork() && !self.now.others.is_empty() {
            let until = |end| self.changes.iter().filter(move |(step, _)| *step < end).cloned();
            (until(self.joined).chain([(self.joined, WhatIf::default())]).collect(), until(self.now.step + 1).collect())
        } else {
            (Vec::new(), vec![(0, self.now.watched.what_if().clone())])
        };
        Comparison { built: without_keyboard(built), changed: vec![(String::new(), without_keyboard(changed))] }
    }

    /// Plays other games along with the watched one.
    pub fn play_beside(&mut self, others: Vec<WatchedGame>, other_games: OtherGames) {
        (self.now.others, self.other_games, self.joined) = (others, other_games, self.now.step);
        self.drop_future();
    }
}

/// The changes that still change something with nobody at the keyboard.
fn without_keyboard(changes: Changes) -> Changes {
    let mut last = WhatIf::default();
    let changes = changes.into_iter().map(|(step, what_if)| (step, what_if.without_you()));
    changes.filter(|(_, what_if)| std::mem::replace(&mut last, what_if.clone()) != *what_if).collect()
}
