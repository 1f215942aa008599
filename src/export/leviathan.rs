//! Reports a Leviathan as one JSON object.

use serde::Serialize;

use crate::campaign::WorldSpec;
use crate::content::PowerId;
use crate::leviathan::Anatomy;
use crate::leviathan::bequest::Bequest;
use crate::leviathan::placed_bequest::PlacedBequest;

/// The JSON summary of a generated Leviathan: its anatomy, and where its relics and emigrants are.
#[derive(Serialize)]
pub struct LeviathanReport {
    seed: String,
    #[serde(flatten)]
    anatomy: Anatomy,
    relics: Vec<PlacedRelicReport>,
    emigrants: Vec<PlacedEmigrantReport>,
}

/// A relic in the Leviathan's JSON: its organ, its power, and whether it is one of the quest's three.
#[derive(Serialize)]
struct PlacedRelicReport {
    name: String,
    organ: usize,
    power: PowerId,
    quest: bool,
}

/// An emigrant in the Leviathan's JSON, with the id of her organ.
#[derive(Serialize)]
struct PlacedEmigrantReport {
    name: String,
    organ: usize,
}

impl LeviathanReport {
    /// Rolls the anatomy and places the bequest in it. Carving cannot change a roll, so it is skipped.
    pub fn new(WorldSpec { seed, rules: rulebook }: &WorldSpec, bequest: Bequest) -> Self {
        let anatomy = Anatomy::roll(seed, rulebook);
        let thread = PlacedBequest::new(bequest, &anatomy, seed);
        let relics = thread.relics.iter().filter(|laid| laid.relic.made.is_some()).map(|laid| PlacedRelicReport {
            name: laid.relic.make.to_string(),
            organ: laid.organ,
            power: rulebook.power_of(laid.relic.make).0,
            quest: laid.artifact.is_none(),
        });
        let emigrants =
            thread.emigrants.into_iter().map(|(emigrant, organ)| PlacedEmigrantReport { name: emigrant.name, organ });
        Self { seed: seed.to_string(), anatomy, relics: relics.collect(), emigrants: emigrants.collect() }
    }
}
