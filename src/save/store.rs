//! The player's progress: held in memory until it has been written, and merged with what other windows write.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, ErrorKind};

use super::format::{self, FormatError};
use super::lww_map::{LwwMap, MapFile};
use super::migrate;
use super::storage::{Storage, StorageLock, if_found};
use super::versioned_files::VersionedFiles;
use super::world::{SavedWorld, WorldId, WorldRecord};

/// The suffix of a copy of a file that a closing browser tab could not finish writing.
const RESCUED_SUFFIX: &str = ".rescued-";

/// Why something is not being saved.
#[derive(Clone, Debug, PartialEq)]
pub struct SaveFailure {
    pub cause: String,
    /// Whether the storage is full, so that deleting a world would help.
    pub is_full: bool,
}

/// Holds all saved worlds, the settings and the codex, and writes them to a [`Storage`].
/// Only [`Self::flush`] and [`Self::delete_world`] change what is stored.
pub struct SaveStore {
    files: VersionedFiles,
    /// An index of the worlds' files.
    records: BTreeMap<WorldId, WorldRecord>,
    unwritten: BTreeMap<WorldId, SavedWorld>,
    /// The settings and the codex, indexed by [`MapFile`].
    maps: [LwwMap; 2],
    /// Files whose contents have been taken in, each with its new name, or none if it is then removed.
    superseded: Vec<(String, Option<String>)>,
    failure: Option<SaveFailure>,
}

impl SaveStore {
    /// Reads all that is stored, in any released format.
    pub fn open(storage: Box<dyn Storage>) -> Self {
        let mut store = Self {
            files: VersionedFiles::new(storage),
            records: BTreeMap::new(),
            unwritten: BTreeMap::new(),
            maps: Default::default(),
            superseded: Vec::new(),
            failure: None,
        };
        let migrated = migrate::v1::migrate_worlds(&mut store.files).map(|(worlds, renames)| {
            worlds.into_iter().for_each(|world| _ = store.put(world));
            store.superseded.extend(renames.into_iter().map(|(old, new)| (old, Some(new))));
        });
        store.refresh();
        store.record_failure(migrated);
        store
    }

    /// Reads everything again, since another window may have added to it.
    pub fn refresh(&mut self) {
        self.records = self.unwritten.iter().map(|(&id, world)| (id, world.record.clone())).collect();
        let mut results: Vec<io::Result<()>> = MapFile::ALL.map(|file| self.merge_stored(file).map(drop)).into();
        match self.files.storage.list() {
            Ok(names) => {
                for id in BTreeSet::from_iter(names.iter().filter_map(|name| WorldId::from_file_name(name))) {
                    results.push(self.world(id).map(|world| self.records.extend(world.map(|it| (id, it.record)))));
                }
                results.extend(
                    names
                        .iter()
                        .filter(|name| name.contains(RESCUED_SUFFIX) && !name.contains(".aside-"))
                        .map(|name| self.import_rescued_file(name)),
                );
            }
            Err(cause) => results.push(Err(cause)),
        }
        self.record_failure(results.into_iter().collect());
    }

    /// Lists every world's record, with the latest played first.
    pub fn hall(&self) -> Vec<WorldRecord> {
        let mut hall: Vec<WorldRecord> = self.records.values().cloned().collect();
        hall.sort_by_key(|record| std::cmp::Reverse(record.played));
        hall
    }

    /// The latest save of a world, whether or not it has been written.
    pub fn world(&mut self, id: WorldId) -> io::Result<Option<SavedWorld>> {
        match self.unwritten.get(&id) {
            Some(world) => Ok(Some(world.clone())),
            None => self.files.read(&id.file_name(), format::decode),
        }
    }

    /// How many bytes deleting a world would free.
    pub fn size_of(&self, id: WorldId) -> usize {
        self.files_of(id).iter().filter_map(|name| self.files.storage.read(name).ok()).map(|bytes| bytes.len()).sum()
    }

    /// Adds a save of a world, to be written by the next flush. Says whether it was new here.
    pub fn put(&mut self, world: SavedWorld) -> bool {
        // A file that cannot be read now is looked at again before anything is written over it.
        let Ok(Some(world)) = world.resolve_conflicts(|id| io::Result::Ok(self.world(id).unwrap_or(None))) else {
            return false;
        };
        self.records.insert(world.record.id, world.record.clone());
        self.unwritten.insert(world.record.id, world);
        true
    }

    /// Deletes a world for good. Files that were set aside stay.
    pub fn delete_world(&mut self, id: WorldId) -> io::Result<()> {
        for name in self.files_of(id) {
            if_found(self.files.storage.remove(&name))?;
        }
        self.records.remove(&id);
        self.unwritten.remove(&id);
        Ok(())
    }

