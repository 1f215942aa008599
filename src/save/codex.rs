//! The saved codex: what the player has met, and the hints that they have been given.

use std::collections::BTreeSet;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::lww_map::{LwwMap, MapEntries, MapFile, StoredAsEntries};
use crate::content::{CreatureId, OrganKind, RelicKind};
use crate::leviathan::combos::Combo;

/// The start of the stored key of each hint.
const HINT_PREFIX: &str = "hint ";

/// Something that has a page in the codex.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum CodexPage {
    Organ(OrganKind),
    Creature(CreatureId),
    Relic(RelicKind),
    Combo(Combo),
    /// A rule, by its key in `assets/prose/codex.toml`.
    Rule(String),
}

/// The codex pages that the player has unlocked, and the hints that they have been given.
#[derive(Resource, Clone, Debug, Default, PartialEq)]
pub struct Codex {
    /// The unlocked pages, in the order met.
    pub pages: Vec<CodexPage>,
    /// The hints already given, by their keys in `assets/prose/hints.toml`.
    pub hinted: BTreeSet<String>,
}

/// The stored entry for a page, given as JSON.
pub(super) fn page_entry(page: Value) -> (String, Value) {
    (format!("page {page}"), page)
}

/// The stored entry for a hint that has been given.
pub(super) fn hint_entry(key: &str) -> (String, Value) {
    (format!("{HINT_PREFIX}{key}"), true.into())
}

impl StoredAsEntries for Codex {
    const FILE: MapFile = MapFile::Codex;

    fn to_entries(&self) -> MapEntries {
        let pages = self.pages.iter().map(|page| page_entry(json!(page)));
        pages.chain(self.hinted.iter().map(|key| hint_entry(key))).collect()
    }

    fn load(&mut self, stored: &LwwMap) {
        self.pages = stored.iter().filter_map(|(_, page)| CodexPage::deserialize(page).ok()).collect();
        self.hinted = stored.iter().filter_map(|(key, _)| Some(key.strip_prefix(HINT_PREFIX)?.to_owned())).collect();
    }
}

/// The key among the hints given that records the opening lesson as seen through.
pub const LESSON_HINT: &str = "lesson";
