//! Hit points, damage and death.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::components::{Body, Inside, Position, Shove};
use super::outcome::Cause;

#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Health {
    pub now: u32,
    pub max: u32,
}

impl Health {
    pub fn full(max: u32) -> Self {
        Self { now: max, max }
    }

    /// Returns how much was healed.
    pub fn heal(&mut self, amount: u32) -> u32 {
        let healed = amount.min(self.max - self.now);
        self.now += healed;
        healed
    }
}

#[derive(EntityEvent, Clone, Copy, Debug, PartialEq)]
pub struct Harm {
    pub entity: Entity,
    pub amount: u32,
    pub cause: Cause,
    /// How it landed, if it was a blow.
    pub hit: Option<Hit>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hit {
    pub attacker: Entity,
    pub is_solid: bool,
    pub shove: Vec2,
}

impl Harm {
    pub fn from_hazard(entity: Entity, amount: u32, cause: Cause) -> Self {
        Self { entity, amount, cause, hit: None }
    }
}

/// Someone has run out of hit points.
#[derive(EntityEvent)]
pub struct Slain {
    pub entity: Entity,
    pub cause: Cause,
}

/// Someone has run out of hit points. An observer can still save them, by giving some back.
#[derive(EntityEvent)]
pub struct Dying(pub Entity);

/// A change in someone's hit points. All but `Harmed` are of the explorer.
#[derive(Message, Clone, Debug, PartialEq)]
pub enum HealthMessage {
    /// `place` is the site where it happened, or none for the sea.
    Harmed {
        harm: Harm,
        at: Vec2,
        place: Option<Entity>,
    },
    Healed {
        amount: u32,
    },
    /// An effect has brought the explorer back from a killing blow.
    Revived,
    Drowning,
}

pub fn plugin(app: &mut App) {
    app.add_message::<HealthMessage>().add_observer(apply_damage);
}

fn apply_damage(
    harm: On<Harm>,
    mut commands: Commands,
    mut victims: Query<(&mut Health, &mut Shove, &Body, &Position, Option<&Inside>)>,
    mut news: MessageWriter<HealthMessage>,
) {
    let Ok((mut health, mut shove, body, position, inside)) = victims.get_mut(harm.entity) else { return };
    if health.now == 0 {
        return;
    }
    health.now = health.now.saturating_sub(harm.amount);
    if let Some(hit) = harm.hit {
        shove.0 += hit.shove * if hit.is_solid { 1.0 } else { 0.25 } / body.radius.max(1.0).powi(2);
    }
    news.write(HealthMessage::Harmed { harm: *harm, at: position.0, place: inside.map(|inside| inside.0) });
    if health.now == 0 {
        commands.trigger(Dying(harm.entity));
        commands.run_system_cached_with(die_unless_saved, Slain { entity: harm.entity, cause: harm.cause });
    }
}

fn die_unless_saved(In(slain): In<Slain>, mut commands: Commands, healths: Query<&Health>) {
    if healths.get(slain.entity).is_ok_and(|health| health.now == 0) {
        commands.trigger(slain);
    }
}
