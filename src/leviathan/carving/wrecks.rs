//! Carves the inside of a wreck: a line of rooms, parted by bulkheads.

use bevy::prelude::*;

use super::{WALL_MARGIN, furnishing};
use crate::action::site::{DistanceTile, Door, Fixture, Site};
use crate::content::{FixtureKind, SiteKind};
use crate::leviathan::stocking::Wreck;
use crate::rules::geometry::{cell_of, cells_covering, centre_of};
use crate::rules::{Dice, Grid};

/// Thickness in tiles of the wall between two of a wreck's rooms.
const BULKHEAD_THICKNESS: f32 = 2.0;
/// Width in tiles of the gap in a bulkhead.
const DOORWAY_WIDTH: f32 = 4.0;

/// Signed distance from a point to a rectangle; negative inside.
fn box_distance(point: Vec2, area: Rect) -> f32 {
    let outside = (point - area.center()).abs() - area.half_size();
    outside.max(Vec2::ZERO).length() + outside.max_element().min(0.0)
}

/// Builds the site inside a wreck, with a hatch back to its `host` organ.
pub fn carve_wreck(wreck: Wreck, host: &Site, id: usize, dice: &mut Dice) -> Site {
    let (mut cabins, mut doorways, mut left) = (Vec::new(), Vec::new(), 0.0);
    for index in 0..wreck.rooms {
        // She narrows toward the bow, and the doorways are staggered so that each room hides the next.
        let beam = if index == 0 || index + 1 == wreck.rooms { 7.0 } else { 9.0 };
        let length = (17 + dice.d(5)) as f32;
        if index > 0 {
            let middle = Vec2::new(left - BULKHEAD_THICKNESS / 2.0, if index % 2 == 0 { 3.0 } else { -3.0 });
            doorways.push(Rect::from_center_size(middle, Vec2::new(BULKHEAD_THICKNESS + 6.0, DOORWAY_WIDTH)));
        }
        cabins.push(Rect::new(left, -beam, left + length, beam));
        left += length + BULKHEAD_THICKNESS;
    }
    let shift = Vec2::X * (left / 2.0).floor();
    for area in cabins.iter_mut().chain(&mut doorways) {
        *area = Rect { min: area.min - shift, max: area.max - shift };
    }
    let room = cabins.iter().fold(Rect::EMPTY, |all, cabin| all.union(*cabin));
    let tiles = Grid::from_fn(cells_covering(room.inflate(WALL_MARGIN)), |at| {
        let open = cabins.iter().chain(&doorways).map(|area| box_distance(centre_of(at), *area));
        let flesh = open.fold(f32::MAX, f32::min);
        DistanceTile { flesh, solid: flesh, pool: f32::MAX.sqrt(), current: Vec2::ZERO }
    });
    let outside = host.doors.iter().find(|door| door.to == id).expect("a wreck has a hatch");
    let at = Vec2::new(room.min.x, 0.0);
    let hatch = Door { to: host.id, at, inward: Vec2::X, approach: vec![at], ..outside.clone() };
    let mut site = Site {
        id,
        place: SiteKind::Wreck(wreck.kind),
        cabins: cabins.clone(),
        tiles,
        room,
        on_chart: host.on_chart,
        doors: vec![hatch],
        fixtures: Vec::new(),
        pool: None,
        exit_wall: None,
        look: dice.next_u64(),
    };
    for (index, cabin) in cabins.iter().enumerate() {
        let mut stand = |kind: FixtureKind, near: Vec2, radius: f32| {
            furnishing::add_fixture(
                &mut site,
                Fixture { kind, at: centre_of(cell_of(near)), radius, half_length: Vec2::ZERO },
            );
        };
        if index % 2 == 1 {
            stand(FixtureKind::Mast, cabin.center(), 1.1);
        }
        for side in [-1.0, 1.0] {
            let place = Vec2::new(dice.between(-4.5, 4.5), side * (cabin.half_size().y - 3.7));
            if dice.d(3) > 1 {
                stand(FixtureKind::Cask, cabin.center() + place, 0.9);
            }
        }
    }
    site
}
