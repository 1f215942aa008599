//! Picking loot up, and dropping it.

use bevy::ecs::entity::MapEntities;
use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::inventory::{CarriedBy, PlayerItems};
use super::loot::Loot;
use crate::action::clock::{Clock, ROUND};
use crate::action::combat::experience::ExperienceEarned;
use crate::action::components::{InSite, Player, Position, SiteContents};
use crate::action::effect_events::CheckEffects;
use crate::action::health::Damage;
use crate::action::input::{ActorAction, ActorInput};
use crate::action::schedule::TickSet;
use crate::content::{EffectTrigger, GuardKind, Rulebook};

/// How near loot must be for the player to take it, in tiles.
pub const LOOT_REACH: f32 = 2.6;

/// Triggered when the player takes a treasure that is trapped, or that creatures lay claim to.
#[derive(Event)]
pub struct GuardedLootTaken(pub GuardKind, pub Loot);

/// The loot within the player's reach, and whether they are in the middle of taking it.
#[derive(Resource, Clone, Copy, Debug, Default, Serialize, Deserialize)]
#[component(map_entities)]
pub struct Looting {
    /// The nearest loot within reach.
    pub at_hand: Option<Entity>,
    /// When the player began to take it.
    #[serde(rename = "looting_since")]
    pub since: Option<Clock>,
}

impl MapEntities for Looting {
    fn map_entities<M: EntityMapper>(&mut self, mapper: &mut M) {
        self.at_hand.map_entities(mapper);
    }
}

/// Reports that the player has taken or dropped something.
#[derive(Message, Clone, Debug, PartialEq)]
pub enum ItemMessage {
    Looted(Loot),
    Dropped(Loot),
}

pub fn plugin(app: &mut App) {
    app.add_message::<ItemMessage>()
        .add_systems(FixedUpdate, (take_loot, drop_loot).chain().in_set(TickSet::Handle))
        .add_observer(interrupt_looting_on_damage);
}

/// Takes the nearest loot, after a whole round of standing still at it. An arm is swapped for the one in use.
pub fn take_loot(
    explorer: Single<(Entity, &mut ActorInput, &Position, Option<&InSite>), With<Player>>,
    mut commands: Commands,
    (holds, lying): (Query<&SiteContents>, Query<(Entity, &Loot, &Position)>),
    (mut looting, mut news, clock): (ResMut<Looting>, MessageWriter<ItemMessage>, Res<Clock>),
    (items, rulebook): (PlayerItems, Res<Rulebook>),
) {
    let (bearer, mut intent, position, inside) = explorer.into_inner();
    let here = inside.and_then(|inside| holds.get(inside.0).ok()).into_iter().flat_map(RelationshipTarget::iter);
    let near = lying.iter_many(here).filter(|(.., at)| at.distance(position.0) < LOOT_REACH);
    let nearest = near.min_by(|a, b| a.2.distance(position.0).total_cmp(&b.2.distance(position.0)));
    looting.at_hand = nearest.map(|(entity, ..)| entity);
    let Some((entity, &loot, _)) = nearest.filter(|_| intent.walk == Vec2::ZERO) else {
        looting.since = None;
        return;
    };
    if intent.consume_press(ActorAction::Loot) {
        looting.since.get_or_insert(*clock);
    }
    if looting.since.take_if(|began| clock.since(*began) >= ROUND).is_none() {
        return;
    }

    if let Some(arm) = loot.arm.map(|arm| rulebook.arm(arm)) {
        for (item, &held) in
            items.entries().filter(|(_, held)| held.arm.is_some_and(|held| arm.replaces(rulebook.arm(held))))
        {
            commands.run_system_cached_with(drop_item, (item, held));
        }
    }
    // It becomes a new entity, which has nothing that belongs to a thing on the floor.
    let taken = Loot { guard: None, is_found: true, ..loot };
    let item = commands.spawn((taken, CarriedBy(bearer))).id();
    commands.entity(entity).despawn();
    looting.at_hand = None;
    news.write(ItemMessage::Looted(loot));
    commands.trigger(CheckEffects { on: EffectTrigger::PickUp, bearer, subject: Some(item) });
    if !loot.is_found {
        commands.trigger(ExperienceEarned(loot.gold));
    }
    if let Some(guard) = loot.guard {
        commands.trigger(GuardedLootTaken(guard, taken));
    }
}

/// Cancels looting in progress when the player takes damage.
fn interrupt_looting_on_damage(harm: On<Damage>, explorers: Query<(), With<Player>>, mut looting: ResMut<Looting>) {
    if explorers.contains(harm.entity) {
        looting.since = None;
    }
}

/// Drops the player's least wanted item when they press Drop.
fn drop_loot(mut input: Single<&mut ActorInput, With<Player>>, mut commands: Commands, items: PlayerItems) {
    if input.consume_press(ActorAction::Drop)
        && let Some((item, &loot)) = items.next_to_drop()
    {
        commands.run_system_cached_with(drop_item, (item, loot));
    }
}

/// Puts a carried item on the floor at the player's feet. In the open sea it sinks for good.
pub fn drop_item(
    In((item, loot)): In<(Entity, Loot)>,
    player: Single<(&Position, Option<&InSite>), With<Player>>,
    mut commands: Commands,
    mut messages: MessageWriter<ItemMessage>,
) {
    let (&position, inside) = *player;
    commands.entity(item).despawn();
    if let Some(&inside) = inside {
        commands.spawn((loot, position, inside));
    }
    messages.write(ItemMessage::Dropped(loot));
}
