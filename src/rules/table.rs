//! Roll tables: rows of results that dice choose between, and their parsing from TOML.

use std::ops::RangeInclusive;

use serde::Deserialize;

use super::roll::{DASHES, MAX_SIDES, RawNotation};
use super::{Dice, Roll};

/// The numbers of sides of the standard tabletop dice.
const STANDARD_DICE: [u32; 7] = [4, 6, 8, 10, 12, 20, 100];

/// A random table: rows of results, and the dice that choose between them.
#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "Vec<Row<T>>")]
pub struct RollTable<T> {
    die: Roll,
    /// Each result, with the highest face that gives it.
    rows: Vec<(u32, T)>,
}

/// One row of a roll table, as it is written in TOML.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Row<T> {
    /// The face, or range of faces, that gives the result.
    on: RawNotation,
    /// The table's dice, where its faces leave them in doubt.
    die: Option<Roll>,
    result: T,
}

/// Why some rows do not make a valid roll table.
#[derive(Debug, thiserror::Error)]
pub enum TableError {
    #[error("a table needs at least one row")]
    Empty,
    #[error("{0:?} is not a face such as \"3\", or faces such as \"2-5\", up to {MAX_SIDES}")]
    Faces(String),
    #[error("there is a gap before the row on {0:?}, which should start at {1}")]
    Gap(String, u32),
    #[error("the row on {0:?} overlaps the one before, and should start at {1}")]
    Overlap(String, u32),
    #[error("faces {low} to {high} could be {0} or {1}; say which in the first row, as die = \"{0}\"", low = .0.min_total(), high = .0.max_total())]
    Ambiguous(Roll, Roll),
    #[error("faces {0} to {1} fit no plain dice; start at 1, or name the dice in the first row, as die = \"2d6+1\"")]
    NoDice(u32, u32),
    #[error("the rows run from {1} to {2}, but {0} gives {low} to {high}", low = .0.min_total(), high = .0.max_total())]
    WrongDice(Roll, u32, u32),
}

impl<T> RollTable<T> {
    /// Rolls the table's dice and returns that row's result.
    pub fn roll(&self, dice: &mut Dice) -> &T {
        self.row(dice.roll(self.die))
    }

    /// The dice that the table is rolled with.
    pub fn die(&self) -> Roll {
        self.die
    }

    /// Formats the table's dice for a heading: `d6` or `2d6`.
    pub fn die_name(&self) -> String {
        let name = self.die.to_string();
        if self.die.count == 1 { name[1..].into() } else { name }
    }

    /// Each row's faces, and its result.
    pub fn rows(&self) -> impl Iterator<Item = (RangeInclusive<u32>, &T)> {
        let lows = [self.die.min_total()].into_iter().chain(self.rows.iter().map(|(highest, _)| highest + 1));
        lows.zip(&self.rows).map(|(low, (high, result))| (low..=*high, result))
    }

    /// The result for a face. One past either end of the table gives the row at that end.
    pub fn row(&self, face: u32) -> &T {
        let index = self.rows.partition_point(|(highest, _)| *highest < face);
        &self.rows[index.min(self.rows.len() - 1)].1
    }

    /// The chance, from 0 to 1, of rolling a result that is `wanted`.
    pub fn chance_of(&self, wanted: impl Fn(&T) -> bool) -> f64 {
        self.die.outcomes().filter(|(face, _)| wanted(self.row(*face))).fold(0.0, |sum, (_, chance)| sum + chance)
    }
}

/// Parses `3` or `2-5`, as the lowest and highest face.
pub fn parse_faces(text: &str) -> Option<(u32, u32)> {
    let (low, high) = text.split_once(DASHES).or(text.split_once("to")).unwrap_or((text, text));
    let face = |text: &str| text.trim().parse().ok().filter(|&face| face <= MAX_SIDES);
    face(low).zip(face(high)).filter(|(low, high)| low <= high)
}

/// Finds the dice that give totals from `low` to `high`, if only one set of standard dice does.
fn infer_die(low: u32, high: u32) -> Result<Roll, TableError> {
    if low == 1 {
        return Ok(Roll::dice(1, high));
    }
    let sets = (1..=low).rev().flat_map(|count| STANDARD_DICE.map(|sides| Roll::dice(count, sides)));
    let mut fitting =
        sets.map(|set| Roll { plus: (low - set.count) as i32, ..set }).filter(|set| set.max_total() == high);
    match (fitting.next(), fitting.next()) {
        (Some(first), Some(second)) => Err(TableError::Ambiguous(first, second)),
        (Some(only), None) if only.plus == 0 => Ok(only),
        _ => Err(TableError::NoDice(low, high)),
    }
}

