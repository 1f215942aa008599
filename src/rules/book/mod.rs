//! The rulebook: every table, stat line and tuning figure, read from `assets/rules`.

mod ages;
mod bestiary;
mod leviathan;
mod play;
mod spiders;
mod spoils;
mod thread;

use std::sync::LazyLock;

use bevy::prelude::*;
use serde::Deserialize;
use serde::de::DeserializeOwned;

pub use ages::*;
pub use bestiary::*;
pub use leviathan::*;
pub use play::*;
pub use spiders::*;
pub use spoils::*;
pub use thread::*;

/// Reads a TOML file under `assets` that is built into the binary.
macro_rules! embedded {
    ($path:literal) => {
        $crate::rules::book::read(include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/assets/", $path)), $path)
    };
}
pub(crate) use embedded;

/// By way of a `Value`, as house rules are read, so that the download holds one reader of each type and not two.
pub(crate) fn read<T: DeserializeOwned>(text: &str, path: &str) -> T {
    let read = toml::from_str(text).and_then(|table| toml::Value::Table(table).try_into());
    read.unwrap_or_else(|error| panic!("assets/{path}: {error}"))
}

macro_rules! chapters {
    ($($name:literal),*) => {
        concat!($(include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/assets/rules/", $name, ".toml")), "\n"),*)
    };
}

/// The standard rules, as one TOML document with its comments.
pub const TEXT: &str = chapters!("foreword", "spiders", "ages", "leviathan", "bestiary", "spoils", "play", "thread");

#[derive(Resource, Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Rulebook {
    pub spiders: SpiderRules,
    pub ages: AgeRules,
    pub leviathan: LeviathanRules,
    pub bestiary: Bestiary,
    pub play: PlayRules,
    pub spoils: Spoils,
    pub thread: ThreadRules,
}

impl Rulebook {
    pub fn standard() -> &'static Self {
        static STANDARD: LazyLock<Rulebook> = LazyLock::new(|| read(TEXT, "rules"));
        &STANDARD
    }
}

/// What an organ, a species or the like is called in the TOML files.
pub fn key_of(thing: impl serde::Serialize) -> String {
    serde_json::to_value(thing).ok().and_then(|key| key.as_str().map(Into::into)).unwrap_or_default()
}

impl Default for Rulebook {
    fn default() -> Self {
        Self::standard().clone()
    }
}
