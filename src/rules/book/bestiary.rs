//! The shape of `bestiary.toml`.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::rules::Roll;

pub type Bestiary = BTreeMap<Species, StatLine>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Species {
    CrazedSailor,
    GiantTapeworm,
    Crustacean,
    GiantIsopod,
    BerserkWhale,
    MechanizedShark,
    GyreIslander,
    MerfolkRaider,
    WingedSquid,
    Echindaspawn,
    Ningen,
    SeaSnake,
    UndeadSailor,
    Mimic,
    GiantSquid,
    Ghost,
    FetalSeaBeast,
    SeaBeastHeart,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct StatLine {
    pub name: String,
    pub hd: Roll,
    pub def: i32,
    pub mv: u32,
    pub damage: Roll,
    #[expect(dead_code, reason = "it is in the text's stat lines, and no rule in play calls for a creature's save")]
    pub sv: u32,
    pub mo: u32,
    /// Attacks a round, where that is more than one.
    pub attacks: Option<u32>,
    #[serde(default)]
    pub breathes_air: bool,
    /// The whole group attacks once a round, as one.
    #[serde(default)]
    pub swarms: bool,
    #[serde(default)]
    pub suction: bool,
    pub fighting: Option<Fighting>,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Fighting {
    pub radius: f32,
    pub reach: f32,
    pub width: f32,
    pub wind_up: f32,
    pub lunge: f32,
}
