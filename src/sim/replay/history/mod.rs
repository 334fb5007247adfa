//! A game with a past: it can be wound back, changed, and played beside other futures.
//!
//! The past is kept as copies of the game. Seeking takes the last copy before a step and plays on from it, so anything
//! that changes the game from outside is followed by a copy too.

mod other_games;
mod takeovers;

use std::collections::VecDeque;

pub use self::other_games::OtherGames;
use super::{WatchedGame, WhatIf};
use crate::sim::math::Seed;

/// Steps between copies, which is the most that a seek has to play.
const INTERVAL: u32 = 32;
/// The past is at most this many copies, and about this many bytes.
const MOST_FRAMES: usize = 256;
const MOST_BYTES: usize = 64 << 20;

/// Everything that is on show at one step. Games that have ended wait for the others.
#[derive(Clone)]
struct Frame {
    step: u32,
    watched: WatchedGame,
    others: Vec<WatchedGame>,
    /// It follows a change from outside, so playing on from an earlier copy would not reach it.
    follows_change: bool,
}

/// A watched game with its past, its what-ifs, and the other games that play along with it.
pub struct Replay {
    now: Frame,
    /// Where the games come from.
    seed: Seed,
    game: u32,
    other_games: OtherGames,
    /// In order. After a seek some lie in the future.
    frames: VecDeque<Frame>,
    /// The [`winners`](super::Watched::winners) of each step from the first copy on.
    winners: VecDeque<Box<[Option<u8>]>>,
    /// Each what-if, and the step from which it holds.
    changes: Vec<(u32, WhatIf)>,
    /// The step at which the other games joined.
    joined: u32,
    revision: u64,
}

impl Replay {
    /// `take` is the `game`th of a seed.
    pub fn new(watched: WatchedGame, seed: Seed, game: u32) -> Self {
        let now = Frame { step: watched.steps(), watched, others: Vec::new(), follows_change: true };
        let (frames, winners) = ([now.clone()].into(), VecDeque::new());
        Self {
            now,
            seed,
            game,
            other_games: OtherGames::None,
            frames,
            winners,
            changes: Vec::new(),
            joined: 0,
            revision: 0,
        }
    }

    /// The game as it stands.
    pub fn watched(&self) -> &WatchedGame {
        &self.now.watched
    }

    /// For a caller that plays the step's stages itself, and then calls [`finish_step`](Self::finish_step).
    pub fn watched_mut(&mut self) -> &mut WatchedGame {
        &mut self.now.watched
    }

    /// The fork's other future, or the rest of the wall. There is none before the step at which it joined.
    pub fn others(&self) -> &[WatchedGame] {
        &self.now.others
    }

    /// Which kind of other games play along.
    pub fn other_games(&self) -> OtherGames {
        self.other_games
    }

    /// The step at which the other games joined, if any have.
    pub fn fork(&self) -> Option<u32> {
        (self.other_games != OtherGames::None).then_some(self.joined)
    }

    /// Each what-if so far, with the step from which it holds.
    pub fn changes(&self) -> &[(u32, WhatIf)] {
        &self.changes
    }

    /// The present step. It goes on while other games outlast the watched one.
    pub fn steps(&self) -> u32 {
        self.now.step
    }

    /// The steps that can be sought without playing anything new.
    pub fn span(&self) -> std::ops::RangeInclusive<u32> {
        self.frames[0].step..=self.frames[0].step + self.winners.len() as u32
    }

    /// Whether every game on show has ended.
    pub fn is_over(&self) -> bool {
        self.now.watched.is_over() && self.now.others.iter().all(|other| other.is_over())
    }

    /// Grows whenever the present is replaced or changed, other than by a step.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// The role that won one of the game's channels in a step, if that was played and any did.
    pub fn winner(&self, step: u32, channel: usize) -> Option<u8> {
        *self.winners.get(step.checked_sub(self.frames[0].step)? as usize)?.get(channel)?
    }

    /// Plays one step of every game on show.
    pub fn step(&mut self) {
        if !self.is_over() {
            self.now.watched.step();
            self.finish_step();
        }
    }

    /// Brings the other games and the past up to the watched game.
    pub fn finish_step(&mut self) {
        self.now.others.iter_mut().for_each(|other| other.step());
        self.now.step += 1;
        let step = self.now.step;
        if step > *self.span().end() {
            let has_played = self.now.watched.steps() == step;
            self.winners.push_back(if has_played { self.now.watched.winners().into() } else { Box::default() });
            if step - self.frames[self.frames.len() - 1].step >= INTERVAL {
                self.copy(false);
            }
        } else if let Some(drop_future) = self.frames.iter().position(|copy| copy.step == step && copy.follows_change) {
            self.restore(drop_future);
        }
    }

    /// Goes to a step, or as near as the past and the game's end allow.
    pub fn seek(&mut self, step: u32) {
        let last = self.frames.iter().rposition(|copy| copy.step <= step).unwrap_or(0);
        if !(self.frames[last].step..=step).contains(&self.now.step) {
            self.restore(last);
        }
        while self.now.step < step && !self.is_over() {
            self.step();
        }
        self.revision += 1;
    }

    /// Changes the hierarchy from now on, in the whole wall if there is one.
    pub fn alter(&mut self, what_if: &WhatIf) {
        if self.other_games != OtherGames::None {
            self.set_other_games(self.other_games);
        }
        self.now.watched.alter(what_if);
        self.changes.retain(|(step, _)| *step < self.now.step);
        self.changes.push((self.now.step, what_if.clone()));
        if self.other_games == OtherGames::Wall {
            self.now.others.iter_mut().for_each(|other| other.alter(&what_if.without_you()));
        }
        self.drop_future();
    }

    /// Changes every game on show from now on.
    pub fn change(&mut self, change: impl FnMut(&mut WatchedGame)) {
        [&mut self.now.watched].into_iter().chain(&mut self.now.others).for_each(change);
        self.drop_future();
    }

    /// Watches another agent, who takes over the keyboard's layer if there is one.
    pub fn watch(&mut self, agent: usize) {
        self.now.watched.watch(agent);
        self.now.others.iter_mut().for_each(|other| other.watch(agent));
        self.revision += 1;
        if self.now.watched.what_if().has_you() {
            self.alter(&self.now.watched.what_if().clone());
        }
    }

    /// Drops the past, which no longer leads to the present.
    pub fn forget(&mut self) {
        self.frames.clear();
        self.winners.clear();
        self.copy(true);
    }

    /// Drops the future, which the present no longer leads to.
    fn drop_future(&mut self) {
        self.winners.truncate((self.now.step - self.frames[0].step) as usize);
        self.frames.retain(|copy| copy.step < self.now.step);
        self.changes.retain(|(step, _)| *step <= self.now.step);
        self.copy(true);
        self.revision += 1;
    }

    fn copy(&mut self, follows_change: bool) {
        self.frames.push_back(Frame { follows_change, ..self.now.clone() });
        let approximate_size = self.now.watched.approximate_size() * (1 + self.now.others.len());
        while self.frames.len() > (MOST_BYTES / approximate_size).clamp(2, MOST_FRAMES) {
            self.winners.drain(..(self.frames[1].step - self.frames[0].step) as usize);
            self.frames.pop_front();
        }
    }

    fn restore(&mut self, copy: usize) {
        let agent = self.now.watched.agent();
        self.now = self.frames[copy].clone();
        [&mut self.now.watched].into_iter().chain(&mut self.now.others).for_each(|watched| watched.watch(agent));
        self.revision += 1;
    }
}
