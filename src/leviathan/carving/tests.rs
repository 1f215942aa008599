//! Tests that carved beasts are stable for a seed, fully connected, and have passages of the rolled lengths.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use pathfinding::prelude::bfs_reach;
use proptest::prelude::*;

use super::shapes::roll_shapes;
use super::*;
use crate::action::clock::TURN;
use crate::action::movement::walking_speed;
use crate::action::walk_distances::WalkDistances;
use crate::content::Rulebook;
use crate::rules::geometry::{NEIGHBOUR_OFFSETS, cell_of, path_length};
use crate::testing::{catalogue, proptest_cases};

/// A site's id and a tile in it.
type TileInSite = (usize, IVec2);

/// Rolls and carves this seed's Leviathan.
fn carved_beast(seed: impl Into<Seed>) -> (Anatomy, Vec<Site>) {
    let seed = seed.into();
    let anatomy = Anatomy::roll(&seed, Rulebook::standard());
    let sites = carve_sites(&anatomy, &seed);
    (anatomy, sites)
}

/// The tiles that the explorer can reach in one step: never against the blood, nor back through a valve.
fn next_tiles(sites: &[Site], (organ, at): TileInSite) -> Vec<TileInSite> {
    let site = &sites[organ];
    let radius = Rulebook::standard().play.explorer.radius;
    let can_step =
        |side: &IVec2| site.tiles[at + *side].solid < -radius && site.tiles[at].current.dot(side.as_vec2()) > -0.5;
    let doors = site
        .doors
        .iter()
        .filter(|door| door.is_passable && door.at.distance(centre_of(at)) < crate::action::doors::DOOR_REACH);
    let through = doors.map(|door| {
        let far_side = sites[door.to].doors.iter().find(|far| far.passage == door.passage).unwrap();
        (door.to, cell_of(far_side.arrival_point()))
    });
    NEIGHBOUR_OFFSETS.into_iter().filter(can_step).map(|side| (organ, at + side)).chain(through).collect()
}

#[test]
fn the_catalogued_carvings_are_unchanged() {
    let line = |seed: &str, site: &Site| {
        let open = site.tiles.cells().iter().filter(|tile| tile.solid < 0.0).count();
        let doors: Vec<String> = site.doors.iter().map(|door| format!("{:.1}", door.at)).collect();
        format!("{seed}: {open} open tiles, {} fixtures, doors at {}\n", site.fixtures.len(), doors.join(" "))
    };
    let beasts =
        catalogue::SEEDS.map(|seed| carved_beast(seed).1.iter().map(|site| line(seed, site)).collect::<String>());
    catalogue::assert_matches_golden_file("carvings.txt", &beasts.concat());
}

#[test]
fn every_kind_of_organ_has_its_shapes_and_takes_about_the_texts_time_to_cross() {
    let mut shapes: BTreeMap<OrganKind, BTreeSet<ShapeId>> = default();
    let mut turns: BTreeMap<(bool, ShapeId), Vec<f32>> = default();
    for seed in (0..60).map(Seed::from) {
        let (anatomy, sites) = carved_beast(seed.clone());
        for ((organ, shape), site) in anatomy.organs.iter().zip(roll_shapes(&anatomy, &seed)).zip(&sites) {
            shapes.entry(organ.kind).or_default().insert(shape);
            let floor = || {
                site.tiles
                    .iter()
                    .filter(|(_, tile)| tile.solid < -1.0)
                    .map(|(cell, _)| centre_of(cell))
                    .filter(|at| site.room.contains(*at))
            };
            let ends = [floor().min_by_key(|at| at.x as i32), floor().max_by_key(|at| at.x as i32)].map(Option::unwrap);
            let seconds =
                WalkDistances::new(site, &ends[..1]).to(ends[1]) / walking_speed(Rulebook::standard().play.explorer.mv);
            turns
                .entry((organ.kind.is_large(), shape))
                .or_default()
                .extend((organ.kind != OrganKind::Veins).then_some(seconds / TURN));
        }
    }
    assert!(
        shapes.len() == 10 && shapes.iter().all(|(kind, shapes)| shapes.len() == if kind.is_large() { 4 } else { 3 })
    );
    for ((is_large, shape), turns) in turns {
        let mean = turns.iter().sum::<f32>() / turns.len() as f32;
        assert_eq!(mean.round(), if is_large { 2.0 } else { 1.0 }, "{shape:?}: {mean}");
    }
}

