//! The dark elves: a city of nobles and slaves at the foot of the map, which sends out colonies and builds upward.

use bevy::prelude::*;

use super::hold::ElderHold;
use crate::burrow::map::{FINGER, FeatureKind, HALF_FINGER, SURFACE_Y, hall_size};
use crate::burrow::model::elder_event::{ElderDeed, ElderEnding, slaves_won};
use crate::content::{CavernKind, HallKind, PrimordialEvent};

/// A city or a colony.
pub(super) struct Settlement {
    pub at: Vec2,
    pub nobles: u32,
    pub slaves: u32,
    /// The summers of mining that it has left.
    pub ore: u32,
}

/// Plays the dark elves' age, and returns how it ended.
pub(super) fn play(hold: &mut ElderHold) -> ElderEnding {
    hold.add_ore_if_none(PrimordialEvent::Mithral);
    let rules = hold.rules.dark_elves.clone();
    hold.population = rules.nobles + rules.slaves;
    let road = hold.search(|map, dice| map.road_along_the_foot(dice));
    let aim = hold.search(|_, dice| road.path[(dice.between(0.36, 0.64) * road.path.len() as f32) as usize]);
    hold.build(HallKind::Entrance, road, 0);
    let at = hold.build_near(HallKind::City, aim - Vec2::Y * 10.0, 1).unwrap_or(aim);
    let mut city = Settlement { at, nobles: rules.nobles, slaves: rules.slaves, ore: 0 };
    // `top` is the highest that they have built.
    let (mut colonies, mut top) = (Vec::<Settlement>::new(), at);

    for year in 1..=hold.rules.years {
        hold.year = year;
        // Spring.
        match found_colony(hold, &mut city) {
            Some(colony) => colonies.push(colony),
            None => city.slaves += 1,
        }
        // Summer.
        for colony in &mut colonies {
            if colony.ore > 0 {
                (colony.ore, colony.nobles) = (colony.ore - 1, colony.nobles + 1);
                hold.population = city.nobles + city.slaves;
                hold.build_near(HallKind::Mine, colony.at, 1);
            } else {
                colony.slaves += 1;
            }
        }
        // Fall.
        hold.population = city.nobles + city.slaves;
        match hold.next_work(&rules.works) {
            Some(work) if hall_size(work.hall).is_none() => top = hold.dig_shaft(work.hall, top, -FINGER),
            Some(work) => {
                let aim = top + hold.search(|_, dice| Vec2::new(dice.between(-1.0, 1.0), -0.6) * HALF_FINGER);
                let built = hold.build_near(work.hall, aim, work.treasures).unwrap_or(top);
                top = if built.y < top.y { built } else { top };
            }
            None => {}
        }
        if top.y < SURFACE_Y {
            return ElderEnding::ReachedSurface;
        }
        // Winter.
        city.slaves += 1;
        for settlement in [&mut city].into_iter().chain(&mut colonies).filter(|it| it.slaves >= 2 * it.nobles) {
            revolt(hold, settlement);
        }
        hold.population = city.nobles + city.slaves;
        if hold.population >= hold.rules.ends_at {
            return ElderEnding::Overgrown;
        }
    }
    ElderEnding::Dwindled
}

/// Settles a noble and a slave on ore or gems within a finger of the tunnels, if the city keeps one of each.
fn found_colony(hold: &mut ElderHold, city: &mut Settlement) -> Option<Settlement> {
    if city.nobles < 2 || city.slaves < 2 {
        return None;
    }
    let gems = hold.map().features.iter().filter(|cave| matches!(cave.kind, FeatureKind::Cave(CavernKind::Gems, _)));
    let beside_gems =
        gems.filter_map(|cave| cave.area).flat_map(|cave| [-16.0, 16.0].map(|by| cave.center() + Vec2::X * by));
    let mut sites = Vec::from_iter(beside_gems.chain(hold.map().ore_points()));
    sites.sort_by_key(|site| site.distance(city.at) as u32);
    let at = hold.build_on(HallKind::Colony, &sites)?;
    (city.nobles, city.slaves) = (city.nobles - 1, city.slaves - 1);
    Some(Settlement { at, nobles: 1, slaves: 1, ore: hold.rules.dark_elves.summers_of_ore })
}

/// Rolls a revolt. If it fails a slave dies. If it succeeds a noble dies, and half the slaves take the nobles' places.
pub(super) fn revolt(hold: &mut ElderHold, settlement: &mut Settlement) {
    let fight = hold.rules.dark_elves.fight;
    let sides = [settlement.nobles, settlement.slaves].map(|number| (hold.rng().roll("revolt", fight), number));
    if slaves_won(sides) {
        let risen = settlement.slaves / 2;
        (settlement.nobles, settlement.slaves) = (settlement.nobles - 1 + risen, settlement.slaves - risen);
    } else {
        settlement.slaves -= 1;
    }
    hold.report(ElderDeed::Revolt(sides));
}
