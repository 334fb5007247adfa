//! How a file's text was stored, so that it can be stored the same way again.

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Encoding {
    #[default]
    Utf8,
    /// With a byte-order mark, as the UTF-16s always have.
    MarkedUtf8,
    Utf16Le,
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
