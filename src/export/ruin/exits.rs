//! Works out which places of the ruin lead to which, through the same hollows that the map shows.

use std::collections::BTreeSet;

use bevy::prelude::*;
use pathfinding::prelude::bfs_reach;

use super::{PlaceSource, RuinPlace};
use crate::burrow::map::{BurrowMap, FeatureKind, MapFeature, SURFACE_Y, wall_distance};
use crate::rules::Grid;
use crate::rules::geometry::{NEIGHBOUR_OFFSETS, cell_of, cells, cells_covering, centre_of};

/// The number that stands for the forest. Places count from 1.
pub(super) const FOREST: usize = 0;

/// What a tile of the ruin is: rock, tunnel, or part of a numbered place.
#[derive(Clone, Copy, PartialEq)]
enum RuinTile {
    Rock,
    Tunnel,
    /// With the place's number.
    Place(usize),
}

/// Returns, for each place's number, the places that can be reached from it without going through another.
pub(super) fn find_exits(page: &BurrowMap, places: &[RuinPlace]) -> Vec<BTreeSet<usize>> {
    let mut grid = classify_tiles(page, places);
    let mut exits = vec![BTreeSet::new(); places.len() + 1];
    for start in cells(page.bounds()) {
        let region: Vec<IVec2> = match grid.nearest(start) {
            RuinTile::Rock => continue,
            RuinTile::Place(_) => vec![start],
            RuinTile::Tunnel => {
                let is_tunnel = |cell: &IVec2| grid.get(*cell) == Some(&RuinTile::Tunnel);
                bfs_reach(start, |&cell| NEIGHBOUR_OFFSETS.map(|side| cell + side).into_iter().filter(is_tunnel))
                    .collect()
            }
        };
        let number_at =
            |cell: IVec2| if let Some(&RuinTile::Place(number)) = grid.get(cell) { Some(number) } else { None };
        let touched: BTreeSet<usize> =
            region.iter().flat_map(|&cell| NEIGHBOUR_OFFSETS.map(|side| cell + side)).filter_map(number_at).collect();
        // A tunnel joins all that it touches. A place's own tile joins only that place to its neighbours.
        let ends = number_at(start).map_or(touched.clone(), |own| [own].into());
        for from in ends {
            exits[from].extend(touched.iter().filter(|&&to| to != from));
        }
        for cell in region {
            grid.get_mut(cell)
                .into_iter()
                .filter(|cell| **cell == RuinTile::Tunnel)
                .for_each(|cell| *cell = RuinTile::Rock);
        }
    }
    exits
}

/// Classifies each tile of the map as rock, tunnel or part of a place.
fn classify_tiles(page: &BurrowMap, places: &[RuinPlace]) -> Grid<RuinTile> {
    let mut grid = Grid::from_fn(page.bounds(), |cell| match page.is_open(cell) {
        true if centre_of(cell).y < SURFACE_Y => RuinTile::Place(FOREST),
        true => RuinTile::Tunnel,
        false => RuinTile::Rock,
    });
    let mut claim = |number: usize, area: Rect, holds: &dyn Fn(Vec2) -> bool| {
        grid.edit(cells_covering(area.inflate(1.0)), |at, cell| {
            if *cell == RuinTile::Tunnel && holds(centre_of(at)) {
                *cell = RuinTile::Place(number);
            }
        });
    };
    for place in places {
        match place.what {
            PlaceSource::Room(first) => {
                for dig in page.digs.iter().filter(|dig| dig.room == first.room) {
                    claim(place.number, dig.area, &|at| wall_distance(dig.kind, dig.area, at) < 0.5);
                }
                for cave in page.features.iter().filter(|cave| cave.taken == Some(first.entry)) {
                    let is_here = first.area.contains(cave.bounds().center());
                    claim(place.number, cave.bounds(), &|at| is_here && cave.distance(at) < 0.0);
                }
            }
            PlaceSource::Feature(first) if first.is_ore() => {}
            PlaceSource::Feature(first) => {
                // A river or a rift does not end a spiders' tunnel that crosses it.
                let is_a_line = matches!(first.kind, FeatureKind::River | FeatureKind::Rift);
                for stroke in features_of_same_place(page, first) {
                    // The tunnel to a hall is no part of it.
                    let is_within = |at: Vec2| !stroke.is_hall() || stroke.area.is_some_and(|hall| hall.contains(at));
                    let holds = |at: Vec2| {
                        stroke.distance(at) < 0.0 && is_within(at) && !(is_a_line && page.is_dug(cell_of(at)))
                    };
                    claim(place.number, stroke.bounds(), &holds);
                }
            }
        }
    }
    grid
}

/// Returns every feature that is part of the same place as `first`, itself included.
fn features_of_same_place<'a>(page: &'a BurrowMap, first: &'a MapFeature) -> impl Iterator<Item = &'a MapFeature> {
    page.features.iter().filter(move |other| std::ptr::eq(*other, first) || super::are_one_place(first, other))
}
