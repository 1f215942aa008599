//! Saves the player's progress: every world, the codex and the settings.
//!
//! A [`SaveStore`] reads and writes each as a versioned file in some [`Storage`].

mod archive;
mod cabin;
mod codex;
#[cfg(not(target_arch = "wasm32"))]
mod folder;
mod format;
mod game;
mod lineage;
mod lww_map;
mod migrate;
mod shared;
mod storage;
mod store;
#[cfg(test)]
pub mod tests;
mod versioned_files;
mod world;

#[cfg(not(target_arch = "wasm32"))]
pub use archive::read_archive;
pub use archive::{ARCHIVE_EXTENSION, ImportError};
pub use cabin::{Cabin, Keepsake};
pub use codex::{Codex, CodexPage, LESSON_HINT};
#[cfg(not(target_arch = "wasm32"))]
pub use folder::FolderStorage;
pub use format::has_save_magic;
pub use game::{LoadedGame, SaveGame, SavedHouseRules, SavedPlayback, WorldRules};
pub use lineage::Lineage;
pub use lww_map::{LwwMap, MapEntries, MapFile, StoredAsEntries};
pub use shared::SharedStore;
pub use storage::{MemoryStorage, Storage, StorageLock};
pub use store::{SaveFailure, SaveStore};
pub use world::{Act, RunResult, SavedChronicle, SavedWorld, WorldId, WorldRecord};
