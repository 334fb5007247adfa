//! Showing text from a stranger's file safely.

/// Whether a character gives a terminal an order, or changes the direction of the text.
pub fn controls_terminal(letter: char) -> bool {
    letter.is_control() || matches!(letter, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// A user's text on one line, with nothing in it that [`controls_terminal`].
pub fn printable(text: &str) -> String {
    text.chars()
        .map(|letter| if controls_terminal(letter) { letter.escape_default().to_string() } else { letter.into() })
        .collect()
}
