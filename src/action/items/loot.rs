//! Treasure, arms, relics and remains: anything that can be looted.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::action::components::DiveEntity;
use crate::content::{
    ArmId, BodyId, CreatureId, CurseId, Enchantment, GuardKind, RelicKind, Rulebook, Supply, TreasureKind,
};
use crate::rules::Dice;

/// An item that can be picked up, with its worth, weight and any weapon, curse or relic power.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[require(DiveEntity)]
pub struct Loot {
    pub kind: LootKind,
    pub gold: u32,
    /// In pounds.
    pub weight: u32,
    pub arm: Option<ArmId>,
    pub curse: Option<CurseId>,
    /// A trap that has not been sprung, or a claim that has not been pressed.
    pub guard: Option<GuardKind>,
    /// Whether it has given its xp.
    pub is_found: bool,
    pub relic: Option<RelicKind>,
    /// Whether it is one of the three quest relics.
    pub is_sought: bool,
    /// Whether its power has been used up.
    pub is_spent: bool,
}

/// What a piece of loot is: treasure, remains or flotsam.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum LootKind {
    Treasure(TreasureKind),
    /// The remains of a dead creature or, with no species, of someone who came before.
    Remains(Option<CreatureId>, Supply),
    /// Debris that has newly washed in.
    Flotsam(Supply),
}

impl Loot {
    /// Loot with only a worth and a weight: no weapon, curse, guard or relic.
    pub const fn plain(kind: LootKind, gold: u32, weight: u32) -> Self {
        Self {
            kind,
            gold,
            weight,
            arm: None,
            curse: None,
            guard: None,
            is_found: false,
            relic: None,
            is_sought: false,
            is_spent: false,
        }
    }

    /// One of the three quest relics. It weighs nothing, so it is never dropped.
    pub fn quest_relic(make: RelicKind, rulebook: &Rulebook) -> Self {
        let plain = Self::plain(LootKind::Treasure(TreasureKind::Artifact), rulebook.thread.relics.gold, 0);
        Self { relic: Some(make), is_sought: true, ..plain }
    }

    /// The power that it still has, if it is a relic.
    pub fn power<'a>(&self, rulebook: &'a Rulebook) -> Option<&'a Enchantment> {
        self.relic.filter(|_| !self.is_spent).map(|relic| rulebook.power_of(relic).1)
    }

    /// Its curse and then its power, if it has them.
    pub fn enchantments<'a>(&self, rulebook: &'a Rulebook) -> impl Iterator<Item = &'a Enchantment> + use<'a> {
        self.curse.map(|curse| &rulebook.spoils.curses[&curse]).into_iter().chain(self.power(rulebook))
    }

    /// Rolls weightless remains or flotsam, holding random gold and perhaps a torch or bandage.
    pub fn roll_scraps(kind: impl FnOnce(Supply) -> LootKind, rulebook: &Rulebook, dice: &mut Dice) -> Self {
        let rules = &rulebook.play.remains;
        Self::plain(kind(*rules.finds.roll(dice)), dice.roll(rules.gold), 0)
    }

    /// The body shape of the creature whose remains these are, if they are a creature's.
    pub fn body(&self, rulebook: &Rulebook) -> Option<BodyId> {
        let LootKind::Remains(Some(species), _) = self.kind else { return None };
        Some(rulebook.bestiary[&species].body)
    }

    /// The torch or bandage, if any, that taking this loot gives.
    pub fn supply(&self) -> Supply {
        match self.kind {
            LootKind::Remains(_, supply) | LootKind::Flotsam(supply) => supply,
            LootKind::Treasure(_) => Supply::Nothing,
        }
    }
}
