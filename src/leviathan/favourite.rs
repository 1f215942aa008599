//! The watcher's favourite, who follows the sailor, helps as she lived, and talks. Nothing can hurt her.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::messages::{EncounterMessage, OrganMessage};
use super::placed_bequest::PlacedBequest;
use super::run_stats::update_run_stats;
use crate::action::ai::creature::{Creature, Fleeing, Peaceful};
use crate::action::ai::spawn::CreatureSpawn;
use crate::action::clock::Clock;
use crate::action::combat::attack_roll::Defence;
use crate::action::components::{Ally, Body, BodyCounter, Dormant, Follower, InSite, Player, Position};
use crate::action::effect_events::{AimEffect, EffectMessage};
use crate::action::health::Health;
use crate::action::items::enchantments::Loadouts;
use crate::action::schedule::TickSet;
use crate::action::site::Site;
use crate::content::{AttackStyle, CreatureId, Effect, EffectScope, Rulebook};
use crate::rules::Dice;

/// She acts on a foe within this many tiles of her.
const REACH: f32 = 9.0;

/// Marks the favourite's body, and holds her timers.
#[derive(Component, Default, Serialize, Deserialize)]
pub struct Companion {
    /// When each of her gifts is next ready.
    ready: Vec<Clock>,
    /// How many of her memories she has told.
    told: usize,
}

pub fn plugin(app: &mut App) {
    app.add_systems(FixedUpdate, (use_gifts, tell_memories).chain().before(update_run_stats).in_set(TickSet::Tell));
}

/// Spawns the favourite beside where the sailor lands.
pub fn spawn_favourite(
    commands: &mut Commands,
    place: Entity,
    site: &Site,
    bodies: &mut BodyCounter,
    rulebook: &Rulebook,
) {
    let (species, at) = (CreatureId::FAVOURITE, site.push_out_of_walls(Vec2::new(-3.0, 1.0), 0.9));
    let spawn = CreatureSpawn { species, count: 1, place, at, is_stocked: false };
    let (_, members) =
        spawn.spawn_with_def(&rulebook.bestiary[&species], commands, site, bodies, rulebook, &mut Dice::new(0));
    commands.entity(members[0]).remove::<(Health, Defence)>().insert((Companion::default(), Ally, Follower));
}

/// Uses each of her gifts that is ready: on the nearest foe that is fighting, or on the sailor.
fn use_gifts(
    her: Single<(Entity, &mut Companion, &Position, &InSite)>,
    player: Single<(Entity, &Position, &InSite), With<Player>>,
    foes: Query<
        (Entity, &Creature, &Body, &Position, &InSite),
        (Without<Dormant>, Without<Peaceful>, Without<Ally>, Without<Fleeing>),
    >,
    (mut commands, mut shown, sites): (Commands, MessageWriter<EffectMessage>, Query<&Site>),
    (loadouts, bequest, clock): (Loadouts, Res<PlacedBequest>, Res<Clock>),
) {
    let ((her, mut companion, &Position(from), inside), (player, player_at, here)) = (her.into_inner(), *player);
    let (Some(favourite), Ok(site), true) = (&bequest.haunting.favourite, sites.get(inside.0), inside == here) else {
        return;
    };
    let near = foes.iter().filter(|(_, creature, _, at, place)| {
        *place == inside
            && creature.fighting.style != AttackStyle::None
            && at.distance(from) < REACH
            && site.can_see(from, at.0)
    });
    let foe = near.min_by_key(|(_, _, body, at, _)| (at.distance(player_at.0) as u32, body.number));
    let (subject, rules) = (foe.map(|(foe, ..)| foe), &loadouts.rulebook.shades);
    let haste = (rules.haste_per_omen * favourite.omens as f32).min(0.5);
    for (slot, gift) in favourite.gifts.iter().filter_map(|&row| rules.gifts.get(row)).enumerate() {
        let is_for_the_sailor = |effect: &Effect| effect.action.scope() == EffectScope::Friends;
        let is_of_use = |effect: &&Effect| {
            (is_for_the_sailor(effect) || foe.is_some()) && loadouts.holds(effect.condition, player, subject)
        };
        if companion.ready.get(slot).is_some_and(|ready| *clock < *ready) {
            continue;
        }
        for &effect in gift.effects.iter().filter(is_of_use) {
            let (bearer, at) = match foe.filter(|_| !is_for_the_sailor(&effect)) {
                Some((.., at, _)) => (her, at.0),
                None => (player, player_at.0),
            };
            commands.trigger(AimEffect { effect, bearer, subject });
            shown.write(EffectMessage { action: effect.action, site: inside.0, from, at, radius: 1.5 });
            companion.ready.resize(favourite.gifts.len(), Clock::default());
            companion.ready[slot] = clock.after(gift.cooldown * (1.0 - haste));
        }
    }
}

/// Has her say the next of her memories each time that the sailor finds a new place.
fn tell_memories(
    mut companion: Single<&mut Companion>,
    (mut places, mut messages): (MessageReader<OrganMessage>, MessageWriter<EncounterMessage>),
    (bequest, clock): (Res<PlacedBequest>, Res<Clock>),
) {
    let has_arrived = places.read().filter(|message| matches!(message, OrganMessage::Discovered { .. })).count() > 0;
    // In the first seconds the sailor is being told the task.
    if let Some(favourite) = bequest.haunting.favourite.as_ref().filter(|_| has_arrived && clock.seconds() > 5.0)
        && let Some(words) = favourite.memories.get(companion.told)
    {
        companion.told += 1;
        messages.write(EncounterMessage::Spoke { name: favourite.who.name.clone(), words: words.clone() });
    }
}
