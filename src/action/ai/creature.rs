//! The components of a creature, and of the group that it belongs to.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::action::clock::Clock;
use crate::action::components::OfTheLeviathan;
use crate::action::outcome::Cause;
use crate::action::zone::Zone;
use crate::content::{Fighting, Species};

#[derive(Component, Clone, Copy, Debug, Serialize, Deserialize)]
#[require(NextAttack, Hunt)]
pub struct Creature {
    pub species: Species,
    pub hd: u32,
    /// Its size, its footwork and the attack that it will use next.
    pub fighting: Fighting,
    /// The key to its colours and gait.
    pub look: u64,
    #[serde(default)]
    pub attacks_made: u32,
}

/// Creatures that were rolled together. They wake together, and check morale together.
#[derive(Component, Clone, Copy, Debug, Serialize, Deserialize)]
#[require(OfTheLeviathan, NextAttack)]
pub struct Group {
    pub mustered: usize,
    pub has_fought: bool,
}

#[derive(Component, Clone, Copy, Serialize, Deserialize)]
#[relationship(relationship_target = Members)]
pub struct MemberOf(pub Entity);

#[derive(Component, Serialize, Deserialize)]
#[relationship_target(relationship = MemberOf)]
pub struct Members(Vec<Entity>);

/// When a creature, or a swarm's group, may next wind up.
#[derive(Component, Default, Serialize, Deserialize)]
pub struct NextAttack(pub Clock);

/// What is left of a slain creature, with the key to its look.
#[derive(Component, Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Corpse(pub Species, pub u64);

/// It comes near, and does not attack unless it is struck.
#[derive(Component, Serialize, Deserialize)]
pub struct Peaceful;

#[derive(Component, Default, Serialize, Deserialize)]
pub struct Hunt {
    /// The nearest sailor in its site.
    #[entities]
    pub quarry: Option<Entity>,
    /// It is still after a blow until then.
    pub stalled_until: Clock,
    pub lost_since: Option<Clock>,
}

#[derive(Component, Serialize, Deserialize)]
pub struct Fleeing;

#[derive(Component, Clone, Debug, Serialize, Deserialize)]
pub struct WindUp {
    #[entities]
    pub target: Entity,
    /// From the creature to where it is aiming.
    pub aim: Vec2,
    /// One for each blow.
    pub zones: Vec<Zone>,
    pub began: Clock,
    pub locks: Clock,
    pub due: Clock,
}

impl WindUp {
    /// From 0, to 1 when the blow falls.
    pub fn progress(&self, now: Clock) -> f32 {
        now.since(self.began) / self.due.since(self.began)
    }
}

/// Something that has become of a creature or its group.
#[derive(Message, Clone, Debug, PartialEq)]
pub enum CreatureMessage {
    /// A creature has died where the explorer is.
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
