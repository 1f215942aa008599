//! A saved file: `SILKMAW`, the format's version in four little-endian bytes, and a packed value.

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::rules::packing::{self, Damage};

const MAGIC: &[u8] = b"SILKMAW";
/// Raise it when an earlier release could not read what is written, and add fixtures of the new one.
const VERSION: u32 = 1;

#[derive(Debug, thiserror::Error)]
pub enum Unreadable {
    #[error("is damaged")]
    Damaged(#[from] Damage),
    #[error("is from a newer Silkmaw")]
    Newer,
}

pub fn write<T: Serialize>(value: &T) -> Vec<u8> {
    [MAGIC, &VERSION.to_le_bytes(), &packing::pack(value)].concat()
}

pub fn read<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, Unreadable> {
    let parts = bytes.strip_prefix(MAGIC).and_then(<[u8]>::split_first_chunk);
    match parts.map(|(version, packed)| (u32::from_le_bytes(*version), packed)) {
        Some((1..=VERSION, packed)) => Ok(packing::unpack(packed)?),
        Some((1.., _)) => Err(Unreadable::Newer),
        _ => Err(Damage::new("it is not a save").into()),
    }
}
