//! Other games that play along with the watched one.

use super::Session;
use crate::study::{Take, WhatIf};

/// What plays along with the watched game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Company {
    #[default]
    Alone,
    /// The future in which the brain is as it was built, drawn over the watched one.
    Ghost,
    /// That future, drawn beside the watched one.
    SideBySide,
    /// The games that follow the watched one.
    Wall,
}

impl Company {
    pub const WALL: u32 = 16;

    pub fn is_fork(self) -> bool {
        matches!(self, Self::Ghost | Self::SideBySide)
    }
}

impl Session {
    /// A fork begins at this step, unless one is under way. A wall begins again from the start.
    pub fn keep_company(&mut self, company: Company) {
        let before = std::mem::replace(&mut self.company, company);
        if company.is_fork() && before.is_fork() && !self.now.others.is_empty() {
            return;
        }
        self.copies.iter_mut().for_each(|copy| copy.others.clear());
        self.now.others.clear();
        // The others may have outlasted it.
        self.seek(self.now.take.steps());
        if company.is_fork() {
            let mut twin = self.now.take.clone();
            twin.alter(&WhatIf::default());
            self.play_beside(twin, company);
        } else if company == Company::Wall {
            let (cast, what_if) = (self.now.take.cast(), self.now.take.what_if().clone());
            let (seed, game) = (self.seed, self.game);
            let take = |offset| cast.take(seed, game.wrapping_add(offset));
            if self.now.step > 0 {
                *self = Self { company, revision: self.revision, ..Self::new(take(0), seed, game) };
            }
            self.now.others = (1..Company::WALL).map(take).collect();
            self.alter(&what_if);
        } else {
            self.winners.retain(|winners| !winners.is_empty());
            let end = *self.span().end();
            self.copies.retain(|copy| copy.step <= end);
        }
    }

    /// Plays another game along with the watched one.
    pub fn play_beside(&mut self, other: Take, company: Company) {
        (self.now.others, self.company, self.joined) = (vec![other], company, self.now.step);
        self.cut();
    }
}
