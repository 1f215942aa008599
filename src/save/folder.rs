//! Storage in a folder, on the desktop.

use std::fs::{self, File, TryLockError};
use std::io::{self, Write};
use std::path::PathBuf;
use std::task::Poll;

use super::storage::{Storage, StorageLock, if_found};

/// Stores saves as files in a folder on disk.
pub struct FolderStorage(pub PathBuf);

/// A lock that the system holds on an open file.
struct FileLock {
    _file: Option<File>,
    is_held: bool,
}

impl StorageLock for FileLock {
    fn is_held(&self) -> Poll<bool> {
        Poll::Ready(self.is_held)
    }
}

impl FolderStorage {
    /// Uses the folder in `SILKMAW_HOME`, or else `silkmaw` in the user's data folder.
    pub fn home() -> Self {
        let chosen = std::env::var_os("SILKMAW_HOME").filter(|path| !path.is_empty());
        Self(chosen.map_or_else(|| dirs::data_dir().unwrap_or_default().join("silkmaw"), Into::into))
    }

    /// Creates the file that a lock is taken on.
    /// There is none in a folder that cannot be written, where no window can spoil another's work either.
    fn lock_file(&self, name: &str) -> Option<File> {
        let folder = self.0.join("locks");
        fs::create_dir_all(&folder).and_then(|()| File::create(folder.join(name))).ok()
    }
}

impl Storage for FolderStorage {
    fn list(&self) -> io::Result<Vec<String>> {
        let files = if_found(fs::read_dir(&self.0))?.into_iter().flatten();
        files.map(|file| Ok(file?.file_name().to_string_lossy().into_owned())).collect()
    }

    fn read(&self, name: &str) -> io::Result<Vec<u8>> {
        fs::read(self.0.join(name))
    }

    /// Writes `NAME.new`, moves `NAME` to `NAME.last`, and puts the new file in its place.
    fn write(&mut self, name: &str, bytes: &[u8]) -> io::Result<()> {
        let new = format!("{name}.new");
        fs::create_dir_all(&self.0)?;
        let written =
            File::create(self.0.join(&new)).and_then(|mut file| file.write_all(bytes).and_then(|()| file.sync_data()));
        // Half a file would only take up room that is already short.
        written.inspect_err(|_| _ = self.remove(&new))?;
        if_found(self.rename(name, &format!("{name}.last")))?;
        self.rename(&new, name)
    }

    fn rename(&mut self, from: &str, to: &str) -> io::Result<()> {
        fs::rename(self.0.join(from), self.0.join(to))
    }

    fn remove(&mut self, name: &str) -> io::Result<()> {
        fs::remove_file(self.0.join(name))
    }

    fn try_lock(&mut self, name: &str) -> Box<dyn StorageLock> {
        let file = self.lock_file(name);
        let is_taken = file.as_ref().is_some_and(|file| matches!(file.try_lock(), Err(TryLockError::WouldBlock)));
        Box::new(FileLock { _file: file, is_held: !is_taken })
    }

    fn lock_for_writing(&mut self) -> Box<dyn StorageLock> {
        Box::new(FileLock { _file: self.lock_file("writing").filter(|file| file.lock().is_ok()), is_held: true })
    }
}
