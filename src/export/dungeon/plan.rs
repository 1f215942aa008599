//! Makes a floor plan of the sites on a sheet.

use bevy::prelude::*;

use super::Dungeon;
use super::landings::{is_in_a_hull, landing};
use super::layout::{PlacedSite, SheetLayout};
use crate::action::ai::creature::{Creature, GroupMembers, MemberOf};
use crate::action::components::Position;
use crate::action::items::loot::Loot;
use crate::action::site::{Door, Site};
use crate::art::palette::{ACID, EARTH, FLESH, WATER};
use crate::content::{GuardKind, OrganKind};
use crate::export::plan::{LabelKind, Mark, Plan, PlanLabel, PlanLight, PlanTile};
use crate::rules::Grid;
use crate::rules::geometry::{centre_of, path_distance, segment_distance};

/// Makes the plan. The players' copy numbers each site, and has no marks and no word of where its doors lead.
pub(super) fn build(dungeon: &Dungeon, layout: &SheetLayout, is_for_players: bool) -> Plan {
    let mut plan = Plan::new(Grid::filled(IRect::from_corners(IVec2::ZERO, layout.size), PlanTile::SOLID));
    for place @ &PlacedSite { site, area, shift } in &layout.places {
        plan.tiles.edit(IRect { min: area.min + shift, max: area.max + shift }, |at, tile| {
            let (own, point) = (site.tiles.nearest(at - shift), centre_of(at - shift));
            let is_passage = own.flesh < 0.0 && site.doors.iter().any(|door| distance_to_passage(door, point) < 1.8);
            *tile = PlanTile { wall: own.flesh, solid: own.solid, pool: own.pool, is_passage, ..PlanTile::SOLID };
        });
        plan.doors.extend(doorways(site).map(|ends| ends.map(|end| place.on_sheet(end))));
        plan.lights.extend(light_sources(site).map(|light| PlanLight { at: place.on_sheet(light.at), ..light }));
        let (number, at) = (dungeon.key_number(site.id), place.on_sheet(site.room.min + Vec2::new(3.0, -1.0)));
        if is_for_players {
            plan.labels.push(PlanLabel { words: number, at, kind: LabelKind::Place, link: None });
            continue;
        }
        plan.labels.extend(exit_labels(dungeon, site).map(|label| PlanLabel { at: place.on_sheet(label.at), ..label }));
        plan.labels.push(PlanLabel { words: dungeon.title(site.id), at, kind: LabelKind::Place, link: Some(number) });
        let marks =
            dungeon.entities_in(site).filter_map(|it| Some((mark_of(dungeon, site, it)?, it.get::<Position>()?)));
        plan.marks.extend(marks.map(|(mark, at)| (mark, place.on_sheet(at.0))));
    }
    plan
}

/// The distance from a point to the way that leads to a door and through it.
fn distance_to_passage(door: &Door, point: Vec2) -> f32 {
    path_distance(point, &door.approach).min(segment_distance(point, door.arrival_point(), door.at - door.inward))
}

/// Labels where each of a site's doors leads, any way out, and a wreck's rooms.
fn exit_labels(dungeon: &Dungeon, site: &Site) -> impl Iterator<Item = PlanLabel> {
    let label = |words: String, at: Vec2, link: Option<String>| PlanLabel { words, at, kind: LabelKind::Exit, link };
    let doors = site.doors.iter().map(move |door| {
        let (number, way) = (dungeon.key_number(door.to), if door.is_passable { "to" } else { "from" });
        let at = if is_in_a_hull(site, door) { door.at - door.inward * 3.0 } else { landing(door) };
        label(format!("{way} {number}"), at, Some(number))
    });
    let way_out = site.exit_wall.map(|(at, inward)| label("thin wall".into(), at - inward * 1.5, None));
    let cabins = (1..)
        .zip(&site.cabins)
        .map(move |(room, cabin)| label(format!("room {room}"), cabin.center().with_y(cabin.max.y + 2.0), None));
    doors.chain(way_out).chain(cabins)
}

/// The mark for a treasure, a feature or the first of a band.
pub(super) fn mark_of(dungeon: &Dungeon, site: &Site, thing: EntityRef) -> Option<Mark> {
    if thing.contains::<Creature>() {
        let band = thing.get::<MemberOf>().and_then(|member| dungeon.world.get::<GroupMembers>(member.0));
        return band.is_none_or(|band| band.iter().next() == Some(thing.id())).then_some(Mark::Monster);
    }
    let Some(loot) = thing.get::<Loot>() else { return dungeon.feature_of(thing).map(|_| Mark::Feature) };
    Some(match loot {
        _ if dungeon.is_a_mimic(site, thing) => Mark::Mimic,
        Loot { curse: Some(_), .. } => Mark::Curse,
        Loot { guard: Some(GuardKind::Trapped), .. } => Mark::Trap,
        Loot { relic: Some(_), .. } => Mark::Relic,
        _ => Mark::Treasure,
    })
}

/// The ends of each door, and of each doorway in a wreck. They reach into the wall, so that no light leaks round them.
fn doorways(site: &Site) -> impl Iterator<Item = [Vec2; 2]> {
    let doors = site.doors.iter().map(|door| (door.at - door.inward * 0.5, door.inward.perp()));
    let bulkheads = site.cabins.iter().skip(1).map(|cabin| {
        let sides = [-3.0, 3.0].map(|side| Vec2::new(cabin.min.x - 1.0, side));
        (sides[usize::from(site.clearance(sides[1]) > 0.0)], Vec2::Y)
    });
    doors
        .chain(bulkheads)
        .map(|(at, across)| [across, -across].map(|way| at + way * (site.raycast(at, way, 3.0) + 0.3)))
}

/// A site's fixed lights: its doors, its pool and the gill wall.
fn light_sources(site: &Site) -> impl Iterator<Item = PlanLight> {
    let colour = [(OrganKind::Stomach, ACID[4]), (OrganKind::EggCavity, EARTH[6])]
        .into_iter()
        .find(|(organ, _)| site.is_organ(*organ));
    let pool = site.pool.zip(colour).into_iter().flat_map(move |(pool, (_, colour))| {
        [-0.33, 0.33]
            .map(|side| (site.push_out_of_walls(pool.center() + Vec2::X * side * pool.width(), 1.0), 16.0, colour))
    });
    let gills = site.exit_wall.map(|(at, inward)| (at + inward * 2.0, 12.0, WATER[5]));
    let doors = site.doors.iter().map(|door| (door.arrival_point(), 6.0, FLESH[6]));
    doors.chain(pool).chain(gills).map(|(at, range, colour)| PlanLight { at, range, colour })
}
