//! Where a player has got to in an unfinished world.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::format::Unreadable;
use crate::leviathan::sea::Voyage;
use crate::leviathan::thread::Bequest;
use crate::rules::house::HouseRules;
use crate::rules::packing::Damage;
use crate::rules::snapshot::Snapshot;
use crate::rules::{Difficulty, Rulebook, Seed, book};
use crate::{burrow, leviathan};

/// The rules that a world began with. They are kept whole, since the standard ones may change.
#[derive(Resource, Clone, PartialEq, Serialize, Deserialize)]
pub struct WorldRules {
    pub text: String,
    pub difficulty: Difficulty,
}

impl WorldRules {
    /// They come with their rulebook, which then need not be read from the text.
    pub fn new(house: Option<&HouseRules>, difficulty: Difficulty) -> (Self, Rulebook) {
        let (text, rulebook) =
            house.map_or((book::TEXT.into(), Rulebook::standard()), |house| (house.whole.to_string(), &house.rulebook));
        (Self { text, difficulty }, difficulty.applied_to(rulebook))
    }

    pub fn rulebook(&self) -> Result<Rulebook, Damage> {
        if self.text == book::TEXT {
            return Ok(self.difficulty.applied_to(Rulebook::standard()));
        }
        Ok(self.difficulty.applied_to(&HouseRules::read(&self.text).map_err(Damage::new)?.rulebook))
    }
}

#[derive(Serialize, Deserialize)]
pub struct Place {
    pub seed: Seed,
    pub rules: WorldRules,
    pub stage: Stage,
}

#[derive(Serialize, Deserialize)]
pub enum Stage {
    Burrow {
        world: Snapshot,
        /// How many entries of the annals have been shown.
        shown: usize,
        gear: usize,
    },
    Sea {
        bequest: Bequest,
        voyage: Voyage,
    },
    Leviathan {
        world: Snapshot,
    },
}

impl Place {
    /// Tries it in a world of its own, so that a bad save is found before the game depends on it.
    pub fn checked(self) -> Result<(Self, Rulebook), Unreadable> {
        match &self.stage {
            Stage::Burrow { world, .. } => world.restore(&mut World::new(), &burrow::saved::roster())?,
            Stage::Leviathan { world } => world.restore(&mut World::new(), &leviathan::saved::roster())?,
            Stage::Sea { .. } => {}
        }
        let rulebook = self.rules.rulebook()?;
        Ok((self, rulebook))
    }
}
