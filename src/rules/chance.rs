//! Parses chances as the rulebook writes them: `1 in 6`, `1-in-6`, `1/6` or `25%`.

use std::fmt;
use std::str::FromStr;

use serde::Deserialize;

use super::roll::{DASHES, MAX_SIDES, NotationError, parse_number};

/// A probability, as the number of `faces` that succeed on one die of so many `sides`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(try_from = "String")]
pub struct Chance {
    pub faces: u32,
    pub sides: u32,
}

impl Chance {
    /// The same odds on a die of so many sides, if that die can give them exactly.
    pub fn on_die(self, sides: u32) -> Option<Self> {
        (self.faces * sides).is_multiple_of(self.sides).then(|| Self { faces: self.faces * sides / self.sides, sides })
    }

    /// Reads a percentage to one decimal place, and puts it on the smallest die that gives it.
    fn from_percent(text: &str) -> Option<Self> {
        let percent: f64 = text.trim().replace(',', ".").parse().ok().filter(|it| (0.0..=100.0).contains(it))?;
        let in_a_thousand = Self { faces: (percent * 10.0).round() as u32, sides: 1000 };
        (1..=1000).find_map(|sides| in_a_thousand.on_die(sides))
    }

    /// Parses `1 in 6`, `1 out of 6` or `1/6`.
    fn from_fraction(text: &str) -> Option<Self> {
        let text = text.to_lowercase().replace(DASHES, " ");
        let (faces, sides) = ["in", "out of", "/"].into_iter().find_map(|word| text.split_once(word))?;
        Some(Self { faces: parse_number(faces)?, sides: parse_number(sides)? })
            .filter(|chance| (1..=MAX_SIDES).contains(&chance.sides) && chance.faces <= chance.sides)
    }
}

impl FromStr for Chance {
    type Err = NotationError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text.trim().strip_suffix('%') {
            _ if text.trim().starts_with(DASHES) => None,
            Some(percent) => Self::from_percent(percent),
            None => Self::from_fraction(text),
        }
        .ok_or_else(|| NotationError::Chance(text.into()))
    }
}

impl TryFrom<String> for Chance {
    type Error = NotationError;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        text.parse()
    }
}

impl fmt::Display for Chance {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{} in {}", self.faces, self.sides)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_way_of_writing_a_chance_is_read() {
        for text in ["1 in 8", "1-in-8", "1 IN 8", "1–in–8", "1/8", "1 out of 8", "12.5%", "12,5 %"] {
            assert_eq!(text.parse(), Ok(Chance { faces: 1, sides: 8 }), "{text}");
        }
        for text in ["7 in 6", "0 in 0", "often", "101%", "-1 in 6", "NaN%"] {
            assert_eq!(text.parse::<Chance>(), Err(NotationError::Chance(text.into())));
        }
    }
}
