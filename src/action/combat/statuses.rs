//! The components of short-lived states: burning, bleeding, snared, asleep and unseen.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::conditions::Prone;
use crate::action::clock::Clock;
use crate::action::input::ActorInput;

/// Damages a body each second until the given time, and lights what it touches.
#[derive(Component, Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Burning(pub Clock);

/// Damages a creature as time passes, and as it moves.
#[derive(Component, Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Bleeding {
    pub until: Clock,
    /// Where it was in the last tick.
    pub last_at: Vec2,
    /// The damage that has built up, which is dealt a whole point at a time.
    pub owed: f32,
}

/// Holds a creature in place until the given time. It can still attack what is in reach.
#[derive(Component, Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Snared(pub Clock);

/// Marks a [`Prone`] creature as asleep, so that a blow gets it up.
#[derive(Component, Serialize, Deserialize)]
pub struct Lulled;

/// The times until which a creature cannot be stunned or snared again, so that none is held for ever.
#[derive(Component, Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Wary {
    pub of_stuns: Clock,
    pub of_snares: Clock,
}

/// Hides a sailor from creatures until the given time, or until they land a blow.
#[derive(Component, Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Unseen(pub Clock);

/// A query filter for creatures that cannot defend themselves, so that no blow on them glances.
pub type Helpless = (Without<ActorInput>, Or<(With<Snared>, With<Prone>)>);
