//! The program as users run it. One test binary, since each has to link Bevy.

mod animats;
mod commands;
mod determinism;
#[cfg(unix)]
mod disks;
mod drafts;
mod drawn;
mod evolution;
mod experiments;
mod fingerprints;
mod fixtures;
mod hand_written;
mod kills;
mod lessons;
mod links;
mod manual;
mod marking;
mod mistakes;
mod render;
mod rooms;
mod stores;
mod training;
mod typing;
mod user;
