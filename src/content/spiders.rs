//! The types that `spiders.toml` is read into: the rules of the Age of Spiders.

use serde::{Deserialize, Serialize};

use crate::rules::id::{Registry, define_id};
use crate::rules::{Chance, Roll, RollTable};

/// The tables and numbers of the Age of Spiders.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SpiderRules {
    pub founders: u32,
    /// How many prey a lair's larder holds.
    pub lair_larder: u32,
    /// How many prey the Queen's larder holds.
    pub royal_larder: u32,
    /// What the Queen adds to her roll in a fight.
    pub queen_bonus: u32,
    pub fight: Roll,
    /// How many prey the Queen eats each summer.
    pub queen_appetite: Roll,
    pub year_limit: u32,
    pub hunting: RollTable<HuntResult<Roll>>,
    pub burrowing: Vec<BurrowingRow>,
    /// The chambers that house rules add.
    #[serde(default)]
    pub chambers: Registry<ChamberId, ChamberDef>,
    pub spring: SpringRules,
    pub end: AgeEndRules,
}

/// The result of a spider's hunt. The table has dice for the prey, and a finished hunt has their number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum HuntResult<Prey = u32> {
    Attack,
    Nothing,
    Wildlife(Prey),
    Travellers(Prey),
}

impl HuntResult<Roll> {
    /// Turns a table's row into a finished hunt, by rolling for the number of prey.
    pub fn rolled(self, roll: impl FnOnce(Roll) -> u32) -> HuntResult {
        match self {
            Self::Attack => HuntResult::Attack,
            Self::Nothing => HuntResult::Nothing,
            Self::Wildlife(prey) => HuntResult::Wildlife(roll(prey)),
            Self::Travellers(prey) => HuntResult::Travellers(roll(prey)),
        }
    }
}

impl HuntResult {
    /// How many prey were caught.
    pub fn prey(self) -> u32 {
        match self {
            Self::Wildlife(prey) | Self::Travellers(prey) => prey,
            Self::Attack | Self::Nothing => 0,
        }
    }
}

/// A row of the Burrowing table: a chamber to dig, and the population that it needs.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct BurrowingRow {
    pub population: u32,
    pub work: DigProject,
}

/// A chamber or other project that the spiders can dig in the fall.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum DigProject {
    Midden,
    QueensLair,
    Loom,
    CountlessEyes,
    WebOfWorlds,
    OpeningTheWeb,
}

define_id! {
    /// The key of an entry in `spiders.chambers`.
    ChamberId
}

define_id! {
    /// A name or a line from the rules, which is as cheap to copy as an id.
    Phrase
}

/// A chamber that house rules add. The spiders dig it beside their other work.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ChamberDef {
    pub name: Phrase,
    #[serde(default = "ChamberDef::usual_story")]
    pub story: Phrase,
    /// How many spiders it takes to dig it.
    #[serde(default)]
    pub population: u32,
    #[serde(default = "ChamberDef::usually_holds_treasure")]
    pub holds_treasure: bool,
}

impl ChamberDef {
    fn usual_story() -> Phrase {
        Phrase("The sisters know what it is for, and do not discuss it.")
    }

    fn usually_holds_treasure() -> bool {
        true
    }
}

/// The rules for the new spiders that arrive each spring.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SpringRules {
    /// The population at which no more arrive.
    pub crowded_at: u32,
    pub brood: Roll,
    /// Replaces `brood` once the Chamber of Countless Eyes is dug.
    pub brood_with_eyes: Roll,
    /// The prey that a newcomer's larder starts with.
    pub first_prey: u32,
    /// The chance that a newcomer is a pilgrim, once that chamber is dug.
    pub pilgrims: Chance,
}

/// The rolls made when the Age of Spiders ends.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct AgeEndRules {
    /// The chance that each sister leaves the burrow.
    pub leaves: Chance,
    /// A larder leaves loot if this rolls no more than its prey.
    pub larder: Roll,
}
