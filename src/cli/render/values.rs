//! The words for a picture's choices on the command line.

use clap::ValueEnum;
use clap::builder::PossibleValue;

use crate::draw::Theme;
use crate::draw::slide::SlideLayout;

impl ValueEnum for Theme {
    fn value_variants<'a>() -> &'a [Self] {
        &[Self::Dark, Self::Light]
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(PossibleValue::new(if *self == Self::Dark { "dark" } else { "light" }))
    }
}

impl ValueEnum for SlideLayout {
    fn value_variants<'a>() -> &'a [Self] {
        &[Self::Both, Self::World, Self::Hierarchy]
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(match self {
            Self::Both => PossibleValue::new("both").help("The world, the wiring diagram and the reason, at 16:9"),
            Self::World => PossibleValue::new("world"),
            Self::Hierarchy => PossibleValue::new("hierarchy").help("The wiring diagram and the reason"),
        })
    }
}
