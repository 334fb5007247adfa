//! What a view can show.

use serde::{Deserialize, Serialize};

use crate::study::Company;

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

    pub const COMPANIES: [(Self, Company); 3] =
        [(Self::Ghost, Company::Ghost), (Self::SideBySide, Company::SideBySide), (Self::Wall, Company::Wall)];

    pub fn company(self) -> Option<Company> {
        Self::COMPANIES.into_iter().find(|(panel, _)| *panel == self).map(|(_, company)| company)
    }
}
