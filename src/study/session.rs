//! A game with a past: it can be wound back, changed, and played beside other futures.
//!
//! The past is kept as copies of the game. Seeking takes the last copy before a step and plays on from it, so anything
//! that changes the game from outside is followed by a copy too.

use std::collections::VecDeque;

use super::{Take, WhatIf};
use crate::math::random::Seed;

/// Steps between copies, which is the most that a seek has to play.
const INTERVAL: u32 = 32;
/// The past is at most this many copies, and about this many bytes.
const MOST_COPIES: usize = 256;
const MOST_BYTES: usize = 64 << 20;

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

/// Everything that is on show at one step. Games that have ended wait for the others.
#[derive(Clone)]
struct Still {
    step: u32,
    take: Take,
    others: Vec<Take>,
    /// It follows a change from outside, so playing on from an earlier copy would not reach it.
    is_cut: bool,
}

pub struct Session {
    now: Still,
    /// Where the games come from.
    seed: Seed,
    game: u32,
    company: Company,
    /// In order. After a seek some lie in the future.
    copies: VecDeque<Still>,
    /// The [`winners`](super::Watched::winners) of each step from the first copy on.
    winners: VecDeque<Box<[Option<u8>]>>,
    /// Each what-if, and the step from which it holds.
    changes: Vec<(u32, WhatIf)>,
    /// The step at which the other games joined.
    joined: u32,
    revision: u64,
}

impl Session {
    /// `take` is the `game`th of a seed.
    pub fn new(take: Take, seed: Seed, game: u32) -> Self {
        let now = Still { step: take.steps(), take, others: Vec::new(), is_cut: true };
        let (copies, winners) = ([now.clone()].into(), VecDeque::new());
        Self { now, seed, game, company: Company::Alone, copies, winners, changes: Vec::new(), joined: 0, revision: 0 }
    }

    pub fn take(&self) -> &Take {
        &self.now.take
    }

    /// For a caller that plays the step's stages itself, and then calls [`finish_step`](Self::finish_step).
    pub fn take_mut(&mut self) -> &mut Take {
        &mut self.now.take
    }

    /// The fork's other future, or the rest of the wall. There is none before the step at which it joined.
    pub fn others(&self) -> &[Take] {
        &self.now.others
    }

    pub fn company(&self) -> Company {
        self.company
    }

    /// The step at which the futures parted, if they have.
    pub fn fork(&self) -> Option<u32> {
        self.company.is_fork().then_some(self.joined)
    }

    pub fn changes(&self) -> &[(u32, WhatIf)] {
        &self.changes
    }

    pub fn steps(&self) -> u32 {
        self.now.step
    }

    /// The steps that can be sought without playing anything new.
    pub fn span(&self) -> std::ops::RangeInclusive<u32> {
        self.copies[0].step..=self.copies[0].step + self.winners.len() as u32
    }

    pub fn is_over(&self) -> bool {
        self.now.take.is_over() && self.now.others.iter().all(|other| other.is_over())
    }

    /// Grows whenever the present is replaced or changed, other than by a step.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// The role that won one of the take's channels in a step, if that was played and any did.
    pub fn winner(&self, step: u32, channel: usize) -> Option<u8> {
        *self.winners.get(step.checked_sub(self.copies[0].step)? as usize)?.get(channel)?
    }

    pub fn step(&mut self) {
        if !self.is_over() {
            self.now.take.step();
            self.finish_step();
        }
    }

    /// Brings the other games and the past up to the watched game.
    pub fn finish_step(&mut self) {
        self.now.others.iter_mut().for_each(|other| other.step());
        self.now.step += 1;
        let step = self.now.step;
        if step > *self.span().end() {
            let has_played = self.now.take.steps() == step;
            self.winners.push_back(if has_played { self.now.take.winners().into() } else { Box::default() });
            if step - self.copies[self.copies.len() - 1].step >= INTERVAL {
                self.copy(false);
            }
        } else if let Some(cut) = self.copies.iter().position(|copy| copy.step == step && copy.is_cut) {
            self.restore(cut);
        }
    }

