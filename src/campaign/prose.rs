//! The text that relics and emigrants carry into Act II, from `assets/prose/legacy.toml`.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use crate::burrow::chronicle::fill_template;
use crate::burrow::history::record::HistoryEntry;
use crate::burrow::lore::HistoryNote;
use crate::leviathan::bequest::ChroniclePage;
use crate::rules::Dice;
use crate::rules::assets::embedded;

/// The alternative wordings of each topic.
static PROSE: LazyLock<BTreeMap<String, Vec<String>>> = LazyLock::new(|| embedded!("prose/legacy.toml"));

/// Picks a topic's wording by `turn`, and fills in its blanks. Speakers with different turns say different things.
pub(super) fn fill_wording(topic: &str, turn: usize, blanks: &[(&str, String)]) -> String {
    let wordings = &PROSE[topic];
    fill_template(&wordings[turn % wordings.len()], blanks)
}

/// A random starting index for choosing among wordings.
pub(super) fn random_wording_index(dice: &mut Dice) -> usize {
    dice.index(720)
}

/// Makes a chronicle page from notes, dating each by the year of its history entry.
pub(super) fn notes_to_page(notes: Vec<HistoryNote>, entries: &[HistoryEntry]) -> ChroniclePage {
    notes.into_iter().map(|(entry, words)| (entries[entry].short_date_label(), words)).collect()
}
