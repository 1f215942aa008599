//! Hit points, damage and death.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::components::{Body, InSite, Knockback, Position};
use super::outcome::DamageSource;
use super::stats::Stats;
use crate::content::Stat;

/// Current and maximum hit points.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Health {
    pub now: u32,
    pub max: u32,
}

impl Health {
    pub fn full(max: u32) -> Self {
        Self { now: max, max }
    }

    /// Restores hit points up to the maximum, and returns how many were restored.
    pub fn heal(&mut self, amount: u32) -> u32 {
        let healed = amount.min(self.max - self.now);
        self.now += healed;
        healed
    }
}

/// Triggered to take hit points from an entity.
#[derive(EntityEvent, Clone, Copy, Debug, PartialEq)]
pub struct Damage {
    pub entity: Entity,
    pub amount: u32,
    pub cause: DamageSource,
    /// Details of the attack, if an attack did the damage.
    pub hit: Option<HitDetails>,
}

/// Who landed an attack, whether it was solid or glancing, and its knockback.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct HitDetails {
    pub attacker: Entity,
    /// Whether the attack roll succeeded. If not, the hit is glancing.
    pub is_solid: bool,
    /// Knockback in tiles, for a solid hit on a sailor-sized target.
    pub shove: Vec2,
}

impl Damage {
    /// Damage that has no attacker and no knockback.
    pub fn from_hazard(entity: Entity, amount: u32, cause: DamageSource) -> Self {
        Self { entity, amount, cause, hit: None }
    }
}

/// Triggered when an entity dies: its hit points are 0, and no [`Dying`] observer has saved it.
#[derive(EntityEvent)]
pub struct Died {
    pub entity: Entity,
    pub cause: DamageSource,
}

/// Triggered when an entity reaches 0 hit points, before [`Died`]. An observer can save it by giving some back.
#[derive(EntityEvent)]
pub struct Dying(pub Entity);

/// Reports a change in hit points, for display. All but `Harmed` are about the player.
#[derive(Message, Clone, Debug, PartialEq)]
pub enum HealthMessage {
    /// Something took damage. `place` is the site where it happened, or none for the sea.
    Harmed {
        harm: Damage,
        at: Vec2,
        place: Option<Entity>,
    },
    Healed {
        amount: u32,
    },
    /// An effect has brought the player back from a killing blow.
    Revived,
    Drowning,
}

/// The points of damage that a body will shrug off before it loses any health.
#[derive(Component, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Ward(pub u32);

pub fn plugin(app: &mut App) {
    app.add_message::<HealthMessage>().add_observer(apply_damage);
}

/// Subtracts the hit points that no ward saves, and adds knockback.
/// At 0 hit points, triggers [`Dying`] and then perhaps [`Died`].
fn apply_damage(
    harm: On<Damage>,
    mut commands: Commands,
    mut victims: Query<(&mut Health, &mut Knockback, &Body, &Position, Option<&InSite>, &Stats, Option<&mut Ward>)>,
    mut news: MessageWriter<HealthMessage>,
) {
    let Ok((mut health, mut shove, body, position, inside, stats, ward)) = victims.get_mut(harm.entity) else { return };
    if health.now == 0 {
        return;
    }
    let is_fire = matches!(harm.cause, DamageSource::BURNING | DamageSource::KEG);
    let mut amount =
        if is_fire { (harm.amount as f32 * stats.get(Stat::FireTaken)).ceil() as u32 } else { harm.amount };
    if let Some(mut ward) = ward.filter(|_| !matches!(harm.cause, DamageSource::DROWNED | DamageSource::DROWNED_AT_SEA))
    {
        let absorbed = amount.min(ward.0);
        (ward.0, amount) = (ward.0 - absorbed, amount - absorbed);
    }
    health.now = health.now.saturating_sub(amount);
    if let Some(hit) = harm.hit {
        shove.0 += hit.shove * if hit.is_solid { 1.0 } else { 0.25 } / body.radius.max(1.0).powi(2);
    }
    news.write(HealthMessage::Harmed {
        harm: Damage { amount, ..*harm },
        at: position.0,
        place: inside.map(|inside| inside.0),
    });
    if health.now == 0 {
        commands.trigger(Dying(harm.entity));
        commands.run_system_cached_with(die_unless_saved, Died { entity: harm.entity, cause: harm.cause });
    }
}

/// Triggers [`Died`] if the entity is still at 0 hit points after the [`Dying`] observers have run.
fn die_unless_saved(In(slain): In<Died>, mut commands: Commands, healths: Query<&Health>) {
    if healths.get(slain.entity).is_ok_and(|health| health.now == 0) {
        commands.trigger(slain);
    }
}
