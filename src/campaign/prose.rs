//! The text that relics and emigrants carry into Act II, from `assets/prose/legacy.toml`.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use crate::burrow::chronicle::fill;
use crate::burrow::history::annals::Entry;
use crate::burrow::lore::Note;
use crate::leviathan::bequest::Page;
use crate::rules::Dice;
use crate::rules::assets::embedded;

/// The alternative wordings of each topic.
static PROSE: LazyLock<BTreeMap<String, Vec<String>>> = LazyLock::new(|| embedded!("prose/legacy.toml"));

/// Picks a topic's wording by `turn`, and fills in its blanks. Speakers with different turns say different things.
pub(super) fn say(topic: &str, turn: usize, blanks: &[(&str, String)]) -> String {
    let wordings = &PROSE[topic];
    fill(&wordings[turn % wordings.len()], blanks)
}

/// A random starting index for choosing among wordings.
pub(super) fn any_turn(dice: &mut Dice) -> usize {
    dice.index(720)
}

/// Makes a chronicle page from notes, dating each by the year of its history entry.
pub(super) fn page(notes: Vec<Note>, entries: &[Entry]) -> Page {
    notes.into_iter().map(|(entry, words)| (entries[entry].year(), words)).collect()
}
