//! A voyage: one crew hunts three beasts, with a port between them.

mod homecoming;
mod port;
mod prose;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

pub use port::{PortOrder, Strait};

use super::world_spec::WorldSpec;
use crate::action::components::Player;
use crate::action::sailor::Sailor;
use crate::content::{BeastAge, CreatureId, PerkId, RelicKind, Rulebook, TradeId, WareId};
use crate::leviathan::outfitting::{Gear, Outfitting, outfit_dive};
use crate::leviathan::sea::SeaChase;
use crate::rules::{Dice, Seed};

/// One of a voyage's named crew.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Hand {
    pub sailor: Sailor,
    /// What they have learnt in earlier beasts.
    pub perks: Vec<PerkId>,
    pub gear: Gear,
}

/// One of the crew who has died.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Fallen {
    pub hand: Hand,
    /// The name of the beast that they died in.
    pub beast: String,
    pub is_at_rest: bool,
}

/// A relic in the ship's hold.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct HeldRelic {
    pub make: RelicKind,
    /// Whether it was buried, and remade by the spiders.
    pub is_remade: bool,
}

/// The whole state of a voyage, in port or at a beast.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Voyage {
    /// It decides the ship, the crew and the straits.
    pub seed: Seed,
    /// The living.
    pub crew: Vec<Hand>,
    /// The index in `crew` of the one who dives next.
    pub diver: usize,
    pub fallen: Vec<Fallen>,
    pub gold: u32,
    /// The sum of its dives' scores.
    pub score: u32,
    pub hold: Vec<HeldRelic>,
    /// The relic of the hold that goes into the next beast.
    pub carried: Option<HeldRelic>,
    /// The relic of the hold that goes under the next burrow.
    pub buried: Option<HeldRelic>,
    /// What has been bought for the next dive.
    pub stores: Vec<WareId>,
    /// How many beasts have given up enough relics.
    pub beasts_done: usize,
    pub dives: u32,
    /// The strait that the ship is in. It has none in port.
    pub strait: Option<Strait>,
    /// A line on each dive.
    pub log: Vec<String>,
    /// The trades that can be hired.
    trades: Vec<TradeId>,
    hires: u32,
}

impl Voyage {
    /// Fits out a voyage, in port, with a crew of these trades.
    pub fn new(seed: Seed, trades: Vec<TradeId>, rulebook: &Rulebook) -> Self {
        let mut voyage = Self {
            seed,
            crew: Vec::new(),
            diver: 0,
            fallen: Vec::new(),
            gold: rulebook.voyage.starting_gold,
            score: 0,
            hold: Vec::new(),
            carried: None,
            buried: None,
            stores: Vec::new(),
            beasts_done: 0,
            dives: 0,
            strait: None,
            log: Vec::new(),
            trades,
            hires: 0,
        };
        (0..rulebook.voyage.hands).for_each(|_| voyage.hire(rulebook));
        voyage
    }

    /// The dice for one concern of this stay in port, or of the dive that follows it.
    pub(super) fn dice(&self, concern: &str) -> Dice {
        self.seed.dice(&format!("{concern} {}", self.dives))
    }

    /// The sailor who can be hired next. The trades come in turn, from one that the seed picks.
    pub fn next_hire(&self, rulebook: &Rulebook) -> Sailor {
        let turn = self.seed.dice("trades").index(self.trades.len()) + self.hires as usize;
        let mut dice = self.seed.dice(&format!("hand {}", self.hires));
        Sailor::roll(rulebook.play.explorer.hit_points, rulebook, &mut dice)
            .with_trade(self.trades[turn % self.trades.len()], rulebook)
    }

    fn hire(&mut self, rulebook: &Rulebook) {
        self.crew.push(Hand { sailor: self.next_hire(rulebook), perks: Vec::new(), gear: Gear::default() });
        self.hires += 1;
    }

    /// The age of the beast that is hunted next. There is none once all have been.
    pub fn age<'a>(&self, rulebook: &'a Rulebook) -> Option<&'a BeastAge> {
        rulebook.voyage.ages.get(self.beasts_done)
    }

    /// Whether every beast has been hunted.
    pub fn is_finished(&self, rulebook: &Rulebook) -> bool {
        self.age(rulebook).is_none()
    }

    /// Whether it is finished, or has nobody left.
    pub fn is_over(&self, rulebook: &Rulebook) -> bool {
        self.is_finished(rulebook) || self.crew.is_empty()
    }

    /// The index in `fallen` of the one who walks in the next beast: the latest who is not at rest.
    fn walking_dead(&self) -> Option<usize> {
        self.fallen.iter().rposition(|fallen| !fallen.is_at_rest)
    }

    /// These rules as they are in the strait that the ship is in. In port they are unchanged.
    pub fn apply_to(&self, mut rulebook: Rulebook) -> Rulebook {
        let Some((strait, age)) = self.strait.as_ref().zip(self.age(&rulebook).cloned()) else { return rulebook };
        age.twist.apply(&mut rulebook);
        age.traits.get(strait.beast).into_iter().for_each(|beast| beast.twist.apply(&mut rulebook));
        rulebook.circumstances.buried = self.buried.map(|relic| relic.make);
        for relic in self.buried.into_iter().chain(self.carried.filter(|relic| relic.is_remade)) {
            let (power, share) = (rulebook.power_of(relic.make).0, rulebook.voyage.remade_cooldown);
            rulebook.thread.powers[&power].ability.iter_mut().for_each(|ability| ability.cooldown *= share);
        }
        if let Some(index) = self.walking_dead() {
            rulebook.bestiary[&CreatureId::SHIPMATE].name = format!("undead {}", self.fallen[index].hand.sailor.name);
        }
        rulebook
    }

    /// The scene at sea in the strait's world, with the diver at the head of a boat of hired hands.
    pub fn chase(&self, spec: &WorldSpec) -> SeaChase {
        SeaChase::new(&spec.seed, &spec.rules).led_by(self.crew[self.diver].sailor.clone())
    }

    /// Adds the voyage's part to a dive that has just begun in `world`.
    pub fn outfit(&self, world: &mut World) {
        let explorer = world.query_filtered::<&Sailor, With<Player>>().single(world).expect("a dive has begun");
        let outfitting = self.outfitting(explorer, world.resource());
        world.run_system_cached_with(outfit_dive, (outfitting, self.dice("outfit"))).expect("a dive has begun");
    }

    /// What the next dive begins with. What the diver has learnt is lost if another has taken their place at sea.
    fn outfitting(&self, explorer: &Sailor, rulebook: &Rulebook) -> Outfitting {
        let diver = self.crew.get(self.diver).filter(|hand| hand.sailor.name == explorer.name);
        let arms = diver.map_or(Vec::new(), |hand| hand.gear.arms.clone());
        let wares = self.stores.iter().filter_map(|ware| rulebook.voyage.wares.get(ware));
        Outfitting {
            perks: diver
                .filter(|_| !rulebook.play.experience.levels.is_empty())
                .map_or(Vec::new(), |it| it.perks.clone()),
            gear: Gear { arms, relic: self.carried.map(|relic| relic.make) },
            stores: wares.flat_map(|ware| ware.rewards.clone()).collect(),
            shipmate: self.walking_dead().map(|index| self.fallen[index].hand.gear.clone()),
        }
    }
}
