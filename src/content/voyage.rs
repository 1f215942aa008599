//! The types that `voyage.toml` is read into: the ages and traits of a voyage's beasts, its wares, and the vows.

use serde::Deserialize;

use super::{CreatureId, Encounter, Reward, Rulebook, StatModifier};
use crate::rules::id::{Registry, define_id};

define_id! {
    /// The key of an entry in `vows`.
    VowId
}

define_id! {
    /// The key of an entry in `voyage.wares`.
    WareId
}

/// The crew, prices and beasts of a voyage.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct VoyageRules {
    /// How many sailors set out.
    pub hands: usize,
    pub most_hands: usize,
    pub starting_gold: u32,
    pub hand_price: u32,
    pub relic_price: u32,
    pub remade_price: u32,
    /// Multiplies the wait for the use of a relic that was buried and remade.
    pub remade_cooldown: f32,
    pub survivor_worth: u32,
    pub finish_worth: u32,
    /// The beasts, in the order hunted.
    pub ages: Vec<BeastAge>,
    pub wares: Registry<WareId, WareDef>,
}

/// One of a voyage's beasts.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct BeastAge {
    pub name: String,
    /// How many relics must be brought up from it.
    pub relics: usize,
    #[serde(default)]
    pub twist: Twist,
    /// Each of the two straits on offer has one of these.
    pub traits: Vec<BeastTrait>,
}

/// What is strange about one beast.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct BeastTrait {
    pub name: String,
    pub means: String,
    /// The percentage that is added to the gold that comes out of it.
    pub gold: u32,
    pub twist: Twist,
}

/// Something that the port sells for the next dive.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct WareDef {
    pub name: String,
    pub price: u32,
    pub rewards: Vec<Reward>,
}

/// A hardship that the player may choose, for a higher score.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct VowDef {
    pub name: String,
    pub means: String,
    /// The percentage that is added to the score.
    pub score: u32,
    pub twist: Twist,
}

/// Something that a twist takes out of a dive.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Forbidden {
    Torches,
    Killing,
    Crew,
    Perks,
}

/// A change to the rules of a dive. It is made on top of house rules and the difficulty.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Twist {
    /// They apply to every sailor.
    modifiers: Vec<StatModifier>,
    /// Multiplies every attack's wind-up.
    warning: Option<f32>,
    /// Multiplies the time between waves of the beast's defences.
    wave_interval: Option<f32>,
    /// Multiplies the time that sleepers take to wake.
    patience: Option<f32>,
    /// Multiplies the time between the beast's bites on the swim up.
    bite_interval: Option<f32>,
    /// Added to each creature's Defence.
    def: i32,
    /// Added to the hit points of each creature that has a hit die.
    hit_points: i32,
    /// How many relics let the sea in.
    flood_after: Option<u32>,
    /// What comes when the wall is cut, with three relics taken.
    pub at_the_wall: Option<Encounter>,
    forbids: Vec<Forbidden>,
}

/// What vows and a voyage add to a world's rules, that no rules file holds.
#[derive(Clone, Debug, Default)]
pub struct Circumstances {
    pub vows: Vec<VowId>,
    /// Whether a beaten creature is stunned, and not killed.
    pub spares_foes: bool,
    /// The relic that lies under the burrow, for the spiders to find.
    pub buried: Option<super::RelicKind>,
}

impl Twist {
    /// Changes a rulebook.
    pub fn apply(&self, rulebook: &mut Rulebook) {
        let Rulebook { trades, bestiary, attacks, alarm, play, circumstances, .. } = rulebook;
        let [warning, waves, patience, bites] =
            [self.warning, self.wave_interval, self.patience, self.bite_interval].map(|times| times.unwrap_or(1.0));
        trades.values_mut().for_each(|trade| trade.flaw.modifiers.extend(&self.modifiers));
        for (_, line) in bestiary.iter_mut().filter(|(species, _)| **species != CreatureId::HEART) {
            line.fighting.wind_up *= warning;
            line.def += self.def;
            line.hd.bonus += self.hit_points * i32::from(line.hd.dice.max_total() > 0 && line.hd.bonus >= 0);
        }
        attacks.values_mut().for_each(|attack| attack.wind_up *= warning);
        alarm.levels_of_defence.iter_mut().for_each(|level| level.interval *= waves);
        play.sleep.patience *= patience;
        alarm.ascent.every *= bites;
        alarm.flood.flood_after = alarm.flood.flood_after.min(self.flood_after.unwrap_or(u32::MAX));
        alarm.convulsions.at_the_wall = self.at_the_wall.unwrap_or(alarm.convulsions.at_the_wall);
        for forbidden in &self.forbids {
            match forbidden {
                Forbidden::Torches => {
                    play.explorer.torches = 0;
                    let unlit = StatModifier::times(super::Stat::Flame, 0.0);
                    trades.values_mut().for_each(|trade| trade.flaw.modifiers.push(unlit));
                }
                Forbidden::Killing => circumstances.spares_foes = true,
                Forbidden::Crew => play.crew.survivors = 0,
                Forbidden::Perks => play.experience.levels.clear(),
            }
        }
    }
}

impl Rulebook {
    /// These rules under some vows. One that the rules do not have is passed over.
    pub fn under_vows(mut self, vows: &[VowId]) -> Self {
        for (id, vow) in self.vows.clone().into_iter().filter(|(id, _)| vows.contains(id)) {
            vow.twist.apply(&mut self);
            self.circumstances.vows.push(id);
        }
        self
    }

    /// Raises a score by the vows in force.
    pub fn vowed_score(&self, score: u32) -> u32 {
        let percent: u32 = self.circumstances.vows.iter().map(|vow| self.vows[vow].score).sum();
        (u64::from(score) * u64::from(100 + percent) / 100) as u32
    }

    /// Lists the names of some vows, if there are any.
    pub fn name_vows(&self, vows: &[VowId]) -> Option<String> {
        let names =
            Vec::from_iter(self.vows.iter().filter(|(id, _)| vows.contains(id)).map(|(_, vow)| vow.name.clone()));
        (!names.is_empty()).then(|| crate::rules::words::join_with_and(&names))
    }
}
