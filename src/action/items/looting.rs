//! Picking loot up, and dropping it.

use bevy::ecs::entity::MapEntities;
use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::effects::CheckEffects;
use super::inventory::{CarriedBy, PlayerItems};
use super::loot::Loot;
use super::torches;
use crate::action::clock::{Clock, ROUND};
use crate::action::combat::experience::Earned;
use crate::action::components::{Explorer, Holds, Inside, Position};
use crate::action::health::Harm;
use crate::action::input::{Deed, Intent};
use crate::action::sailor::Sailor;
use crate::action::schedule::Step;
use crate::content::{EffectTrigger, Guard, Supply};

/// How near loot must be for the player to take it, in tiles.
pub const REACH: f32 = 2.6;

/// Triggered when the player takes a treasure that is trapped, or that creatures lay claim to.
#[derive(Event)]
pub struct Disturbed(pub Guard, pub Loot);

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
        .add_systems(FixedUpdate, (take_loot, drop_loot).chain().in_set(Step::Handle))
        .add_observer(interrupt_on_damage);
}

/// Takes the nearest loot, after a whole round of standing still at it.
pub fn take_loot(
    explorer: Single<(Entity, &mut Sailor, &mut Intent, &Position, Option<&Inside>), With<Explorer>>,
    mut commands: Commands,
    (holds, lying): (Query<&Holds>, Query<(Entity, &Loot, &Position)>),
    (mut looting, mut news, clock): (ResMut<Looting>, MessageWriter<ItemMessage>, Res<Clock>),
) {
    let (bearer, mut explorer, mut intent, position, inside) = explorer.into_inner();
    let here = inside.and_then(|inside| holds.get(inside.0).ok()).into_iter().flat_map(RelationshipTarget::iter);
    let near = lying.iter_many(here).filter(|(.., at)| at.distance(position.0) < REACH);
    let nearest = near.min_by(|a, b| a.2.distance(position.0).total_cmp(&b.2.distance(position.0)));
    looting.at_hand = nearest.map(|(entity, ..)| entity);
    let Some((entity, &loot, _)) = nearest.filter(|_| intent.walk == Vec2::ZERO) else {
        looting.since = None;
        return;
    };
    if intent.take(Deed::Loot) {
        looting.since.get_or_insert(*clock);
    }
    if looting.since.take_if(|began| clock.since(*began) >= ROUND).is_none() {
        return;
    }
    match loot.supply() {
        Supply::Torch => torches::issue(&mut commands, bearer, 1),
        Supply::Bandage => explorer.bandages += 1,
        Supply::Nothing => {}
    }
    // It becomes a new entity, which has nothing that belongs to a thing on the floor.
    let taken = Loot { guard: None, is_found: true, ..loot };
    let item = commands.spawn((taken, CarriedBy(bearer))).id();
    commands.entity(entity).despawn();
    looting.at_hand = None;
    news.write(ItemMessage::Looted(loot));
    commands.trigger(CheckEffects { on: EffectTrigger::PickUp, bearer, subject: Some(item) });
    if !loot.is_found {
        commands.trigger(Earned(loot.gold));
    }
    if let Some(guard) = loot.guard {
        commands.trigger(Disturbed(guard, taken));
    }
}

/// Cancels looting in progress when the player takes damage.
fn interrupt_on_damage(harm: On<Harm>, explorers: Query<(), With<Explorer>>, mut looting: ResMut<Looting>) {
    if explorers.contains(harm.entity) {
        looting.since = None;
    }
}

/// Drops the player's least wanted item when they press Drop.
fn drop_loot(
    explorer: Single<(&mut Intent, &Position, Option<&Inside>), With<Explorer>>,
    mut commands: Commands,
    items: PlayerItems,
    mut news: MessageWriter<ItemMessage>,
) {
    let (mut intent, &position, inside) = explorer.into_inner();
    if intent.take(Deed::Drop)
        && let Some((item, &loot)) = items.ballast()
    {
        commands.entity(item).despawn();
        // In the open sea it sinks for good.
        if let Some(&inside) = inside {
            commands.spawn((loot, position, inside));
        }
        news.write(ItemMessage::Dropped(loot));
    }
}
