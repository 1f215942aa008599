//! Lays out the organs on the map of the beast, seen from above with its head to the left.

use std::f32::consts::TAU;

use bevy::prelude::*;

use crate::content::OrganKind;
use crate::leviathan::Anatomy;
use crate::rules::Dice;
use crate::rules::geometry::segment_distance;

/// Each organ's position on the map: from -1 to 1 along the body, and from -0.4 to 0.4 across it.
pub fn organ_map_positions(anatomy: &Anatomy, dice: &mut Dice) -> Vec<Vec2> {
    let mut chart: Vec<Vec2> = Vec::new();
    for organ in &anatomy.organs {
        let place = match organ.kind {
            _ if organ.extra => place_extra_organ(organ.id, anatomy, &chart, dice),
            OrganKind::Mouth => Vec2::new(-0.86, 0.12),
            OrganKind::Throat => Vec2::new(-0.56, 0.12),
            OrganKind::Stomach => Vec2::new(-0.16, 0.14),
            OrganKind::Bowels => Vec2::new(0.24, 0.12),
            OrganKind::Gills => Vec2::new(-0.56, -0.14),
            OrganKind::Lungs => Vec2::new(-0.32, -0.33),
            OrganKind::Heart => Vec2::new(-0.04, -0.33),
            _ => Vec2::new(0.04, -0.11),
        };
        chart.push(place);
    }
    chart
}

/// Picks an extra organ's map position: the least crowded of some random spots near the organ that it joins.
fn place_extra_organ(id: usize, anatomy: &Anatomy, chart: &[Vec2], dice: &mut Dice) -> Vec2 {
    let host = chart[anatomy.passages.iter().find(|passage| passage.to == id).expect("it is joined").from];
    let drawn = || anatomy.passages.iter().filter(|passage| passage.from < id && passage.to < id);
    let clearness = |place: Vec2| {
        let from_organs = chart.iter().map(|organ| organ.distance(place));
        let from_lines = drawn().map(|each| 2.0 * segment_distance(place, chart[each.from], chart[each.to]));
        let others = chart.iter().filter(|&&organ| organ != host);
        let line_from_organs = others.map(|&organ| 2.5 * segment_distance(organ, host, place));
        let outside = ((place / Vec2::new(1.0, 0.42)).length() - 1.0).max(0.0);
        from_organs.chain(from_lines).chain(line_from_organs).fold(0.2, f32::min) - outside - 0.1 * place.distance(host)
    };
    let places = (0..60).map(|_| host + dice.direction() * dice.between(0.17, 0.42));
    places.map(|place| (clearness(place), place)).max_by(|a, b| a.0.total_cmp(&b.0)).expect("there are places").1
}

/// Pushes angles apart until neighbours differ by `spacing` radians, which must leave room for them all.
pub fn spread_bearings(bearings: &mut [f32], spacing: f32) {
    let mut order: Vec<usize> = (0..bearings.len()).collect();
    order.sort_by(|&a, &b| bearings[a].total_cmp(&bearings[b]));
    for _ in 0..200 {
        for (rank, &this) in order.iter().enumerate() {
            let (next, wrap) = order.get(rank + 1).map_or((order[0], TAU), |&next| (next, 0.0));
            let shortfall = (spacing - (bearings[next] + wrap - bearings[this])).max(0.0);
            bearings[this] -= shortfall / 2.0;
            bearings[next] += shortfall / 2.0;
        }
    }
}
