//! The components and resources that the real-time rules share.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::clock::Clock;
use super::stats::Stats;
use crate::content::PowerId;
use crate::rules::Dice;

/// Marks every entity that belongs to the current dive.
#[derive(Component, Default)]
pub struct DiveEntity;

/// The random number generator for rolls during play, separate from those that generated the level.
#[derive(Resource, Deref, DerefMut, Serialize, Deserialize)]
pub struct GameplayRng(pub Dice);

/// A position in tiles, from the middle of the site given by [`InSite`].
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Deref, DerefMut, Serialize, Deserialize)]
#[require(DiveEntity)]
pub struct Position(pub Vec2);

/// Relates an entity to the site that it is in.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[relationship(relationship_target = SiteContents)]
pub struct InSite(pub Entity);

/// On a site: all the entities that are [`InSite`] of it.
#[derive(Component, Debug, Default, Serialize, Deserialize)]
#[relationship_target(relationship = InSite)]
pub struct SiteContents(Vec<Entity>);

/// The collision circle of a sailor or creature, and its place in the order of action.
#[derive(Component, Clone, Copy, Debug, Serialize, Deserialize)]
#[require(Velocity, Knockback, Facing, MovementModifiers, Stats)]
pub struct Body {
    /// In tiles.
    pub radius: f32,
    /// Bodies act in this order, so that the same seed gives the same run.
    pub number: u32,
}

impl Body {
    /// The radius used against walls, capped so that the largest creature fits wherever a sailor can.
    pub fn wall_collision_radius(&self) -> f32 {
        self.radius.min(0.9)
    }
}

/// Counts the bodies spawned, to give each a unique [`Body::number`].
#[derive(Resource, Default, Serialize, Deserialize)]
pub struct BodyCounter(u32);

impl BodyCounter {
    /// Makes a [`Body`] of this radius with the next number.
    pub fn next_body(&mut self, radius: f32) -> Body {
        self.0 += 1;
        Body { radius, number: self.0 }
    }
}

/// The velocity that a body makes for itself, in tiles a second.
#[derive(Component, Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Velocity(pub Vec2);

/// Displacement in tiles still to be applied to a body, from a blow, a lunge or the wind.
#[derive(Component, Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Knockback(pub Vec2);

/// The unit direction in which a body faces.
#[derive(Component, Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Facing(pub Vec2);

impl Default for Facing {
    fn default() -> Self {
        Self(Vec2::X)
    }
}

/// The site that a creature was placed in, which does it no harm.
#[derive(Component, Clone, Copy, Serialize, Deserialize)]
pub struct HomeSite(#[entities] pub Entity);

/// Marks a creature that flies, clear of whatever lies on the floor.
#[derive(Component, Serialize, Deserialize)]
pub struct Flying;

/// Marks a body that never moves and cannot be pushed.
#[derive(Component, Serialize, Deserialize)]
pub struct Immobile;

/// Marks a creature or sailor that is inactive until the player comes near. It does not move or breathe.
/// Creatures' attacks and marked hazards miss it, but sailors' attacks do not.
#[derive(Component, Serialize, Deserialize)]
pub struct Dormant;

/// Marks the sailor whom the player controls.
#[derive(Component, Serialize, Deserialize)]
pub struct Player;

/// The direction and timing of a sailor's latest dodge. No attack lands on someone in the middle of one.
#[derive(Component, Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Dodge {
    pub heading: Vec2,
    pub ends: Clock,
    /// When the next dodge may begin.
    pub ready: Clock,
}

impl Dodge {
    /// Whether the dodge is still in progress.
    pub fn is_underway(&self, now: Clock) -> bool {
        now < self.ends
    }
}

/// Marks a creature that has joined the sailors. Sailors' attacks do not hit it.
#[derive(Component, Serialize, Deserialize)]
pub struct Ally;

/// What conditions and terrain do to a body's movement in this tick. It is reset before each.
#[derive(Component, Clone, Copy, Debug)]
pub struct MovementModifiers {
    /// Multiplies its speed, except in a dodge or under a `limit`.
    pub scale: f32,
    /// The most tiles a second that it can make, even in a dodge.
    pub limit: Option<f32>,
    /// Tiles a second at which it is carried along.
    pub drift: Vec2,
}

impl Default for MovementModifiers {
    fn default() -> Self {
        Self { scale: 1.0, limit: None, drift: Vec2::ZERO }
    }
}

impl MovementModifiers {
    /// Limits the speed, unless something has limited it further.
    pub fn limit_to(&mut self, speed: f32) {
        self.limit = Some(self.limit.map_or(speed, |limit| limit.min(speed)));
    }
}

/// State shared by the player and the crew. It outlasts a change of the sailor who is played.
#[derive(Resource, Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Party {
    /// Gold that has been paid out of what is carried.
    pub spent: u32,
    /// Whether someone has told them the way.
    pub has_directions: bool,
    /// How many of the crew are at hand to share the weight.
    pub helpers: u32,
    /// Skins that each hold a lungful of air for everyone.
    #[serde(default)]
    pub air_skins: u32,
    /// Skins that good air will fill again.
    #[serde(default)]
    pub empty_skins: u32,
    /// The power whose use is on the button.
    #[serde(default)]
    pub chosen_power: Option<PowerId>,
}

/// Marks a sailor or creature that follows the player. A sailor who has not been found is [`Dormant`] instead.
#[derive(Component, Serialize, Deserialize)]
pub struct Follower;
