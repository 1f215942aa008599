//! Reports a Leviathan as one JSON object.

use serde::Serialize;

use crate::campaign::WorldSpec;
use crate::content::Rulebook;
use crate::content::{FeatureId, PowerId};
use crate::leviathan::Anatomy;
use crate::leviathan::anatomy::{Passage, RolledOrgan};
use crate::leviathan::bequest::Bequest;
use crate::leviathan::carving::shapes::{ShapeId, roll_shapes};
use crate::leviathan::features::placing::roll_features;
use crate::leviathan::guardians::placing::roll_guardians;
use crate::leviathan::guardians::shade::write_shade_into_rules;
use crate::leviathan::placed_bequest::PlacedBequest;

/// The JSON summary of a generated Leviathan: its anatomy, and where its relics, emigrants and guardians are.
#[derive(Serialize)]
pub struct LeviathanReport {
    seed: String,
    sentient: bool,
    organs: Vec<OrganReport>,
    passages: Vec<Passage>,
    relics: Vec<PlacedRelicReport>,
    emigrants: Vec<ResidentReport>,
    guardians: Vec<ResidentReport>,
}

/// An organ in the Leviathan's JSON: what was rolled for it, its shape and its feature.
#[derive(Serialize)]
struct OrganReport {
    #[serde(flatten)]
    rolled: RolledOrgan,
    shape: ShapeId,
    feature: Option<FeatureId>,
}

/// A relic in the Leviathan's JSON: its organ, its power, and whether it is one of the quest's three.
#[derive(Serialize)]
struct PlacedRelicReport {
    name: String,
    organ: usize,
    power: PowerId,
    quest: bool,
}

/// An emigrant or a guardian in the Leviathan's JSON, with the id of its organ.
#[derive(Serialize)]
struct ResidentReport {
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
        let mut rulebook = Rulebook::clone(rulebook);
        write_shade_into_rules(&thread, &mut rulebook);
        let rulebook = &rulebook;
        let guardians = roll_guardians(&anatomy, &thread, seed, rulebook).into_iter();
        let guardians =
            guardians.map(|(id, organ)| ResidentReport { name: rulebook.guardians[&id].name.clone(), organ }).collect();
        let dressing = roll_shapes(&anatomy, seed).into_iter().zip(roll_features(&anatomy, seed, rulebook));
        let Anatomy { sentient, organs, passages } = anatomy;
        let organs = organs
            .into_iter()
            .zip(dressing)
            .map(|(rolled, (shape, feature))| OrganReport { rolled, shape, feature })
            .collect();
        let emigrants =
            thread.emigrants.into_iter().map(|(emigrant, organ)| ResidentReport { name: emigrant.name, organ });
        Self {
            seed: seed.to_string(),
            sentient,
            organs,
            passages,
            guardians,
            relics: relics.collect(),
            emigrants: emigrants.collect(),
        }
    }
}