proptest! {
    #![proptest_config(proptest_cases(96))]

    #[test]
    fn every_organ_can_be_reached_and_from_every_tile_the_gills(seed: u64) {
        let (anatomy, sites) = carved_beast(seed);
        let start = (anatomy.first_of_kind(OrganKind::Throat), IVec2::ZERO);
        let reached: Vec<TileInSite> = bfs_reach(start, |&place| next_tiles(&sites, place)).collect();
        let organs: HashSet<usize> = reached.iter().map(|place| place.0).collect();
        let cut_off: Vec<_> = sites.iter().filter(|site| !organs.contains(&site.id)).map(|site| (site.id, site.place, site.doors[0].to)).collect(); prop_assert_eq!(cut_off, []);

        let mut back: std::collections::HashMap<TileInSite, Vec<TileInSite>> = default();
        for &place in &reached {
            next_tiles(&sites, place).into_iter().for_each(|next| back.entry(next).or_default().push(place));
        }
        let gills = anatomy.first_of_kind(OrganKind::Gills);
        let (wall, inward) = sites[gills].exit_wall.unwrap();
        let way_out = (gills, cell_of(wall + inward * 2.0));
        let can_leave: HashSet<TileInSite> = bfs_reach(way_out, |place| back.get(place).cloned().unwrap_or_default()).collect();
        prop_assert_eq!(reached.iter().find(|place| !can_leave.contains(place)), None);
    }

    #[test]
    fn all_of_an_organs_floor_can_be_walked_to_and_no_large_one_is_seen_whole_from_a_door(seed: u64) {
        for site in carved_beast(seed).1 {
            let walks = WalkDistances::new(&site, &[site.doors[0].arrival_point()]);
            let floor = Vec::from_iter(site.tiles.iter().filter(|(_, tile)| tile.solid < -1.5).map(|(cell, _)| centre_of(cell)));
            prop_assert!(floor.iter().all(|at| walks.to(*at).is_finite()), "site {}", site.id);
            let is_large = matches!(site.place, SiteKind::Organ(kind) if kind.is_large());
            for door in site.doors.iter().filter(|door| is_large && door.kind != DoorKind::Hatch) {
                let eye = site.push_out_of_walls(door.approach[0], 1.0);
                let room = floor.iter().filter(|at| site.room.contains(**at)).step_by(7);
                let hidden = room.clone().filter(|at| !site.is_in_sight(eye, **at)).count();
                prop_assert!(hidden * 20 > room.count(), "site {}", site.id);
            }
        }
    }

    #[test]
    fn each_vein_is_carved_once_at_its_rolled_length(seed: u64) {
        let (anatomy, sites) = carved_beast(seed);
        for (index, passage) in anatomy.passages.iter().enumerate() {
            let doors = sites.iter().flat_map(|site| &site.doors).filter(|door| door.passage == index);
            let tiles: f32 = doors.map(|door| path_length(&door.approach)).sum();
            let large = |organ: usize| anatomy.organs[organ].kind.is_large();
            match passage.vein_feet {
                Some(feet) => prop_assert!((tiles * FEET_PER_TILE - feet as f32).abs() < 0.01),
                None if large(passage.from) && large(passage.to) => prop_assert!(tiles >= 30.0),
                None => prop_assert_eq!(tiles, 0.0),
            }
        }
    }
}
