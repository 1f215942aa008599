//! The rulebook: every table, stat line and tuning figure, read from `assets/rules`.

mod ages;
mod bestiary;
mod leviathan;
mod play;
mod spiders;
mod spoils;

use std::sync::LazyLock;

use bevy::prelude::*;

pub use ages::*;
pub use bestiary::*;
pub use leviathan::*;
pub use play::*;
pub use spiders::*;
pub use spoils::*;

/// Reads a TOML file under `assets` that is built into the binary.
macro_rules! embedded {
    ($path:literal) => {
        toml::from_str(include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/assets/", $path))).expect(concat!(
            "assets/",
            $path,
            " is well formed"
        ))
    };
}
pub(crate) use embedded;

#[derive(Resource, Clone, Debug)]
pub struct Rulebook {
    pub spiders: SpiderRules,
    pub ages: AgeRules,
    pub leviathan: LeviathanRules,
    pub bestiary: Bestiary,
    pub play: PlayRules,
    pub spoils: Spoils,
}

impl Rulebook {
    pub fn standard() -> &'static Self {
        static STANDARD: LazyLock<Rulebook> = LazyLock::new(|| Rulebook {
            spiders: embedded!("rules/spiders.toml"),
            ages: embedded!("rules/ages.toml"),
            leviathan: embedded!("rules/leviathan.toml"),
            bestiary: embedded!("rules/bestiary.toml"),
            play: embedded!("rules/play.toml"),
            spoils: embedded!("rules/spoils.toml"),
        });
        &STANDARD
    }
}

impl Default for Rulebook {
    fn default() -> Self {
        Self::standard().clone()
    }
}
