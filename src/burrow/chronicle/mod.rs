//! Writes the chronicle: the history in prose, from the templates in `assets/prose/chronicle.toml`.

mod earth;
mod elders;
pub mod explain;
mod facts;
mod fights;
mod omens;
mod ruin;
mod spiders;
#[cfg(test)]
mod tests;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::LazyLock;

use super::history::record::HistoryEntry;
use super::model::elder_event::{ElderDeed, ElderEvent, slaves_won};
use super::model::monster_event::MonsterEvent;
use super::{Era, FightReason, HistoryEvent, RoomKind, SpiderId};
use crate::content::{HuntResult, LandDef, LandId};
use crate::rules::assets::embedded;
use crate::rules::words::capitalised;
use crate::rules::{Dice, Seed};

/// The wordings of each topic, parsed on first use.
static WORDINGS: LazyLock<BTreeMap<String, Vec<String>>> = LazyLock::new(|| embedded!("prose/chronicle.toml"));

/// A sentence or phrase to write: the key of its wordings, and the words for each of their blanks.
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
    Omens,
}

impl ChronicleSubject {
    pub const ALL: [Self; 7] =
        [Self::Throne, Self::Fights, Self::Hunts, Self::Births, Self::Works, Self::World, Self::Omens];

    /// Whether an event belongs to this subject.
    pub fn covers(self, happening: &HistoryEvent) -> bool {
        use HistoryEvent::*;
        match (self, happening) {
            (Self::Throne, Fought(fight)) => fight.quarrel != FightReason::Hunger,
            (
                Self::Throne,
                Crowned { .. } | TributePaid { .. } | QueenFed { .. } | Dug { kind: RoomKind::QueensLair, .. },
            ) => true,
            (Self::Fights, Fought(_) | Moved { .. } | InTheRuin(MonsterEvent::Met(_))) => true,
            (Self::Hunts, Hunted { .. }) | (Self::Omens, Patron(_)) => true,
            (Self::Births, Founded { .. } | EggSacsBurst { .. }) => true,
            (Self::Works, Dug { .. } | TreasureWoven { .. } | WebStretched { .. }) => true,
            (
                Self::World,
                Dawn | Upheaved(_) | Elders(_) | AgeEnded { .. } | Parted { .. } | SeasonBegan | InTheRuin(_),
            ) => true,
            _ => false,
        }
    }
}

/// Whether an entry is routine. Its line is left out of the chronicle, unless a filter asks for it.
pub fn is_routine(entries: &[HistoryEntry], index: usize) -> bool {
    match &entries[index].happening {
        HistoryEvent::Hunted { catch, .. } => !matches!(catch, HuntResult::Travellers(_)),
        HistoryEvent::QueenFed { .. } | HistoryEvent::TributePaid { .. } | HistoryEvent::Moved { .. } => true,
        HistoryEvent::WebStretched { tokens, population } => *tokens > 1 && population - tokens.min(population) > 2,
        HistoryEvent::Elders(ElderEvent { deed: ElderDeed::Built(kind, _), .. }) => kind.is_routine(),
        // Only the first revolt that is won, and the first that is lost, are news.
        &HistoryEvent::Elders(ElderEvent { deed: ElderDeed::Revolt(sides), .. }) => entries[..index].iter().any(|entry| {
            matches!(entry.happening, HistoryEvent::Elders(ElderEvent { deed: ElderDeed::Revolt(earlier), .. }) if slaves_won(earlier) == slaves_won(sides))
        }),
        HistoryEvent::InTheRuin(event) => ruin::is_routine(event, &entries[..index]),
        _ => false,
    }
}

/// Writes a world's chronicle, a line at a time and in order. It uses up each topic's wordings before any repeats.
pub struct Chronicler {
    burrow: String,
    land: &'static LandDef,
    dice: Dice,
    /// For each topic, the wordings not yet used and the last that was.
    unused: BTreeMap<&'static str, (Vec<usize>, Option<usize>)>,
    /// The facts that have been told of each spider.
    told: BTreeSet<(SpiderId, ChronicleTopic)>,
}

impl Chronicler {
    pub fn new(seed: &Seed, burrow: &str) -> Self {
        let (land, dice) = (LandId::of(seed).def(), seed.dice("chronicle"));
        Self { burrow: burrow.into(), land, dice, unused: BTreeMap::new(), told: BTreeSet::new() }
    }

    /// Writes the line for `entries[index]`, if it is worth one. Its whole chapter must be in `entries`.
    pub fn write(&mut self, entries: &[HistoryEntry], index: usize) -> Option<String> {
        let sentences = Vec::from_iter(self.topics(entries, index).into_iter().map(|topic| self.word(topic)));
        // An aside ends in a comma, which is not wanted before other punctuation.
        let tidy =
            |line: String| [",,", ",.", ",;", ",:"].iter().fold(line, |line, pair| line.replace(pair, &pair[1..]));
        (!sentences.is_empty()).then(|| tidy(sentences.join(" ")))
    }

    /// Writes every line that is not routine, each with its entry.
    pub fn write_notable(mut self, entries: &[HistoryEntry]) -> Vec<(&HistoryEntry, String)> {
        let lines = (0..entries.len()).filter_map(|index| Some((index, self.write(entries, index)?)));
        lines.filter(|(index, _)| !is_routine(entries, *index)).map(|(index, line)| (&entries[index], line)).collect()
    }

    /// Decides which sentences to write for an entry.
    fn topics(&mut self, entries: &[HistoryEntry], index: usize) -> Vec<ChronicleTopic> {
        let entry = &entries[index];
        match &entry.happening {
            HistoryEvent::Dawn => vec![("dawn", vec![self.land_blank()])],
            HistoryEvent::Upheaved(upheaval) => self.upheaval_topics(upheaval, entry.era == Era::Disaster),
            HistoryEvent::Elders(event) => vec![self.elder_topic(event, &entries[..index])],
            HistoryEvent::SeasonBegan if entry.era == Era::Monsters(1) => vec![self.monsters_begin_topic(entry)],
            HistoryEvent::InTheRuin(event) => Vec::from_iter(self.monster_topic(event, entries, index)),
            HistoryEvent::Patron(event) => Vec::from_iter(omens::patron_topic(event, &entries[..index])),
            HistoryEvent::Fought(fight) => vec![self.fight_topic(fight, entries, index)],
            _ => self.spider_topics(entries, index),
        }
    }

    /// The "land" blank: the name of the land above the burrow.
    fn land_blank(&self) -> (&'static str, String) {
        ("land", self.land.name.clone())
    }

    /// Picks a wording for a topic, and fills in its blanks.
    fn word(&mut self, (key, blanks): ChronicleTopic) -> String {
        fill_template(self.pick_wording(key), &blanks)
    }

    /// Picks an unused wording for a topic at random, never the same twice running.
    fn pick_wording(&mut self, key: &'static str) -> &'static str {
        let wordings = &WORDINGS[key];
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
