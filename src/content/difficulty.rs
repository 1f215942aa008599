//! Three levels of difficulty for Act II.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

use super::Rulebook;
use crate::rules::assets::embedded;

/// The contents of `difficulty.toml`.
static DIFFICULTY_DEFS: LazyLock<BTreeMap<Difficulty, DifficultyDef>> =
    LazyLock::new(|| embedded!("rules/difficulty.toml"));

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(not(target_arch = "wasm32"), derive(clap::ValueEnum))]
#[serde(rename_all = "snake_case")]
pub enum Difficulty {
    Gentle,
    #[default]
    Fair,
    Cruel,
}

/// What one difficulty changes in the rules.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct DifficultyDef {
    /// Added to the player's hit points.
    hit_points: i32,
    /// Added to the player's bandages.
    bandages: i32,
    /// Multiplies every attack's wind-up.
    warning: f32,
    /// Multiplies the dodge's cooldown.
    dodge_recovery: f32,
    /// Multiplies the time between waves of the beast's defences.
    wave_interval: f32,
}

impl Difficulty {
    pub const ALL: [Self; 3] = [Self::Gentle, Self::Fair, Self::Cruel];

    /// Returns a copy of the rulebook, adjusted for this difficulty.
    pub fn applied_to(self, rulebook: &Rulebook) -> Rulebook {
        let (level, mut rulebook) = (&DIFFICULTY_DEFS[&self], rulebook.clone());
        let explorer = &mut rulebook.play.explorer;
        // A level takes away the bonus at most, and never the last hit point.
        let hit_points = &mut explorer.hit_points;
        hit_points.plus = (hit_points.plus + level.hit_points).max(hit_points.plus.min(0));
        if hit_points.min_total() == 0 {
            hit_points.floor = 1;
        }
        explorer.bandages = explorer.bandages.saturating_add_signed(level.bandages);
        explorer.dodge.recovery *= level.dodge_recovery;
        rulebook.bestiary.values_mut().for_each(|line| line.fighting.wind_up *= level.warning);
        rulebook.attacks.values_mut().for_each(|attack| attack.wind_up *= level.warning);
        rulebook.alarm.levels_of_defence.iter_mut().for_each(|defence| defence.interval *= level.wave_interval);
        rulebook
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_level_leaves_an_explorer_with_no_hit_points() {
        for (count, times) in [(0, 1), (1, 0), (1, 1)] {
            let mut rulebook = Rulebook::standard().clone();
            rulebook.play.explorer.hit_points = crate::rules::Roll { count, sides: 6, times, plus: 1, floor: 0 };
            assert_eq!(Difficulty::Cruel.applied_to(&rulebook).play.explorer.hit_points.min_total(), 1);
        }
    }

    #[test]
    fn fair_changes_nothing_and_no_level_changes_a_die_of_the_texts() {
        let standard = Rulebook::standard();
        assert_eq!(format!("{:?}", Difficulty::Fair.applied_to(standard)), format!("{standard:?}"));
        let dice = |book: &Rulebook| {
            let lines: Vec<_> = book.bestiary.values().map(|line| (line.hd, line.def, line.damage, line.sv)).collect();
            format!("{:?}", (&book.spiders, &book.leviathan, &book.play.organs, &book.play.air, lines))
        };
        let books = Difficulty::ALL.map(|level| level.applied_to(standard));
        assert!(books.iter().all(|book| dice(book) == dice(standard)));
        assert!(books.is_sorted_by(|a, b| a.play.explorer.hit_points.plus > b.play.explorer.hit_points.plus));
    }
}
