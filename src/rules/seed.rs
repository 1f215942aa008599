//! World seeds: parses any typed text into a seed, and derives random streams from it.

use std::fmt;
use std::hash::Hasher;

use caseless::Caseless;
use fnv::FnvHasher;
use serde::{Deserialize, Serialize};
use unicode_normalization::UnicodeNormalization;

use super::Dice;

/// A world's seed: any text, hashed to a number, and the seasons at which its history was re-rolled.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Seed {
    /// The seed as it is shown, without its forks, so that typing it gives the same number.
    text: String,
    number: u64,
    /// The forks of its history, which the game calls reweavings, in the order in which they were made.
    reweavings: Vec<SeedFork>,
}

/// A fork of a world's history, written `~S.N`: keeps the first `season` seasons, and re-rolls the rest with the
/// `nth` alternative dice.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct SeedFork {
    season: u32,
    nth: u32,
}

impl SeedFork {
    /// Parses `S.N`.
    fn parse(text: &str) -> Option<Self> {
        let (season, nth) = text.trim().split_once('.')?;
        Some(Self { season: season.parse().ok()?, nth: nth.parse().ok()? })
    }
}

impl Seed {
    /// A new seed, short enough to be read out and typed.
    pub fn random() -> Self {
        (super::entropy::random_u64() % 1_000_000).into()
    }

    /// The seed `steps` after this one.
    pub fn after(&self, steps: u64) -> Self {
        if steps == 0 {
            return self.clone();
        }
        let reweavings = self.reweavings.clone();
        Self { reweavings, ..Self::from(self.number.wrapping_add(steps)) }
    }

    /// The same world, named by its number in place of its words.
    pub fn as_number(&self) -> Self {
        Self { text: self.number.to_string(), ..self.clone() }
    }

    /// Derives the random stream named `concern`. No stream's use shifts another.
    pub fn dice(&self, concern: &str) -> Dice {
        self.dice_with_forks(concern, &[])
    }

    /// Derives a replacement stream for `concern`, if the history forks once exactly `seasons` have been played.
    pub fn dice_if_forked_at(&self, concern: &str, seasons: u32) -> Option<Dice> {
        // A later reweaving from an earlier season has undone those before it.
        let last = self.reweavings.iter().rposition(|fork| fork.season <= seasons)?;
        (self.reweavings[last].season == seasons).then(|| self.dice_with_forks(concern, &self.reweavings[..=last]))
    }

    /// Derives the stream for something that is first rolled once `seasons` have been played, counting forks so far.
    pub fn dice_after(&self, concern: &str, seasons: u32) -> Dice {
        let woven = self.reweavings.iter().rposition(|fork| fork.season <= seasons).map_or(0, |last| last + 1);
        self.dice_with_forks(concern, &self.reweavings[..woven])
    }

    /// Returns the seed of this world's `nth` fork that keeps its first `seasons`.
    pub fn forked(&self, seasons: u32, nth: u32) -> Self {
        let mut seed = self.clone();
        while seed.reweavings.pop_if(|fork| fork.season >= seasons).is_some() {}
        seed.reweavings.push(SeedFork { season: seasons, nth });
        seed
    }

    /// Hashes the seed's number, the stream's name and these forks into a random stream.
    fn dice_with_forks(&self, concern: &str, reweavings: &[SeedFork]) -> Dice {
        let mut hasher = FnvHasher::default();
        hasher.write(&self.number.to_le_bytes());
        hasher.write(concern.as_bytes());
        for fork in reweavings {
            hasher.write(&fork.season.to_le_bytes());
            hasher.write(&fork.nth.to_le_bytes());
        }
        Dice::new(hasher.finish())
    }
}

impl From<u64> for Seed {
    fn from(number: u64) -> Self {
        Self { text: number.to_string(), number, reweavings: Vec::new() }
    }
}

