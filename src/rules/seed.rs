//! World seeds: parses any typed text into a seed, and derives random streams from it.

use std::fmt;
use std::hash::Hasher;

use caseless::Caseless;
use fnv::FnvHasher;
use serde::{Deserialize, Serialize};
use unicode_normalization::UnicodeNormalization;

use super::Dice;

/// A world's seed: any text, hashed to a number, with its history's forks and the player's choices.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Seed {
    /// The seed as it is shown, without its forks, so that typing it gives the same number.
    text: String,
    number: u64,
    /// The forks of its history, which the game calls reweavings, in the order in which they were made.
    reweavings: Vec<SeedFork>,
    /// In order of season.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    marks: Vec<SeedMark>,
}

/// A choice that the player made in a world's history, written as a season, a letter and a number: `~12t3`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SeedMark {
    /// How many seasons had been played before the one in which it counts.
    pub season: u32,
    /// The kind of choice, as a lower-case letter.
    pub code: char,
    pub target: u32,
}

impl SeedMark {
    /// Parses `12t3`.
    fn parse(text: &str) -> Option<Self> {
        let code = text.chars().find(char::is_ascii_lowercase)?;
        let (season, target) = text.trim().split_once(code)?;
        Some(Self { season: season.parse().ok()?, code, target: target.parse().ok()? })
    }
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

    /// The seed `steps` after this one. Marks belong to one world, and are left behind.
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

    /// The player's choices, in order.
    pub fn marks(&self) -> &[SeedMark] {
        &self.marks
    }

    /// Returns the seed with one more choice, after any others of its season.
    pub fn marked(&self, mark: SeedMark) -> Self {
        let mut seed = self.clone();
        seed.marks.insert(self.marks.partition_point(|other| other.season <= mark.season), mark);
        seed
    }

    /// Whether a fork or a choice is written for a season after this one.
    pub fn is_written_beyond(&self, season: u32) -> bool {
        self.marks
            .iter()
            .map(|mark| mark.season)
            .chain(self.reweavings.iter().map(|fork| fork.season))
            .any(|it| it > season)
    }

    /// Returns the seed of this world's `nth` fork that keeps its first `seasons`, and the choices made in them.
    pub fn forked(&self, seasons: u32, nth: u32) -> Self {
        let mut seed = self.clone();
        while seed.reweavings.pop_if(|fork| fork.season >= seasons).is_some() {}
        seed.marks.retain(|mark| mark.season < seasons);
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
        Self { text: number.to_string(), number, reweavings: Vec::new(), marks: Vec::new() }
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
        let (mut reweavings, mut marks) = (Vec::new(), Vec::new());
        while let Some((before, last)) = root.rsplit_once('~') {
            match (SeedFork::parse(last), SeedMark::parse(last)) {
                (Some(fork), _) => reweavings.push(fork),
                (_, Some(mark)) => marks.push(mark),
                _ => break,
            }
            root = before.trim_end();
        }
        reweavings.reverse();
        marks.reverse();
        marks.sort_by_key(|mark| mark.season);
        if let Ok(number) = root.parse::<u64>() {
            return Self { reweavings, marks, ..Self::from(number) };
        }
        let mut hasher = FnvHasher::default();
        hasher.write(root.as_bytes());
        Self { text: root.into(), number: hasher.finish(), reweavings, marks }
    }
}

impl fmt::Display for Seed {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.text)?;
        self.reweavings.iter().try_for_each(|fork| write!(out, "~{}.{}", fork.season, fork.nth))?;
        self.marks.iter().try_for_each(|mark| write!(out, "~{}{}{}", mark.season, mark.code, mark.target))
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

    #[test]
    fn marks_change_no_dice_are_read_as_typed_and_end_at_a_fork() {
        let seed = Seed::from(" 42 ~9T4~1f0 ~5.1");
        assert_eq!(seed.to_string(), "42~5.1~1f0~9t4");
        assert_eq!(seed.dice("x").next_u64(), Seed::from(42).dice("x").next_u64());
        assert_eq!(
            seed.marked(SeedMark { season: 1, code: 'p', target: 2 }).forked(9, 1).to_string(),
            "42~5.1~9.1~1f0~1p2"
        );
    }

    proptest! {
        #![proptest_config(crate::testing::proptest_cases(256))]

        #[test]
        fn what_is_shown_gives_the_same_world(typed in "\\PC{0,12}( ?~[0-9]{1,2}[.ftT][0-9]){0,4}") {
            let seed = Seed::from(typed.as_str());
            prop_assert_eq!(Seed::from(seed.to_string().as_str()), seed);
        }
    }
}
