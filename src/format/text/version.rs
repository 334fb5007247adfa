//! The format version that every file carries.

use serde::{Deserialize, Serialize};

const CURRENT: u32 = 1;

/// Reads only as a version that this release knows, so that a newer file is refused for that and not for its fields.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "u32", into = "u32")]
pub struct Version;

impl TryFrom<u32> for Version {
    type Error = String;

    fn try_from(version: u32) -> Result<Self, String> {
        match version {
            CURRENT => Ok(Self),
            0 => Err("format versions start at 1".into()),
            _ => Err(format!("format version {version} needs a newer overrule; this one reads version {CURRENT}")),
        }
    }
}

impl From<Version> for u32 {
    fn from(_: Version) -> Self {
        CURRENT
    }
}
