//! What a view can show.

use serde::{Deserialize, Serialize};

use crate::sim::replay::OtherGames;

/// A part of the window that a lesson's step can ask for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Panel {
    /// The diagram of the layers, and of which overrules which.
    Hierarchy,
    /// The strip that shows which layer won each actuator in each step.
    Timeline,
    /// The world, coloured by the layer that would steer in each place.
    ControlMap,
    /// The game without the what-if, drawn faintly over the one with it.
    Ghost,
    /// The games with and without the what-if, next to each other.
    SideBySide,
    /// Many games of one brain at once.
    Wall,
    /// The network, rules or classifiers inside one layer.
    Inside,
    /// How an animat's layers are learning.
    Learning,
    /// The controls and the fitness curve of a run.
    Evolution,
    /// An animat's chromosome, and the rules that it spells.
    Genes,
    /// The controls that mute, reorder and force layers.
    WhatIf,
    /// What each layer is worth, measured by muting it over many games.
    Lesions,
}

impl Panel {
    /// The tabs under the hierarchy, in a scene of tanks or of animats.
    pub fn lower_panels(has_tanks: bool) -> &'static [Self] {
        match has_tanks {
            true => &[Self::Inside, Self::Evolution, Self::WhatIf, Self::Lesions],
            false => &[Self::Inside, Self::Learning, Self::Evolution, Self::Genes, Self::WhatIf, Self::Lesions],
        }
    }

    /// Whether it is one of the tabs under the hierarchy, of which only one shows at a time.
    pub fn is_lower(self) -> bool {
        Self::lower_panels(false).contains(&self)
    }

    /// The panels that show more games than one, and which games those are.
    pub const OTHER_GAMES: [(Self, OtherGames); 3] =
        [(Self::Ghost, OtherGames::Ghost), (Self::SideBySide, OtherGames::SideBySide), (Self::Wall, OtherGames::Wall)];

    /// The games that it adds to the watched one, if it adds any.
    pub fn other_games(self) -> Option<OtherGames> {
        Self::OTHER_GAMES.into_iter().find(|(panel, _)| *panel == self).map(|(_, other_games)| other_games)
    }
}
