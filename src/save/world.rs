//! One world's file: its line in the hall, its chronicle, and the game if it is unfinished.

use serde::{Deserialize, Serialize};

use super::game::{LoadedGame, SaveGame, WorldRules};
use super::lineage::Lineage;
use crate::rules::Seed;
use crate::rules::entropy::random_u64;
use crate::rules::packing::{DecodeError, Packed};

/// The start of the name of every world's save file.
const FILE_PREFIX: &str = "world-";

/// A random id that tells a saved world from all others, on any machine.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct WorldId(pub(super) u64);

impl WorldId {
    pub fn random() -> Self {
        Self(random_u64())
    }

    /// The name of this world's save file.
    pub(super) fn file_name(self) -> String {
        format!("{FILE_PREFIX}{:016x}", self.0)
    }

    /// The world that a file, or a copy of it, belongs to.
    pub(super) fn from_file_name(name: &str) -> Option<Self> {
        u64::from_str_radix(name.strip_prefix(FILE_PREFIX)?.get(..16)?, 16).ok().map(Self)
    }
}

/// Which of the game's two acts a saved world has reached.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Act {
    Burrow,
    /// Includes the interlude and the sea.
    Leviathan,
}

/// A world's summary for the hall, in words that no later change of the rules can alter.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct WorldRecord {
    pub id: WorldId,
    /// It is unknown only for a chronicle that outlived a hall of format 1.
    pub seed: Option<Seed>,
    pub rules: WorldRules,
    pub name: String,
    pub act: Act,
    /// When it last changed, in milliseconds since 1970.
    pub played: u64,
    /// How its Age of Spiders ended, once that has been told.
    pub verdict: Option<String>,
    pub run: Option<RunResult>,
    /// The name of the season or the place where it was left, if it can be continued.
    pub left_at: Option<String>,
}

/// How a dive ended, as the hall shows it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RunResult {
    pub verdict: String,
    pub epitaph: String,
    pub story: String,
    pub score: u32,
}

/// A burrow's chronicle: each date, and what was written under it.
pub type SavedChronicle = Vec<(String, String)>;

/// All that is kept of one world. It is one file, so its parts cannot disagree.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct SavedWorld {
    pub record: WorldRecord,
    pub lineage: Lineage,
    /// A packed [`SavedChronicle`], once the burrow's story is known.
    pub chronicle: Option<Packed>,
    pub game: Option<SaveGame>,
}

impl SavedWorld {
    /// Loads its unfinished game, and checks that its rules can be read.
    pub fn load_game(&self) -> Result<LoadedGame, DecodeError> {
        self.record.rules.rulebook()?;
        self.game.clone().ok_or(DecodeError::new("it has been finished"))?.load()
    }

    /// Picks the id to store this save under so that no other is lost, given what `stored` has under each id.
    ///
    /// It replaces an earlier save of itself, gives way to a later one, and takes a new id beside any other.
    pub(super) fn resolve_conflicts<E>(
        mut self,
        mut stored: impl FnMut(WorldId) -> Result<Option<Self>, E>,
    ) -> Result<Option<Self>, E> {
        while let Some(other) = stored(self.record.id)? {
            if self.lineage.is_ancestor_of(&other.lineage) {
                return Ok(None);
            } else if other.lineage.is_ancestor_of(&self.lineage) {
                break;
            }
            self.record.id.0 = self.record.id.0.wrapping_add(self.lineage.branch_id(&other.lineage));
        }
        Ok(Some(self))
    }
}
