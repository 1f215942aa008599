//! The lands that a burrow may lie under, read from `assets/lands.toml`.

use std::sync::LazyLock;

use serde::Deserialize;

use crate::rules::Seed;
use crate::rules::assets::embedded;
use crate::rules::id::{Registry, define_id};

define_id!(
    /// The key of a land.
    LandId
);
define_id!(
    /// The key of a kind of rock.
    RockId
);

/// One land: its rock, and what can be caught there.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct LandDef {
    pub name: String,
    /// Its layers from the top: each one's thickness in tiles, its rock, and its tone from 0 to 1.
    pub strata: Vec<(f32, RockId, f32)>,
    pub wildlife: Vec<String>,
    pub travellers: Vec<String>,
}

/// The contents of `lands.toml`.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Lands {
    /// How hard each rock is to dig, from 0 to 1.
    pub rocks: Registry<RockId, f32>,
    pub lands: Registry<LandId, LandDef>,
}

/// Every land and rock, parsed on first use.
pub static LANDS: LazyLock<Lands> = LazyLock::new(|| embedded!("lands.toml"));

impl LandId {
    /// The land that a seed's burrow lies under.
    pub fn of(seed: &Seed) -> Self {
        *seed.dice("land").pick(&Vec::from_iter(LANDS.lands.keys().copied()))
    }

    pub fn def(self) -> &'static LandDef {
        &LANDS.lands[&self]
    }
}
