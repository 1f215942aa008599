//! The chase after the third relic: convulsions, the chaser, unpaid guardians, and the fight at the wall.

use bevy::prelude::*;

use super::hunters::{make_hunters, send_wave};
use super::level::{Alarm, AlarmAnswered, is_fighting_back};
use crate::action::ai::creature::MemberOf;
use crate::action::ai::pursuit::WakeGroup;
use crate::action::clock::Clock;
use crate::action::combat::hazards::FloorHazard;
use crate::action::components::{GameplayRng, Immobile, InSite, Player, Position, Velocity};
use crate::action::schedule::TickSet;
use crate::action::site::Site;
use crate::content::{CreatureId, Encounter, GuardianId, OrganKind, Rulebook};
use crate::leviathan::guardians::guardian::Guardian;
use crate::leviathan::messages::{AlarmMessage, GuardianEvent};
use crate::leviathan::organs::gills::GillWall;
use crate::leviathan::organs::heart::Sinking;
use crate::leviathan::run_stats::RunStats;
use crate::leviathan::spawner::EncounterSpawner;
use crate::rules::Roll;

pub fn plugin(app: &mut App) {
    app.add_systems(
        FixedUpdate,
        (convulse, guard_the_wall)
            .chain()
            .after(send_wave)
            .in_set(TickSet::Endure)
            .run_if(is_fighting_back(Alarm::CONVULSIONS)),
    )
    .add_observer(start_chase);
}

/// Sends the chaser from where the last relic lay, and with it every guardian that can move and was not paid.
/// A shade who was killed comes too.
fn start_chase(
    answered: On<AlarmAnswered>,
    mut spawner: EncounterSpawner,
    guardians: Query<(Entity, &Guardian, &MemberOf), Without<Immobile>>,
    (alarm, sinking, record): (Res<Alarm>, Option<Res<Sinking>>, Res<RunStats>),
) {
    let place = spawner.sites.iter().find(|(_, site)| site.id == alarm.theft.0).map(|(place, _)| place);
    let Some(place) = place.filter(|_| answered.0 == Alarm::CONVULSIONS && sinking.is_none()) else { return };
    let (_, mut hunters) = spawner.spawn(spawner.rulebook.alarm.convulsions.chaser, place, alarm.theft.1);
    if record.guardians.contains(&(GuardianId::SHADE, GuardianEvent::Slain)) {
        let shade = Encounter { species: CreatureId::SHADE, count: Roll::fixed(1) };
        hunters.extend(spawner.spawn_near(shade, place, alarm.theft.1, 8.0));
    }
    for (guardian, _, group) in guardians.iter().filter(|(_, guardian, _)| !guardian.is_paid) {
        spawner.commands.trigger(WakeGroup(group.0));
        hunters.push(guardian);
    }
    make_hunters(&mut spawner.commands, hunters);
}

/// Every few seconds, clenches the flesh under the player and a little way ahead. Veins and wrecks are too stiff.
fn convulse(
    player: Single<(&Position, &Velocity, &InSite), With<Player>>,
    mut commands: Commands,
    (sites, mut luck, mut messages): (Query<&Site>, ResMut<GameplayRng>, MessageWriter<AlarmMessage>),
    (clock, rulebook): (Res<Clock>, Res<Rulebook>),
) {
    let ((at, velocity, &inside), rules) = (*player, rulebook.alarm.convulsions);
    let Some(site) = sites.get(inside.0).ok().filter(|_| clock.is_period_start(rules.every)) else { return };
    messages.write(AlarmMessage::Convulsed);
    if site.cabins.is_empty() && !site.is_organ(OrganKind::Veins) {
        let hazard = FloorHazard::from_id(rules.hazard, &rulebook, *clock).sparing_natives();
        let ahead = velocity.0.clamp_length_max(6.0) * hazard.rules.warning + luck.direction() * hazard.rules.radius;
        for offset in [Vec2::ZERO, ahead] {
            commands.spawn((hazard, Position(site.push_out_of_walls(at.0 + offset, 0.5)), inside));
        }
    }
}

/// Sends defences to the wall of the Gills, once, when the player first wounds it.
fn guard_the_wall(
    mut spawner: EncounterSpawner,
    walls: Query<(&GillWall, &Position, &InSite)>,
    mut alarm: ResMut<Alarm>,
) {
    let mut wounded = walls.iter().filter(|(wall, ..)| wall.wound > 0 && !wall.is_open);
    if let Some((_, at, inside)) = wounded.next().filter(|_| !alarm.has_guarded_the_wall) {
        alarm.has_guarded_the_wall = true;
        let defences = spawner.spawn_near(spawner.rulebook.alarm.convulsions.at_the_wall, inside.0, at.0, 9.0);
        make_hunters(&mut spawner.commands, defences);
    }
}
