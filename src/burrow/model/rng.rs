//! The burrow's dice. Each roll of the rules has a name and an address, by which its result can be replaced.

use std::collections::BTreeMap;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::rules::{Chance, Dice, Roll};

/// Identifies one roll of the rules uniquely within a world, so that its result can be replaced.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct RollAddress {
    /// The step of the timeline in which it is made.
    pub chapter: u32,
    /// What it decides, such as "hunt".
    pub name: &'static str,
    /// How many rolls of that name came before it in the chapter.
    pub nth: u32,
}

/// The random number generator for the burrow's rules. Only the stream is saved, since a save falls between chapters.
#[derive(Resource, Serialize, Deserialize)]
#[serde(transparent)]
pub struct RulesRng {
    pub dice: Dice,
    #[serde(skip)]
    chapter: u32,
    /// How many rolls of each name there have been in this chapter.
    #[serde(skip)]
    counts: BTreeMap<&'static str, u32>,
    /// Results that replace those that are drawn. The dice are drawn all the same, so no other roll shifts.
    #[serde(skip)]
    pub replacements: BTreeMap<RollAddress, u32>,
}

impl RulesRng {
    pub fn new(dice: Dice) -> Self {
        Self { dice, chapter: 0, counts: default(), replacements: default() }
    }

    /// Starts numbering the rolls of another chapter.
    pub fn begin_chapter(&mut self, chapter: u32) {
        (self.chapter, self.counts) = (chapter, default());
    }

    /// Replaces the result of the next roll that has this name.
    pub fn replace_next(&mut self, name: &'static str, total: u32) {
        let nth = self.counts.get(name).copied().unwrap_or(0);
        self.replacements.insert(RollAddress { chapter: self.chapter, name, nth }, total);
    }

    /// Makes a named roll and returns its total, or the replacement for its address if there is one.
    pub fn roll(&mut self, name: &'static str, roll: Roll) -> u32 {
        let count = self.counts.entry(name).or_default();
        let address = RollAddress { chapter: self.chapter, name, nth: std::mem::replace(count, *count + 1) };
        let drawn = self.dice.roll(roll);
        self.replacements.get(&address).map_or(drawn, |total| (*total).clamp(roll.min_total(), roll.max_total()))
    }

    /// Rolls one die, giving 1 to `sides`.
    pub fn roll_die(&mut self, name: &'static str, sides: u32) -> u32 {
        self.roll(name, Roll::dice(1, sides))
    }

    /// Rolls for a chance, and says whether it came up.
    pub fn chance(&mut self, name: &'static str, chance: Chance) -> bool {
        self.roll_die(name, chance.sides) <= chance.faces
    }

    /// Rolls an index below `len`.
    pub fn index(&mut self, name: &'static str, len: usize) -> usize {
        self.roll_die(name, len as u32) as usize - 1
    }
}

/// The random number generator for names, parentage and looks, which change no rule.
/// In the Age of Monsters it also picks where monsters arrive and which way they wander.
#[derive(Resource, Deref, DerefMut, Serialize, Deserialize)]
pub struct CosmeticRng(pub Dice);

impl CosmeticRng {
    /// The name from which this generator's random stream is derived.
    pub const STREAM: &str = "spider names";
}
