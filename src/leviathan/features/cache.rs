//! A feature's cache, which is opened by work, by cutting or for a price, and then gives its rewards.

use super::vents::Vents;
use crate::action::clock::{Clock, TICK};
use crate::action::combat::attack_roll::Defence;
use crate::action::combat::harpoon::TargetRadius;
use crate::action::combat::hazards::FloorHazard;
use crate::action::components::{InSite, Player, Position};
use crate::action::health::{Damage, HealthMessage};
use crate::action::input::{ActorAction, ActorInput};
use crate::action::items::looting::{Looting, take_loot};
use crate::action::schedule::TickSet;
use crate::content::{FeatureId, Opening, Reward, Rulebook, Spring};
use crate::leviathan::alarm::flood::Flood;
use crate::leviathan::alarm::level::Alarm;
use crate::leviathan::messages::FeatureMessage;
use crate::leviathan::spawner::EncounterSpawner;
use crate::leviathan::trade::{CacheOffers, Purse, grant_reward, pay_price};
use crate::leviathan::wandering::summon_wanderers;
use bevy::prelude::*;
use serde::{Deserialize, Serialize};

/// How near a cache must be for the player to work at it or trade with it, in tiles.
pub const CACHE_REACH: f32 = 2.8;

/// The part of a feature that holds its rewards.
#[derive(Component, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[require(TargetRadius(1.3))]
pub struct Cache {
    pub feature: FeatureId,
    /// From 0, to 1 at which it is open.
    pub progress: f32,
    /// Whether the player is working at it.
    pub is_being_worked: bool,
}

impl Cache {
    pub fn is_open(&self) -> bool {
        self.progress >= 1.0
    }

    /// Whether it is a short cut that the beast's convulsions have squeezed shut.
    pub fn is_clenched(&self, alarm: Option<&Alarm>, rulebook: &Rulebook) -> bool {
        alarm.is_some_and(|alarm| alarm.level >= Alarm::CONVULSIONS)
            && rulebook.features[&self.feature].rewards.contains(&Reward::ShortCut)
    }
}

pub fn plugin(app: &mut App) {
    app.add_systems(FixedUpdate, work_at_caches.after(take_loot).in_set(CacheOffers).in_set(TickSet::Handle))
        .add_observer(cut_cache);
}

/// Advances the work on a cache that the player stands at, or pays its price when they offer it.
fn work_at_caches(
    player: Single<(&mut ActorInput, &Position, &InSite), With<Player>>,
    mut commands: Commands,
    mut caches: Query<(Entity, &mut Cache, &Position, &InSite)>,
    (purse, looting, mut messages): (Purse, Res<Looting>, MessageWriter<FeatureMessage>),
    (alarm, rulebook): (Option<Res<Alarm>>, Res<Rulebook>),
) {
    let (mut input, at, inside) = player.into_inner();
    for (entity, mut cache, there, place) in caches.iter_mut().filter(|(_, cache, ..)| !cache.is_open()) {
        let is_at_hand = place == inside
            && there.distance(at.0) < CACHE_REACH
            && looting.at_hand.is_none()
            && !cache.is_clenched(alarm.as_deref(), &rulebook);
        match rulebook.features[&cache.feature].opens {
            Opening::Work(seconds) if is_at_hand && input.walk == Vec2::ZERO => {
                cache.is_being_worked |= input.consume_press(ActorAction::Loot);
                cache.progress += f32::from(cache.is_being_worked) * TICK / seconds;
            }
            Opening::Price(price) if is_at_hand && input.consume_press(ActorAction::Bargain) => {
                if purse.can_pay(price) {
                    commands.run_system_cached_with(pay_price, price);
                    cache.progress = 1.0;
                } else {
                    messages.write(FeatureMessage::CannotPay(price));
                }
            }
            _ if cache.is_being_worked => cache.is_being_worked = false,
            _ => {}
        }
        if cache.is_open() {
            commands.run_system_cached_with(open_cache, entity);
        }
    }
}

/// Counts a blow toward opening a cache that must be cut.
fn cut_cache(
    damage: On<Damage>,
    mut commands: Commands,
    mut caches: Query<(&mut Cache, &Position, &InSite)>,
    (mut messages, rulebook): (MessageWriter<HealthMessage>, Res<Rulebook>),
) {
    if let Ok((mut cache, at, inside)) = caches.get_mut(damage.entity)
        && let Opening::Cut(needed) = rulebook.features[&cache.feature].opens
        && !cache.is_open()
    {
        // The half point keeps rounding from leaving it a hair short.
        cache.progress += damage.amount as f32 / (needed as f32 - 0.5);
        messages.write(HealthMessage::Harmed { harm: *damage, at: at.0, place: Some(inside.0) });
        if cache.is_open() {
            commands.run_system_cached_with(open_cache, damage.entity);
        }
    }
}

/// Sets off what an opened cache springs, and gives its rewards.
fn open_cache(
    In(entity): In<Entity>,
    (player, caches): (Single<&Position, With<Player>>, Query<(&Cache, &Position, &InSite)>),
    mut spawner: EncounterSpawner,
    (mut messages, clock): (MessageWriter<FeatureMessage>, Res<Clock>),
) {
    let Ok((cache, at, &inside)) = caches.get(entity) else { return };
    let feature = spawner.rulebook.features[&cache.feature].clone();
    spawner.commands.entity(entity).remove::<(Defence, Vents)>();
    messages.write(FeatureMessage::Opened(cache.feature));
    for spring in feature.springs {
        match spring {
            Spring::Flood(seconds) => {
                let flood = Flood::passing(*clock, seconds);
                spawner
                    .commands
                    .entity(inside.0)
                    .entry::<Flood>()
                    .and_modify(move |mut sea| sea.hasten_to(flood))
                    .or_insert(flood);
            }
            Spring::Ambush(encounter) => _ = spawner.spawn_near(encounter, inside.0, at.0, 6.0),
            Spring::Blast(id) => {
                let hazard = FloorHazard::from_id(id, &spawner.rulebook, *clock);
                spawner.commands.spawn((hazard, **player, inside));
            }
            Spring::Noise => spawner.commands.run_system_cached(summon_wanderers),
        }
    }
    feature.rewards.into_iter().for_each(|reward| spawner.commands.run_system_cached_with(grant_reward, reward));
}
