//! How a file's text was stored, so that it can be stored the same way again.

/// The ways in which editors store text, told apart by the file's first bytes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Encoding {
    /// UTF-8 with no byte-order mark, as most editors write it.
    #[default]
    Utf8,
    /// UTF-8 with a byte-order mark, which the two kinds of UTF-16 always have.
    MarkedUtf8,
    /// UTF-16 with the low byte first, as Windows PowerShell writes it.
    Utf16Le,
    /// UTF-16 with the high byte first.
    Utf16Be,
}

impl Encoding {
    pub(super) fn of(bytes: &[u8]) -> Self {
        match encoding_rs::Encoding::for_bom(bytes) {
            None => Self::Utf8,
            Some((encoding, _)) if encoding == encoding_rs::UTF_16LE => Self::Utf16Le,
            Some((encoding, _)) if encoding == encoding_rs::UTF_16BE => Self::Utf16Be,
            Some(_) => Self::MarkedUtf8,
        }
    }

    /// The bytes of a file that holds this text, with any byte-order mark.
    pub fn encode(self, text: &str) -> Vec<u8> {
        let marked = format!("\u{feff}{text}");
        match self {
            Self::Utf8 => text.into(),
            Self::MarkedUtf8 => marked.into(),
            Self::Utf16Le => marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            Self::Utf16Be => marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        }
    }
}
