//! A body's stats: the totals of the modifiers that its items and its breath contribute.

use bevy::prelude::*;

use crate::content::{ArmId, Enchantment, Rulebook, Stat, StatModifier, Weapon};

/// Where a set of stat modifiers comes from. Each source replaces only its own.
#[derive(Clone, Copy)]
pub enum StatSource {
    Items,
    Air,
}

/// For each stat, the sum of what is added to it and the product of what multiplies it.
type ModifierTotals = [(f32, f32); Stat::COUNT];

/// Totals that change nothing: plus 0 and times 1 for every stat.
const NO_MODIFIERS: ModifierTotals = [(0.0, 1.0); Stat::COUNT];

/// A body's totalled modifiers, equipment and carried weight, which the rules read in place of its inventory.
/// It is recomputed after loading, and so is not saved.
#[derive(Component, Clone, Copy, Debug)]
pub struct Stats {
    /// The modifier totals, indexed by [`StatSource`].
    totals: [ModifierTotals; 2],
    /// The weapon in hand, which is the trade's own until another is found. Creatures have none.
    pub weapon: Option<ArmId>,
    pub armour: Option<ArmId>,
    /// Pounds carried.
    pub weight: u32,
}

impl Default for Stats {
    fn default() -> Self {
        Self { totals: [NO_MODIFIERS; 2], weapon: None, armour: None, weight: 0 }
    }
}

impl Stats {
    /// The stats of someone who carries only this curse or power.
    pub fn from_enchantment(enchantment: &Enchantment) -> Self {
        let mut stats = Self::default();
        stats.set_modifiers(StatSource::Items, enchantment.modifiers.iter().copied());
        stats
    }

    /// Replaces the modifiers from one source.
    pub fn set_modifiers(&mut self, source: StatSource, modifiers: impl IntoIterator<Item = StatModifier>) {
        let mut totals = NO_MODIFIERS;
        for StatModifier { stat, plus, times, .. } in modifiers {
            let (sum, product) = totals[stat as usize];
            totals[stat as usize] = (sum + plus, product * times.unwrap_or(1.0));
        }
        self.totals[source as usize] = totals;
    }

    /// A stat's value: its base plus all additions, times all multipliers.
    pub fn get(&self, stat: Stat) -> f32 {
        let totals = self.totals.iter().map(|totals| totals[stat as usize]);
        let (sum, product) =
            totals.fold((stat.base(), 1.0), |(sum, product), (plus, times)| (sum + plus, product * times));
        // A multiplier below 0 would run time or movement backward.
        if stat.base() == 0.0 { sum * product } else { sum.max(0.0) * product }
    }

    /// Whether a stat is above 0.
    pub fn has(&self, stat: Stat) -> bool {
        self.get(stat) > 0.0
    }

    /// The pounds that each sailor bears, when so many helpers share the weight.
    pub fn weight_per_sailor(&self, helpers: u32) -> f32 {
        self.weight as f32 * self.get(Stat::Load) / (1 + helpers) as f32
    }

    /// The damage, reach and timing of the weapon in hand, with modifiers. One with no figures has the harpoon's.
    pub fn weapon(&self, rulebook: &Rulebook) -> Weapon {
        let weapon = self.weapon.and_then(|id| rulebook.arm(id).weapon).unwrap_or(rulebook.play.harpoon.thrust);
        Weapon {
            recovery: weapon.recovery * self.get(Stat::AttackRecovery),
            shove: weapon.shove * self.get(Stat::Shove),
            ..weapon
        }
    }
}
