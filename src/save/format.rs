//! Encodes and decodes a saved file: `SILKMAW`, the format's version in four little-endian bytes, and a packed value.

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::rules::packing::{self, Compression, DecodeError};

/// The bytes that every saved file begins with.
const MAGIC: &[u8] = b"SILKMAW";
/// The save format's version.
/// Raise it when a released game could not read what is written, and add a module to `migrate`.
pub(super) const VERSION: u32 = 2;

/// Why a saved file could not be decoded.
#[derive(Debug, thiserror::Error)]
pub enum FormatError {
    #[error("is damaged")]
    Damaged(#[from] DecodeError),
    #[error("is from a newer Silkmaw")]
    Newer,
}

/// Whether a file begins as all of the game's own files do.
pub fn has_save_magic(bytes: &[u8]) -> bool {
    bytes.starts_with(MAGIC)
}

/// Encodes a value as a saved file. Its large parts are compressed already, so the whole gets only a checksum.
pub(super) fn encode<T: Serialize>(value: &T) -> Vec<u8> {
    [MAGIC, &VERSION.to_le_bytes(), &packing::pack(value, Compression::none())].concat()
}

/// Splits a file into its version and its packed value.
pub(super) fn split_header(bytes: &[u8]) -> Result<(u32, &[u8]), FormatError> {
    let parts = bytes.strip_prefix(MAGIC).and_then(<[u8]>::split_first_chunk);
    match parts.map(|(version, packed)| (u32::from_le_bytes(*version), packed)) {
        Some((version @ 1..=VERSION, packed)) => Ok((version, packed)),
        Some((1.., _)) => Err(FormatError::Newer),
        _ => Err(DecodeError::new("it is not a save").into()),
    }
}

/// Decodes a saved file whose version is known from its name.
pub(super) fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, FormatError> {
    Ok(packing::unpack(split_header(bytes)?.1)?)
}
