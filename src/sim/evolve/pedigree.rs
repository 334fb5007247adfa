//! The family tree of a run: which individuals descend from which.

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
    /// The number of the stage in which it was born.
    pub stage: usize,
    /// The generation in which it was born, counted from 0 in each stage.
    pub generation: u32,
    /// Its parents, and how it differs from them.
    pub birth: Birth,
    /// The weights of the layers that learn in its stage, from the top down.
    pub weights: Vec<f32>,
    /// Its mean fitness, in which recent games count for more.
    pub fitness: f32,
    /// Its success rate, averaged in the same way.
    pub success: f32,
    /// The shaped fitness by which it is selected, which ranks failures by how far they got.
    pub merit: f32,
    /// How many games it has played.
    pub games: u32,
}

/// How an individual was made from its parent.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Birth {
    /// It belongs to an initial population, with random weights in any untrained layer.
    Founded {
        /// The champion of the stage before, if there was one.
        parent: Option<u64>,
    },
    /// The weights of one layer were changed a little.
    Mutated {
        /// The id of the individual that it was copied from.
        parent: u64,
        /// The layer that changed, counted among those that learn in its stage.
        layer: usize,
    },
    /// The weights of one layer were drawn anew.
    Redrawn {
        /// The id of the individual that it was copied from.
        parent: u64,
        /// The layer that changed, counted among those that learn in its stage.
        layer: usize,
    },
    /// Weights of one layer were taken from a second parent.
    Crossed {
        /// The id of the individual that it was copied from.
        parent: u64,
        /// The id of the second parent.
        mate: u64,
        /// The layer that changed, counted among those that learn in its stage.
        layer: usize,
    },
}

impl Birth {
    /// The id of the individual that it was copied from, unless it began the run.
    pub fn parent(self) -> Option<u64> {
        match self {
            Self::Founded { parent } => parent,
            Self::Mutated { parent, .. } | Self::Redrawn { parent, .. } | Self::Crossed { parent, .. } => Some(parent),
        }
    }

    /// The id of its second parent, if it was made by crossover.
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

/// The latest generation, and as many of its ancestors as there is room for.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Pedigree {
    pub(super) births: u64,
    /// The id of the best individual so far.
    pub champion: Option<u64>,
    members: BTreeMap<u64, Individual>,
}

impl Pedigree {
    /// Every individual that is kept, oldest first.
    pub fn members(&self) -> impl DoubleEndedIterator<Item = &Individual> {
        self.members.values()
    }

    /// An individual, its parent, its grandparent and so on, as far back as they are kept.
    pub fn line(&self, id: u64) -> impl Iterator<Item = &Individual> {
        std::iter::successors(self.members.get(&id), |individual| self.members.get(&individual.birth.parent()?))
    }

    /// The champion's line may fill half of the room. The rest goes to the living, and their nearest ancestors.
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
