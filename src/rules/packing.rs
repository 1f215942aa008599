//! Packs values as MessagePack with named fields, so that fields can be added, in gzip, whose checksum finds damage.

use std::hash::Hasher;
use std::io::{Read, Write};
use std::sync::{Arc, LazyLock};

pub use ciborium::Value;
pub use flate2::Compression;
use flate2::read::GzDecoder;
use flate2::write::GzEncoder;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_bytes::ByteBuf;

/// The most bytes that any value unpacks to: the progress of some thousands of worlds.
pub const MAX_UNPACKED_BYTES: u64 = 512 << 20;

/// The error for saved bytes that do not hold the value that they should.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct DecodeError(String);

impl DecodeError {
    pub fn new(cause: impl ToString) -> Self {
        Self(cause.to_string())
    }
}

/// A value that has been turned into bytes. It is cheap to clone, and is compressed only if it is written.
#[derive(Clone)]
pub struct Packed {
    /// A hash of the bytes that it was made from, which tells whether a value has changed.
    digest: u64,
    compressed: Arc<LazyLock<Vec<u8>, Box<dyn FnOnce() -> Vec<u8> + Send>>>,
}

impl Packed {
    pub fn new<T: Serialize + ?Sized>(value: &T) -> Self {
        Self::from_bytes(serialize(value), |plain| gzip(&plain, Compression::fast()))
    }

    /// Hashes the bytes, and defers `compress` until they are needed.
    fn from_bytes(bytes: Vec<u8>, compress: fn(Vec<u8>) -> Vec<u8>) -> Self {
        let mut hasher = std::hash::DefaultHasher::new();
        hasher.write(&bytes);
        Self { digest: hasher.finish(), compressed: Arc::new(LazyLock::new(Box::new(move || compress(bytes)))) }
    }

    pub fn unpack<T: DeserializeOwned>(&self) -> Result<T, DecodeError> {
        unpack(&self.compressed)
    }
}

impl PartialEq for Packed {
    fn eq(&self, other: &Self) -> bool {
        self.digest == other.digest
    }
}

impl Serialize for Packed {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_bytes(&self.compressed)
    }
}

impl<'de> Deserialize<'de> for Packed {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Ok(Self::from_bytes(ByteBuf::deserialize(deserializer)?.into_vec(), |compressed| compressed))
    }
}

/// Serializes a value to gzipped MessagePack.
pub fn pack<T: Serialize + ?Sized>(value: &T, compression: Compression) -> Vec<u8> {
    gzip(&serialize(value), compression)
}

/// Deserializes a value from gzipped MessagePack.
pub fn unpack<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, DecodeError> {
    let mut plain = Vec::new();
    GzDecoder::new(bytes).take(MAX_UNPACKED_BYTES).read_to_end(&mut plain).map_err(DecodeError::new)?;
    from_value(&rmp_serde::from_slice(&plain).map_err(DecodeError::new)?)
}

/// Reads a typed value from an untyped one, which takes half the code of reading each type from bytes.
pub fn from_value<T: DeserializeOwned>(value: &Value) -> Result<T, DecodeError> {
    // MessagePack has an empty list for a marker.
    let is_a_marker = size_of::<T>() == 0;
    if is_a_marker { &Value::Null } else { value }.deserialized().map_err(DecodeError::new)
}

/// Serializes a value to MessagePack, with its field names.
fn serialize<T: Serialize + ?Sized>(value: &T) -> Vec<u8> {
    rmp_serde::to_vec_named(value).expect("what is saved is plain data")
}

fn gzip(bytes: &[u8], compression: Compression) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), compression);
    encoder.write_all(bytes).and_then(|()| encoder.finish()).expect("memory takes any write")
}
