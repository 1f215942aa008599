//! Writes files so that a crash loses none, and reads them so that a bad one is never written over.
//!
//! A file is written as `NAME.new`. Then `NAME` becomes `NAME.last`, and the new one takes its place.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, ErrorKind};

use bevy::prelude::*;
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::Shelf;
use super::format::{self, Unreadable};

#[derive(Resource)]
pub struct Keeper {
    pub(super) shelf: Box<dyn Shelf>,
    /// Files that could be neither read nor set aside, and so must be left as they are.
    untouchable: BTreeSet<String>,
    /// Why each file that is not being saved is not.
    failures: BTreeMap<String, String>,
    /// What has been set aside, in words for the player.
    pub notices: Vec<String>,
}

/// `None` for a file that is not there.
fn found<T>(result: io::Result<T>) -> io::Result<Option<T>> {
    match result {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        other => other.map(Some),
    }
}

impl Keeper {
    pub fn new(shelf: Box<dyn Shelf>) -> Self {
        Self { shelf, untouchable: default(), failures: default(), notices: default() }
    }

    /// Why something is not being saved, if it is not.
    pub fn failure(&self) -> Option<&str> {
        self.failures.values().next().map(String::as_str)
    }

    pub fn load<T: DeserializeOwned>(&mut self, name: &str) -> Option<T> {
        self.load_with(name, Ok)
    }

    /// The newest copy that can be read, and that `open` accepts.
    pub fn load_with<T: DeserializeOwned, U>(
        &mut self,
        name: &str,
        mut open: impl FnMut(T) -> Result<U, Unreadable>,
    ) -> Option<U> {
        let mut has_set_aside = false;
        for copy in [name.to_owned(), format!("{name}.last")] {
            let result = found(self.shelf.read(&copy)).and_then(|bytes| {
                match bytes.map(|bytes| format::read(&bytes).and_then(&mut open)) {
                    Some(Err(fault)) => self.set_aside(&copy, &fault).map(|()| has_set_aside = true).map(|()| None),
                    value => Ok(value.and_then(Result::ok)),
                }
            });
            match result {
                Ok(None) => {}
                Ok(value) => {
                    self.notices.extend(has_set_aside.then(|| "The save before it was opened instead.".into()));
                    return value;
                }
                Err(cause) => {
                    self.untouchable.insert(name.into());
                    self.failures.insert(name.into(), cause.to_string());
                }
            }
        }
        None
    }

    fn set_aside(&mut self, name: &str, fault: &Unreadable) -> io::Result<()> {
        let mut number = 1;
        while found(self.shelf.read(&format!("{name}.aside-{number}")))?.is_some() {
            number += 1;
        }
        let aside = format!("{name}.aside-{number}");
        let moved = self.shelf.rename(name, &aside);
        let fate = if moved.is_ok() { format!("It has been set aside as {aside}") } else { "It is untouched".into() };
        self.notices.push(format!("The save “{name}” {fault}. {fate}."));
        moved
    }

    pub fn save<T: Serialize>(&mut self, name: &str, value: &T) {
        if self.untouchable.contains(name) {
            return;
        }
        let (shelf, new) = (&mut self.shelf, format!("{name}.new"));
        let result = shelf
            .write(&new, &format::write(value))
            .and_then(|()| found(shelf.rename(name, &format!("{name}.last"))))
            .and_then(|_| shelf.rename(&new, name));
        match result {
            Ok(()) => _ = self.failures.remove(name),
            Err(cause) => {
                // Half a file would only take up room that is already short.
                let _ = shelf.remove(&new);
                self.failures.insert(name.into(), cause.to_string());
            }
        }
    }

    /// The older copy goes first, so that a crash cannot bring it back.
    pub fn forget(&mut self, name: &str) {
        if !self.untouchable.contains(name) {
            self.failures.remove(name);
            let _ = (self.shelf.remove(&format!("{name}.last")), self.shelf.remove(name));
        }
    }

    /// Whether the name has ever been used, as far as can be told.
    pub fn holds(&self, name: &str) -> bool {
        [name.to_owned(), format!("{name}.last"), format!("{name}.aside-1")]
            .iter()
            .any(|copy| self.shelf.read(copy).is_ok())
    }
}
