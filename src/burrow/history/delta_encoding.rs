//! Serialises the [`History`] compactly: each census holds only what differs from the one before.

use std::borrow::Cow;

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::record::{BurrowCensus, History, HistoryEntry, RoomState, SpiderState};
use crate::burrow::model::calendar::{Date, Era};
use crate::burrow::model::history_event::HistoryEvent;
use crate::burrow::model::monster::{LootToken, Monster, MonsterId, MonsterTrace};

/// The difference between two lists: the new length, and each changed item with its index.
#[derive(Serialize, Deserialize)]
struct ListDelta<T>(usize, Vec<(usize, T)>);

impl<T: Clone + PartialEq> ListDelta<T> {
    /// Computes the delta that turns `before` into `now`.
    fn between(before: &[T], now: &[T]) -> Self {
        let changed = now.iter().enumerate().filter(|&(place, item)| before.get(place) != Some(item));
        Self(now.len(), changed.map(|(place, item)| (place, item.clone())).collect())
    }

    /// Rebuilds the new list from `before`. Returns `None` if an item is in neither.
    fn applied_to(self, before: &[T]) -> Option<Vec<T>> {
        let mut changes = self.1.into_iter().peekable();
        let item = |place| {
            changes.next_if(|(at, _)| *at == place).map(|(_, item)| item).or_else(|| before.get(place).cloned())
        };
        (0..self.0).map(item).collect()
    }
}

/// The difference between one census and the next, list by list.
#[derive(Serialize, Deserialize)]
struct CensusDelta(
    ListDelta<SpiderState>,
    ListDelta<RoomState>,
    ListDelta<Monster>,
    ListDelta<(LootToken, Option<MonsterId>)>,
    ListDelta<MonsterTrace>,
);

/// The form in which a [`History`] is saved: its events, and its censuses as deltas.
#[derive(Serialize, Deserialize)]
struct SerializedHistory<'a> {
    entries: Vec<(Era, Date, Cow<'a, HistoryEvent>)>,
    /// The entries' censuses, and then the seasons'.
    censuses: Vec<CensusDelta>,
}

impl Serialize for History {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let all = || self.entries.iter().map(|entry| &entry.census).chain(&self.seasons);
        let nobody = BurrowCensus::default();
        let recounts = [&nobody].into_iter().chain(all()).zip(all()).map(|(before, now)| {
            CensusDelta(
                ListDelta::between(&before.spiders, &now.spiders),
                ListDelta::between(&before.rooms, &now.rooms),
                ListDelta::between(&before.monsters, &now.monsters),
                ListDelta::between(&before.tokens, &now.tokens),
                ListDelta::between(&before.traces, &now.traces),
            )
        });
        let entries = self.entries.iter().map(|entry| (entry.era, entry.date, Cow::Borrowed(&entry.happening)));
        SerializedHistory { entries: entries.collect(), censuses: recounts.collect() }.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for History {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let (abridged, mut last) = (SerializedHistory::deserialize(deserializer)?, BurrowCensus::default());
        let censuses = abridged.censuses.into_iter().map(|CensusDelta(spiders, rooms, monsters, tokens, traces)| {
            last = BurrowCensus {
                spiders: spiders.applied_to(&last.spiders)?,
                rooms: rooms.applied_to(&last.rooms)?,
                monsters: monsters.applied_to(&last.monsters)?,
                tokens: tokens.applied_to(&last.tokens)?,
                traces: traces.applied_to(&last.traces)?,
            };
            Some(last.clone())
        });
        let censuses = censuses.collect::<Option<Vec<_>>>().ok_or_else(|| D::Error::custom("a census has a gap"))?;
        let mut censuses = censuses.into_iter();
        let entries = abridged.entries.into_iter().zip(&mut censuses);
        let entries = entries.map(|((era, date, happening), census)| HistoryEntry {
            era,
            date,
            happening: happening.into_owned(),
            census,
        });
        Ok(Self { entries: entries.collect(), seasons: censuses.collect() })
    }
}
