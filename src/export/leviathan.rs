//! A Leviathan as one JSON object.

use serde::Serialize;

use crate::campaign::WorldSpec;
use crate::content::Power;
use crate::leviathan::Anatomy;
use crate::leviathan::bequest::Bequest;
use crate::leviathan::legacy::Thread;

#[derive(Serialize)]
pub struct Report {
    seed: String,
    #[serde(flatten)]
    anatomy: Anatomy,
    relics: Vec<RelicReport>,
    emigrants: Vec<EmigrantReport>,
}

#[derive(Serialize)]
struct RelicReport {
    name: String,
    organ: usize,
    power: Power,
    quest: bool,
}

#[derive(Serialize)]
struct EmigrantReport {
    name: String,
    organ: usize,
}

impl Report {
    /// Carving cannot change a roll, so it is skipped.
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
