//! Parallel loops over workers that share no memory.
//!
//! Every peer runs the same deterministic code on the same inputs, in lockstep. At a parallel loop each does its share,
//! and they exchange the results, so that all carry on with the same state. This is MPI's *all-gather*. A thread that
//! has [joined](Peers::join) no peers does the whole loop itself, on rayon's threads, and encodes nothing.

use std::cell::Cell;

use rayon::prelude::*;
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::message;

thread_local! {
    static PEERS: Cell<Option<Peers>> = const { Cell::new(None) };
}

/// One peer's connection to the others.
pub struct Peers {
    /// Which of them it is.
    pub share: Share,
    /// Sends bytes to each of the others, and waits for theirs, which it returns in order of rank.
    pub exchange: Box<dyn Fn(Vec<u8>) -> Vec<Vec<u8>>>,
}

/// One of several workers' part of a numbered list, which is dealt out to them like cards.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Share {
    /// The worker's number, from 0.
    pub rank: usize,
    /// How many workers there are.
    pub workers: usize,
}

impl Share {
    /// The share of a worker that is alone.
    pub const WHOLE: Self = Self { rank: 0, workers: 1 };

    /// How many of `count` items it holds.
    pub fn of(self, count: usize) -> usize {
        count.saturating_sub(self.rank).div_ceil(self.workers)
    }

    /// The number in the whole list of its item number `index`.
    pub fn item(self, index: usize) -> usize {
        index * self.workers + self.rank
    }
}

impl Peers {
    /// Makes this thread one of the peers. It must be the only thread of its rayon pool, so that all peers come to
    /// their loops in one order.
    pub fn join(self) {
        PEERS.set(Some(self));
    }
}

/// This thread's share of a parallel loop.
pub fn share() -> Share {
    let peers = PEERS.take();
    let share = peers.as_ref().map_or(Share::WHOLE, |peers| peers.share);
    PEERS.set(peers);
    share
}

/// What each peer makes of its share, in order of rank. Loops inside `part` are not shared again.
///
/// Fields travel without their names, which is much faster, so a type may leave out only its last.
pub fn gather<T: Serialize + DeserializeOwned>(part: impl FnOnce(Share) -> T) -> Vec<T> {
    let Some(peers) = PEERS.take() else { return vec![part(Share::WHOLE)] };
    let own = part(peers.share);
    let others = (peers.exchange)(rmp_serde::to_vec(&own).expect("every value can be encoded"));
    let mut parts: Vec<T> = others.iter().map(|bytes| message::decode(bytes)).collect();
    parts.insert(peers.share.rank, own);
    PEERS.set(Some(peers));
    parts
}

/// The first peer's value, for a choice that they could make differently, such as one by the clock.
pub fn first<T: Serialize + DeserializeOwned>(value: T) -> T {
    gather(|_| value).swap_remove(0)
}

/// The results of each peer's items, back in the list's order. They end at the first item that its peer left out.
pub fn deal<T: Serialize + DeserializeOwned>(part: impl FnOnce(Share) -> Vec<T>) -> Vec<T> {
    let mut parts: Vec<_> = gather(part).into_iter().map(Vec::into_iter).collect();
    (0..parts.len()).cycle().map_while(|rank| parts[rank].next()).collect()
}

/// The result for each number below `count`, worked out on all threads and peers.
pub fn map<T: Serialize + DeserializeOwned + Send>(count: usize, result: impl Fn(usize) -> T + Sync) -> Vec<T> {
    deal(|share| (0..share.of(count)).into_par_iter().with_max_len(1).map(|it| result(share.item(it))).collect())
}
