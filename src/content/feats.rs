//! The feats, from `feats.toml`, and the counts that they are judged by.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::Deserialize;

use crate::rules::assets::embedded;
use crate::rules::id::{Registry, define_id};

/// Every feat, in the order shown.
pub static FEATS: LazyLock<Registry<FeatId, FeatDef>> = LazyLock::new(|| embedded!("rules/feats.toml"));

define_id! {
    /// The key of an entry in `feats.toml`.
    FeatId
}

/// Something that is counted of a burrow, a dive, a voyage or the codex. A thing that is so counts 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum FeatCount {
    WebOpened,
    LoneQueen,
    Extinct,
    Queens,
    Prophecies,
    Omens,
    FavouriteCrowned,
    FavouriteLeft,
    OrganPages,
    Escapes,
    /// Quest relics that were brought up.
    Relics,
    Slain,
    GuardiansSlain,
    ShadesAtRest,
    CrewSaved,
    SlewTheBeast,
    Hearts,
    Coughs,
    Yolks,
    Bargains,
    Seconds,
    Features,
    Score,
    Vows,
    Voyages,
    HandsLost,
    ShipmatesAtRest,
    RemadeRelics,
}

/// The counts that are known of one occasion.
pub type FeatCounts = BTreeMap<FeatCount, u32>;

/// Something to try, and the counts that show it done.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct FeatDef {
    pub name: String,
    pub means: String,
    at_least: FeatCounts,
    #[serde(default)]
    at_most: FeatCounts,
}

/// The feats that these counts show to have been done.
pub fn feats_shown_by(counts: &FeatCounts) -> impl Iterator<Item = FeatId> {
    let is_shown = |feat: &FeatDef| {
        feat.at_least.iter().all(|(kind, least)| counts.get(kind).is_some_and(|count| count >= least))
            && feat.at_most.iter().all(|(kind, most)| counts.get(kind).is_some_and(|count| count <= most))
    };
    FEATS.iter().filter(move |(_, feat)| is_shown(feat)).map(|(id, _)| *id)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_feat_needs_every_count_to_be_known_and_within_its_bound() {
        let won = |counts: &[(FeatCount, u32)]| {
            feats_shown_by(&counts.iter().copied().collect()).any(|feat| feat == FeatId("clean_hands"))
        };
        assert!(won(&[(FeatCount::Relics, 2), (FeatCount::Slain, 0)]));
        assert!(!won(&[(FeatCount::Relics, 2), (FeatCount::Slain, 1)]) && !won(&[(FeatCount::Relics, 2)]));
        assert_eq!((FEATS.len(), feats_shown_by(&FeatCounts::new()).count()), (30, 0));
    }
}
