//! The game on show, in either world. The worlds' systems play its stages, and everything else reads it.

use bevy::prelude::*;

use super::playback::Playback;
use crate::sim::replay::{OtherGames, Replay, WatchedAnimats, WatchedGame, WatchedTanks};

#[derive(Resource, Deref, DerefMut)]
pub struct Live {
    #[deref]
    pub replay: Replay,
    /// Who is playing.
    pub title: String,
    /// Who plays the other game, when that is not a fork of this one.
    pub beside: Option<String>,
    /// What is amiss in the brains on show.
    pub warnings: Vec<String>,
    /// The replay's revision that the entities were spawned for.
    pub spawned: Option<u64>,
}

/// A tank or an animal, by its number in the game. If it has a brain, its layers are its children, from the top down.
#[derive(Component)]
pub struct Agent(pub usize);

/// A layer, by its place in its hierarchy, from the top.
#[derive(Component)]
pub struct LayerIndex(pub usize);

impl Live {
    /// A new game, with the `last` one's what-if, other games and watched agent.
    pub fn new(game: WatchedGame, title: String, playback: &Playback, last: Option<&Self>) -> Self {
        let mut replay = Replay::new(game, playback.seed, playback.game);
        if let Some(last) = last {
            replay.watch(last.watched().agent());
            replay.set_other_games(if last.beside.is_some() { OtherGames::None } else { last.other_games() });
            let what_if = last.watched().what_if().fitted(&replay.watched().agents().layers());
            if !what_if.is_idle() {
                replay.alter(&what_if);
            }
        }
        Self { warnings: replay.watched().agents().warnings(), replay, title, beside: None, spawned: None }
    }

    /// This and the next two are for systems that run only in that mode.
    pub fn tanks(&mut self) -> &mut WatchedTanks {
        if let WatchedGame::Tanks(tanks) = self.watched_mut() { tanks } else { unreachable!("the game has tanks") }
    }

    pub fn animats(&self) -> &WatchedAnimats {
        if let WatchedGame::Animats(animats) = self.watched() { animats } else { unreachable!("the game has animats") }
    }

    pub fn animats_mut(&mut self) -> &mut WatchedAnimats {
        if let WatchedGame::Animats(it) = self.watched_mut() { it } else { unreachable!("the game has animats") }
    }
}

/// The children of an agent with this many layers, each with a component for what it proposes.
pub fn layers<Proposal: Component + Default>(count: usize) -> impl Bundle {
    Children::spawn(SpawnIter((0..count).map(|index| (LayerIndex(index), Proposal::default()))))
}
