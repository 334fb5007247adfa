//! The app in a real window on a desktop.

mod adapter;
mod input;
mod rest;
mod window;

pub use self::window::run;
