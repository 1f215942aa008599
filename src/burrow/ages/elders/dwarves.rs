//! The dwarves: they sink a shaft to ore, and grow by one for each load that they mine.

use bevy::prelude::*;

use super::hold::ElderHold;
use crate::burrow::map::{FINGER, SURFACE_Y, hall_size};
use crate::burrow::model::elder_event::ElderEnding;
use crate::content::{HallKind, PrimordialEvent};

/// How far under the surface the dwarves like to live, in tiles.
const HOME_DEPTH: f32 = 34.0;

/// Plays the dwarves' age, and returns how it ended.
pub(super) fn play(hold: &mut ElderHold) -> ElderEnding {
    hold.add_ore_if_none(PrimordialEvent::GoldVein);
    hold.population = 1;
    let Some(shaft) = hold.search(|map, dice| map.find_shaft_to_ore(dice)) else { return ElderEnding::OutOfOre };
    let face = hold.build(HallKind::Entrance, shaft, 0);
    let (home, mut foot) = (face.with_y(SURFACE_Y + HOME_DEPTH), face);
    let mut ore = hold.map().ore_points();
    ore.sort_by_key(|point| point.distance(face) as u32);
    hold.build_near(HallKind::Barracks, home, 0);
    let mut mined = u32::from(hold.build_on(HallKind::Mine, &ore).is_some());

    let rules = hold.rules.dwarves.clone();
    for year in 1..=hold.rules.years {
        hold.year = year;
        // Spring.
        if mined == 0 {
            return ElderEnding::OutOfOre;
        }
        hold.build_near(HallKind::TreasureRoom, home + Vec2::Y * 14.0, 1);
        hold.population += 1;
        hold.build_near(HallKind::Barracks, home, 0);
        // Summer.
        mined = u32::from(hold.build_on(HallKind::Mine, &ore).is_some());
        // Fall.
        if hold.population >= hold.rules.ends_at {
            hold.dig_shaft(HallKind::DeepShaft, foot, f32::INFINITY);
            return ElderEnding::DugTooDeep;
        }
        match hold.next_work(&rules.works) {
            Some(work) if hall_size(work.hall).is_none() => foot = hold.dig_shaft(work.hall, foot, FINGER),
            Some(work) => _ = hold.build_near(work.hall, home, work.treasures),
            None => {}
        }
        // Winter.
        if hold.rng().chance("dwarf's death", rules.death) {
            hold.population -= 1;
            hold.build_near(HallKind::Tomb, home + Vec2::Y * 26.0, 0);
        }
    }
    ElderEnding::Dwindled
}
