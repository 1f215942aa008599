//! Dice and chances as the rulebook writes them: `2d8`, `1d6*10+10`, `1 in 6`.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize, Serializer};

pub(super) const MOST_DICE: u32 = 100;
pub(super) const MOST_SIDES: u32 = 1000;
const MOST_TOTAL: u64 = 100_000;

/// Notation as it was typed. A plain number needs no quotes.
#[derive(Deserialize)]
#[serde(try_from = "toml::Value")]
pub(super) struct Typed(pub String);

impl TryFrom<toml::Value> for Typed {
    type Error = NotationError;

    fn try_from(value: toml::Value) -> Result<Self, Self::Error> {
        match value {
            toml::Value::String(text) => Ok(Self(text)),
            toml::Value::Integer(number) => Ok(Self(number.to_string())),
            other => Err(NotationError::Unquoted(other.type_str())),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(try_from = "Typed")]
pub struct Roll {
    pub count: u32,
    pub sides: u32,
    pub times: u32,
    pub plus: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(try_from = "String")]
pub struct Chance {
    pub faces: u32,
    pub sides: u32,
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum NotationError {
    #[error("{0:?} is not dice such as \"2d8\" or \"1d6*10+10\"")]
    Roll(String),
    #[error("{0:?} is not a chance such as \"1 in 6\"")]
    Chance(String),
    #[error("{0:?} has a die with no sides")]
    NoSides(String),
    #[error("{0:?} is past the limit of {MOST_DICE} dice, {MOST_SIDES} sides and a total of {MOST_TOTAL}")]
    TooLarge(String),
    #[error("expected quoted text or a whole number, and found this {0}")]
    Unquoted(&'static str),
}

fn number(text: &str) -> Option<u32> {
    text.trim().parse().ok()
}

impl Roll {
    /// The total, where `die` gives the face of a die of so many sides.
    pub fn with(self, mut die: impl FnMut(u32) -> u32) -> u32 {
        (0..self.count).map(|_| die(self.sides)).sum::<u32>() * self.times + self.plus
    }

    /// Each total that it can give, with its chance.
    pub fn outcomes(self) -> impl Iterator<Item = (u32, f64)> {
        let add_a_die = |chances: Vec<f64>, _| {
            let ways_to = |sum: usize| {
                chances[sum.saturating_sub(self.sides as usize)..sum.min(chances.len())].iter().sum::<f64>()
            };
            (0..chances.len() + self.sides as usize).map(|sum| ways_to(sum) / f64::from(self.sides)).collect()
        };
        (0..)
            .zip((0..self.count).fold(vec![1.0], add_a_die))
            .map(move |(sum, chance)| (sum * self.times + self.plus, chance))
    }

    pub fn least(self) -> u32 {
        self.count * self.times + self.plus
    }

    pub fn most(self) -> u64 {
        u64::from(self.count * self.sides) * u64::from(self.times) + u64::from(self.plus)
    }

    fn read(text: &str) -> Option<Self> {
        let Some((count, rest)) = text.split_once(['d', 'D']) else {
            return Some(Self { count: 0, sides: 1, times: 1, plus: number(text)? });
        };
        let (rest, plus) = rest.split_once('+').unwrap_or((rest, "0"));
        let (sides, times) = rest.split_once(['*', 'x', 'X', '×']).unwrap_or((rest, "1"));
        Some(Self {
            count: if count.trim().is_empty() { 1 } else { number(count)? },
            sides: number(sides)?,
            times: number(times)?,
            plus: number(plus)?,
        })
    }
}

impl fmt::Display for Roll {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.count == 0 {
            return write!(out, "{}", self.plus);
        }
        let extra = |sign: char, amount: u32, usual: u32| {
            if amount == usual { String::new() } else { format!("{sign}{amount}") }
        };
        write!(out, "{}d{}{}{}", self.count, self.sides, extra('×', self.times, 1), extra('+', self.plus, 0))
    }
}

impl fmt::Display for Chance {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{} in {}", self.faces, self.sides)
    }
}

impl Serialize for Roll {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl FromStr for Roll {
    type Err = NotationError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match Self::read(text) {
            None => Err(NotationError::Roll(text.into())),
            Some(Self { sides: 0, .. }) => Err(NotationError::NoSides(text.into())),
            Some(roll) if roll.count > MOST_DICE || roll.sides > MOST_SIDES || roll.most() > MOST_TOTAL => {
                Err(NotationError::TooLarge(text.into()))
            }
            Some(roll) => Ok(roll),
        }
    }
}

impl TryFrom<Typed> for Roll {
    type Error = NotationError;

    fn try_from(Typed(text): Typed) -> Result<Self, Self::Error> {
        text.parse()
    }
}

impl TryFrom<String> for Chance {
    type Error = NotationError;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        text.to_lowercase()
            .split_once("in")
            .and_then(|(faces, sides)| Some(Self { faces: number(faces)?, sides: number(sides)? }))
            .filter(|chance| (1..=MOST_SIDES).contains(&chance.sides) && chance.faces <= chance.sides)
            .ok_or(NotationError::Chance(text))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn case_and_spaces_make_no_difference() {
        let clean = Roll { count: 1, sides: 6, times: 1, plus: 1 };
        assert_eq!([" 1D6 + 1", "d6+1", "1d6 x 1+1"].map(|text| text.parse().ok()), [Some(clean); 3]);
    }

    #[test]
    fn nonsense_is_named() {
        for text in ["", "d", "2d6+", "six", "1d6d6"] {
            assert_eq!(text.parse::<Roll>(), Err(NotationError::Roll(text.into())));
        }
        assert_eq!("d0".parse::<Roll>(), Err(NotationError::NoSides("d0".into())));
        for text in ["101d6", "1d1001", "100d1000*4000000000", "100001"] {
            assert_eq!(text.parse::<Roll>(), Err(NotationError::TooLarge(text.into())));
        }
        for text in ["7 in 6", "0 in 0", "often"] {
            assert!(Chance::try_from(text.to_owned()).is_err());
        }
    }
}
