//! Treasure, arms and relics: anything that can be looted.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::action::components::DiveEntity;
use crate::content::{ArmId, CurseId, Enchantment, GuardKind, Phrase, RelicKind, Rulebook, TreasureKind};

/// An item that can be picked up, with its worth, weight and any weapon, curse or relic power.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[require(DiveEntity)]
pub struct Loot {
    pub kind: TreasureKind,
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
    /// The name that its row of treasure gives it.
    #[serde(default)]
    pub own_name: Option<Phrase>,
}

impl Loot {
    /// Loot with only a worth and a weight: no weapon, curse, guard or relic.
    pub const fn plain(kind: TreasureKind, gold: u32, weight: u32) -> Self {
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
            own_name: None,
        }
    }

    /// One of the three quest relics. It weighs nothing, so it is never dropped.
    pub fn quest_relic(make: RelicKind, rulebook: &Rulebook) -> Self {
        let plain = Self::plain(TreasureKind::Artifact, rulebook.thread.relics.gold, 0);
        Self { relic: Some(make), is_sought: true, ..plain }
    }

    /// What it is called: by its relic's name, its arm's, or its kind's.
    pub fn name(&self, rulebook: &Rulebook) -> String {
        let own = self.own_name.map_or(self.kind.name(), |name| name.0);
        let plain = || self.arm.map_or(own, |arm| &rulebook.arm(arm).name).into();
        self.relic.map_or_else(plain, |make| make.to_string())
    }

    /// Its place in the order of dropping: curses first, then by worth for weight, with arms and relics last.
    pub fn drop_order(&self) -> (bool, bool, bool, u32) {
        (self.curse.is_none(), self.relic.is_some(), self.arm.is_some(), 100 * self.gold / self.weight.max(1))
    }

    /// The power that it still has, if it is a relic.
    pub fn power<'a>(&self, rulebook: &'a Rulebook) -> Option<&'a Enchantment> {
        self.relic.filter(|_| !self.is_spent).map(|relic| rulebook.power_of(relic).1)
    }

    /// Its curse and then its power, if it has them.
    pub fn enchantments<'a>(&self, rulebook: &'a Rulebook) -> impl Iterator<Item = &'a Enchantment> + use<'a> {
        self.curse.map(|curse| &rulebook.spoils.curses[&curse]).into_iter().chain(self.power(rulebook))
    }
}
