//! The types that `patron.toml` is read into: the omens that the watcher can send, and the prophecies on offer.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::ages::Disaster;
use super::features::Reward;
use crate::rules::id::{Registry, define_id};
use crate::rules::words::number_word;

define_id! {
    /// The key of an entry in `patron.prophecies`.
    ProphecyId
}

/// The rules of the watcher's part in Act I.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PatronRules {
    /// The seasons from the founding in which a favourite and a prophecy can be chosen.
    pub offer_seasons: u32,
    pub starting_omens: u32,
    /// One who has a favourite earns an omen after each so many years, and for each fight that she wins.
    pub years_per_omen: u32,
    pub most_earned: u32,
    /// What the omen `fangs` adds to a fight.
    pub fangs_bonus: u32,
    /// How many daughters the omen `brood` brings, if the die can give as many.
    pub blessed_brood: u32,
    /// The disasters from which two are offered.
    pub disasters: Vec<DisasterOffer>,
    pub omens: BTreeMap<OmenKind, OmenDef>,
    pub prophecies: Registry<ProphecyId, ProphecyDef>,
}

/// A disaster that an omen can call down, and what it washes out to sea for the dive.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct DisasterOffer {
    pub name: String,
    pub disaster: Disaster,
    pub rewards: Vec<Reward>,
}

/// A way in which the watcher can lean on the burrow's dice.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum OmenKind {
    /// A sister's next hunt takes travellers.
    Travellers,
    /// The Royal Larder loses its prey after the next tribute.
    Spoil,
    /// The favourite, or else the richest sister, attacks this one next summer.
    Grudge,
    /// A sister is in no fight until spring.
    Hide,
    /// A spider has a bonus in her next fight.
    Fangs,
    /// The next brood is a large one, and is all one spider's.
    Brood,
    /// A sister leaves for the sea.
    Dream,
    /// The next treasure is of one family of forms.
    Whisper,
    /// The Great Disaster is one of the two on offer.
    Disaster,
    /// Both dice of a fight are thrown again.
    Rethrow,
}

impl OmenKind {
    /// The letter that stands for it in a seed.
    pub fn code(self) -> char {
        match self {
            Self::Travellers => 't',
            Self::Spoil => 's',
            Self::Grudge => 'g',
            Self::Hide => 'h',
            Self::Fangs => 'v',
            Self::Brood => 'b',
            Self::Dream => 'd',
            Self::Whisper => 'w',
            Self::Disaster => 'c',
            Self::Rethrow => 'r',
        }
    }

    /// Whether its target is a spider's id.
    pub fn targets_a_spider(self) -> bool {
        matches!(self, Self::Travellers | Self::Grudge | Self::Hide | Self::Fangs | Self::Brood | Self::Dream)
    }
}

/// An omen's name, description and limits.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct OmenDef {
    pub name: String,
    pub means: String,
    /// How often it can be sent in one world, if there is a limit.
    pub limit: Option<usize>,
}

/// Something that the watcher can set out to bring about.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ProphecyDef {
    pub name: String,
    /// What must happen. `{count}` and `{year}` are filled in.
    pub means: String,
    pub tally: Tally,
    /// The tally that must be reached.
    pub count: u32,
    /// The last year that counts.
    pub by_year: u32,
    /// Whether the tally must instead stay below `count` until then.
    #[serde(default)]
    pub never: bool,
    /// What the sailor begins the dive with, if it comes true.
    pub rewards: Vec<Reward>,
}

impl ProphecyDef {
    /// Says what must happen, and by when.
    pub fn describe(&self) -> String {
        self.means.replace("{count}", &number_word(self.count as usize)).replace("{year}", &self.by_year.to_string())
    }
}

/// What a prophecy counts. "The favourite" is whoever has the favour at the time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Tally {
    Crownings,
    Usurpations,
    FavouriteCrowned,
    /// Crownings of a daughter of any favourite so far.
    DaughterCrowned,
    GranddaughterCrowned,
    PilgrimCrowned,
    FavouriteUsurps,
    FavouriteDies,
    /// Fights that the favourite wins while she is not Queen.
    FavouriteEats,
    /// Those of them that she wins with the smaller larder.
    FavouriteUpsets,
    FavouriteTravellers,
    FavouriteDaughters,
    /// Challenges that the favourite survives as Queen.
    FavouriteHolds,
    FavouriteWeaves,
    TreasuresWoven,
    /// Summers in which the Queen has nothing to eat.
    QueenStarves,
    /// Fights that kill both.
    Ties,
    /// Fights in which a spider eats her own mother.
    Matricides,
    /// Fights in which a founder dies.
    FounderDeaths,
    Deaths,
    WebDug,
    WebOpened,
}
