//! A text as the letters that a link can carry: gzip, then URL-safe Base64. Gzip's checksum finds any damage.

use std::io::{ErrorKind, Read, Write};

use base64::Engine;
use base64::alphabet::URL_SAFE;
use base64::engine::general_purpose::{GeneralPurpose, NO_PAD};
use flate2::Compression;
use flate2::read::GzDecoder;
use flate2::write::GzEncoder;

/// The most letters that a link's bundle is packed into. With its site it then fits a course site's field of 64 KB.
pub const MAX_LETTERS: usize = 64_000;
/// The most that those letters unpack to. Scenes and brains shrink about eightfold, so only a bomb comes near it.
const MAX_MEGABYTES: usize = 8;

const BASE64: GeneralPurpose = GeneralPurpose::new(&URL_SAFE, NO_PAD.with_decode_allow_trailing_bits(true));
const ADVICE: &str = "copy all of it, or ask for it as a file";

/// None if it is too large for a link.
pub(super) fn pack(text: &str) -> Option<String> {
    (text.len() <= MAX_MEGABYTES << 20).then_some(())?;
    let mut encoder = GzEncoder::new(Vec::new(), Compression::best());
    let packed = encoder.write_all(text.as_bytes()).and_then(|()| encoder.finish()).expect("memory can be written");
    Some(BASE64.encode(packed)).filter(|letters| letters.len() <= MAX_LETTERS)
}

/// Skips whatever cannot be Base64, and ignores what follows the end.
pub(super) fn unpack(text: &str) -> Result<Vec<u8>, String> {
    let mut letters = Vec::from_iter(text.bytes().filter(|it| it.is_ascii_alphanumeric() || b"-_".contains(it)));
    if letters.len() > MAX_LETTERS {
        return Err(format!("is longer than the limit of {MAX_LETTERS} letters; ask for it as a file"));
    }
    // One letter alone holds no whole byte.
    letters.truncate(letters.len() - usize::from(letters.len() % 4 == 1));
    let (packed, mut bytes) = (BASE64.decode(letters).expect("only Base64 is left"), Vec::new());
    match GzDecoder::new(&packed[..]).take((MAX_MEGABYTES << 20) as u64 + 1).read_to_end(&mut bytes) {
        Ok(size) if size > MAX_MEGABYTES << 20 => Err(format!("unpacks to more than the limit of {MAX_MEGABYTES} MB")),
        Ok(_) => Ok(bytes),
        Err(error) if error.kind() == ErrorKind::UnexpectedEof => Err(format!("is cut short; {ADVICE}")),
        Err(_) => Err(format!("is damaged; {ADVICE}")),
    }
}
