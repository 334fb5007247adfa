//! Who was born of whom.

use std::collections::{BTreeMap, VecDeque};

use serde::{Deserialize, Serialize};

/// Limits that keep a checkpoint small, however long the run and however large the brain.
const MEMBERS: usize = 1024;
const WEIGHTS: usize = 250_000;

/// One brain of a population.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename = "Member")]
pub struct Individual {
    /// How many were born before it in its run.
    pub id: u64,
    pub stage: usize,
    /// Counted from 0 in each stage.
    pub generation: u32,
    pub birth: Birth,
    /// Of the layers that learn in its stage, from the top down.
    pub weights: Vec<f32>,
    /// Its means over its games: of fitness, of success, and of what selection counts.
    pub fitness: f32,
    pub success: f32,
    pub merit: f32,
    pub games: u32,
}

/// How a member differs from its parent. A `layer` is counted among those that learn in its stage.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Birth {
    /// It begins a stage, with random weights in any untrained layer. Its parent won the stage before.
    Founded {
        parent: Option<u64>,
    },
    Mutated {
        parent: u64,
        layer: usize,
    },
    Redrawn {
        parent: u64,
        layer: usize,
    },
    Crossed {
        parent: u64,
        mate: u64,
        layer: usize,
    },
}

impl Birth {
    pub fn parent(self) -> Option<u64> {
        match self {
            Self::Founded { parent } => parent,
            Self::Mutated { parent, .. } | Self::Redrawn { parent, .. } | Self::Crossed { parent, .. } => Some(parent),
        }
    }

    pub fn mate(self) -> Option<u64> {
        if let Self::Crossed { mate, .. } = self { Some(mate) } else { None }
    }
}

/// What a generation adds to the pedigree.
#[derive(Default)]
pub(super) struct Cohort {
    /// How many have been born in the run.
    pub births: u64,
    /// The champion, the others that may still breed, and then some or all of the rest.
    pub members: Vec<Individual>,
}

/// The latest generation, and those of each earlier one from whom it descends.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Pedigree {
    pub(super) births: u64,
    pub champion: Option<u64>,
    members: BTreeMap<u64, Individual>,
}

impl Pedigree {
    /// Oldest first.
    pub fn members(&self) -> impl DoubleEndedIterator<Item = &Individual> {
        self.members.values()
    }

    /// A member, its parent, its grandparent and so on, as far back as they are kept.
    pub fn line(&self, id: u64) -> impl Iterator<Item = &Individual> {
        std::iter::successors(self.members.get(&id), |individual| self.members.get(&individual.birth.parent()?))
    }

    /// The champion's line may fill half of the room. The rest goes to the living, and their nearest forebears.
    pub(super) fn record(&mut self, Cohort { births, members }: Cohort) {
        let Some(champion) = members.first() else { return };
        let (champion, room) = (champion.id, MEMBERS.min(WEIGHTS / champion.weights.len()));
        (self.births, self.champion) = (births, Some(champion));
        let living: Vec<_> = members.iter().map(|individual| individual.id).collect();
        // A member may be listed twice, and the first has its latest scores.
        self.members.extend(members.into_iter().rev().map(|individual| (individual.id, individual)));
        let mut wanted: VecDeque<_> = self.line(champion).map(|it| it.id).take(room / 2).chain(living).collect();
        let mut known = std::mem::take(&mut self.members);
        while let Some(id) = wanted.pop_front().filter(|_| self.members.len() < room) {
            if let Some(individual) = known.remove(&id) {
                wanted.extend(individual.birth.parent().into_iter().chain(individual.birth.mate()));
                self.members.insert(id, individual);
            }
        }
    }
}
