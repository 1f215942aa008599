//! The events by which any module sets off a sailor's `on / if / do` effects, or carries one out.

use bevy::prelude::*;

use crate::content::{Effect, EffectAction, EffectTrigger};

/// Triggered to run those of a bearer's effects that wait for the event `on`.
#[derive(Event, Clone, Copy)]
pub struct CheckEffects {
    pub on: EffectTrigger,
    pub bearer: Entity,
    /// The foe concerned, the item that was picked up, or the group that began to fight.
    pub subject: Option<Entity>,
}

/// Triggered to find where one effect lands, and whom it acts on.
#[derive(Event, Clone, Copy)]
pub struct AimEffect {
    pub effect: Effect,
    pub bearer: Entity,
    pub subject: Option<Entity>,
}

/// Triggered to carry out one effect on one target. The module that its action concerns observes it.
#[derive(Event, Clone, Copy)]
pub struct RunEffect {
    pub action: EffectAction,
    pub amount: f32,
    pub bearer: Entity,
    /// Whom it acts on: the bearer, another sailor or a foe.
    pub target: Entity,
    /// The subject of the [`CheckEffects`] that set it off.
    pub subject: Option<Entity>,
    /// Where it lands, and how many tiles it covers.
    pub at: Vec2,
    pub radius: f32,
}

impl RunEffect {
    /// An effect that something on the floor has on a body.
    pub fn on(target: Entity, action: EffectAction, amount: f32) -> Self {
        Self { action, amount, bearer: target, target, subject: None, at: Vec2::ZERO, radius: 0.0 }
    }
}

/// Reports that an effect has covered an area of the floor, for display.
#[derive(Message, Clone, Debug, PartialEq)]
pub struct EffectMessage {
    pub action: EffectAction,
    pub site: Entity,
    pub from: Vec2,
    pub at: Vec2,
    pub radius: f32,
}
