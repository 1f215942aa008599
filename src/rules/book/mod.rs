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

use super::{Seed, words};

/// Reads a TOML file under `assets` that is built into the binary.
macro_rules! embedded {
    ($path:literal) => {
        $crate::rules::book::read(include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/assets/", $path)), $path)
    };
}
pub(crate) use embedded;

/// Reads TOML by way of a `Value`, so that the download holds one reader of each type and not two.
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
    /// The release whose defaults a printed rules file holds.
    pub version: u32,
    /// The dotted keys that house rules have changed.
    #[serde(skip)]
    pub changed_keys: Vec<String>,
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
        static STANDARD: LazyLock<Rulebook> = LazyLock::new(|| {
            let table = TEXT.parse().expect("assets/rules is TOML");
            Rulebook::from_table(table).unwrap_or_else(|error| panic!("assets/rules: {error}"))
        });
        &STANDARD
    }

    pub(super) fn from_table(table: toml::Table) -> Result<Self, serde_path_to_error::Error<toml::de::Error>> {
        serde_path_to_error::deserialize(toml::Value::Table(table))
    }

    /// Gives each creature the name that it has in this seed's beast.
    pub fn with_names_for(mut self, seed: &Seed) -> Self {
        for (species, line) in &mut self.bestiary {
            let names = [vec![line.name.clone()], std::mem::take(&mut line.other_names)].concat();
            line.name = seed.dice(&format!("name of {}", key_of(species))).pick(&names).clone();
        }
        self
    }

    /// Rewrites prose about a species to use the name that these rules give it.
    pub fn renamed(&self, species: Species, prose: &str) -> String {
        words::renamed(prose, &Self::standard().bestiary[&species].name, &self.bestiary[&species].name)
    }

    /// Lists what house rules have changed, for a reader. There is no list under the standard rules.
    pub fn changes_in_words(&self) -> Option<String> {
        let in_words = |key: &String| {
            let of_a_creature = self.bestiary.iter().find_map(|(species, line)| {
                Some(format!("the {}’s {}", line.name, key.strip_prefix(&format!("bestiary.{}.", key_of(species)))?))
            });
            of_a_creature.unwrap_or_else(|| key.clone())
        };
        (!self.changed_keys.is_empty()).then(|| words::list(&Vec::from_iter(self.changed_keys.iter().map(in_words))))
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
