//! The components of a creature, and of the group that it belongs to.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::action::clock::Clock;
use crate::action::components::{DiveEntity, InSite, Position};
use crate::action::hit_zone::HitZone;
use crate::action::outcome::DamageSource;
use crate::content::{CreatureId, FightingDef};

/// A creature's kind, hit dice, current attack and appearance.
#[derive(Component, Clone, Copy, Debug, Serialize, Deserialize)]
#[require(NextAttack, Pursuit)]
pub struct Creature {
    pub species: CreatureId,
    /// Hit dice, which are also its attack bonus.
    pub hd: u32,
    /// Its size, its footwork and the attack that it will use next.
    pub fighting: FightingDef,
    /// The random seed for its colours and gait.
    pub look: u64,
    #[serde(default)]
    pub attacks_made: u32,
}

/// An entity for creatures that were spawned together. They wake together, and check morale together.
#[derive(Component, Clone, Copy, Debug, Serialize, Deserialize)]
#[require(DiveEntity, NextAttack)]
pub struct CreatureGroup {
    /// How many members it began with.
    pub mustered: usize,
    pub has_fought: bool,
}

/// Relates a creature to its [`CreatureGroup`].
#[derive(Component, Clone, Copy, Serialize, Deserialize)]
#[relationship(relationship_target = GroupMembers)]
pub struct MemberOf(pub Entity);

/// On a [`CreatureGroup`]: its living creatures.
#[derive(Component, Serialize, Deserialize)]
#[relationship_target(relationship = MemberOf)]
pub struct GroupMembers(Vec<Entity>);

/// The earliest time at which a creature, or a swarm's group, may start its next attack.
#[derive(Component, Default, Serialize, Deserialize)]
pub struct NextAttack(pub Clock);

/// A dead creature on the floor: its kind, and the random seed for its look.
#[derive(Component, Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Corpse(pub CreatureId, pub u64);

/// Marks a creature that comes near, but does not attack unless it is struck.
#[derive(Component, Serialize, Deserialize)]
pub struct Peaceful;

/// Which sailor a creature is chasing, and the timers of the chase.
#[derive(Component, Default, Serialize, Deserialize)]
pub struct Pursuit {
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
    pub zones: Vec<HitZone>,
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
        species: CreatureId,
        hd: u32,
        cause: DamageSource,
    },
    Fled {
        species: CreatureId,
    },
    /// A group has come to blows with the sailors.
    FightBegan,
}

/// On a group of dormant creatures: they notice nothing until they are disturbed enough, or hurt.
/// The group's own [`Position`] is the middle of the circle in which it can be disturbed.
#[derive(Component, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sleeping {
    /// In tiles.
    pub radius: f32,
    /// From 0, to 1 at which they wake.
    pub disturbance: f32,
    /// Whether they are only keeping still, so that nobody can creep past.
    pub is_watchful: bool,
    /// Whether they pay no heed just now.
    pub is_distracted: bool,
}

impl Sleeping {
    /// The components that put a group to sleep round a point.
    pub fn at(place: Entity, centre: Vec2, radius: f32, is_watchful: bool) -> impl Bundle {
        (Self { radius, disturbance: 0.0, is_watchful, is_distracted: false }, Position(centre), InSite(place))
    }
}

/// How dangerous a band with so many hit dice in all is, from 1 to 3.
pub fn danger_rating(hit_dice: u32) -> u32 {
    1 + u32::from(hit_dice > 3) + u32::from(hit_dice > 7)
}
