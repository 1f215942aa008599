//! Sphincters, valves, hatches and the mouths of veins: pushing through from one site to the next.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::carving::{Door, Place};
use super::creatures::Dormant;
use super::movement::{Inside, Position, Shove, Stride, move_bodies};
use super::route::Route;
use super::sailor::Explorer;
use super::{Clock, News, Site, Step};

/// How near to a door's middle one must come.
pub const REACH: f32 = 1.9;
/// A door stays clenched for this many seconds behind someone.
const CLENCH: f32 = 0.4;

/// On a site that the explorer has been in.
#[derive(Component, Default, Serialize, Deserialize)]
pub struct Visited {
    /// How many of a wreck's rooms have been opened.
    pub cabins: usize,
}

/// The passage by which the explorer last left a site. These lead to wherever the explorer is.
#[derive(Component, Clone, Copy, Serialize, Deserialize)]
pub(super) struct Trail(usize);

#[derive(Component, Serialize, Deserialize)]
pub(super) struct CameThrough(Clock);

/// The door to take from a site, to follow the explorer to the one with this id.
pub(super) fn way_on<'a>(site: &'a Site, trail: Option<&Trail>, to: usize) -> Option<&'a Door> {
    let open = || site.doors.iter().filter(|door| door.is_passable);
    let trodden = open().find(|door| trail.is_some_and(|trail| trail.0 == door.passage));
    trodden.filter(|door| door.to == to).or_else(|| open().find(|door| door.to == to)).or(trodden)
}

pub(super) fn plugin(app: &mut App) {
    app.add_systems(FixedUpdate, (go_through_doors, visit).chain().after(move_bodies).in_set(Step::Move));
}

fn visit(
    explorer: Single<(&Inside, &Position), With<Explorer>>,
    mut commands: Commands,
    sites: Query<(&Site, Option<&Visited>)>,
    mut news: MessageWriter<News>,
) {
    let (inside, position) = *explorer;
    let Ok((site, visited)) = sites.get(inside.0) else { return };
    let cabins = site.cabins.iter().filter(|cabin| position.x > cabin.min.x - 2.5).count();
    if visited.is_none_or(|visited| visited.cabins < cabins) {
        commands.entity(inside.0).insert(Visited { cabins });
        news.write(News::Discovered { is_a_wreck: matches!(site.place, Place::Wreck(_)) });
    }
}

fn go_through_doors(
    mut bodies: Query<
        (Entity, &Inside, &Position, &Stride, &mut Route, Option<&CameThrough>, Has<Explorer>),
        Without<Dormant>,
    >,
    mut commands: Commands,
    sites: Query<(Entity, &Site)>,
    mut news: MessageWriter<News>,
    clock: Res<Clock>,
) {
    for (body, inside, position, stride, mut route, came_through, is_explorer) in &mut bodies {
        let Ok((_, site)) = sites.get(inside.0) else { continue };
        if !is_explorer && route.passage.is_none() || came_through.is_some_and(|last| clock.since(last.0) < CLENCH) {
            continue;
        }
        let pushing = stride.0.normalize_or_zero() + 2.0 * site.current(position.0);
        let is_pushed = |door: &&Door| {
            (is_explorer || route.passage == Some(door.passage))
                && door.at.distance(position.0) < REACH
                && pushing.dot(door.inward) < -0.3
        };
        let Some(door) = site.doors.iter().find(is_pushed) else { continue };
        commands.entity(body).insert(CameThrough(*clock));
        if !door.is_passable {
            news.write(News::ValveHeld);
            continue;
        }
        let (next, beyond) = sites.iter().find(|(_, site)| site.id == door.to).expect("a passage has two ends");
        let far_side = beyond.doors.iter().find(|far| far.passage == door.passage).expect("a passage has two doors");
        route.forget();
        commands.entity(inside.0).insert_if(Trail(door.passage), || is_explorer);
        commands.entity(body).insert((Position(far_side.threshold()), Inside(next), Shove(far_side.inward * 0.6)));
    }
}

#[cfg(test)]
mod tests {
    use super::super::fixture::Run;
    use crate::rules::book::OrganKind::{self, *};

    fn after_pushing(from: OrganKind, toward: OrganKind) -> OrganKind {
        let mut run = Run::in_empty(from);
        run.push_at_door(toward).wait(0.5);
        run.organ()
    }

    #[test]
    fn valves_keep_the_bloody_path_one_way() {
        for (from, to) in [(Gills, Lungs), (Lungs, Heart), (Heart, Veins), (Veins, Gills)] {
            assert_eq!(after_pushing(from, to), to);
            assert_eq!(after_pushing(to, from), to);
        }
    }

    #[test]
    fn the_other_passages_go_both_ways() {
        for (a, b) in
            [(Mouth, Throat), (Throat, Stomach), (Stomach, Bowels), (Throat, Gills), (Veins, Stomach), (Veins, Bowels)]
        {
            assert_eq!((after_pushing(a, b), after_pushing(b, a)), (b, a));
        }
    }

    #[test]
    fn blood_carries_a_floater_at_twenty_feet_a_round() {
        let mut run = Run::in_empty(Veins);
        let vein = run.door(Gills).approach;
        let feet = crate::rules::geometry::path_length(&vein[1..]) * 2.5;
        run.stand_at(vein[1]).wait(feet / 10.0 - 0.6);
        assert_eq!(run.organ(), Veins);
        assert_eq!(run.wait(0.9).organ(), Gills);
    }
}
