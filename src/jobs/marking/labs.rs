//! The labs that are embedded in the program.

/// An assignment for students, which `overrule new` copies into a folder.
pub struct Lab {
    /// What a user types after `--from`.
    pub name: &'static str,
    /// One sentence on what the students do.
    pub about: &'static str,
    /// The name and the text of each file.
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

/// The built-in labs, in the order in which they are listed.
pub const LABS: &[Lab] = &[lab!("skirmish", "Build a duellist layer by layer, then meet the class in a round robin.")];
