//! A table to roll on.

use serde::Deserialize;

use super::Dice;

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
    on: String,
    result: T,
}

#[derive(Debug, thiserror::Error)]
pub enum TableError {
    #[error("a table needs at least one row")]
    Empty,
    #[error("the row on {found:?} should start at {expected}")]
    Faces { found: String, expected: u32 },
}

impl<T> Table<T> {
    pub fn roll(&self, dice: &mut Dice) -> &T {
        self.row(dice.d(self.sides()))
    }

    pub fn sides(&self) -> u32 {
        self.rows[self.rows.len() - 1].0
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
            let (low, high) = on.split_once('-').unwrap_or((&on, &on));
            match (low.trim().parse::<u32>(), high.trim().parse::<u32>()) {
                (Ok(low), Ok(high)) if low == expected && high >= low => rows.push((high, result)),
                _ => return Err(TableError::Faces { found: on, expected }),
            }
        }
        if rows.is_empty() { Err(TableError::Empty) } else { Ok(Self { rows }) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn table(faces: &[&str]) -> Result<Table<usize>, TableError> {
        let row = |(result, on): (usize, &&str)| Row { on: (*on).into(), result };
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
        assert_eq!(gap.to_string(), "the row on \"3\" should start at 2");
        assert!(table(&["1-2", "2-3"]).is_err());
        assert!(table(&[]).is_err());
    }
}
