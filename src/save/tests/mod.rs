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
    /// The most files that it can hold.
    capacity: Option<usize>,
    is_full: bool,
}

impl TestStorage {
    /// Makes every write fail, or work again.
    pub fn set_full(&self, is_full: bool) {
        self.0.lock().unwrap().is_full = is_full;
    }

    /// Leaves no room for a new file until one is removed.
    pub fn fill_to_capacity(&self) {
        let mut shared = self.0.lock().unwrap();
        shared.capacity = Some(shared.files.0.len());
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
        let TestFiles { files, capacity, is_full } = &mut *self.0.lock().unwrap();
        if *is_full || !files.0.contains_key(name) && capacity.is_some_and(|most| files.0.len() >= most) {
            return Err(ErrorKind::StorageFull.into());
        }
        files.write(name, bytes)
    }

    fn rename(&mut self, from: &str, to: &str) -> io::Result<()> {
        self.0.lock().unwrap().files.rename(from, to)
    }

    fn remove(&mut self, name: &str) -> io::Result<()> {
        self.0.lock().unwrap().files.remove(name)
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
    let chronicle = Some(Packed::new(&Vec::from_iter((0..1000).map(|_| dice.key()))));
    let mut world = SavedWorld { record, lineage: Lineage::default(), chronicle, game: None };
    world.lineage.begin_a_visit();
    world
}

/// Makes one change to a world, and returns a copy. Its `played` counts the changes.
fn play_on(world: &mut SavedWorld) -> SavedWorld {
    world.record.played += 1;
    world.lineage.count_a_change();
    world.clone()
}
