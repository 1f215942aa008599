//! The state of an unfinished world, and the rules that it is played by.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::burrow;
use crate::campaign::voyage::Voyage;
use crate::content::house_rules::HouseRules;
use crate::content::{Difficulty, Rulebook, TradeId, VowId};
use crate::leviathan::bequest::Bequest;
use crate::leviathan::sea::SeaChase;
use crate::rules::Seed;
use crate::rules::packing::{DecodeError, Packed};
use crate::rules::snapshot::Snapshot;

/// The house rules, difficulty, vows and voyage that a world is played by.
#[derive(Resource, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct WorldRules {
    pub house: Option<SavedHouseRules>,
    pub difficulty: Difficulty,
    #[serde(default)]
    pub vows: Vec<VowId>,
    /// For the world of the day: the trade of the sailor whom everyone dives as.
    #[serde(default)]
    pub daily: Option<TradeId>,
    /// The voyage that the world is part of.
    #[serde(default)]
    pub voyage: Option<Voyage>,
}

/// House rules as they are saved.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SavedHouseRules {
    /// The name of the file that they came in, if that is known.
    pub name: Option<String>,
    /// TOML that holds only what they change.
    pub text: String,
}

impl SavedHouseRules {
    /// Makes the saved form of house rules. There is none for a file that changes nothing.
    pub fn new(house: &HouseRules) -> Option<Self> {
        Some(Self { name: house.name.clone(), text: house.to_minimal_toml()? })
    }

    /// Returns "house rules", with the file's name if it is known.
    pub fn label(&self) -> String {
        self.name.as_ref().map_or("house rules".into(), |name| format!("house rules ({name})"))
    }
}

impl WorldRules {
    /// The rules of the world of the day that has this seed: standard and fair, with its own sailor and vow.
    pub fn of_the_day(seed: &Seed) -> Self {
        let (rules, mut dice) = (Rulebook::standard(), seed.dice("daily"));
        let daily = rules.trades.keys().nth(dice.index(rules.trades.len())).copied();
        Self { vows: Vec::from_iter(rules.vows.keys().nth(dice.index(rules.vows.len())).copied()), daily, ..default() }
    }

    /// Whether the world is part of a voyage whose ship is in port.
    pub fn is_in_port(&self) -> bool {
        self.voyage.as_ref().is_some_and(|voyage| voyage.strait.is_none())
    }

    /// Builds the rulebook: the standard rules, then the house rules, the difficulty, the vows and the voyage.
    pub fn rulebook(&self) -> Result<Rulebook, DecodeError> {
        let house = self.house.as_ref().map(|file| HouseRules::parse(&file.text)).transpose();
        let house = house.map_err(DecodeError::new)?;
        let rules = self.difficulty.applied_to(house.as_ref().map_or(Rulebook::standard(), |house| &house.rulebook));
        Ok(self.voyage.iter().fold(rules.under_vows(&self.vows), |rules, voyage| voyage.apply_to(rules)))
    }
}

/// Where the playback of a burrow's history was left.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct SavedPlayback {
    /// How many entries of the history have been shown.
    pub shown: usize,
    /// The place of the playback speed in its list.
    pub speed: usize,
    pub is_paused: bool,
}

/// The saved state of an unfinished game, in the burrow, at sea or in the Leviathan.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum SaveGame {
    Burrow {
        snapshot: Snapshot,
        playback: SavedPlayback,
    },
    Sea {
        bequest: Packed,
        chase: Packed,
    },
    Leviathan {
        snapshot: Snapshot,
    },
    /// All that a port needs is in its voyage.
    Port,
}

/// A [`SaveGame`] that is known to load. While it is a resource, the next screen continues it.
#[derive(Resource)]
pub enum LoadedGame {
    Burrow { snapshot: Snapshot, playback: SavedPlayback },
    Sea { bequest: Box<Bequest>, chase: SeaChase },
    Leviathan { snapshot: Snapshot },
    Port,
}

impl SaveGame {
    /// Decodes the save and tries it in a scratch `World`, so that a bad one is found before the game depends on it.
    pub fn load(self) -> Result<LoadedGame, DecodeError> {
        Ok(match self {
            Self::Burrow { snapshot, playback } => {
                snapshot.restore(&mut World::new(), &burrow::saved::saved_columns())?;
                LoadedGame::Burrow { snapshot, playback }
            }
            Self::Sea { bequest, chase } => LoadedGame::Sea { bequest: bequest.unpack()?, chase: chase.unpack()? },
            Self::Port => LoadedGame::Port,
            Self::Leviathan { snapshot } => {
                snapshot.restore(&mut World::new(), &crate::campaign::autoplay::snapshot_columns())?;
                LoadedGame::Leviathan { snapshot }
            }
        })
    }
}
