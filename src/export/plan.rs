//! A floor plan of either act, from which ink maps and tabletop scenes are drawn. Distances are in tiles.

use bevy::prelude::*;

use crate::art::palette::Rgb;
use crate::rules::Grid;

/// Tiles across a grid square of 5 ft.
pub(super) const TILES_PER_SQUARE: i32 = 2;

/// One cell of a plan: signed distances from its centre.
#[derive(Clone, Copy)]
pub(super) struct PlanTile {
    /// To the wall, negative on the floor.
    pub wall: f32,
    /// To the wall or an obstacle, negative where one can stand.
    pub solid: f32,
    /// To the edge of water, acid or lava, negative within it.
    pub pool: f32,
    /// To the edge of any ore, negative within it.
    pub ore: f32,
    /// Whether it is part of a passage, which no label may hide.
    pub is_passage: bool,
}

impl PlanTile {
    pub const SOLID: Self = Self { wall: 6.0, solid: 6.0, pool: 6.0, ore: 6.0, is_passage: false };
}

/// A symbol on a referee's map.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Mark {
    Monster,
    Treasure,
    Relic,
    Feature,
    Mimic,
    Trap,
    Curse,
}

impl Mark {
    /// Each mark, with the letter that stands for it and what it means.
    pub const LEGEND: [(Self, &str, &str); 7] = [
        (Self::Monster, "M", "monster"),
        (Self::Treasure, "$", "treasure"),
        (Self::Relic, "R", "relic"),
        (Self::Feature, "F", "feature"),
        (Self::Mimic, "?", "mimic"),
        (Self::Trap, "!", "trap or hazard"),
        (Self::Curse, "C", "curse"),
    ];
}

/// What a label names, which decides how it is drawn.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum LabelKind {
    Place,
    Exit,
}

pub(super) struct PlanLabel {
    pub words: String,
    pub at: Vec2,
    pub kind: LabelKind,
    /// The number of the key's entry that it links to.
    pub link: Option<String>,
}

pub(super) struct PlanLight {
    pub at: Vec2,
    pub range: f32,
    pub colour: Rgb,
}

/// The walls, doors, lights, marks and labels of a map, whose top left is the origin.
pub(super) struct Plan {
    pub tiles: Grid<PlanTile>,
    /// The y above which there is open air, and no grid.
    pub surface: f32,
    /// The two ends of each door.
    pub doors: Vec<[Vec2; 2]>,
    pub lights: Vec<PlanLight>,
    pub marks: Vec<(Mark, Vec2)>,
    pub labels: Vec<PlanLabel>,
}

impl Plan {
    /// Makes a plan of these tiles, with nothing on it.
    pub fn new(tiles: Grid<PlanTile>) -> Self {
        Self { tiles, surface: 0.0, doors: default(), lights: default(), marks: default(), labels: default() }
    }

    pub fn size(&self) -> IVec2 {
        self.tiles.bounds().size()
    }

    /// The area of each tile of passage, at `scale` pixels to a tile and moved by `shift` pixels.
    pub fn passage_areas(&self, scale: f32, shift: Vec2) -> impl Iterator<Item = Rect> {
        let corners =
            self.tiles.iter().filter(|(_, tile)| tile.is_passage).map(move |(at, _)| at.as_vec2() * scale + shift);
        corners.map(move |min| Rect { min, max: min + scale })
    }
}
