//! Values as bytes: MessagePack with named fields, so that fields can be added, in gzip, whose checksum finds damage.

use std::io::{Read, Write};

pub use ciborium::Value;
use flate2::Compression;
use flate2::read::GzDecoder;
use flate2::write::GzEncoder;
use serde::Serialize;
use serde::de::DeserializeOwned;

/// Far more than the longest age unpacks to.
const MOST_BYTES: u64 = 256 << 20;

#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct Damage(String);

impl Damage {
    pub fn new(cause: impl ToString) -> Self {
        Self(cause.to_string())
    }
}

pub fn pack<T: Serialize + ?Sized>(value: &T) -> Vec<u8> {
    deflate(&rmp_serde::to_vec_named(value).expect("what is saved is plain data"))
}

pub fn unpack<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, Damage> {
    read(&rmp_serde::from_slice(&inflate(bytes)?).map_err(Damage::new)?)
}

/// A `Value` asks each type only for the form that it was written in, which takes half the code of asking for any.
pub fn read<T: DeserializeOwned>(value: &Value) -> Result<T, Damage> {
    // MessagePack has an empty list for a marker.
    let is_a_marker = size_of::<T>() == 0;
    if is_a_marker { &Value::Null } else { value }.deserialized().map_err(Damage::new)
}

fn deflate(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(bytes).and_then(|()| encoder.finish()).expect("memory takes any write")
}

fn inflate(bytes: &[u8]) -> Result<Vec<u8>, Damage> {
    let mut plain = Vec::new();
    GzDecoder::new(bytes).take(MOST_BYTES).read_to_end(&mut plain).map_err(Damage::new)?;
    Ok(plain)
}
