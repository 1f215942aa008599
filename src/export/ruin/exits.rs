//! Works out which places of the ruin lead to which, through the same hollows that the map shows.

use std::collections::{BTreeMap, VecDeque};

use bevy::prelude::*;

use super::{FOREST, PlaceSource, RuinPlace};
use crate::burrow::map::{BurrowMap, FeatureKind, MapFeature, SURFACE_Y, wall_distance};
use crate::rules::Grid;
use crate::rules::geometry::{NEIGHBOUR_OFFSETS, cell_of, cells_covering, centre_of};

/// What a tile of the ruin is: rock, tunnel, or part of a numbered place.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum RuinTile {
    Rock,
    Tunnel,
    /// With the place's number.
    Place(usize),
}

/// A way from one place to another that goes through no third.
pub(super) struct Exit {
    pub to: usize,
    /// The tile of the first place at which it starts.
    pub mouth: IVec2,
    /// The tiles of tunnel between them.
    pub length: u32,
}

/// Finds the ways out of the place with this number, nearest first.
pub(super) fn find_exits(tiles: &Grid<RuinTile>, number: usize) -> Vec<Exit> {
    let own = tiles.iter().filter(|(_, tile)| **tile == RuinTile::Place(number));
    let mut waiting = VecDeque::from_iter(own.map(|(at, _)| (at, at, 0)));
    let (mut seen, mut exits) = (Grid::filled(tiles.bounds(), false), BTreeMap::new());
    while let Some((at, mouth, length)) = waiting.pop_front() {
        for next in NEIGHBOUR_OFFSETS.map(|side| at + side) {
            match tiles.get(next) {
                Some(&RuinTile::Place(to)) if to != number => _ = exits.entry(to).or_insert(Exit { to, mouth, length }),
                Some(RuinTile::Tunnel) if seen.get_mut(next).is_some_and(|seen| !std::mem::replace(seen, true)) => {
                    waiting.push_back((next, mouth, length + 1));
                }
                _ => {}
            }
        }
    }
    let mut exits = Vec::from_iter(exits.into_values());
    exits.sort_by_key(|exit| exit.length);
    exits
}

/// Classifies each tile of the map as rock, tunnel or part of a place.
pub(super) fn classify_tiles(page: &BurrowMap, places: &[RuinPlace]) -> Grid<RuinTile> {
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