/// Undoes what phones, chats and word processors do to typed text: curled quotes, dashes, spaces and invisible marks.
fn normalize_punctuation(text: &str) -> String {
    let plain = text.chars().filter_map(|letter| match letter {
        '‘' | '’' | '‚' | '‛' | 'ʼ' | '′' => Some('\''),
        '“' | '”' | '„' | '‟' => Some('"'),
        '‐'..='―' | '−' => Some('-'),
        '\u{ad}' | '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{2060}' | '\u{feff}' => None,
        other => Some(other),
    });
    plain.collect::<String>().split_whitespace().collect::<Vec<_>>().join(" ")
}

impl From<&str> for Seed {
    fn from(typed: &str) -> Self {
        let folded: String = typed.nfkd().default_case_fold().nfkd().default_case_fold().nfkc().collect();
        let folded = normalize_punctuation(&folded).nfkc().collect::<String>();
        let mut root = folded.as_str();
        let mut reweavings = Vec::new();
        while let Some((before, last)) = root.rsplit_once('~')
            && let Some(fork) = SeedFork::parse(last)
        {
            reweavings.push(fork);
            root = before.trim_end();
        }
        reweavings.reverse();
        if let Ok(number) = root.parse::<u64>() {
            return Self { reweavings, ..Self::from(number) };
        }
        let mut hasher = FnvHasher::default();
        hasher.write(root.as_bytes());
        Self { text: root.into(), number: hasher.finish(), reweavings }
    }
}

impl fmt::Display for Seed {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.text)?;
        self.reweavings.iter().try_for_each(|fork| write!(out, "~{}.{}", fork.season, fork.nth))
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn a_whole_number_is_itself() {
        for typed in ["42", " 042\r\n", "４２"] {
            assert_eq!(Seed::from(typed), Seed::from(42));
        }
        assert_eq!(Seed::from("18446744073709551615").after(1), Seed::from(0));
    }

    #[test]
    fn case_spaces_and_normal_form_make_no_difference() {
        assert_eq!(Seed::from("  CAFE\u{301} Straße\u{a0}"), Seed::from("caf\u{e9} STRASSE"));
        assert_ne!(Seed::from("cafe").number, Seed::from("café").number);
    }

    #[test]
    fn curled_quotes_dashes_and_doubled_spaces_make_no_difference() {
        assert_eq!(Seed::from("\u{feff}king’s \u{a0}“road”\t— north"), Seed::from("king's \"road\" - north"));
    }

    #[test]
    fn a_seeds_number_names_the_same_world() {
        let seed = Seed::from("蜘蛛~3.1");
        assert_eq!(Seed::from(seed.as_number().to_string().as_str()).dice("x").next_u64(), seed.dice("x").next_u64());
    }

    #[test]
    fn reweavings_chain_and_an_earlier_season_undoes_a_later() {
        let forks = |typed: &str| {
            let seed = Seed::from(typed);
            (0..60).filter(|&season| seed.dice_if_forked_at("x", season).is_some()).collect::<Vec<_>>()
        };
        assert_eq!(forks("42~27.1~40.3"), [27, 40]);
        assert_eq!(forks("42~40.3~27.1"), [27]);
        assert_eq!(forks("42~soon"), [0_u32; 0]);
    }

    #[test]
    fn a_new_reweaving_drops_those_that_it_undoes() {
        let rewoven = |seasons| Seed::from("42~27.1~40.3").forked(seasons, 2).to_string();
        assert_eq!([41, 40, 27].map(rewoven), ["42~27.1~40.3~41.2", "42~27.1~40.2", "42~27.2"]);
    }

    proptest! {
        #![proptest_config(crate::testing::proptest_cases(256))]

        #[test]
        fn what_is_shown_gives_the_same_world(typed in "\\PC{0,12}( ?~[0-9]{1,2}\\.[0-9]){0,2}") {
            let seed = Seed::from(typed.as_str());
            prop_assert_eq!(Seed::from(seed.to_string().as_str()), seed);
        }
    }
}
