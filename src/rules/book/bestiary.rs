//! The shape of `bestiary.toml`.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::rules::{HitDice, Roll};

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
    Spider,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct StatLine {
    pub name: String,
    /// Other creatures that share this line. Each beast holds one of them, or the one in `name`.
    #[serde(default)]
    pub other_names: Vec<String>,
    pub hd: HitDice,
    pub def: i32,
    pub mv: u32,
    pub damage: Roll,
    pub sv: u32,
    pub mo: u32,
    /// Attacks a round, where that is more than one.
    pub attacks: Option<u32>,
    #[serde(default)]
    pub breathes_air: bool,
    /// The whole group attacks once a round, as one.
    #[serde(default)]
    pub swarms: bool,
    pub hold: Option<Hold>,
    #[serde(default)]
    pub xp_drain: u32,
    #[serde(default)]
    pub habits: Vec<Habit>,
    pub fighting: Fighting,
}

impl StatLine {
    pub fn has(&self, habit: Habit) -> bool {
        self.habits.contains(&habit)
    }
}

/// What a solid hit goes on to do, until the creature is struck or dodged free.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Hold {
    Suction,
    Grapple,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Habit {
    /// Follows its quarry through doors.
    Pursues,
    /// Is clear of whatever lies on the floor.
    Flies,
    /// Hits whatever is in its way, friend or foe.
    Tramples,
    /// Lies still until someone is very near.
    Lurks,
    /// Never strikes first.
    Peaceful,
}

#[derive(Clone, Copy, Debug, Default, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
pub struct Fighting {
    pub style: Style,
    pub radius: f32,
    pub reach: f32,
    /// Across a lane or a spot, or the angle of a sweep in radians.
    pub width: f32,
    pub wind_up: f32,
    pub lunge: f32,
    pub stall: f32,
    pub stand_off: f32,
    pub circling: f32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Style {
    #[default]
    None,
    Lane,
    Sweep,
    /// All round itself.
    Burst,
    /// On the ground where its quarry stands.
    Spot,
    /// The same, and it lands there.
    Leap,
    /// All its attacks at once, each a lane.
    Arms,
}
