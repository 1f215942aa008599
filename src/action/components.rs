//! The components and resources that the real-time rules share.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::clock::Clock;
use super::stats::Stats;
use crate::rules::Dice;

/// Marks every entity of a run.
#[derive(Component, Default)]
pub struct OfTheLeviathan;

/// The dice of play, apart from those that made the beast.
#[derive(Resource, Deref, DerefMut, Serialize, Deserialize)]
pub struct Luck(pub Dice);

/// In tiles, from the middle of the site that it is [`Inside`].
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Deref, DerefMut, Serialize, Deserialize)]
#[require(OfTheLeviathan)]
pub struct Position(pub Vec2);

#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[relationship(relationship_target = Holds)]
pub struct Inside(pub Entity);

#[derive(Component, Debug, Default, Serialize, Deserialize)]
#[relationship_target(relationship = Inside)]
pub struct Holds(Vec<Entity>);

#[derive(Component, Clone, Copy, Debug, Serialize, Deserialize)]
#[require(Stride, Shove, Facing, MovementModifiers, Stats)]
pub struct Body {
    pub radius: f32,
    /// Bodies act in this order, so that the same seed gives the same run.
    pub number: u32,
}

impl Body {
    /// Flesh gives way, so that the largest creature goes wherever a sailor can.
    pub fn girth(&self) -> f32 {
        self.radius.min(0.9)
    }
}

/// Gives out the bodies' numbers.
#[derive(Resource, Default, Serialize, Deserialize)]
pub struct Census(u32);

impl Census {
    pub fn body(&mut self, radius: f32) -> Body {
        self.0 += 1;
        Body { radius, number: self.0 }
    }
}

/// The velocity that a body makes for itself, in tiles a second.
#[derive(Component, Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Stride(pub Vec2);

/// Distance still to be covered from a blow, a lunge or the wind.
#[derive(Component, Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Shove(pub Vec2);

#[derive(Component, Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Facing(pub Vec2);

impl Default for Facing {
    fn default() -> Self {
        Self(Vec2::X)
    }
}

/// The site that a creature was placed in, which does it no harm.
#[derive(Component, Clone, Copy, Serialize, Deserialize)]
pub struct Native(#[entities] pub Entity);

/// Clear of whatever lies on the floor.
#[derive(Component, Serialize, Deserialize)]
pub struct Airborne;

/// Nothing moves it.
#[derive(Component, Serialize, Deserialize)]
pub struct Rooted;

/// Waiting. It does not move or breathe. Creatures' blows and marked hazards pass it by, but not sailors' blows.
#[derive(Component, Serialize, Deserialize)]
pub struct Dormant;

/// The sailor who is being played.
#[derive(Component, Serialize, Deserialize)]
pub struct Explorer;

/// The last dodge. Nothing lands on someone in the middle of one.
#[derive(Component, Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Dodge {
    pub heading: Vec2,
    pub ends: Clock,
    pub ready: Clock,
}

impl Dodge {
    pub fn is_underway(&self, now: Clock) -> bool {
        now < self.ends
    }
}

/// On a creature that has joined the sailors. Sailors' blows pass it by.
#[derive(Component, Serialize, Deserialize)]
pub struct Friend;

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

/// What the explorer and the crew have in common. It outlasts a change of explorer.
#[derive(Resource, Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Party {
    /// Gold that has been paid out of what is carried.
    pub spent: u32,
    /// Whether someone has told them the way.
    pub has_directions: bool,
    /// How many of the crew are at hand to share the weight.
    pub helpers: u32,
}