    /// Asks to be the one window that plays a world.
    pub fn lock(&mut self, id: WorldId) -> Box<dyn StorageLock> {
        self.files.storage.try_lock(&id.file_name())
    }

    /// The stored settings or codex, to read or change.
    pub fn map(&mut self, file: MapFile) -> &mut LwwMap {
        &mut self.maps[file as usize]
    }

    /// Writes all that is unwritten, and takes in other windows' settings and codex. What fails is kept to try again.
    pub fn flush(&mut self) {
        let are_behind = MapFile::ALL.map(|file| self.merge_stored(file).unwrap_or(true));
        let mut results = Vec::new();
        if are_behind.contains(&true) || self.unwritten.len() + self.superseded.len() > 0 || self.files.has_damaged() {
            let _lock = self.files.storage.lock_for_writing();
            results.extend(MapFile::ALL.map(|file| self.write_map(file)));
            results.extend(Vec::from_iter(self.unwritten.keys().copied()).into_iter().map(|id| self.write_world(id)));
            self.files.set_aside_damaged();
            if results.iter().all(Result::is_ok) {
                results.push(self.clean_up_superseded());
            }
        }
        self.failure = None;
        self.record_failure(results.into_iter().chain([self.files.storage.check()]).collect());
    }

    /// Why the storage could not be read or written, if it has failed since the last flush began.
    pub fn failure(&self) -> Option<&SaveFailure> {
        self.failure.as_ref()
    }

    /// Takes the messages for the player about what has been found wrong with stored files since the last call.
    pub fn take_notices(&mut self) -> Vec<String> {
        std::mem::take(&mut self.files.notices)
    }

    /// Records an error as the store's current failure.
    fn record_failure(&mut self, result: io::Result<()>) {
        if let Err(error) = result {
            let is_full = matches!(error.kind(), ErrorKind::StorageFull | ErrorKind::QuotaExceeded);
            self.failure = Some(SaveFailure { cause: error.to_string(), is_full });
        }
    }

    /// Lists a world's files, without those set aside.
    /// Its own file comes last, so that a crash while they are removed cannot bring back an older copy.
    fn files_of(&self, id: WorldId) -> Vec<String> {
        let mut names = self.files.storage.list().unwrap_or_default();
        names.retain(|name| WorldId::from_file_name(name) == Some(id) && !name.contains(".aside-"));
        names.sort_by(|a, b| b.cmp(a));
        names
    }

    /// Merges a stored map into ours, and says whether the stored one lacks anything.
    fn merge_stored(&mut self, file: MapFile) -> io::Result<bool> {
        let stored = self.files.read(file.name(), |bytes| decode_map(file, bytes))?.unwrap_or_default();
        self.map(file).merge(&stored);
        Ok(*self.map(file) != stored)
    }

    /// Merges in the stored settings or codex, and writes the file if it lacks anything.
    fn write_map(&mut self, file: MapFile) -> io::Result<()> {
        if self.merge_stored(file)? { self.files.write(file.name(), &self.maps[file as usize]) } else { Ok(()) }
    }

    /// Writes an unwritten world, unless a later save of it is stored already.
    fn write_world(&mut self, id: WorldId) -> io::Result<()> {
        let world = self.unwritten[&id].clone();
        if let Some(world) = world.resolve_conflicts(|id| self.files.read(&id.file_name(), format::decode))? {
            self.files.write(&world.record.id.file_name(), &world)?;
        }
        self.unwritten.remove(&id);
        Ok(())
    }

    /// Takes in a copy that a closing browser tab left, and marks it to be removed.
    fn import_rescued_file(&mut self, name: &str) -> io::Result<()> {
        if let Some(file) = MapFile::ALL.into_iter().find(|file| name.starts_with(file.name())) {
            let Some(rescued) = self.files.read(name, format::decode)? else { return Ok(()) };
            self.map(file).merge(&rescued);
        } else {
            let Some(rescued) = self.files.read(name, format::decode)? else { return Ok(()) };
            self.put(rescued);
        }
        self.superseded.push((name.into(), None));
        Ok(())
    }

    /// Renames or removes the old files whose contents have been taken in.
    fn clean_up_superseded(&mut self) -> io::Result<()> {
        while let Some((old, new)) = self.superseded.first() {
            if_found(match new {
                Some(new) => self.files.storage.rename(old, new),
                None => self.files.storage.remove(old),
            })?;
            self.superseded.remove(0);
        }
        Ok(())
    }
}

/// Decodes the settings or the codex, in any released format.
fn decode_map(file: MapFile, bytes: &[u8]) -> Result<LwwMap, FormatError> {
    match format::split_header(bytes)? {
        (1, _) => migrate::v1::migrate_map(file, bytes),
        _ => format::decode(bytes),
    }
}
