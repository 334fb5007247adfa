//! The error for a command line that parses, but makes no sense.

/// Bad usage that parsing cannot see, such as a flag for the other world. It exits with 2, as clap's own errors do.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct UsageError(pub &'static str);
