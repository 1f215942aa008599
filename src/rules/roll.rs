//! Dice and chances as the rulebook writes them: `2d8`, `1d6*10+10`, `1 in 6`.

use std::fmt;
use std::str::FromStr;

use serde::Deserialize;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(try_from = "String")]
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
}

fn number(text: &str) -> Option<u32> {
    text.trim().parse().ok()
}

impl Roll {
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

    fn read(text: &str) -> Option<Self> {
        let Some((count, rest)) = text.split_once(['d', 'D']) else {
            return Some(Self { count: 0, sides: 1, times: 1, plus: number(text)? });
        };
        let (rest, plus) = rest.split_once('+').unwrap_or((rest, "0"));
        let (sides, times) = rest.split_once('*').unwrap_or((rest, "1"));
        Some(Self {
            count: number(count)?,
            sides: number(sides).filter(|&sides| sides > 0)?,
            times: number(times)?,
            plus: number(plus)?,
        })
    }
}

impl fmt::Display for Roll {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let extra = |sign: char, amount: u32, usual: u32| {
            if amount == usual { String::new() } else { format!("{sign}{amount}") }
        };
        write!(out, "{}d{}{}{}", self.count, self.sides, extra('*', self.times, 1), extra('+', self.plus, 0))
    }
}

impl fmt::Display for Chance {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{} in {}", self.faces, self.sides)
    }
}

impl FromStr for Roll {
    type Err = NotationError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        Self::read(text).ok_or_else(|| NotationError::Roll(text.into()))
    }
}

impl TryFrom<String> for Roll {
    type Error = NotationError;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        text.parse()
    }
}

impl TryFrom<String> for Chance {
    type Error = NotationError;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        text.split_once(" in ")
            .and_then(|(faces, sides)| Some(Self { faces: number(faces)?, sides: number(sides)? }))
            .filter(|chance| chance.sides > 0 && chance.faces <= chance.sides)
            .ok_or(NotationError::Chance(text))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn case_and_spaces_make_no_difference() {
        let clean = Roll { count: 1, sides: 6, times: 1, plus: 1 };
        assert_eq!(" 1D6 + 1".parse(), Ok(clean));
    }

    #[test]
    fn nonsense_is_named() {
        for text in ["", "d", "2d0", "2d6+", "six", "1d6d6"] {
            assert_eq!(text.parse::<Roll>(), Err(NotationError::Roll(text.into())));
        }
        for text in ["7 in 6", "0 in 0", "often"] {
            assert!(Chance::try_from(text.to_owned()).is_err());
        }
    }
}
