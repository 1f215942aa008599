//! Reading the TOML files under `assets`, which are built into the binary.

use serde::de::DeserializeOwned;

/// Reads a TOML file under `assets` that is built into the binary.
macro_rules! embedded {
    ($path:literal) => {
        $crate::rules::assets::parse_embedded(
            include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/assets/", $path)),
            $path,
        )
    };
}

pub(crate) use embedded;

/// Parses an embedded TOML file, and panics with its path if it is malformed.
/// It goes by way of a `Value`, so that the web build holds one deserializer for each type and not two.
pub(crate) fn parse_embedded<T: DeserializeOwned>(text: &str, path: &str) -> T {
    let read = toml::from_str(text).and_then(|table| toml::Value::Table(table).try_into());
    read.unwrap_or_else(|error| panic!("assets/{path}: {error}"))
}

/// Returns the name under which an organ, a creature or the like is serialized in the TOML files.
pub fn key_of(thing: impl serde::Serialize) -> String {
    serde_json::to_value(thing).ok().and_then(|key| key.as_str().map(Into::into)).unwrap_or_default()
}
