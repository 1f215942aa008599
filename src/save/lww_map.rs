//! A last-writer-wins map, in which two windows can change different keys and both changes last.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::rules::entropy::since_epoch;

/// The keys and values of an [`LwwMap`], without their timestamps.
pub type MapEntries = serde_json::Map<String, Value>;

/// The files that hold an [`LwwMap`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum MapFile {
    Settings,
    Codex,
}

impl MapFile {
    pub(super) const ALL: [Self; 2] = [Self::Settings, Self::Codex];

    /// The file's name in storage.
    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Settings => "settings",
            Self::Codex => "codex",
        }
    }
}

/// A value that is saved key by key, in an [`LwwMap`].
pub trait StoredAsEntries {
    /// The file that it is saved in.
    const FILE: MapFile;

    /// Converts it to the keys and values that are stored.
    fn to_entries(&self) -> MapEntries;
    /// Loads the stored values that it understands.
    fn load(&mut self, stored: &LwwMap);

    /// Loads what another window, or an import, has changed while the game runs.
    fn take_on(&mut self, stored: &LwwMap) {
        self.load(stored);
    }
}

/// A last-writer-wins map. Each value is kept with when it was set, in milliseconds since 1970.
/// A removed key has a null value.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct LwwMap(BTreeMap<String, (u64, Value)>);

impl LwwMap {
    /// Builds a map whose entries count as set in this order, before anything in any other map.
    pub(super) fn from_oldest_entries(entries: impl IntoIterator<Item = (String, Value)>) -> Self {
        Self((0..).zip(entries).map(|(time, (key, value))| (key, (time, value))).collect())
    }

    /// Sets the keys in which `after` differs from `before`, and no others.
    pub fn record_changes(&mut self, before: &MapEntries, after: &MapEntries) {
        let removed = before.keys().filter(|key| !after.contains_key(*key)).map(|key| (key, &Value::Null));
        // A change is later than all that it follows, even if the clock has been put back.
        let latest = self.0.values().map(|(time, _)| time.saturating_add(1)).max().unwrap_or(0);
        let now = latest.max(since_epoch().as_millis() as u64);
        for (key, value) in after.iter().filter(|(key, value)| before.get(*key) != Some(value)).chain(removed) {
            self.0.insert(key.clone(), (now, value.clone()));
        }
    }

    /// Takes each of the other's entries that is the later. The result is the same in either order.
    pub(super) fn merge(&mut self, other: &Self) {
        let rank = |(time, value): &(u64, Value)| (*time, value.to_string());
        for (key, theirs) in &other.0 {
            if self.0.get(key).is_none_or(|ours| ours != theirs && rank(ours) < rank(theirs)) {
                self.0.insert(key.clone(), theirs.clone());
            }
        }
    }

    /// Iterates over the keys that have a value, in the order in which they were set.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &Value)> {
        let mut entries: Vec<_> = self.0.iter().filter(|(_, (_, value))| !value.is_null()).collect();
        entries.sort_by_key(|(_, (time, _))| *time);
        entries.into_iter().map(|(key, (_, value))| (key.as_str(), value))
    }
}
