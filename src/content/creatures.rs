//! The types that `bestiary.toml` is read into: creatures' stats, habits and epitaphs.

use serde::Deserialize;

use super::attacks::{AttackId, FightingDef};
use crate::rules::id::define_id;
use crate::rules::{HitDice, Roll};

define_id! {
    /// The key of an entry in the bestiary.
    CreatureId
}

/// The creatures that have a plugin of their own in `leviathan`.
impl CreatureId {
    pub const MIMIC: Self = Self("mimic");
    pub const NINGEN: Self = Self("ningen");
    pub const FETUS: Self = Self("fetal_sea_beast");
    pub const HEART: Self = Self("sea_beast_heart");
    pub const SPIDER: Self = Self("spider");
    pub const SHADE: Self = Self("shade");
    pub const SHIPMATE: Self = Self("shipmate");
    pub const FAVOURITE: Self = Self("favourite");
}

define_id! {
    /// Names one of the bodies in `art`.
    BodyId
}

/// One creature's entry in the bestiary: its stats, behaviour, appearance and text.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CreatureDef {
    pub name: String,
    /// Other creatures that share these stats. Each beast holds one of them, or the one in `name`.
    #[serde(default)]
    pub other_names: Vec<String>,
    /// Hit dice.
    pub hd: HitDice,
    /// Defence.
    pub def: i32,
    /// Movement rate.
    pub mv: u32,
    pub damage: Roll,
    /// Saving throw.
    pub sv: u32,
    /// Morale: it fails a check if a d20 rolls above this.
    pub mo: u32,
    /// Attacks a round, where that is more than one.
    pub attacks: Option<u32>,
    #[serde(default)]
    pub breathes_air: bool,
    /// The whole group attacks once a round, as one.
    #[serde(default)]
    pub swarms: bool,
    pub hold: Option<HoldKind>,
    /// Experience points that its hit takes from the player.
    #[serde(default)]
    pub xp_drain: u32,
    #[serde(default)]
    pub habits: Vec<Habit>,
    /// Its size, its footwork, and the attack that it uses outside any phase.
    pub fighting: FightingDef,
    #[serde(default)]
    pub phases: Vec<FightPhase>,
    pub body: BodyId,
    /// The key of its sound in `assets/sound/patches.toml`.
    pub voice: String,
    /// The text of its page in the codex.
    #[serde(default)]
    pub codex: String,
    /// The ending of a dive in which it kills the player.
    pub epitaph: Option<Epitaph>,
}

/// The attacks that a creature uses, in turn, once it is hurt enough.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct FightPhase {
    /// The share of its hit points, from 0 to 1, at which the phase begins.
    pub below: f32,
    pub attacks: Vec<AttackId>,
}

/// The text of the screen that ends a dive.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Epitaph {
    pub title: String,
    pub story: String,
    pub advice: Option<String>,
    /// The least worth, in gold and crew, that earns this ending.
    #[serde(default)]
    pub worth: u32,
}

impl CreatureDef {
    pub fn has_habit(&self, habit: Habit) -> bool {
        self.habits.contains(&habit)
    }

    /// Picks its current phase's next attack, after `made` attacks and with the share `health` of its hit points left.
    /// There is none outside a phase.
    pub fn phase_attack(&self, health: f32, made: u32) -> Option<AttackId> {
        let phase =
            self.phases.iter().filter(|phase| health <= phase.below).min_by(|a, b| a.below.total_cmp(&b.below))?;
        phase.attacks.iter().cycle().nth(made as usize % phase.attacks.len().max(1)).copied()
    }
}

/// How a creature holds on to its victim after a solid hit, until it is struck or dodged free.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum HoldKind {
    Suction,
    Grapple,
}

/// A behaviour that a creature can be given in the bestiary.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Habit {
    /// Follows its quarry through doors.
    Pursues,
    /// Is clear of whatever lies on the floor.
    Flies,
    /// Hits whatever is in its way, friend or foe.
    Tramples,
    /// Lies still until someone is very near.
    Lurks,
    /// Never strikes first.
    Peaceful,
}
