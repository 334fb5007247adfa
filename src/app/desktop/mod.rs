//! The app in a real window on a desktop.

mod adapter;
mod watching_files;
mod window;

pub use self::window::run;
