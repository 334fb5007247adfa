//! The labs that are embedded in the program.

pub struct Lab {
    pub name: &'static str,
    pub about: &'static str,
    /// Names and texts.
    pub files: [(&'static str, &'static str); 4],
}

macro_rules! lab {
    ($name:literal, $about:literal) => {
        lab!($name, $about, "handout.md", "scene.ron", "starter.ron", "solution.ron")
    };
    ($name:literal, $about:literal, $($file:literal),+) => {
        Lab { name: $name, about: $about, files: [$(($file, include_str!(concat!("../../../labs/", $name, "/", $file)))),+] }
    };
}

pub const LABS: &[Lab] = &[lab!("skirmish", "Build a duellist layer by layer, then meet the class in a round robin.")];
