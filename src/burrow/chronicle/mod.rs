//! Writes the chronicle: the history in prose, from the templates in `assets/prose/chronicle.toml`.

pub mod gloss;
mod ruin;
mod spiders;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::Deserialize;

use super::history::annals::Entry;
use super::{Era, Happening, Quarrel, RoomKind};
use crate::rules::assets::embedded;
use crate::rules::words::capitalised;
use crate::rules::{Dice, Seed};

/// The contents of `chronicle.toml`: names of prey, and the wordings for each topic.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Prose {
    wildlife: Vec<String>,
    travellers: Vec<String>,
    lines: BTreeMap<String, Vec<String>>,
}

/// The chronicle's templates, parsed on first use.
static PROSE: LazyLock<Prose> = LazyLock::new(|| embedded!("prose/chronicle.toml"));

/// A sentence to write: the key of its templates, and the words for each of their blanks.
type Topic = (&'static str, Vec<(&'static str, String)>);

/// What a line of the chronicle is about, for filtering.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Subject {
    Throne,
    Fights,
    Hunts,
    Births,
    Works,
    World,
}

impl Subject {
    pub const ALL: [Self; 6] = [Self::Throne, Self::Fights, Self::Hunts, Self::Births, Self::Works, Self::World];

    /// Whether an event belongs to this subject.
    pub fn covers(self, happening: &Happening) -> bool {
        use Happening::*;
        match (self, happening) {
            (Self::Throne, Fought(fight)) => fight.quarrel != Quarrel::Hunger,
            (
                Self::Throne,
                Crowned { .. } | TributePaid { .. } | QueenFed { .. } | Dug { kind: RoomKind::QueensLair, .. },
            ) => true,
            (Self::Fights, Fought(_) | Moved { .. } | InTheRuin(super::model::doing::Doing::Met(_))) => true,
            (Self::Hunts, Hunted { .. }) => true,
            (Self::Births, Founded { .. } | EggSacsBurst { .. }) => true,
            (Self::Works, Dug { .. } | TreasureWoven { .. } | WebStretched { .. }) => true,
            (Self::World, Dawn | Upheaved(_) | AgeEnded { .. } | Parted { .. } | SeasonBegan | InTheRuin(_)) => true,
            _ => false,
        }
    }
}

/// Writes a world's chronicle, a line at a time and in order. It uses up each topic's wordings before any repeats.
pub struct Chronicler {
    burrow: String,
    dice: Dice,
    /// For each topic, the wordings not yet used and the last that was.
    unused: BTreeMap<&'static str, (Vec<usize>, Option<usize>)>,
}

impl Chronicler {
    pub fn new(seed: &Seed, burrow: &str) -> Self {
        Self { burrow: burrow.into(), dice: seed.dice("chronicle"), unused: BTreeMap::new() }
    }

    /// Writes the line for `entries[index]`, if it is worth one. Its whole chapter must be in `entries`.
    pub fn write(&mut self, entries: &[Entry], index: usize) -> Option<String> {
        let sentences: Vec<String> =
            self.topics(entries, index).into_iter().map(|(key, blanks)| fill(self.choose(key), &blanks)).collect();
        (!sentences.is_empty()).then(|| sentences.join(" "))
    }

    /// Decides which sentences to write for an entry.
    fn topics(&mut self, entries: &[Entry], index: usize) -> Vec<Topic> {
        let entry = &entries[index];
        match &entry.happening {
            Happening::Dawn => vec![("dawn", vec![])],
            Happening::Upheaved(upheaval) => ruin::upheaval(upheaval, entry.era == Era::Disaster),
            Happening::SeasonBegan if entry.era == Era::Monsters(1) => vec![("monsters_begin", vec![])],
            Happening::InTheRuin(doing) => ruin::doing(doing, &entries[..index]),
            _ => self.of_the_spiders(entries, index),
        }
    }

    /// Picks an unused wording for a topic at random, never the same twice running.
    fn choose(&mut self, key: &'static str) -> &'static str {
        let wordings = &PROSE.lines[key];
        let (unused, last) = self.unused.entry(key).or_default();
        if unused.is_empty() {
            unused.extend((0..wordings.len()).filter(|&index| Some(index) != *last));
        }
        &wordings[*last.insert(unused.swap_remove(self.dice.index(unused.len())))]
    }
}

/// Replaces each `{blank}` in a wording with its words, capitalised where they open a sentence.
pub fn fill(wording: &str, blanks: &[(&str, String)]) -> String {
    let mut line = wording.to_owned();
    for (blank, words) in blanks {
        let blank = format!("{{{blank}}}");
        while let Some(at) = line.find(&blank) {
            let opens_a_sentence = at == 0 || line[..at].trim_end().ends_with(['.', '?', '!']);
            line.replace_range(
                at..at + blank.len(),
                &if opens_a_sentence { capitalised(words) } else { words.clone() },
            );
        }
    }
    line
}
