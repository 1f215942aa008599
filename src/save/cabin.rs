//! The saved cabin: the feats, sailors, relics, dead and records that outlast their worlds.

use std::hash::BuildHasher;

use bevy::prelude::*;
use fnv::FnvBuildHasher;
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::lww_map::{LwwMap, MapEntries, MapFile, StoredAsEntries};
use crate::action::outcome::DiveOutcome;
use crate::action::sailor::Sailor;
use crate::content::{FeatId, RelicKind, Rulebook, TradeId};
use crate::leviathan::summary::RunSummary;

/// How many trades can be chosen before any has been won.
const OPEN_TRADES: usize = 3;

/// One thing that is kept in the cabin. None is ever taken out, so two cabins can always be merged.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Keepsake {
    Feat(FeatId),
    /// A trade that has been won, by rescuing one of it.
    Rescued(TradeId),
    /// A relic that has been brought up.
    Shelved(RelicKind),
    Mourned {
        sailor: Sailor,
        epitaph: String,
    },
    /// A dive, which is told from others by when it ended, in milliseconds since 1970.
    Dive {
        trade: TradeId,
        has_escaped: bool,
        score: u32,
        ended: u64,
    },
}

/// What the player has won and lost, in the order that it came. It is stored in the codex's file.
#[derive(Resource, Clone, Debug, Default, PartialEq)]
pub struct Cabin(pub Vec<Keepsake>);

impl Cabin {
    /// Adds a keepsake, and says whether it was new.
    pub fn keep(&mut self, keepsake: Keepsake) -> bool {
        let is_new = !self.0.contains(&keepsake);
        self.0.extend(is_new.then_some(keepsake));
        is_new
    }

    /// Keeps a finished dive's record, with its relics or its dead. `ended` is in milliseconds since 1970.
    pub fn keep_dive(&mut self, tale: &RunSummary, ended: u64) {
        let Some((outcome, epitaph)) = &tale.ending else { return };
        let has_escaped = *outcome == DiveOutcome::Escaped;
        self.keep(Keepsake::Dive { trade: tale.record.trade, has_escaped, score: tale.score, ended });
        tale.relics_brought_up().for_each(|relic| _ = self.keep(Keepsake::Shelved(relic)));
        if !has_escaped {
            self.keep(Keepsake::Mourned { sailor: tale.sailors[0].clone(), epitaph: epitaph.title.clone() });
        }
    }

    /// The trades that can be chosen: the first few, those won, and any that house rules add. Or else all.
    pub fn open_trades(&self, rulebook: &Rulebook, opens_all: bool) -> Vec<TradeId> {
        let is_to_be_won = |trade: &TradeId| Rulebook::standard().trades.get_index_of(trade) >= Some(OPEN_TRADES);
        let is_open =
            |trade: &TradeId| opens_all || !is_to_be_won(trade) || self.0.contains(&Keepsake::Rescued(*trade));
        rulebook.trades.keys().copied().filter(is_open).collect()
    }
}

impl StoredAsEntries for Cabin {
    const FILE: MapFile = MapFile::Codex;

    fn to_entries(&self) -> MapEntries {
        let entry = |keepsake: &Keepsake| {
            let value = json!(keepsake);
            (format!("cabin {:016x}", FnvBuildHasher::default().hash_one(value.to_string())), value)
        };
        self.0.iter().map(entry).collect()
    }

    fn load(&mut self, stored: &LwwMap) {
        self.0 = stored.iter().filter_map(|(_, value)| Keepsake::deserialize(value).ok()).collect();
    }
}
