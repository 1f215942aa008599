//! A table to roll on.

use std::ops::RangeInclusive;

use serde::Deserialize;

use super::Dice;
use super::roll::{MOST_SIDES, Typed};

/// Its die has as many sides as its rows cover.
#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "Vec<Row<T>>")]
pub struct Table<T> {
    /// Each result, with the highest face that gives it.
    rows: Vec<(u32, T)>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Row<T> {
    on: Typed,
    result: T,
}

#[derive(Debug, thiserror::Error)]
pub enum TableError {
    #[error("a table needs at least one row")]
    Empty,
    #[error("{0:?} is not a face such as \"3\", or faces such as \"2-5\", up to {MOST_SIDES}")]
    Faces(String),
    #[error("there is a gap before the row on {0:?}, which should start at {1}")]
    Gap(String, u32),
    #[error("the row on {0:?} overlaps the one before, and should start at {1}")]
    Overlap(String, u32),
}

impl<T> Table<T> {
    pub fn roll(&self, dice: &mut Dice) -> &T {
        self.row(dice.d(self.sides()))
    }

    pub fn sides(&self) -> u32 {
        self.rows[self.rows.len() - 1].0
    }

    /// Each row's faces, and its result.
    pub fn rows(&self) -> impl Iterator<Item = (RangeInclusive<u32>, &T)> {
        let lows = [1].into_iter().chain(self.rows.iter().map(|(highest, _)| highest + 1));
        lows.zip(&self.rows).map(|(low, (high, result))| (low..=*high, result))
    }

    /// The result for a face. One past the table's end gives its last row.
    pub fn row(&self, face: u32) -> &T {
        let index = self.rows.partition_point(|(highest, _)| *highest < face);
        &self.rows[index.min(self.rows.len() - 1)].1
    }
}

impl<T> TryFrom<Vec<Row<T>>> for Table<T> {
    type Error = TableError;

    fn try_from(written: Vec<Row<T>>) -> Result<Self, Self::Error> {
        let mut rows: Vec<(u32, T)> = Vec::new();
        for Row { on, result } in written {
            let expected = rows.last().map_or(1, |(highest, _)| highest + 1);
            let on = on.0;
            let (low, high) = on.split_once(['-', '–']).unwrap_or((&on, &on));
            let face = |text: &str| text.trim().parse().ok().filter(|face| (1..=MOST_SIDES).contains(face));
            match face(low).zip(face(high)).filter(|(low, high)| low <= high) {
                None => return Err(TableError::Faces(on)),
                Some((low, _)) if low > expected => return Err(TableError::Gap(on, expected)),
                Some((low, _)) if low < expected => return Err(TableError::Overlap(on, expected)),
                Some((_, high)) => rows.push((high, result)),
            }
        }
        if rows.is_empty() { Err(TableError::Empty) } else { Ok(Self { rows }) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn table(faces: &[&str]) -> Result<Table<usize>, TableError> {
        let row = |(result, on): (usize, &&str)| Row { on: Typed((*on).into()), result };
        faces.iter().enumerate().map(row).collect::<Vec<_>>().try_into()
    }

    #[test]
    fn each_face_finds_its_row() {
        let table = table(&["1", "2-3", "4-6"]).unwrap();
        let results = [1, 2, 3, 4, 5, 6].map(|face| *table.roll(&mut Dice::loaded(&[face])));
        assert_eq!(results, [0, 1, 1, 2, 2, 2]);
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
