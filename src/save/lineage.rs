//! Tells whether one save of a world came before another, or the two have gone separate ways.

use serde::{Deserialize, Serialize};

use crate::rules::entropy::random_u64;

/// A world's version history, for ordering its saves: each session in which it was opened, oldest first.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Lineage(Vec<PlaySession>);

/// One session of play in a world, with a random id.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
struct PlaySession {
    id: u64,
    /// How many times the world changed during it.
    changes: u32,
}

impl Lineage {
    /// The lineage of a world that has only one save, which `id` tells from all others.
    pub(super) fn starting_with(id: u64) -> Self {
        Self(vec![PlaySession { id, changes: 0 }])
    }

    /// Records that the world has been opened again.
    pub fn begin_session(&mut self) {
        self.0.push(PlaySession { id: random_u64(), changes: 0 });
    }

    /// Records that the world has changed in the current session.
    pub fn record_change(&mut self) {
        self.0.last_mut().into_iter().for_each(|visit| visit.changes += 1);
    }

    /// Whether `later` is this save, or was played on from it.
    pub(super) fn is_ancestor_of(&self, later: &Self) -> bool {
        let Some((last, earlier)) = self.0.split_last() else { return true };
        let same_visit = later.0.get(earlier.len()).filter(|visit| visit.id == last.id);
        later.0.starts_with(earlier) && same_visit.is_some_and(|visit| visit.changes >= last.changes)
    }

    /// Identifies this save's side of a conflict with `other`, by the first visit that the two do not share.
    /// Further play does not change it.
    pub(super) fn branch_id(&self, other: &Self) -> u64 {
        let shared = self.0.iter().zip(&other.0).take_while(|(a, b)| a.id == b.id).count();
        self.0.get(shared).or(self.0.last()).map_or(1, |visit| visit.id | 1)
    }
}
