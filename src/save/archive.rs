//! Exports and imports all of a player's progress as one file, to move between machines and browsers.

use std::io;

use serde::{Deserialize, Serialize};

use super::format::{self, FormatError};
use super::lww_map::{LwwMap, MapFile};
use super::store::SaveStore;
use super::world::SavedWorld;
use crate::rules::packing::MAX_UNPACKED_BYTES;

/// The file extension of exported progress.
pub const ARCHIVE_EXTENSION: &str = "silkmaw";

/// The contents of an exported file: every world, the settings and the codex.
#[derive(Serialize, Deserialize)]
struct Archive {
    worlds: Vec<SavedWorld>,
    settings: LwwMap,
    codex: LwwMap,
}

/// Why a file of exported progress could not be imported.
#[derive(Debug, thiserror::Error)]
pub enum ImportError {
    #[error("{0}")]
    Unreadable(#[from] io::Error),
    #[error("it is over the limit of {} MiB", MAX_UNPACKED_BYTES >> 20)]
    TooLarge,
    #[error("it is not progress that Silkmaw exported")]
    NotAnArchive,
    #[error("it is damaged, or is not progress that Silkmaw exported")]
    Damaged,
    #[error("it is from a newer Silkmaw")]
    Newer,
}

/// Reads a file to import, and refuses one that is too large without reading it.
#[cfg(not(target_arch = "wasm32"))]
pub fn read_archive(path: &std::path::Path) -> Result<Vec<u8>, ImportError> {
    use io::Read;
    let (file, mut bytes) = (std::fs::File::open(path)?, Vec::new());
    if file.metadata()?.len() > MAX_UNPACKED_BYTES {
        return Err(ImportError::TooLarge);
    }
    file.take(MAX_UNPACKED_BYTES + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

impl SaveStore {
    /// Packs every world, the codex and the settings into one file. What could not be written is in it too.
    pub fn export(&mut self) -> io::Result<Vec<u8>> {
        self.refresh();
        let worlds = self.hall().into_iter().filter_map(|record| self.world(record.id).transpose());
        Ok(format::encode(&Archive {
            worlds: worlds.collect::<io::Result<_>>()?,
            settings: self.map(MapFile::Settings).clone(),
            codex: self.map(MapFile::Codex).clone(),
        }))
    }

    /// Adds an exported file to what is here, and counts the worlds that were new or further on.
    pub fn import(&mut self, bytes: &[u8]) -> Result<usize, ImportError> {
        let archive: Archive = format::decode(bytes).map_err(|error| match error {
            _ if bytes.len() as u64 > MAX_UNPACKED_BYTES => ImportError::TooLarge,
            _ if !format::has_save_magic(bytes) => ImportError::NotAnArchive,
            FormatError::Damaged(_) => ImportError::Damaged,
            FormatError::Newer => ImportError::Newer,
        })?;
        self.map(MapFile::Settings).merge(&archive.settings);
        self.map(MapFile::Codex).merge(&archive.codex);
        Ok(archive.worlds.into_iter().map(|world| usize::from(self.put(world))).sum())
    }
}
