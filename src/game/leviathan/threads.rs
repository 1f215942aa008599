//! Paints silk inside the Leviathan: the strand that leads to a relic, and the emigrants' webs.

use bevy::prelude::*;

use super::InView;
use super::drawn::Drawn;
use crate::action::clock::Clock;
use crate::action::components::{Explorer, Inside, Position};
use crate::action::level::Site;
use crate::action::route::Route;
use crate::art::leviathan::{TILE, webs};
use crate::game::Frame;
use crate::game::stage::{Picture, depth};
use crate::leviathan::emigrants::Web;
use crate::leviathan::silk::Silk;

/// How many tiles of the guiding strand are drawn ahead of the player.
const SHOWN: usize = 9;

/// Marks the sprite of the silk strand that leads the player toward a relic.
#[derive(Component)]
struct Strand;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, (pay_out_the_strand, hang_the_webs).in_set(InView).in_set(Frame::Paint));
}

/// Paints the strand along a walkable route from the player toward the relic, or despawns it if there is no silk.
fn pay_out_the_strand(
    explorer: Single<(&Drawn, Option<&Inside>), With<Explorer>>,
    mut commands: Commands,
    (strand, sites): (Option<Single<Entity, With<Strand>>>, Query<&Site>),
    (silk, clock, time): (Option<Res<Silk>>, Res<Clock>, Res<Time>),
    mut route: Local<Option<(Silk, Route)>>,
) {
    let (drawn, inside) = *explorer;
    let site = inside.and_then(|inside| sites.get(inside.0).ok());
    let Some((site, silk)) = site.zip(silk).filter(|(site, silk)| site.id == silk.site) else {
        return strand.into_iter().for_each(|strand| commands.entity(*strand).despawn());
    };
    route.take_if(|(led_to, _)| *led_to != *silk);
    let (_, route) = route.get_or_insert_with(|| (*silk, Route::wary()));
    let door = site.doors.iter().find(|door| Some(door.passage) == silk.passage);
    let (mut at, goal) = (drawn.at / TILE, door.map_or(silk.to, |door| door.threshold()));
    route.toward(site, at, goal, *clock);
    // It goes as a walker would, round the acid and the columns.
    let (mut ahead, mut points) = (route.clone(), Vec::new());
    while points.len() < SHOWN && at.distance(goal) > 1.2 {
        at += ahead.toward(site, at, goal, *clock);
        points.push(at * TILE);
    }
    let picture = Picture::new(webs::strand(drawn.at, &points, time.elapsed_secs_wrapped()), depth::FLOOR + 40.0);
    match strand {
        Some(strand) => _ = commands.entity(*strand).insert(picture),
        None => _ = commands.spawn((Strand, picture)),
    }
}

/// Paints the emigrants' webs in the player's site, and removes the sprites of those elsewhere.
fn hang_the_webs(
    explorer: Single<Option<&Inside>, With<Explorer>>,
    mut commands: Commands,
    webs: Query<(Entity, &Position, &Inside, Has<Picture>), With<Web>>,
    sites: Query<&Site>,
) {
    for (web, at, inside, is_painted) in &webs {
        match (sites.get(inside.0).ok().filter(|_| *explorer == Some(inside)), is_painted) {
            (Some(site), false) => {
                _ = commands.entity(web).insert(Picture::new(webs::web(site, at.0), depth::FLOOR + 30.0))
            }
            (None, true) => _ = commands.entity(web).remove::<(Picture, Sprite)>(),
            _ => {}
        }
    }
}
