//! The beast's defences, which set out in waves and hunt the player from organ to organ.

use std::collections::BTreeMap;

use bevy::prelude::*;
use pathfinding::prelude::dijkstra_all;
use serde::{Deserialize, Serialize};

use super::level::{Alarm, is_fighting_back, raise_alarm};
use crate::action::ai::creature::{Creature, Fleeing, Pursuit, WindUp};
use crate::action::ai::pursuit::steer_creatures;
use crate::action::clock::Clock;
use crate::action::combat::conditions::Latched;
use crate::action::components::{Facing, HomeSite, InSite, Player, Position, Velocity};
use crate::action::movement::walking_speed;
use crate::action::pathing::PathFollower;
use crate::action::schedule::TickSet;
use crate::action::site::Site;
use crate::content::Rulebook;
use crate::leviathan::guardians::guardian::Guardian;
use crate::leviathan::messages::AlarmMessage;
use crate::leviathan::organs::heart::Sinking;
use crate::leviathan::spawner::EncounterSpawner;

/// A wave sets out from an organ this many doors from the player, if there is one.
const WAVE_DISTANCE: u32 = 2;

/// Marks a creature that always knows the way to the player, and that no organ harms.
#[derive(Component, Serialize, Deserialize)]
pub struct Hunter;

pub fn plugin(app: &mut App) {
    app.add_systems(
        FixedUpdate,
        (
            steer_hunters.after(steer_creatures).in_set(TickSet::Decide).run_if(any_with_component::<Hunter>),
            send_wave.after(raise_alarm).in_set(TickSet::Endure).run_if(is_fighting_back(1)),
            calm_hunters.in_set(TickSet::Endure).run_if(resource_exists::<Sinking>),
        ),
    );
}

/// How many doors each site is from the site with id `to`, by id. Sites with no way there are left out.
fn doors_to<'a>(to: usize, sites: impl Iterator<Item = &'a Site>) -> BTreeMap<usize, u32> {
    let ways = sites.flat_map(|site| site.doors.iter().filter(|door| door.is_passable).map(|door| (site.id, door.to)));
    let ways: Vec<(usize, usize)> = ways.collect();
    let behind = |&id: &usize| ways.iter().filter(move |way| way.1 == id).map(|way| (way.0, 1));
    dijkstra_all(&to, behind).into_iter().map(|(id, (_, doors))| (id, doors)).chain([(to, 0)]).collect()
}

/// Marks creatures as hunters.
pub(super) fn make_hunters(commands: &mut Commands, creatures: Vec<Entity>) {
    creatures.into_iter().for_each(|creature| _ = commands.entity(creature).insert(Hunter));
}

/// Sends a wave of defences when one is due, unless enough are hunting already.
pub(super) fn send_wave(
    player: Single<&InSite, With<Player>>,
    mut spawner: EncounterSpawner,
    hunters: Query<(), With<Hunter>>,
    (mut alarm, mut messages, clock): (ResMut<Alarm>, MessageWriter<AlarmMessage>, Res<Clock>),
) {
    let rules = &spawner.rulebook.alarm.levels_of_defence[alarm.answered as usize - 1];
    let Some((_, here)) = spawner.sites.get(player.0).ok().filter(|_| *clock >= alarm.next_wave) else { return };
    alarm.next_wave = clock.after(rules.interval);
    let doors = doors_to(here.id, spawner.sites.iter().map(|(_, site)| site));
    let misfit = |site: &Site| {
        Some(doors.get(&site.id).filter(|doors| **doors > 0 && site.cabins.is_empty())?.abs_diff(WAVE_DISTANCE))
    };
    let best = spawner.sites.iter().filter_map(|(_, site)| misfit(site)).min();
    let origins = spawner.sites.iter().sort_by_key::<&Site, _>(|site| site.id).filter(|(_, site)| misfit(site) == best);
    let origins: Vec<(Entity, Vec2)> = origins.map(|(place, site)| (place, site.doors[0].arrival_point())).collect();
    if hunters.iter().len() < rules.most_hunting {
        let (wave, (place, at)) = (*rules.waves.roll(&mut spawner.luck), *spawner.luck.pick(&origins));
        let (_, members) = spawner.spawn(wave, place, at);
        make_hunters(&mut spawner.commands, members);
        messages.write(AlarmMessage::Wave);
    }
}

/// Makes each hunter at home wherever it is, and steers it to the door toward the player if it has nobody to attack.
fn steer_hunters(
    player: Single<&InSite, With<Player>>,
    mut commands: Commands,
    mut hunters: Query<
        (
            (Entity, &Creature, &Position, &InSite, Option<&HomeSite>),
            (&mut Pursuit, &mut PathFollower, &mut Velocity, &mut Facing),
        ),
        With<Hunter>,
    >,
    (sites, clock, rulebook): (Query<&Site>, Res<Clock>, Res<Rulebook>),
) {
    let mut doors = None;
    for ((hunter, creature, at, inside, home), (mut pursuit, mut path, mut velocity, mut facing)) in &mut hunters {
        let Ok([site, sought]) = sites.get_many([inside.0, player.0]) else { continue };
        if home.is_none_or(|home| home.0 != inside.0) {
            commands.entity(hunter).insert(HomeSite(inside.0));
        }
        if pursuit.quarry.is_none() && site.id != sought.id {
            let doors = doors.get_or_insert_with(|| doors_to(sought.id, sites.iter()));
            let ways = site.doors.iter().filter(|door| door.is_passable && doors.contains_key(&door.to));
            let Some(door) = ways.min_by_key(|door| doors[&door.to]) else { continue };
            pursuit.lost_since = None;
            facing.0 = path.steer_through_door(site, at.0, door, *clock).normalize_or(facing.0);
            velocity.0 = facing.0 * walking_speed(rulebook.bestiary[&creature.species].mv);
        }
    }
}

/// Ends the hunt when the beast is dead. Its defences flee, and a guardian goes back to fighting whoever comes.
fn calm_hunters(mut commands: Commands, hunters: Query<(Entity, Has<Guardian>), With<Hunter>>) {
    for (hunter, is_a_guardian) in &hunters {
        commands.entity(hunter).remove::<(Hunter, WindUp, Latched)>().insert_if(Fleeing, || !is_a_guardian);
    }
}
