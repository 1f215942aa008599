//! Parses and evaluates dice notation: `2d8`, `1d6*10+10`, `1d6-1`, and hit dice such as `4+1`.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize, Serializer};

/// The most dice that one roll may have.
pub(super) const MAX_DICE: u32 = 100;
/// The most sides that a die may have.
pub(super) const MAX_SIDES: u32 = 1000;
/// The highest total that a roll may reach.
const MAX_TOTAL: u32 = 100_000;
/// A hyphen, and what word processors turn it into.
pub const DASHES: [char; 4] = ['-', '−', '–', '—'];

/// The unparsed text of dice or table faces in a TOML file. A plain number needs no quotes.
#[derive(Deserialize)]
#[serde(try_from = "toml::Value")]
pub(super) struct RawNotation(pub String);

impl TryFrom<toml::Value> for RawNotation {
    type Error = NotationError;

    fn try_from(value: toml::Value) -> Result<Self, Self::Error> {
        match value {
            toml::Value::String(text) => Ok(Self(text)),
            toml::Value::Integer(number) => Ok(Self(number.to_string())),
            other => Err(NotationError::Unquoted(other.type_str())),
        }
    }
}

/// A dice expression: `count` dice of so many `sides`, whose sum is multiplied by `times` before `plus` is added.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(try_from = "RawNotation")]
pub struct Roll {
    pub count: u32,
    pub sides: u32,
    pub times: u32,
    pub plus: i32,
    /// A lower total counts as this.
    pub floor: u32,
}

/// How many d8 of hit points a creature has, and what is added to their sum.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(try_from = "RawNotation")]
pub struct HitDice {
    pub dice: Roll,
    pub bonus: i32,
}

/// Why some text is not valid dice or chance notation.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum NotationError {
    #[error("{0:?} is not dice such as \"2d8\", \"1d6-1\" or \"1d6*10+10\"")]
    Roll(String),
    #[error("{0:?} is not a chance such as \"1 in 6\" or \"25%\"")]
    Chance(String),
    #[error("{0:?} has a die with no sides")]
    NoSides(String),
    #[error("{0:?} is past the limit of {MAX_DICE} dice, {MAX_SIDES} sides and a total of {MAX_TOTAL}")]
    TooLarge(String),
    #[error("expected quoted text or a whole number, and found this {0}")]
    Unquoted(&'static str),
}

/// Parses a whole number, ignoring the spaces round it.
pub(super) fn parse_number(text: &str) -> Option<u32> {
    text.trim().parse().ok()
}

/// Splits `+1` or `-1` from the end of some notation. With neither, the modifier is 0.
fn split_modifier(text: &str) -> Option<(&str, i32)> {
    let amount = |text: &str| i32::try_from(parse_number(text)?).ok();
    match (text.split_once('+'), text.split_once(DASHES)) {
        (Some((rest, plus)), _) => Some((rest, amount(plus)?)),
        (_, Some((rest, minus))) => Some((rest, -amount(minus)?)),
        _ => Some((text, 0)),
    }
}

impl Roll {
    /// A roll that always gives `total`, and uses no dice.
    pub const fn fixed(total: u32) -> Self {
        Self { count: 0, sides: 1, times: 1, plus: 0, floor: total }
    }

    /// The plain sum of `count` dice.
    pub const fn dice(count: u32, sides: u32) -> Self {
        Self { count, sides, times: 1, plus: 0, floor: 0 }
    }

    /// Rolls the dice and returns the total. `die` gives the face of one die of so many sides.
    pub fn roll_with(self, mut die: impl FnMut(u32) -> u32) -> u32 {
        self.adjust_sum((0..self.count).map(|_| die(self.sides)).sum())
    }

    /// Applies the multiplier, the modifier and the floor to the sum of the dice.
    fn adjust_sum(self, sum: u32) -> u32 {
        sum.saturating_mul(self.times).saturating_add_signed(self.plus).max(self.floor)
    }

    /// Lists each possible total with its probability. A total may be listed more than once.
    pub fn outcomes(self) -> impl Iterator<Item = (u32, f64)> {
        let add_a_die = |chances: Vec<f64>, _| {
            let ways_to = |sum: usize| {
                chances[sum.saturating_sub(self.sides as usize)..sum.min(chances.len())].iter().sum::<f64>()
            };
            (0..chances.len() + self.sides as usize).map(|sum| ways_to(sum) / f64::from(self.sides)).collect()
        };
        (0..).zip((0..self.count).fold(vec![1.0], add_a_die)).map(move |(sum, chance)| (self.adjust_sum(sum), chance))
    }

    /// The lowest possible total.
    pub fn min_total(self) -> u32 {
        self.adjust_sum(self.count)
    }

    /// The highest possible total.
    pub fn max_total(self) -> u32 {
        self.adjust_sum(self.count * self.sides)
    }

