//! Serialises the [`History`] compactly: each census holds only what differs from the one before.

use std::borrow::Cow;

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::annals::{Annals, Census, Entry, RoomState, SpiderState};
use crate::burrow::model::calendar::{Date, Era};
use crate::burrow::model::happening::Happening;
use crate::burrow::model::monster::{Monster, MonsterId, Token, Trace};

/// The difference between two lists: the new length, and each changed item with its index.
#[derive(Serialize, Deserialize)]
struct Changes<T>(usize, Vec<(usize, T)>);

impl<T: Clone + PartialEq> Changes<T> {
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
struct Recount(
    Changes<SpiderState>,
    Changes<RoomState>,
    Changes<Monster>,
    Changes<(Token, Option<MonsterId>)>,
    Changes<Trace>,
);

/// The form in which a [`History`] is saved: its events, and its censuses as deltas.
#[derive(Serialize, Deserialize)]
struct Abridged<'a> {
    entries: Vec<(Era, Date, Cow<'a, Happening>)>,
    /// The entries' censuses, and then the seasons'.
    censuses: Vec<Recount>,
}

impl Serialize for Annals {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let all = || self.entries.iter().map(|entry| &entry.census).chain(&self.seasons);
        let nobody = Census::default();
        let recounts = [&nobody].into_iter().chain(all()).zip(all()).map(|(before, now)| {
            Recount(
                Changes::between(&before.spiders, &now.spiders),
                Changes::between(&before.rooms, &now.rooms),
                Changes::between(&before.monsters, &now.monsters),
                Changes::between(&before.tokens, &now.tokens),
                Changes::between(&before.traces, &now.traces),
            )
        });
        let entries = self.entries.iter().map(|entry| (entry.era, entry.date, Cow::Borrowed(&entry.happening)));
        Abridged { entries: entries.collect(), censuses: recounts.collect() }.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Annals {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let (abridged, mut last) = (Abridged::deserialize(deserializer)?, Census::default());
        let censuses = abridged.censuses.into_iter().map(|Recount(spiders, rooms, monsters, tokens, traces)| {
            last = Census {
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
        let entries = entries.map(|((era, date, happening), census)| Entry {
            era,
            date,
            happening: happening.into_owned(),
            census,
        });
        Ok(Self { entries: entries.collect(), seasons: censuses.collect() })
    }
}
