//! Rolls to hit and for damage. Aim and timing decide whether an attack lands; dice decide how well.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::statuses::{Helpless, Unseen};
use crate::action::components::GameplayRng;
use crate::action::health::{Damage, HitDetails};
use crate::action::outcome::DamageSource;
use crate::action::stats::Stats;
use crate::content::{Rulebook, Stat};
use crate::rules::Roll;

/// Armour (the tabletop Def). An attack roll must reach 10 plus this to be a solid hit.
#[derive(Component, Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Defence(pub i32);

/// Triggered when an attack reaches its target, to have its to-hit and damage dice rolled.
#[derive(Event, Clone, Copy, Debug)]
pub struct AttackLanded {
    pub attacker: Entity,
    pub target: Entity,
    /// Added to the d20 attack roll.
    pub bonus: i32,
    pub damage: Roll,
    /// The direction and tiles of knockback that a solid hit gives a sailor-sized target.
    pub shove: Vec2,
    pub cause: DamageSource,
}

pub fn plugin(app: &mut App) {
    app.add_observer(roll_attack);
}

/// Rolls a d20 against the target's defence, and triggers [`Damage`]: rolled if the hit is solid, fixed if it glances.
fn roll_attack(
    blow: On<AttackLanded>,
    mut commands: Commands,
    defences: Query<&Defence>,
    stats: Query<&Stats>,
    (helpless, unseen): (Query<(), Helpless>, Query<(), With<Unseen>>),
    mut luck: ResMut<GameplayRng>,
    rulebook: Res<Rulebook>,
) {
    let Ok(defence) = defences.get(blow.target) else { return };
    let rules = &rulebook.play;
    let [attacker, target] =
        [blow.attacker, blow.target].map(|fighter| stats.get(fighter).copied().unwrap_or_default());
    let attack = luck.d(20) as i32 + blow.bonus + attacker.get(Stat::ToHit) as i32;
    let is_solid = attack >= 10 + defence.0 + target.get(Stat::Defence) as i32
        || attacker.has(Stat::SureHit)
        || helpless.contains(blow.target)
        || unseen.contains(blow.attacker);
    let scale = attacker.get(Stat::DamageDealt) * target.get(Stat::DamageTaken);
    let amount = if is_solid { (luck.roll(blow.damage) as f32 * scale).round() as u32 } else { rules.blows.glance };
    let hit = Some(HitDetails { attacker: blow.attacker, is_solid, shove: blow.shove });
    commands.trigger(Damage { entity: blow.target, amount, cause: blow.cause, hit });
}
