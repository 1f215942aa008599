//! Reads and writes saved files so that one that cannot be read is never written over.

use std::collections::BTreeMap;
use std::io;

use serde::Serialize;

use super::format::{self, FormatError};
use super::storage::{Storage, if_found};

/// Wraps a [`Storage`], to fall back on a file's last copy and to set unreadable files aside.
pub(super) struct VersionedFiles {
    pub storage: Box<dyn Storage>,
    /// Files that could not be decoded and are still in their places.
    unreadable: BTreeMap<String, FormatError>,
    /// Messages about unreadable files that the player has yet to be shown.
    pub notices: Vec<String>,
}

impl VersionedFiles {
    pub fn new(storage: Box<dyn Storage>) -> Self {
        Self { storage, unreadable: BTreeMap::new(), notices: Vec::new() }
    }

    /// Decodes a file, or else the copy before it. Reading changes nothing in the storage.
    pub fn read<T>(&mut self, name: &str, decode: impl Fn(&[u8]) -> Result<T, FormatError>) -> io::Result<Option<T>> {
        for copy in [name.to_owned(), format!("{name}.last")] {
            match if_found(self.storage.read(&copy))?.map(|bytes| decode(&bytes)) {
                Some(Ok(value)) => {
                    self.unreadable.remove(&copy);
                    return Ok(Some(value));
                }
                Some(Err(fault)) if !self.unreadable.contains_key(&copy) => {
                    self.notices.push(format!("The save “{copy}” {fault}. It has been kept as it is."));
                    self.unreadable.insert(copy, fault);
                }
                Some(Err(_)) => {}
                None => _ = self.unreadable.remove(&copy),
            }
        }
        Ok(None)
    }

    /// Writes a file that has just been read, after setting aside any copy of it that could not be.
    pub fn write<T: Serialize>(&mut self, name: &str, value: &T) -> io::Result<()> {
        for copy in [name.to_owned(), format!("{name}.last")] {
            if self.unreadable.contains_key(&copy) {
                self.set_aside(&copy)?;
            }
        }
        self.storage.write(name, &format::encode(value))
    }

    /// Whether any file is waiting for [`Self::set_aside_damaged`].
    pub fn has_damaged(&self) -> bool {
        self.unreadable.values().any(|fault| matches!(fault, FormatError::Damaged(_)))
    }

    /// Moves damaged files out of the way, so that each is reported once. Newer files stay for their own game.
    pub fn set_aside_damaged(&mut self) {
        let damaged = self.unreadable.iter().filter(|(_, fault)| matches!(fault, FormatError::Damaged(_)));
        for name in Vec::from_iter(damaged.map(|(name, _)| name.clone())) {
            // One that cannot be moved does no harm where it is.
            let _ = self.set_aside(&name);
        }
    }

    /// Renames a file to the first free `NAME.aside-N`, and adds a notice that says so.
    fn set_aside(&mut self, name: &str) -> io::Result<()> {
        let taken = self.storage.list()?;
        let aside = (1_u32..).map(|number| format!("{name}.aside-{number}")).find(|aside| !taken.contains(aside));
        let aside = aside.expect("the numbers do not run out");
        if if_found(self.storage.rename(name, &aside))?.is_some() {
            self.notices.push(format!("“{name}” is now called “{aside}”."));
        }
        self.unreadable.remove(name);
        Ok(())
    }
}
