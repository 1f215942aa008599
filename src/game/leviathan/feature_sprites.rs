//! Paints what marks the floor of an organ: caches, spills, patches, nerves, sleepers' circles, and pockets of air.

use super::DiveViewSystems;
use super::current_site::CurrentSite;
use crate::action::ai::creature::Sleeping;
use crate::action::ai::sleep::seconds_to_listening;
use crate::action::air_supply::AirPocket;
use crate::action::clock::Clock;
use crate::action::components::{InSite, Position};
use crate::action::site::Site;
use crate::art::leviathan::{TILE, caches, patches, spills};
use crate::content::Rulebook;
use crate::game::FrameSet;
use crate::game::render::{CanvasSprite, StageCamera, depth};
use crate::leviathan::alarm::flood::Flood;
use crate::leviathan::features::cache::Cache;
use crate::leviathan::features::patch::FloorPatch;
use crate::leviathan::guardians::nerves::Nerve;
use bevy::prelude::*;

use crate::action::combat::spills::{Expires, Spill};

/// How many times a second these are repainted.
const FRAME_RATE: f32 = 10.0;

/// Seconds before sleepers listen at which the player is warned.
pub const LISTENING_WARNING: f32 = 0.4;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, paint_features.in_set(DiveViewSystems).in_set(FrameSet::Paint)).add_observer(
        |woken: On<Remove, Sleeping>, mut commands: Commands| {
            commands.entity(woken.entity).try_remove::<(CanvasSprite, Sprite)>();
        },
    );
}

/// Paints each such thing in view, and removes the sprites of those in other sites.
fn paint_features(
    mut commands: Commands,
    things: Query<(
        Entity,
        &Position,
        &InSite,
        AnyOf<(&Cache, &FloorPatch, &Nerve, &Spill, &Sleeping, &AirPocket)>,
        Has<Expires>,
        Has<CanvasSprite>,
    )>,
    sites: Query<(&Site, Option<&Flood>)>,
    (here, lens): (Res<CurrentSite>, Res<StageCamera>),
    (clock, rulebook, time): (Res<Clock>, Res<Rulebook>, Res<Time>),
    mut last_frame: Local<u32>,
) {
    let time = time.elapsed_secs_wrapped();
    let frame = (time * FRAME_RATE) as u32;
    let is_due = std::mem::replace(&mut *last_frame, frame) != frame;
    for (entity, &Position(centre), inside, thing, is_set_down, is_painted) in &things {
        let at = centre * TILE;
        let Some((site, flood)) = sites.get(inside.0).ok().filter(|_| here.0 == Some(inside.0)) else {
            if is_painted {
                commands.entity(entity).remove::<(CanvasSprite, Sprite)>();
            }
            continue;
        };
        let (canvas, depth) = match thing {
            _ if is_painted && !(is_due && lens.view().inflate(90.0).contains(at)) => continue,
            (Some(cache), ..) => (
                caches::paint(rulebook.features[&cache.feature].prop, at, cache.is_open(), time),
                depth::standing_at(at.y - 6.0),
            ),
            (_, Some(patch), ..) => (patches::paint_patch(patch.0, centre, site, time), depth::FLOOR - 2.0),
            (_, _, Some(nerve), ..) => {
                (caches::paint_nerve(at, nerve.recovers.is_none(), time), depth::standing_at(at.y))
            }
            (_, _, _, Some(spill), ..) => (spills::paint_spill(*spill, centre, site, time), depth::FLOOR + 25.0),
            (.., Some(sleeping), _) => {
                // The circle turns solid a moment early, so that there is time to stop.
                let is_listening =
                    sleeping.is_watchful || seconds_to_listening(*clock, &rulebook.play.sleep) < LISTENING_WARNING;
                let radius = if sleeping.is_distracted { 0.0 } else { sleeping.radius };
                (patches::paint_hearing(centre, radius, site, is_listening), depth::FLOOR + 20.0)
            }
            (.., Some(pocket)) => {
                let water = if is_set_down { 1.0 } else { flood.map_or(0.0, |flood| flood.depth(*clock)) };
                (patches::paint_pocket(centre, pocket.radius, site, water, time), depth::FLOOR + 10.0)
            }
            _ => continue,
        };
        commands.entity(entity).try_insert(CanvasSprite::new(canvas, depth));
    }
}
