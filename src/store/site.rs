//! The site that this computer's links lead to. Its address is kept in `site.txt`, beside the window's settings.

use std::path::Path;

use crate::format::link::Site;
use crate::format::text::{Problem, Source};

const FILE: &str = "site.txt";

/// The site that was remembered, if one was.
pub fn remembered_site(settings: &Path) -> Result<Option<Site>, Problem> {
    let path = settings.with_file_name(FILE);
    let parse = |file: Source| file.text.parse().map_err(|cause| Problem::with(&file.name, cause));
    super::has_file(&path).then(|| Source::read(&path, super::here()).and_then(parse)).transpose()
}

/// Remembers a site for later links.
pub fn remember_site(settings: &Path, site: &Site) -> Result<(), Problem> {
    super::replace(&settings.with_file_name(FILE), format!("{site}\n"))
}