    /// Goes to a step, or as near as the past and the game's end allow.
    pub fn seek(&mut self, step: u32) {
        let last = self.copies.iter().rposition(|copy| copy.step <= step).unwrap_or(0);
        if !(self.copies[last].step..=step).contains(&self.now.step) {
            self.restore(last);
        }
        while self.now.step < step && !self.is_over() {
            self.step();
        }
        self.revision += 1;
    }

    /// Whether a layer won one of the watched agent's actuators in a step, when another layer had it last.
    /// With a `role`, only that layer counts.
    pub fn is_takeover(&self, step: u32, role: Option<u8>) -> bool {
        self.now.take.channels().iter().any(|&(_, channel)| {
            let winner = self.winner(step, channel).filter(|&winner| role.is_none_or(|role| role == winner));
            let mut before = (*self.span().start()..step).rev().filter_map(|step| self.winner(step, channel));
            winner.is_some_and(|winner| before.next().is_some_and(|last| last != winner))
        })
    }

    /// Goes to the next takeover. It looks at most `reach` steps beyond what has been played.
    pub fn seek_next_takeover(&mut self, role: Option<u8>, reach: u32) {
        let (mut step, limit) = (self.now.step + 1, self.span().end() + reach);
        while step < limit {
            // Who wins a step is known once it has been played.
            if step >= *self.span().end() {
                self.seek(step + 1);
            }
            if self.is_takeover(step, role) || step >= *self.span().end() {
                break;
            }
            step += 1;
        }
        self.seek(step);
    }

    pub fn seek_last_takeover(&mut self, role: Option<u8>) {
        let first = *self.span().start();
        self.seek((first..self.now.step).rfind(|&step| self.is_takeover(step, role)).unwrap_or(first));
    }

    /// Changes the hierarchy from now on, in the whole wall if there is one.
    pub fn alter(&mut self, what_if: &WhatIf) {
        if self.company.is_fork() {
            self.keep_company(self.company);
        }
        self.now.take.alter(what_if);
        self.changes.retain(|(step, _)| *step < self.now.step);
        self.changes.push((self.now.step, what_if.clone()));
        if self.company == Company::Wall {
            self.now.others.iter_mut().for_each(|other| other.alter(&what_if.without_you()));
        }
        self.cut();
    }

    /// Changes every game on show from now on.
    pub fn change(&mut self, change: impl FnMut(&mut Take)) {
        [&mut self.now.take].into_iter().chain(&mut self.now.others).for_each(change);
        self.cut();
    }

    /// Watches another agent, who takes over the keyboard's layer if there is one.
    pub fn watch(&mut self, agent: usize) {
        self.now.take.watch(agent);
        self.now.others.iter_mut().for_each(|other| other.watch(agent));
        self.revision += 1;
        if self.now.take.what_if().has_you() {
            self.alter(&self.now.take.what_if().clone());
        }
    }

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

    /// Drops the past, which no longer leads to the present.
    pub fn forget(&mut self) {
        self.copies.clear();
        self.winners.clear();
        self.copy(true);
    }

    /// Drops the future, which the present no longer leads to.
    fn cut(&mut self) {
        self.winners.truncate((self.now.step - self.copies[0].step) as usize);
        self.copies.retain(|copy| copy.step < self.now.step);
        self.changes.retain(|(step, _)| *step <= self.now.step);
        self.copy(true);
        self.revision += 1;
    }

    fn copy(&mut self, is_cut: bool) {
        self.copies.push_back(Still { is_cut, ..self.now.clone() });
        let bulk = self.now.take.bulk() * (1 + self.now.others.len());
        while self.copies.len() > (MOST_BYTES / bulk).clamp(2, MOST_COPIES) {
            self.winners.drain(..(self.copies[1].step - self.copies[0].step) as usize);
            self.copies.pop_front();
        }
    }

    fn restore(&mut self, copy: usize) {
        let agent = self.now.take.agent();
        self.now = self.copies[copy].clone();
        [&mut self.now.take].into_iter().chain(&mut self.now.others).for_each(|take| take.watch(agent));
        self.revision += 1;
    }
}