    /// Parses dice notation, without checking the limits.
    fn parse_unchecked(text: &str) -> Option<Self> {
        let text = text.to_lowercase().replace(['(', ')'], " ");
        let (text, floor) = text.split_once("at least").unwrap_or((&text, "0"));
        let Some((count, rest)) = text.split_once('d') else {
            return Some(Self { plus: parse_number(text)?.try_into().ok()?, ..Self::fixed(0) });
        };
        let (rest, plus) = split_modifier(rest)?;
        let (sides, times) = rest.split_once(['*', 'x', '×']).unwrap_or((rest, "1"));
        Some(Self {
            count: if count.trim().is_empty() { 1 } else { parse_number(count)? },
            sides: if sides.trim() == "%" { 100 } else { parse_number(sides)? },
            times: parse_number(times)?,
            plus,
            floor: parse_number(floor)?,
        })
    }
}

impl fmt::Display for Roll {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.count == 0 {
            return write!(out, "{}", self.min_total());
        }
        write!(out, "{}d{}", self.count, self.sides)?;
        if self.times != 1 {
            write!(out, "×{}", self.times)?;
        }
        if self.plus != 0 {
            write!(out, "{:+}", self.plus)?;
        }
        if self.floor > (Self { floor: 0, ..*self }).min_total() {
            write!(out, " (at least {})", self.floor)?;
        }
        Ok(())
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
        match Self::parse_unchecked(text) {
            None => Err(NotationError::Roll(text.into())),
            Some(Self { sides: 0, .. }) => Err(NotationError::NoSides(text.into())),
            Some(roll) if roll.count > MAX_DICE || roll.sides > MAX_SIDES || roll.max_total() > MAX_TOTAL => {
                Err(NotationError::TooLarge(text.into()))
            }
            Some(roll) => Ok(roll),
        }
    }
}

impl TryFrom<RawNotation> for Roll {
    type Error = NotationError;

    fn try_from(RawNotation(text): RawNotation) -> Result<Self, Self::Error> {
        text.parse()
    }
}

impl HitDice {
    /// The hit points of a creature that rolled `count` hit dice. `die` gives the face of a die of so many sides.
    pub fn hit_points(self, count: u32, die: impl FnMut(u32) -> u32) -> u32 {
        Roll { plus: self.bonus, floor: 1, ..Roll::dice(count, 8) }.roll_with(die)
    }
}

impl FromStr for HitDice {
    type Err = NotationError;

    /// Parses hit dice. In `1d4+1` the modifier belongs to the number of dice, and in `4+1` to the hit points.
    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match split_modifier(text).filter(|(dice, _)| parse_number(dice).is_some()) {
            Some((_, bonus)) if bonus.unsigned_abs() > MAX_TOTAL => Err(NotationError::TooLarge(text.into())),
            Some((dice, bonus)) => Ok(Self { dice: dice.parse()?, bonus }),
            None => Ok(Self { dice: text.parse()?, bonus: 0 }),
        }
    }
}

impl TryFrom<RawNotation> for HitDice {
    type Error = NotationError;

    fn try_from(RawNotation(text): RawNotation) -> Result<Self, Self::Error> {
        text.parse()
    }
}

impl fmt::Display for HitDice {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.bonus == 0 { self.dice.fmt(out) } else { write!(out, "{}{:+}", self.dice, self.bonus) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn case_and_spaces_make_no_difference() {
        let clean = Roll { plus: 1, ..Roll::dice(1, 6) };
        assert_eq!([" 1D6 + 1", "d6+1", "1d6 x 1+1"].map(|text| text.parse().ok()), [Some(clean); 3]);
    }

    #[test]
    fn a_total_below_the_floor_counts_as_the_floor() {
        for (text, totals) in [("1d6-2", [0, 0, 1, 4]), ("1d6 − 2 (at least 1)", [1, 1, 1, 4])] {
            let roll: Roll = text.parse().unwrap();
            assert_eq!([1, 2, 3, 6].map(|face| roll.roll_with(|_| face)), totals);
            assert_eq!(roll.to_string().parse(), Ok(roll));
        }
    }

    #[test]
    fn a_modifier_on_hit_dice_is_hit_points() {
        let hit_points = |text: &str, face: u32| {
            let hit_dice: HitDice = text.parse().unwrap();
            hit_dice.hit_points(hit_dice.dice.roll_with(|_| 2), |_| face)
        };
        assert_eq!([hit_points("4+1", 5), hit_points("1-1", 1), hit_points("1d4+1", 5)], [21, 1, 15]);
    }

    #[test]
    fn nonsense_is_named() {
        for text in ["", "d", "2d6+", "six", "1d6d6", "-1"] {
            assert_eq!(text.parse::<Roll>(), Err(NotationError::Roll(text.into())));
        }
        assert_eq!("d0".parse::<Roll>(), Err(NotationError::NoSides("d0".into())));
        for text in ["101d6", "1d1001", "100d1000*4000000000", "100001"] {
            assert_eq!(text.parse::<Roll>(), Err(NotationError::TooLarge(text.into())));
        }
    }
}
