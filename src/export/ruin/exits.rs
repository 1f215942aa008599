//! Works out which places of the ruin lead to which, through the same hollows that the map shows.

use std::collections::BTreeSet;

use bevy::prelude::*;
use pathfinding::prelude::bfs_reach;

use super::{Place, What};
use crate::burrow::map::{Feature, FeatureKind, Page, SURFACE, wall_distance};
use crate::rules::Grid;
use crate::rules::geometry::{SIDES, cell_of, cells, centre_of, covering};

/// The number that stands for the forest. Places count from 1.
pub(super) const FOREST: usize = 0;

/// What a tile of the ruin is: rock, tunnel, or part of a numbered place.
#[derive(Clone, Copy, PartialEq)]
enum Cell {
    Rock,
    Tunnel,
    /// With the place's number.
    Place(usize),
}

/// Returns, for each place's number, the places that can be reached from it without going through another.
pub(super) fn trace(page: &Page, places: &[Place]) -> Vec<BTreeSet<usize>> {
    let mut grid = survey(page, places);
    let mut exits = vec![BTreeSet::new(); places.len() + 1];
    for start in cells(page.bounds()) {
        let region: Vec<IVec2> = match grid.nearest(start) {
            Cell::Rock => continue,
            Cell::Place(_) => vec![start],
            Cell::Tunnel => {
                let is_tunnel = |cell: &IVec2| grid.get(*cell) == Some(&Cell::Tunnel);
                bfs_reach(start, |&cell| SIDES.map(|side| cell + side).into_iter().filter(is_tunnel)).collect()
            }
        };
        let number_at = |cell: IVec2| if let Some(&Cell::Place(number)) = grid.get(cell) { Some(number) } else { None };
        let touched: BTreeSet<usize> =
            region.iter().flat_map(|&cell| SIDES.map(|side| cell + side)).filter_map(number_at).collect();
        // A tunnel joins all that it touches. A place's own tile joins only that place to its neighbours.
        let ends = number_at(start).map_or(touched.clone(), |own| [own].into());
        for from in ends {
            exits[from].extend(touched.iter().filter(|&&to| to != from));
        }
        for cell in region {
            grid.get_mut(cell).into_iter().filter(|cell| **cell == Cell::Tunnel).for_each(|cell| *cell = Cell::Rock);
        }
    }
    exits
}

/// Classifies each tile of the map as rock, tunnel or part of a place.
fn survey(page: &Page, places: &[Place]) -> Grid<Cell> {
    let mut grid = Grid::from_fn(page.bounds(), |cell| match page.is_open(cell) {
        true if centre_of(cell).y < SURFACE => Cell::Place(FOREST),
        true => Cell::Tunnel,
        false => Cell::Rock,
    });
    let mut claim = |number: usize, area: Rect, holds: &dyn Fn(Vec2) -> bool| {
        grid.edit(covering(area.inflate(1.0)), |at, cell| {
            if *cell == Cell::Tunnel && holds(centre_of(at)) {
                *cell = Cell::Place(number);
            }
        });
    };
    for place in places {
        match place.what {
            What::Room(first) => {
                for dig in page.digs.iter().filter(|dig| dig.room == first.room) {
                    claim(place.number, dig.area, &|at| wall_distance(dig.kind, dig.area, at) < 0.5);
                }
                for cave in page.features.iter().filter(|cave| cave.taken == Some(first.entry)) {
                    let is_here = first.area.contains(cave.bounds().center());
                    claim(place.number, cave.bounds(), &|at| is_here && cave.distance(at) < 0.0);
                }
            }
            What::Feature(first) if first.is_ore() => {}
            What::Feature(first) => {
                // A river or a rift does not end a spiders' tunnel that crosses it.
                let is_a_line = matches!(first.kind, FeatureKind::River | FeatureKind::Rift);
                for stroke in strokes(page, first) {
                    let holds = |at: Vec2| stroke.distance(at) < 0.0 && !(is_a_line && page.is_dug(cell_of(at)));
                    claim(place.number, stroke.bounds(), &holds);
                }
            }
        }
    }
    grid
}

/// Returns every feature that is part of the same place as `first`, itself included.
fn strokes<'a>(page: &'a Page, first: &'a Feature) -> impl Iterator<Item = &'a Feature> {
    page.features.iter().filter(move |other| std::ptr::eq(*other, first) || super::are_one_place(first, other))
}
