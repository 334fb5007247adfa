//! Asking "why?" and "what if?" of a brain, in either world and with no window.

mod cast;
mod difference;
mod replay;
mod session;
mod take;
#[cfg(test)]
mod tests;
mod what_if;

pub use self::cast::{Cast, Marks};
pub use self::difference::{Comparison, Difference};
pub use self::replay::Changes;
pub use self::session::{Company, Session};
pub use self::take::{AnimatTake, Role, Take, TankTake, Watched};
pub use self::what_if::{Deed, WhatIf};
