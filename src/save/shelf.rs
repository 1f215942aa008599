//! Somewhere to keep named files.

use std::collections::BTreeMap;
use std::io::{self, ErrorKind};

/// A file that is not there is [`ErrorKind::NotFound`].
pub trait Shelf: Send + Sync {
    fn read(&self, name: &str) -> io::Result<Vec<u8>>;
    fn write(&mut self, name: &str, bytes: &[u8]) -> io::Result<()>;
    /// All at once, and in place of any file that has the new name.
    fn rename(&mut self, from: &str, to: &str) -> io::Result<()>;
    fn remove(&mut self, name: &str) -> io::Result<()>;
}

/// It lasts as long as the program, for games that should leave no trace.
#[derive(Default)]
pub struct Memory(pub BTreeMap<String, Vec<u8>>);

impl Shelf for Memory {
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

#[cfg(not(target_arch = "wasm32"))]
pub struct Folder(pub std::path::PathBuf);

#[cfg(not(target_arch = "wasm32"))]
impl Folder {
    /// `SILKMAW_HOME`, or else the user's data folder.
    pub fn home() -> Self {
        let chosen = std::env::var_os("SILKMAW_HOME").filter(|path| !path.is_empty());
        Self(chosen.map_or_else(|| dirs::data_dir().unwrap_or_default().join("silkmaw"), Into::into))
    }
}

#[cfg(not(target_arch = "wasm32"))]
impl Shelf for Folder {
    fn read(&self, name: &str) -> io::Result<Vec<u8>> {
        std::fs::read(self.0.join(name))
    }

    fn write(&mut self, name: &str, bytes: &[u8]) -> io::Result<()> {
        std::fs::create_dir_all(&self.0)?;
        let mut file = std::fs::File::create(self.0.join(name))?;
        io::Write::write_all(&mut file, bytes)?;
        file.sync_data()
    }

    fn rename(&mut self, from: &str, to: &str) -> io::Result<()> {
        std::fs::rename(self.0.join(from), self.0.join(to))
    }

    fn remove(&mut self, name: &str) -> io::Result<()> {
        std::fs::remove_file(self.0.join(name))
    }
}
