//! Tests of saving, and their helpers: snapshots, damaged files, full storage, crashes and second windows.

mod chaos;
mod names;
mod snapshots;
mod store;

use std::io::{self, ErrorKind};
use std::sync::{Arc, Mutex};

use super::*;
use crate::rules::Seed;
use crate::rules::packing::Packed;

/// Storage that several stores can share, and that can be filled up or cut off.
#[derive(Clone, Default)]
pub struct TestStorage(Arc<Mutex<TestFiles>>);

/// The files and limits behind every clone of a [`TestStorage`].
#[derive(Default)]
struct TestFiles {
    files: MemoryStorage,

    is_full: bool,
    deleting_makes_room: bool,
}

impl TestStorage {
    /// Makes every write fail, or work again.
    pub fn set_full(&self, is_full: bool) {
        self.0.lock().unwrap().is_full = is_full;
    }

    /// Makes every write fail until a world is deleted.
    pub fn fill_until_a_deletion(&self) {
        let mut shared = self.0.lock().unwrap();
        (shared.is_full, shared.deleting_makes_room) = (true, true);
    }

    /// Opens a new store on this storage, as another window would.
    pub fn open(&self) -> SaveStore {
        SaveStore::open(Box::new(self.clone()))
    }
}

impl Storage for TestStorage {
    fn list(&self) -> io::Result<Vec<String>> {
        self.0.lock().unwrap().files.list()
    }

    fn read(&self, name: &str) -> io::Result<Vec<u8>> {
        self.0.lock().unwrap().files.read(name)
    }

    fn write(&mut self, name: &str, bytes: &[u8]) -> io::Result<()> {
        let TestFiles { files, is_full, .. } = &mut *self.0.lock().unwrap();
        if *is_full {
            return Err(ErrorKind::StorageFull.into());
        }
        files.write(name, bytes)
    }

    fn rename(&mut self, from: &str, to: &str) -> io::Result<()> {
        self.0.lock().unwrap().files.rename(from, to)
    }

    fn remove(&mut self, name: &str) -> io::Result<()> {
        let mut shared = self.0.lock().unwrap();
        shared.files.remove(name)?;
        shared.is_full &= !shared.deleting_makes_room;
        Ok(())
    }
}

/// Makes a world that has just been opened, and holds some kilobytes that do not compress.
fn new_world(seed: u64) -> SavedWorld {
    let record = WorldRecord {
        id: WorldId(seed << 32),
        seed: Some(Seed::from(seed)),
        rules: WorldRules::default(),
        name: format!("World {seed}"),
        act: Act::Burrow,
        played: 0,
        verdict: None,
        run: None,
        left_at: None,
    };
    let mut dice = crate::rules::Dice::new(seed);
    let chronicle = Some(Packed::new(&Vec::from_iter((0..1000).map(|_| dice.next_u64()))));
    let mut world = SavedWorld { record, lineage: Lineage::default(), chronicle, game: None };
    world.lineage.begin_session();
    world
}

/// Makes one change to a world, and returns a copy. Its `played` counts the changes.
fn advance_world(world: &mut SavedWorld) -> SavedWorld {
    world.record.played += 1;
    world.lineage.record_change();
    world.clone()
}
