//! In an Air Bladder, a burning torch may burst into a gout of flame when someone comes in.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::action::clock::Clock;
use crate::action::combat::hazards::FloorHazard;
use crate::action::components::{Body, GameplayRng, InSite, Position};
use crate::action::items::inventory::CarriedBy;
use crate::action::items::torches::Torch;
use crate::action::outcome::DamageSource;
use crate::content::Rulebook;
use crate::leviathan::messages::OrganMessage;

/// Marks an Air Bladder, where lit torches may flare.
#[derive(Component, Serialize, Deserialize)]
pub struct Oxygen;

/// Links a flame hazard to its torch. The hazard follows the torch, and is put out with it.
#[derive(Component, Serialize, Deserialize)]
pub struct FlaringTorch(#[entities] Entity);

pub fn plugin(app: &mut App) {
    app.add_observer(flare_torches_on_entry);
}

/// When a body enters an Air Bladder, rolls for each lit torch there to spawn a flame hazard.
fn flare_torches_on_entry(
    entered: On<Insert, InSite>,
    mut commands: Commands,
    (bodies, bladders): (Query<&InSite, With<Body>>, Query<(), With<Oxygen>>),
    (torches, places): (Query<(Entity, &Torch, Option<&CarriedBy>)>, Query<(&Position, &InSite)>),
    (luck, mut news): (Option<ResMut<GameplayRng>>, MessageWriter<OrganMessage>),
    (clock, rulebook): (Option<Res<Clock>>, Res<Rulebook>),
) {
    // Stocking is no entrance: it comes before there is a clock.
    let (Ok(&inside), Some(clock), Some(mut luck)) = (bodies.get(entered.entity), clock, luck) else { return };
    let rules = &rulebook.play.organs;
    let lit = torches.iter().filter(|(_, torch, _)| torch.is_lit && bladders.contains(inside.0));
    let mut here: Vec<(Entity, Position)> = lit
        .filter_map(|(torch, _, bearer)| {
            let (at, place) = places.get(bearer.map_or(torch, |bearer| bearer.0)).ok()?;
            (*place == inside).then_some((torch, *at))
        })
        .collect();
    // A query's order is not the same after loading a save.
    here.sort_by(|(_, a), (_, b)| a.x.total_cmp(&b.x).then(a.y.total_cmp(&b.y)));
    for (torch, at) in here {
        if luck.chance(rules.flare) {
            commands.spawn((
                (FloorHazard::new(DamageSource::FLAME, rules.gout, *clock), Position(at.0), inside),
                FlaringTorch(torch),
            ));
            news.write(OrganMessage::TorchFlares);
        }
    }
}

/// Moves each flame hazard to its torch, or despawns it if the torch is out or has left the site.
pub fn update_torch_flares(
    mut commands: Commands,
    mut gouts: Query<(Entity, &FlaringTorch, &mut Position, &InSite)>,
    torches: Query<(&Torch, Option<&CarriedBy>)>,
    places: Query<(&Position, &InSite), Without<FlaringTorch>>,
) {
    for (gout, &FlaringTorch(torch), mut position, inside) in &mut gouts {
        let alight = torches.get(torch).ok().filter(|(torch, _)| torch.is_lit);
        match alight.and_then(|(_, bearer)| places.get(bearer.map_or(torch, |bearer| bearer.0)).ok()) {
            Some((at, place)) if place == inside => *position = *at,
            _ => commands.entity(gout).despawn(),
        }
    }
}
