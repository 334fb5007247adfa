//! The `key=value` parts of a link's fragment, as mail and chat programs leave them.

use std::collections::BTreeMap;
use std::str::FromStr;

use percent_encoding::percent_decode_str;

use crate::format::text::{printable, suggest};

const KEYS: [&str; 8] = ["scene", "lesson", "open", "bundle", "brain", "seed", "step", "embed"];
/// A message quotes no more of a word than this.
const QUOTED: usize = 60;

/// The fields that have yet to be taken.
pub(super) struct Fields(BTreeMap<String, String>);

impl Fields {
    /// Undoes percent-encoding, HTML's `&amp;`, wrapped and quoted lines, a tracker's `?`, and the punctuation of a
    /// sentence round the link.
    pub fn of(link: &str) -> Self {
        let decoded = percent_decode_str(link).decode_utf8_lossy();
        let fragment = decoded.rsplit_once('#').map_or("", |(_, fragment)| fragment);
        let lines = fragment.lines().map(|line| line.trim_matches(|it: char| it.is_whitespace() || it == '>'));
        let joined = String::from_iter(lines).replace("&amp;", "&");
        let parts = joined.split('?').next().unwrap_or_default().split('&');
        let parts = parts.map(|part| part.trim_end_matches(|letter: char| !letter.is_alphanumeric()));
        let fields = parts.filter(|part| !part.is_empty()).map(|part| part.split_once('=').unwrap_or((part, "")));
        Self(fields.map(|(key, value)| (key.into(), value.into())).collect())
    }

    pub fn take(&mut self, key: &str) -> Option<String> {
        self.0.remove(key)
    }

    pub fn take_number<T: FromStr>(&mut self, key: &str) -> Result<Option<T>, String> {
        let parse =
            |text: String| text.parse().map_err(|_| format!("`{key}` takes a whole number, and not {}", quoted(&text)));
        self.take(key).map(parse).transpose()
    }

    /// Drops the fields that are none of ours.
    pub fn drop_unknown(&mut self) {
        self.0.retain(|key, _| KEYS.contains(&key.as_str()));
    }

    /// Refuses any field that is left.
    pub fn finish(self) -> Result<(), String> {
        let Some(key) = self.0.keys().min_by_key(|key| KEYS.contains(&key.as_str())) else { return Ok(()) };
        Err(match KEYS.contains(&key.as_str()) {
            true => format!("`{key}` does not go with the rest of it"),
            false => {
                let key = String::from_iter(key.chars().take(QUOTED));
                format!("is cut short or mistyped at {}; {}", quoted(&key), suggest(&key, KEYS))
            }
        })
    }
}

/// The start of a stranger's word, for a message.
pub(super) fn quoted(word: &str) -> String {
    format!("`{}`", printable(&String::from_iter(word.chars().take(QUOTED))))
}
