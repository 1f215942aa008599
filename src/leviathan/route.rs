//! Plans a way between two organs for the map, by the breath that it takes.

use bevy::prelude::*;
use pathfinding::prelude::dijkstra;

use crate::action::site::{Door, Site};
use crate::content::{AirQuality, DoorKind, OrganKind, Rulebook};

/// What the planner counts a flooded organ as, in rounds of breath. Its pockets make it less than its whole width.
const FLOOD_ROUNDS: u32 = 3;

/// A way from one organ to another.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Route {
    /// The passages, by index, in order.
    pub passages: Vec<usize>,
    /// The most rounds of crawling between one chance to breathe and the next.
    pub longest_crawl: u32,
    /// How many flooded organs it enters.
    pub floods: usize,
}

/// The rounds that it takes to crawl along a door's vein, or 0 if the door is not a vein with no air.
pub fn rounds_in_vein(door: &Door, rulebook: &Rulebook) -> f32 {
    let rules = &rulebook.play.organs;
    match door.kind {
        DoorKind::Vein { feet } if rulebook.leviathan.air(OrganKind::Veins) == AirQuality::None => {
            feet as f32 / if door.is_one_way { rules.current_feet_per_round } else { rules.crawl_feet_per_round }
        }
        _ => 0.0,
    }
}

/// The way between two organs that takes the least breath, and then the fewest doors. `organs` is by id.
/// It leaves only from organs that are known.
pub fn plan_route(
    organs: &[&Site],
    [from, to]: [usize; 2],
    is_known: impl Fn(usize) -> bool,
    is_flooded: impl Fn(usize) -> bool,
    rulebook: &Rulebook,
) -> Option<Route> {
    let rounds = |door: &Door| rounds_in_vein(door, rulebook).ceil() as u32;
    let cost = |door: &Door| 1 + 100 * (rounds(door) + FLOOD_ROUNDS * u32::from(is_flooded(door.to)));
    let is_known = &is_known;
    let doors = |id: usize| {
        organs[id].doors.iter().filter(move |door| door.is_passable && door.to < organs.len() && is_known(id))
    };
    let (path, _) = dijkstra(&from, |&id| doors(id).map(|door| (door.to, cost(door))), |&id| id == to)?;
    let (mut route, mut held) = (Route::default(), 0);
    for leg in path.windows(2) {
        let door = doors(leg[0]).filter(|door| door.to == leg[1]).min_by_key(|door| cost(door))?;
        held = rounds(door) + if organs[leg[0]].is_organ(OrganKind::Veins) { held } else { 0 };
        route.passages.push(door.passage);
        route.longest_crawl = route.longest_crawl.max(held);
        route.floods += usize::from(is_flooded(door.to));
    }
    Some(route)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::leviathan::Anatomy;
    use crate::leviathan::carving::carve_sites;
    use crate::rules::Seed;

    #[test]
    fn a_route_goes_round_veins_where_it_can_and_adds_up_those_that_it_cannot() {
        let (seed, rulebook) = (Seed::from(42), Rulebook::standard());
        let anatomy = Anatomy::roll(&seed, rulebook);
        let sites = carve_sites(&anatomy, &seed);
        let organs: Vec<&Site> = sites.iter().take(anatomy.organs.len()).collect();
        let ends = |from, to| [from, to].map(|kind| anatomy.first_of_kind(kind));
        let plan = |from, to| plan_route(&organs, ends(from, to), |_| true, |_| false, rulebook).unwrap();
        assert_eq!(plan(OrganKind::Bowels, OrganKind::Gills).longest_crawl, 0);
        let from_heart = plan(OrganKind::Heart, OrganKind::Gills);
        let door = |passage| {
            sites.iter().flat_map(|site| &site.doors).find(|door| door.passage == passage && door.is_passable).unwrap()
        };
        let crawls: Vec<u32> =
            from_heart.passages.iter().map(|&passage| rounds_in_vein(door(passage), rulebook).ceil() as u32).collect();
        assert!(crawls[0] > 0 && crawls[1] > 0 && from_heart.longest_crawl == crawls[0] + crawls[1], "{from_heart:?}");
        assert_eq!(
            plan_route(&organs, ends(OrganKind::Mouth, OrganKind::Bowels), |id| id == 0, |_| false, rulebook),
            None
        );
    }
}
