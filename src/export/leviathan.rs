//! Reports a Leviathan as one JSON object.

use serde::Serialize;

use crate::campaign::WorldSpec;
use crate::content::Power;
use crate::leviathan::Anatomy;
use crate::leviathan::bequest::Bequest;
use crate::leviathan::legacy::Thread;

/// The JSON summary of a generated Leviathan: its anatomy, and where its relics and emigrants are.
#[derive(Serialize)]
pub struct Report {
    seed: String,
    #[serde(flatten)]
    anatomy: Anatomy,
    relics: Vec<RelicReport>,
    emigrants: Vec<EmigrantReport>,
}

/// A relic in the Leviathan's JSON: its organ, its power, and whether it is one of the quest's three.
#[derive(Serialize)]
struct RelicReport {
    name: String,
    organ: usize,
    power: Power,
    quest: bool,
}

/// An emigrant in the Leviathan's JSON, with the id of her organ.
#[derive(Serialize)]
struct EmigrantReport {
    name: String,
    organ: usize,
}

impl Report {
    /// Rolls the anatomy and places the bequest in it. Carving cannot change a roll, so it is skipped.
    pub fn new(WorldSpec { seed, rules: rulebook }: &WorldSpec, bequest: Bequest) -> Self {
        let anatomy = Anatomy::roll(seed, rulebook);
        let thread = Thread::lay(bequest, &anatomy, seed);
        let relics = thread.relics.iter().filter(|laid| laid.relic.made.is_some()).map(|laid| RelicReport {
            name: laid.relic.make.to_string(),
            organ: laid.organ,
            power: rulebook.power_of(laid.relic.make).0,
            quest: laid.artifact.is_none(),
        });
        let emigrants =
            thread.emigrants.into_iter().map(|(emigrant, organ)| EmigrantReport { name: emigrant.name, organ });
        Self { seed: seed.to_string(), anatomy, relics: relics.collect(), emigrants: emigrants.collect() }
    }
}
