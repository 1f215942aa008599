//! Writes the chronicle: the history in prose, from the templates in `assets/prose/chronicle.toml`.

pub mod explain;
mod ruin;
mod spiders;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::Deserialize;

use super::history::record::HistoryEntry;
use super::{Era, FightReason, HistoryEvent, RoomKind};
use crate::rules::assets::embedded;
use crate::rules::words::capitalised;
use crate::rules::{Dice, Seed};

/// The contents of `chronicle.toml`: names of prey, and the wordings for each topic.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct ChronicleTemplates {
    wildlife: Vec<String>,
    travellers: Vec<String>,
    lines: BTreeMap<String, Vec<String>>,
}

/// The chronicle's templates, parsed on first use.
static TEMPLATES: LazyLock<ChronicleTemplates> = LazyLock::new(|| embedded!("prose/chronicle.toml"));

/// A sentence to write: the key of its templates, and the words for each of their blanks.
type ChronicleTopic = (&'static str, Vec<(&'static str, String)>);

/// What a line of the chronicle is about, for filtering.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ChronicleSubject {
    Throne,
    Fights,
    Hunts,
    Births,
    Works,
    World,
}

impl ChronicleSubject {
    pub const ALL: [Self; 6] = [Self::Throne, Self::Fights, Self::Hunts, Self::Births, Self::Works, Self::World];

    /// Whether an event belongs to this subject.
    pub fn covers(self, happening: &HistoryEvent) -> bool {
        use HistoryEvent::*;
        match (self, happening) {
            (Self::Throne, Fought(fight)) => fight.quarrel != FightReason::Hunger,
            (
                Self::Throne,
                Crowned { .. } | TributePaid { .. } | QueenFed { .. } | Dug { kind: RoomKind::QueensLair, .. },
            ) => true,
            (Self::Fights, Fought(_) | Moved { .. } | InTheRuin(super::model::monster_event::MonsterEvent::Met(_))) => {
                true
            }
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
    pub fn write(&mut self, entries: &[HistoryEntry], index: usize) -> Option<String> {
        let sentences: Vec<String> = self
            .topics(entries, index)
            .into_iter()
            .map(|(key, blanks)| fill_template(self.pick_wording(key), &blanks))
            .collect();
        (!sentences.is_empty()).then(|| sentences.join(" "))
    }

    /// Decides which sentences to write for an entry.
    fn topics(&mut self, entries: &[HistoryEntry], index: usize) -> Vec<ChronicleTopic> {
        let entry = &entries[index];
        match &entry.happening {
            HistoryEvent::Dawn => vec![("dawn", vec![])],
            HistoryEvent::Upheaved(upheaval) => ruin::upheaval_topics(upheaval, entry.era == Era::Disaster),
            HistoryEvent::SeasonBegan if entry.era == Era::Monsters(1) => vec![("monsters_begin", vec![])],
            HistoryEvent::InTheRuin(doing) => ruin::monster_topics(doing, &entries[..index]),
            _ => self.spider_topics(entries, index),
        }
    }

    /// Picks an unused wording for a topic at random, never the same twice running.
    fn pick_wording(&mut self, key: &'static str) -> &'static str {
        let wordings = &TEMPLATES.lines[key];
        let (unused, last) = self.unused.entry(key).or_default();
        if unused.is_empty() {
            unused.extend((0..wordings.len()).filter(|&index| Some(index) != *last));
        }
        &wordings[*last.insert(unused.swap_remove(self.dice.index(unused.len())))]
    }
}

/// Replaces each `{blank}` in a wording with its words, capitalised where they open a sentence.
pub fn fill_template(wording: &str, blanks: &[(&str, String)]) -> String {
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
