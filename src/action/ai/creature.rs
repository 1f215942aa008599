//! The components of a creature, and of the group that it belongs to.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::action::clock::Clock;
use crate::action::components::OfTheLeviathan;
use crate::action::outcome::Cause;
use crate::action::zone::Zone;
use crate::content::{Fighting, Species};

/// A creature's kind, hit dice, current attack and appearance.
#[derive(Component, Clone, Copy, Debug, Serialize, Deserialize)]
#[require(NextAttack, Hunt)]
pub struct Creature {
    pub species: Species,
    /// Hit dice, which are also its attack bonus.
    pub hd: u32,
    /// Its size, its footwork and the attack that it will use next.
    pub fighting: Fighting,
    /// The random seed for its colours and gait.
    pub look: u64,
    #[serde(default)]
    pub attacks_made: u32,
}

/// An entity for creatures that were spawned together. They wake together, and check morale together.
#[derive(Component, Clone, Copy, Debug, Serialize, Deserialize)]
#[require(OfTheLeviathan, NextAttack)]
pub struct Group {
    /// How many members it began with.
    pub mustered: usize,
    pub has_fought: bool,
}

/// Relates a creature to its [`CreatureGroup`].
#[derive(Component, Clone, Copy, Serialize, Deserialize)]
#[relationship(relationship_target = Members)]
pub struct MemberOf(pub Entity);

/// On a [`CreatureGroup`]: its living creatures.
#[derive(Component, Serialize, Deserialize)]
#[relationship_target(relationship = MemberOf)]
pub struct Members(Vec<Entity>);

/// The earliest time at which a creature, or a swarm's group, may start its next attack.
#[derive(Component, Default, Serialize, Deserialize)]
pub struct NextAttack(pub Clock);

/// A dead creature on the floor: its kind, and the random seed for its look.
#[derive(Component, Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Corpse(pub Species, pub u64);

/// Marks a creature that comes near, but does not attack unless it is struck.
#[derive(Component, Serialize, Deserialize)]
pub struct Peaceful;

/// Which sailor a creature is chasing, and the timers of the chase.
#[derive(Component, Default, Serialize, Deserialize)]
pub struct Hunt {
    /// The nearest sailor in its site.
    #[entities]
    pub quarry: Option<Entity>,
    /// It stands still after an attack until this time.
    pub stalled_until: Clock,
    /// Since when there has been no sailor in its site.
    pub lost_since: Option<Clock>,
}

/// Marks a creature that has failed a morale check and runs from sailors.
#[derive(Component, Serialize, Deserialize)]
pub struct Fleeing;

/// A creature's attack in preparation: its target, the zones marked on the floor, and when it lands.
#[derive(Component, Clone, Debug, Serialize, Deserialize)]
pub struct WindUp {
    #[entities]
    pub target: Entity,
    /// From the creature to where it is aiming.
    pub aim: Vec2,
    /// The areas that it will hit, one for each blow.
    pub zones: Vec<Zone>,
    pub began: Clock,
    /// When it stops tracking its target.
    pub locks: Clock,
    /// When it lands.
    pub due: Clock,
}

impl WindUp {
    /// How far along the wind-up is, from 0 at its start to 1 when the attack lands.
    pub fn progress(&self, now: Clock) -> f32 {
        now.since(self.began) / self.due.since(self.began)
    }
}

/// Reports that a creature has died or fled, or that a fight has begun.
#[derive(Message, Clone, Debug, PartialEq)]
pub enum CreatureMessage {
    /// A creature has died where the player is.
    Slain {
        species: Species,
        hd: u32,
        cause: Cause,
    },
    Fled {
        species: Species,
    },
    /// A group has come to blows with the sailors.
    FightBegan,
}
