//! JSON that lz-string has packed into a link.

use serde_json::Value;

use crate::token::Place;
use crate::{LONGEST_LINE, ReadError};

/// The longest compressed text. Each code of lz-string adds at most one character more than the longest before
/// it, so this many symbols cannot expand past 35 million characters.
pub(crate) const LONGEST_COMPRESSED: usize = 16 << 10;

/// Whether the text starts as `{"` does once it is packed.
pub(super) fn is_object(text: &str) -> bool {
    text.starts_with("N4I")
}

pub(super) fn json(text: &str, place: Place) -> Result<Value, ReadError> {
    if text.len() > LONGEST_COMPRESSED {
        let most = LONGEST_COMPRESSED >> 10;
        return Err(place.unsupported(format!("a link may take {most} KiB: export the puzzle as JSON")));
    }
    // The alphabet for addresses is that of Base64, with `-` in the place of `/`.
    let units =
        lz_str::decompress_from_base64(&text.replace('-', "/")).filter(|units| units.len() <= LONGEST_LINE);
    let value = units.and_then(|units| serde_json::from_str(&String::from_utf16_lossy(&units)).ok());
    value.ok_or_else(|| place.error("this link is damaged or cut short: copy all of it"))
}
