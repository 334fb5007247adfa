//! The program as users run it. One test binary, since each has to link Bevy.

mod animats;
mod commands;
mod determinism;
mod drafts;
mod evolution;
mod experiments;
mod fingerprints;
mod hand_written;
mod lessons;
mod manual;
mod mistakes;
mod render;
mod training;
mod user;
