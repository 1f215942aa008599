//! Places the burrow's bequest of relics and emigrants in the beast's organs.
//!
//! A [`Bequest`] is plain data, made by `campaign`. [`PlacedBequest::new`] decides which organ each part of it is in.

use bevy::prelude::*;
use pathfinding::prelude::dijkstra_all;
use serde::{Deserialize, Serialize};

use super::Anatomy;
use super::bequest::{Bequest, Emigrant, Haunting, Relic};
use crate::content::relics::SEA_MATERIALS;
use crate::content::{OrganKind, RelicKind, TreasureKind};
use crate::rules::{Dice, Seed};

/// How many relics the player is sent to recover in one dive.
pub const QUEST_RELIC_COUNT: usize = 3;

/// The burrow's relics and emigrants, each assigned to an organ of this Leviathan.
#[derive(Resource, Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PlacedBequest {
    /// The burrow's name.
    pub burrow: String,
    /// The burrow's story, in a few lines.
    pub telling: Vec<String>,
    /// The three quest relics, and then those that the Historic Artifacts row yields.
    pub relics: Vec<PlacedRelic>,
    /// Each emigrant, with the id of her organ.
    pub emigrants: Vec<(Emigrant, usize)>,
    #[serde(default)]
    pub haunting: Haunting,
}

/// A relic and the organ that it lies in.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PlacedRelic {
    pub relic: Relic,
    pub organ: usize,
    /// Its index among the organ's treasures. A quest relic has none, since it is added on top of them.
    pub artifact: Option<usize>,
}

impl PlacedBequest {
    /// Assigns each relic and emigrant to an organ, and invents relics if there are too few for the quest.
    pub fn new(bequest: Bequest, anatomy: &Anatomy, seed: &Seed) -> Self {
        let Bequest { burrow, telling, mut relics, emigrants, haunting } = bequest;
        let mut dice = seed.dice("thread");
        while relics.len() < QUEST_RELIC_COUNT {
            let earlier: Vec<RelicKind> = relics.iter().map(|relic| relic.make).collect();
            relics.push(Relic::without_history(RelicKind::roll(SEA_MATERIALS, &earlier, &mut dice)));
        }
        let quest = pick_distinct(quest_relic_organs(anatomy), QUEST_RELIC_COUNT, &mut dice)
            .into_iter()
            .map(|organ| (organ, None));
        let artifacts = anatomy.organs.iter().flat_map(|organ| {
            let treasures = organ.contents.treasures.iter().enumerate();
            treasures.filter(|(_, each)| each.kind == TreasureKind::Artifact).map(|(index, _)| (organ.id, Some(index)))
        });
        let laid = relics.into_iter().zip(quest.chain(artifacts));
        let relics: Vec<PlacedRelic> =
            laid.map(|(relic, (organ, artifact))| PlacedRelic { relic, organ, artifact }).collect();

        let roomy = anatomy.organs.iter().filter(|organ| organ.kind.is_large() && organ.kind != OrganKind::Throat);
        let corners = pick_distinct(roomy.map(|organ| organ.id).collect(), emigrants.len(), &mut dice);
        let emigrants = emigrants.into_iter().zip(corners).map(|(mut emigrant, organ)| {
            for (make, words) in &mut emigrant.knows {
                *words += &match relics.iter().find(|laid| laid.relic.make == *make) {
                    Some(laid) => format!(" It is in here with us, in {}.", anatomy.describe_organ(laid.organ)),
                    None => " It is not in this fish. I would smell it.".into(),
                };
            }
            (emigrant, organ)
        });
        Self { burrow, telling, emigrants: emigrants.collect(), relics, haunting }
    }

    /// The three relics that the player is sent to recover.
    pub fn quest_relics(&self) -> &[PlacedRelic] {
        &self.relics[..QUEST_RELIC_COUNT]
    }
}

/// The ids of organs that may hold a quest relic: at least two passages from the Throat, and not Veins.
/// House rules may leave too few, and then the next furthest make up the number.
fn quest_relic_organs(anatomy: &Anatomy) -> Vec<usize> {
    let throat = anatomy.first_of_kind(OrganKind::Throat);
    let distances = dijkstra_all(&throat, |&organ| anatomy.neighbours(organ).map(|next| (next, 1)));
    let distance = |organ: &usize| distances.get(organ).map_or(0, |(_, passages)| *passages);
    let dry = anatomy.organs.iter().filter(|organ| organ.kind != OrganKind::Veins);
    let mut organs: Vec<usize> = dry.map(|organ| organ.id).collect();
    organs.sort_by_key(|organ| std::cmp::Reverse(distance(organ)));
    organs.truncate(organs.partition_point(|organ| distance(organ) >= 2).max(QUEST_RELIC_COUNT));
    organs
}

/// Picks up to `count` of the organs at random, without repeats.
fn pick_distinct(mut organs: Vec<usize>, count: usize, dice: &mut Dice) -> Vec<usize> {
    (0..count.min(organs.len())).map(|_| organs.swap_remove(dice.index(organs.len()))).collect()
}
