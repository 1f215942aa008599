//! Patches of floor that act on whoever is in them: sumps, undertows, gas, mire and acid.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::vents::erupt_vents;
use crate::action::breath::Breath;
use crate::action::clock::{Clock, EveryRound, RoundSet};
use crate::action::combat::hazards::FloorHazard;
use crate::action::components::{Body, Dormant, Flying, Follower, GameplayRng, InSite, MovementModifiers, Position};
use crate::action::elements::fire::{Flames, Kindled};
use crate::action::health::Damage;
use crate::action::items::inventory::CarriedBy;
use crate::action::items::torches::{ThrownTorch, Torch};
use crate::action::outcome::DamageSource;
use crate::action::pathing::PathFollower;
use crate::action::schedule::TickSet;
use crate::content::{AirQuality, PatchDef, PatchKind, Rulebook};
use crate::leviathan::messages::FeatureMessage;
use crate::leviathan::wandering::summon_wanderers;

/// A round patch of floor, centred on its [`Position`].
#[derive(Component, Clone, Copy, Debug, Deref, Serialize, Deserialize)]
pub struct FloorPatch(pub PatchDef);

pub fn plugin(app: &mut App) {
    app.add_systems(
        FixedUpdate,
        (slow_and_pull.in_set(TickSet::Modify), ignite_gas.before(erupt_vents).in_set(TickSet::Suffer)),
    )
    .add_systems(EveryRound, (damage_in_patches, steer_crew_round_patches).in_set(RoundSet::Last));
}

/// Slows those in a mire, and pulls those in an undertow toward its middle.
fn slow_and_pull(
    patches: Query<(&FloorPatch, &Position, &InSite)>,
    mut bodies: Query<(&mut MovementModifiers, &Position, &InSite), (Without<Dormant>, Without<Flying>)>,
    rulebook: Res<Rulebook>,
) {
    let rules = &rulebook.play.features;
    for (patch, centre, place) in &patches {
        for (mut modifiers, at, _) in
            bodies.iter_mut().filter(|(_, at, inside)| *inside == place && centre.distance(at.0) < patch.radius)
        {
            match patch.kind {
                PatchKind::Mire => modifiers.scale *= rules.mire_speed,
                PatchKind::Undertow => {
                    modifiers.drift += (centre.0 - at.0).clamp_length_max(1.0) * rules.undertow_speed
                }
                _ => {}
            }
        }
    }
}

/// Each round, damages those who wade in acid or breathe gas.
fn damage_in_patches(
    mut commands: Commands,
    patches: Query<(&FloorPatch, &Position, &InSite)>,
    bodies: Query<(Entity, &Body, &Position, &InSite, Option<&Breath>, Has<Flying>), Without<Dormant>>,
    (mut luck, rulebook): (ResMut<GameplayRng>, Res<Rulebook>),
) {
    let rules = &rulebook.play.features;
    for (body, _, at, inside, breath, is_flying) in bodies.iter().sort_by_key::<&Body, _>(|body| body.number) {
        for (patch, ..) in
            patches.iter().filter(|(patch, centre, place)| *place == inside && centre.distance(at.0) < patch.radius)
        {
            let (damage, cause) = match patch.kind {
                PatchKind::Acid if !is_flying => (rules.acid, DamageSource::ACID),
                PatchKind::Gas if breath.is_some_and(|breath| breath.air != AirQuality::None) => {
                    (rules.gas, DamageSource::GAS)
                }
                _ => continue,
            };
            commands.trigger(Damage::from_hazard(body, luck.roll(damage), cause));
        }
    }
}

/// Tells each follower to go round the patches in their site.
fn steer_crew_round_patches(
    mut crew: Query<(&mut PathFollower, &InSite), With<Follower>>,
    patches: Query<(&FloorPatch, &Position, &InSite)>,
) {
    for (mut path, inside) in &mut crew {
        let here = patches.iter().filter(|(.., place)| *place == inside);
        path.avoided = here.map(|(patch, centre, _)| (centre.0, patch.radius)).collect();
    }
}

/// Turns gas into an explosion when a lit torch or any other flame comes into it. The noise brings wanderers.
fn ignite_gas(
    mut commands: Commands,
    patches: Query<(Entity, &FloorPatch, &Position, &InSite)>,
    torches: Query<(Entity, &Torch, Option<&CarriedBy>), Without<ThrownTorch>>,
    (places, fires): (Query<(&Position, &InSite)>, Res<Flames>),
    (mut messages, clock, rulebook): (MessageWriter<FeatureMessage>, Res<Clock>, Res<Rulebook>),
) {
    for (gas, patch, &centre, &inside) in patches.iter().filter(|(_, patch, ..)| patch.kind == PatchKind::Gas) {
        let mut flames =
            torches.iter().filter(|(_, torch, _)| torch.is_lit).map(|(torch, _, by)| by.map_or(torch, |by| by.0));
        let is_in_it = |(at, place): (&Position, &InSite)| *place == inside && centre.distance(at.0) < patch.radius;
        match flames.find(|flame| places.get(*flame).is_ok_and(is_in_it)) {
            Some(torch) if torches.contains(torch) => commands.entity(torch).despawn(),
            Some(_) => {}
            None if fires.iter().any(|fire| fire.touches(&inside, centre.0, patch.radius)) => {
                commands.trigger(Kindled::Gas)
            }
            None => continue,
        }
        commands.entity(gas).despawn();
        let blast = FloorHazard::from_id(rulebook.play.features.gas_blast, &rulebook, *clock).hitting_sleepers();
        commands.spawn((blast, centre, inside));
        commands.run_system_cached(summon_wanderers);
        messages.write(FeatureMessage::GasLit);
    }
}
