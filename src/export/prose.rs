//! Loads what the documents say of places and monsters, from `assets/prose/table.toml`.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::Deserialize;

use crate::content::OrganKind;
use crate::rules::assets::embedded;
use crate::rules::{Dice, HitDice, Roll};

pub(super) static TABLE_PROSE: LazyLock<TableProse> = LazyLock::new(|| embedded!("prose/table.toml"));

/// The parsed contents of `prose/table.toml`.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct TableProse {
    pub values: LootValues,
    pub organs: BTreeMap<OrganKind, OrganProse>,
    /// How the ruin's rooms look, by kind.
    pub rooms: BTreeMap<String, Vec<String>>,
    /// Small things to find in a place: a room of the spiders', a hall or a cave.
    pub finds: BTreeMap<String, Vec<String>>,
    /// By the key of a kind of monster.
    pub monsters: BTreeMap<String, MonsterStats>,
}

/// The gold that each kind of loot in the ruin is worth.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct LootValues {
    pub treasure: Roll,
    pub loot: Roll,
    pub gem: Roll,
    pub hoard: Roll,
    pub star: Roll,
    pub artifact: Roll,
}

/// The first and second sentences that may describe a kind of organ.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct OrganProse {
    pub looks: Vec<String>,
    pub details: Vec<String>,
}

/// The stat line of one of the ruin's monsters, and what it may want.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct MonsterStats {
    /// What one of them is called.
    pub one: String,
    /// How many there are for each point of a group's population.
    pub per_head: u32,
    pub hd: HitDice,
    pub def: i32,
    pub mv: u32,
    pub damage: String,
    pub sv: u32,
    pub mo: u32,
    pub special: String,
    pub wants: Vec<String>,
}

/// Deals lines at random, and repeats none until its list is used up.
pub(super) struct LineDealer {
    pub dice: Dice,
    dealt: Vec<&'static str>,
}

impl LineDealer {
    pub fn new(dice: Dice) -> Self {
        Self { dice, dealt: Vec::new() }
    }

    /// Picks one of the lines that have been dealt least often.
    pub fn deal(&mut self, lines: &'static [String]) -> &'static str {
        let uses = |line: &String| self.dealt.iter().filter(|dealt| *dealt == line).count();
        let fewest = lines.iter().map(uses).min();
        let fresh = Vec::from_iter(lines.iter().filter(|line| Some(uses(line)) == fewest));
        let line = self.dice.pick(&fresh).as_str();
        self.dealt.push(line);
        line
    }
}
