//! The words of the thread, from `assets/prose/legacy.toml`.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use crate::burrow::chronicle::fill;
use crate::burrow::history::annals::Entry;
use crate::burrow::lore::Note;
use crate::leviathan::bequest::Page;
use crate::rules::Dice;
use crate::rules::assets::embedded;

static PROSE: LazyLock<BTreeMap<String, Vec<String>>> = LazyLock::new(|| embedded!("prose/legacy.toml"));

/// One of a topic's wordings. Speakers who take different turns do not say the same thing.
pub(super) fn say(topic: &str, turn: usize, blanks: &[(&str, String)]) -> String {
    let wordings = &PROSE[topic];
    fill(&wordings[turn % wordings.len()], blanks)
}

pub(super) fn any_turn(dice: &mut Dice) -> usize {
    dice.index(720)
}

/// Dates each note by the year of its entry.
pub(super) fn page(notes: Vec<Note>, entries: &[Entry]) -> Page {
    notes.into_iter().map(|(entry, words)| (entries[entry].year(), words)).collect()
}