impl<T> TryFrom<Vec<Row<T>>> for RollTable<T> {
    type Error = TableError;

    fn try_from(written: Vec<Row<T>>) -> Result<Self, Self::Error> {
        let named_die = written.iter().find_map(|row| row.die);
        let (mut lowest, mut rows) = (None, Vec::<(u32, T)>::new());
        for Row { on: RawNotation(on), result, .. } in written {
            let Some((low, high)) = parse_faces(&on) else { return Err(TableError::Faces(on)) };
            lowest.get_or_insert(low);
            match rows.last().map(|(highest, _)| highest + 1) {
                Some(expected) if low > expected => return Err(TableError::Gap(on, expected)),
                Some(expected) if low < expected => return Err(TableError::Overlap(on, expected)),
                _ => rows.push((high, result)),
            }
        }
        let (low, high) = lowest.zip(rows.last().map(|(highest, _)| *highest)).ok_or(TableError::Empty)?;
        match named_die {
            Some(die) if (die.min_total(), die.max_total()) != (low, high) => {
                Err(TableError::WrongDice(die, low, high))
            }
            Some(die) => Ok(Self { die, rows }),
            None => Ok(Self { die: infer_die(low, high)?, rows }),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Builds a table whose results are its row numbers, with its dice named if `die` is given.
    fn table_on(die: Option<&str>, faces: &[&str]) -> Result<RollTable<usize>, TableError> {
        let die = die.map(|die| die.parse().unwrap());
        let row = |(result, on): (usize, &&str)| Row { on: RawNotation((*on).into()), die, result };
        faces.iter().enumerate().map(row).collect::<Vec<_>>().try_into()
    }

    /// Builds a table whose results are its row numbers, and whose dice are inferred.
    fn table(faces: &[&str]) -> Result<RollTable<usize>, TableError> {
        table_on(None, faces)
    }

    #[test]
    fn each_face_finds_its_row() {
        let table = table(&["1", "2-3", "4-6"]).unwrap();
        let results = [1, 2, 3, 4, 5, 6].map(|face| *table.roll(&mut Dice::with_forced_faces(&[face])));
        assert_eq!(results, [0, 1, 1, 2, 2, 2]);
    }

    #[test]
    fn faces_from_2_to_12_are_rolled_on_two_dice() {
        let table = table(&["2-4", "5-7", "8-11", "12"]).unwrap();
        let throws = (0..36).map(|throw| *table.roll(&mut Dice::with_forced_faces(&[throw / 6 + 1, throw % 6 + 1])));
        assert_eq!(throws.filter(|row| *row == 0).count(), 6);
        assert!((table.chance_of(|row| *row == 0) - 6.0 / 36.0).abs() < 1e-9);
    }

    #[test]
    fn faces_that_fit_two_sets_of_dice_need_the_dice_named() {
        let doubt = table(&["3-6", "7-12"]).unwrap_err().to_string();
        assert_eq!(doubt, "faces 3 to 12 could be 3d4 or 1d10+2; say which in the first row, as die = \"3d4\"");
        assert_eq!(table_on(Some("1d10+2"), &["3-6", "7-12"]).unwrap().die_name(), "d10+2");
        assert!(matches!(table_on(Some("2d6"), &["3-6", "7-12"]), Err(TableError::WrongDice(..))));
        assert!(matches!(table(&["2-3", "4-6"]), Err(TableError::NoDice(2, 6))));
    }

    #[test]
    fn gaps_and_overlaps_are_refused() {
        let gap = table(&["1", "3"]).unwrap_err();
        assert_eq!(gap.to_string(), "there is a gap before the row on \"3\", which should start at 2");
        assert!(matches!(table(&["1-2", "2-3"]), Err(TableError::Overlap(_, 3))));
        assert!(matches!(table(&["1-4294967295", "1"]), Err(TableError::Faces(_))));
        assert!(table(&[]).is_err());
    }
}
