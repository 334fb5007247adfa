//! What a view can show.

use serde::{Deserialize, Serialize};

use crate::sim::replay::OtherGames;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Panel {
    Hierarchy,
    Timeline,
    ControlMap,
    Ghost,
    SideBySide,
    Wall,
    Inside,
    Learning,
    Evolution,
    Genes,
    WhatIf,
    Lesions,
}

impl Panel {
    /// The panels that take turns under the hierarchy.
    pub fn desks(has_tanks: bool) -> &'static [Self] {
        match has_tanks {
            true => &[Self::Inside, Self::Evolution, Self::WhatIf, Self::Lesions],
            false => &[Self::Inside, Self::Learning, Self::Evolution, Self::Genes, Self::WhatIf, Self::Lesions],
        }
    }

    pub fn is_desk(self) -> bool {
        Self::desks(false).contains(&self)
    }

    pub const OTHER_GAMES: [(Self, OtherGames); 3] =
        [(Self::Ghost, OtherGames::Ghost), (Self::SideBySide, OtherGames::SideBySide), (Self::Wall, OtherGames::Wall)];

    pub fn other_games(self) -> Option<OtherGames> {
        Self::OTHER_GAMES.into_iter().find(|(panel, _)| *panel == self).map(|(_, other_games)| other_games)
    }
}
