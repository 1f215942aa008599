//! Runs the `on / if / do` effects of what someone carries, in the order in which they took it.

use bevy::prelude::*;

use super::inventory::{Inventory, distinct_enchantments, update_stats};
use super::loot::Loot;
use crate::action::breath::Breath;
use crate::action::health::{Dying, Health, HealthMessage};
use crate::content::{AirQuality, Effect, EffectAction, EffectCondition, EffectTrigger, Rulebook};

/// Triggered to run those effects of a bearer's items that wait for the event `on`.
#[derive(Event, Clone, Copy)]
pub struct CheckEffects {
    pub on: EffectTrigger,
    pub bearer: Entity,
    /// The item that was picked up, or the group that began to fight.
    pub subject: Option<Entity>,
}

/// Triggered to carry out one item effect. The module that its action concerns observes it.
#[derive(Event, Clone, Copy)]
pub struct RunEffect {
    pub action: EffectAction,
    pub amount: f32,
    pub bearer: Entity,
    /// The subject of the [`CheckEffects`] that set it off.
    pub subject: Option<Entity>,
}

pub fn plugin(app: &mut App) {
    app.add_observer(check_effects).add_observer(apply_healing_effects).add_observer(
        |dying: On<Dying>, mut commands: Commands| {
            commands.trigger(CheckEffects { on: EffectTrigger::Death, bearer: dying.0, subject: None });
        },
    );
}

/// Triggers [`RunEffect`] for each carried effect whose trigger and condition match, and uses up one-off effects.
fn check_effects(
    check: On<CheckEffects>,
    mut commands: Commands,
    (bearers, loot): (Query<(&Inventory, &Health, &Breath)>, Query<(Entity, &Loot)>),
    rulebook: Res<Rulebook>,
) {
    let CheckEffects { on, bearer, subject } = *check;
    let Ok((inventory, health, breath)) = bearers.get(bearer) else { return };
    let holds = |condition: EffectCondition| match condition {
        EffectCondition::Hurt => (1..health.max).contains(&health.now),
        EffectCondition::HoldingBreath => breath.air == AirQuality::None,
    };
    let items = inventory.iter().filter(|item| on != EffectTrigger::PickUp || subject == Some(*item));
    for (item, enchantment) in distinct_enchantments(loot.iter_many(items), &rulebook) {
        let due = enchantment.effects.iter().filter(|effect| effect.on == on && effect.condition.is_none_or(holds));
        for &Effect { action, amount, once, .. } in due {
            commands.trigger(RunEffect { action, amount, bearer, subject });
            if once && let Ok((_, &loot)) = loot.get(item) {
                let is_its_power = loot.power(&rulebook).is_some_and(|power| std::ptr::eq(power, enchantment));
                let used_up = if is_its_power { Loot { is_spent: true, ..loot } } else { Loot { curse: None, ..loot } };
                commands.entity(item).insert(used_up);
                commands.run_system_cached(update_stats);
            }
        }
    }
}

/// Carries out the item effects that heal and revive.
fn apply_healing_effects(
    effect: On<RunEffect>,
    mut healths: Query<&mut Health>,
    mut news: MessageWriter<HealthMessage>,
) {
    let Ok(mut health) = healths.get_mut(effect.bearer) else { return };
    match effect.action {
        EffectAction::Heal => _ = news.write(HealthMessage::Healed { amount: health.heal(effect.amount as u32) }),
        EffectAction::Revive if health.now == 0 => {
            health.now = ((health.max as f32 * effect.amount) as u32).clamp(1, health.max);
            news.write(HealthMessage::Revived);
        }
        _ => {}
    }
}
