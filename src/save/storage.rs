//! The `Storage` trait for named files, and an implementation in memory.

use std::collections::BTreeMap;
use std::io::{self, ErrorKind};
use std::task::Poll;

/// A store of named files that other windows may share. A file that is not there is [`ErrorKind::NotFound`].
pub trait Storage: Send + Sync {
    /// Lists the names of all the files.
    fn list(&self) -> io::Result<Vec<String>>;
    fn read(&self, name: &str) -> io::Result<Vec<u8>>;
    /// Replaces a file all at once. The copy before it may be kept as `NAME.last`.
    fn write(&mut self, name: &str, bytes: &[u8]) -> io::Result<()>;
    fn rename(&mut self, from: &str, to: &str) -> io::Result<()>;
    fn remove(&mut self, name: &str) -> io::Result<()>;

    /// Asks for a lock that only one window can hold, without waiting for it.
    fn try_lock(&mut self, _name: &str) -> Box<dyn StorageLock> {
        Box::new(UnsharedLock)
    }

    /// Waits until no other window is writing, and keeps them out while the lock lasts.
    fn lock_for_writing(&mut self) -> Box<dyn StorageLock> {
        Box::new(UnsharedLock)
    }

    /// Reports the failure of writes that were accepted and then done in the background.
    fn check(&self) -> io::Result<()> {
        Ok(())
    }
}

/// A request for a lock. Dropping it releases the lock, and so does the end of the program.
pub trait StorageLock: Send + Sync {
    /// Whether this window has the lock, once that is known.
    fn is_held(&self) -> Poll<bool>;
}

/// A lock that is always held, for storage that no other window can reach.
struct UnsharedLock;

impl StorageLock for UnsharedLock {
    fn is_held(&self) -> Poll<bool> {
        Poll::Ready(true)
    }
}

/// Storage that lasts as long as the program, for games that should leave no trace.
#[derive(Default)]
pub struct MemoryStorage(pub BTreeMap<String, Vec<u8>>);

impl Storage for MemoryStorage {
    fn list(&self) -> io::Result<Vec<String>> {
        Ok(self.0.keys().cloned().collect())
    }

    fn read(&self, name: &str) -> io::Result<Vec<u8>> {
        self.0.get(name).cloned().ok_or(ErrorKind::NotFound.into())
    }

    fn write(&mut self, name: &str, bytes: &[u8]) -> io::Result<()> {
        self.0.insert(name.into(), bytes.into());
        Ok(())
    }

    fn rename(&mut self, from: &str, to: &str) -> io::Result<()> {
        let bytes = self.0.remove(from).ok_or(ErrorKind::NotFound)?;
        self.write(to, &bytes)
    }

    fn remove(&mut self, name: &str) -> io::Result<()> {
        self.0.remove(name).map(drop).ok_or(ErrorKind::NotFound.into())
    }
}

/// Turns the error for a missing file into `None`.
pub(super) fn if_found<T>(result: io::Result<T>) -> io::Result<Option<T>> {
    match result {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        other => other.map(Some),
    }
}
