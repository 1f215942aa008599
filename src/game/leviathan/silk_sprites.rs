//! Paints silk inside the Leviathan: the strand that leads to a relic, and the emigrants' webs.

use bevy::prelude::*;

use super::DiveViewSystems;
use super::body_visual::BodyVisual;
use crate::action::clock::Clock;
use crate::action::components::{InSite, Player, Position};
use crate::action::pathing::PathFollower;
use crate::action::site::Site;
use crate::art::leviathan::{TILE, webs};
use crate::game::FrameSet;
use crate::game::render::{CanvasSprite, depth};
use crate::leviathan::emigrants::EmigrantWeb;
use crate::leviathan::silk::SilkTrail;

/// How many tiles of the guiding strand are drawn ahead of the player.
const STRAND_LENGTH_TILES: usize = 9;

/// Marks the sprite of the silk strand that leads the player toward a relic.
#[derive(Component)]
struct GuideStrand;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, (update_guide_strand, paint_webs).in_set(DiveViewSystems).in_set(FrameSet::Paint));
}

/// Paints the strand along a walkable route from the player toward the relic, or despawns it if there is no silk.
fn update_guide_strand(
    explorer: Single<(&BodyVisual, Option<&InSite>), With<Player>>,
    mut commands: Commands,
    (strand, sites): (Option<Single<Entity, With<GuideStrand>>>, Query<&Site>),
    (silk, clock, time): (Option<Res<SilkTrail>>, Res<Clock>, Res<Time>),
    mut route: Local<Option<(SilkTrail, PathFollower)>>,
) {
    let (drawn, inside) = *explorer;
    let site = inside.and_then(|inside| sites.get(inside.0).ok());
    let Some((site, silk)) = site.zip(silk).filter(|(site, silk)| site.id == silk.site) else {
        return strand.into_iter().for_each(|strand| commands.entity(*strand).despawn());
    };
    route.take_if(|(led_to, _)| *led_to != *silk);
    let (_, route) = route.get_or_insert_with(|| (*silk, PathFollower::avoiding_pools()));
    let door = site.doors.iter().find(|door| Some(door.passage) == silk.passage);
    let (mut at, goal) = (drawn.at / TILE, door.map_or(silk.to, |door| door.arrival_point()));
    route.steer_toward(site, at, goal, *clock);
    // It goes as a walker would, round the acid and the columns.
    let (mut ahead, mut points) = (route.clone(), Vec::new());
    while points.len() < STRAND_LENGTH_TILES && at.distance(goal) > 1.2 {
        at += ahead.steer_toward(site, at, goal, *clock);
        points.push(at * TILE);
    }
    let picture = CanvasSprite::new(
        webs::paint_guide_strand(drawn.at, &points, time.elapsed_secs_wrapped()),
        depth::FLOOR + 40.0,
    );
    match strand {
        Some(strand) => _ = commands.entity(*strand).insert(picture),
        None => _ = commands.spawn((GuideStrand, picture)),
    }
}

/// Paints the emigrants' webs in the player's site, and removes the sprites of those elsewhere.
fn paint_webs(
    explorer: Single<Option<&InSite>, With<Player>>,
    mut commands: Commands,
    webs: Query<(Entity, &Position, &InSite, Has<CanvasSprite>), With<EmigrantWeb>>,
    sites: Query<&Site>,
) {
    for (web, at, inside, is_painted) in &webs {
        match (sites.get(inside.0).ok().filter(|_| *explorer == Some(inside)), is_painted) {
            (Some(site), false) => {
                _ = commands.entity(web).insert(CanvasSprite::new(webs::paint_web(site, at.0), depth::FLOOR + 30.0))
            }
            (None, true) => _ = commands.entity(web).remove::<(CanvasSprite, Sprite)>(),
            _ => {}
        }
    }
}
