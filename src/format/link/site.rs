//! The address at which the program runs in a browser.

use std::fmt;
use std::str::FromStr;

/// With the longest fragment, a link stays under 65,000 letters.
const MAX_LETTERS: usize = 900;

/// The address of a page that runs the program, with no fragment. It can stand in a link and in HTML.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Site(String);

impl FromStr for Site {
    type Err = String;

    /// Any fragment is dropped, so a whole link names its site too.
    fn from_str(text: &str) -> Result<Self, String> {
        let address = text.trim().split('#').next().unwrap_or_default();
        let rest = ["https://", "http://"].into_iter().find_map(|scheme| address.strip_prefix(scheme));
        let host = rest.and_then(|rest| rest.split(['/', '?']).next()).unwrap_or_default();
        let is_unfit = |letter: char| letter.is_whitespace() || letter.is_control() || "\"<>\\".contains(letter);
        if host.is_empty() {
            Err("a site's address starts with https:// or http://, as in https://example.org/overrule/".into())
        } else if host.contains('@') {
            Err("this address holds a user's name or password, which every link would give away".into())
        } else if let Some(letter) = address.chars().find(|&letter| is_unfit(letter)) {
            Err(format!("an address cannot hold {letter:?}; copy it from the browser's address bar"))
        } else if address.len() > MAX_LETTERS {
            Err(format!("a site's address has at most {MAX_LETTERS} letters"))
        } else {
            Ok(Self(address.into()))
        }
    }
}

impl fmt::Display for Site {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.0)
    }
}
