//! The page: where each room and tunnel lies, in tiles. Nothing here changes a roll of the age.

mod founding;
mod route;
mod siting;
#[cfg(test)]
mod tests;

use bevy::prelude::*;

use super::{Age, Happening, RoomId, RoomKind};
use crate::rules::geometry::{bounding, cell_of, centre_of, covering, oval_distance, segment_distance};
use crate::rules::{Dice, Grid, Seed};

pub const BEAD: f32 = 8.0;
pub const THUMB: f32 = 12.0;
pub const HALF_FINGER: f32 = 20.0;
pub const FINGER: f32 = 40.0;
pub const SIZE: IVec2 = IVec2::new(240, 160);
/// The surface is a fifth of the way down.
pub const SURFACE: f32 = 32.0;
/// Tiles do not record how far they are from a hollow beyond this.
const DEEP_ROCK: f32 = 6.0;

/// One stretch of work: a room or a part of one, and the tunnel that leads to it.
#[derive(Clone, Debug, PartialEq)]
pub struct Dig {
    pub room: RoomId,
    pub kind: RoomKind,
    pub area: Rect,
    pub tunnel: Tunnel,
    /// The entry of the annals that tells of it.
    pub entry: usize,
}

/// A line of points about a tile apart, from the burrow to the middle of a room.
#[derive(Clone, Debug, PartialEq)]
pub struct Tunnel {
    pub path: Vec<Vec2>,
    pub radius: f32,
}

/// The signed distance to the wall of a room that fills `area`.
pub fn wall_distance(kind: RoomKind, area: Rect, point: Vec2) -> f32 {
    let squareness = match kind {
        RoomKind::WebOfWorlds | RoomKind::Haunt => 0.0,
        RoomKind::CountlessEyes => {
            let beyond = (point - area.center()).abs() - area.half_size();
            return beyond.max(Vec2::ZERO).length() + beyond.max_element().min(0.0);
        }
        RoomKind::Midden | RoomKind::Loom => 0.8,
        _ => 0.35,
    };
    oval_distance(point, area, squareness)
}

#[derive(Resource, Clone, Debug)]
pub struct Page {
    /// Each tile's distance from the nearest hollow: negative where it is open.
    tiles: Grid<f32>,
    pub digs: Vec<Dig>,
    /// The middle of the finger-wide forest, where the way down begins.
    pub forest: f32,
    /// The middle of the first caves, round which the burrow grows.
    pub heart: Vec2,
    /// Rock near the forest that is left to the spiderlings.
    nursery: Rect,
    /// Empty natural caves, which a newcomer takes before she digs.
    pub caves: Vec<Rect>,
    dice: Dice,
    entries_seen: usize,
}

pub fn plugin(app: &mut App) {
    app.add_observer(draw_on_the_page);
}

fn draw_on_the_page(happening: On<Happening>, mut commands: Commands, page: Option<ResMut<Page>>, age: Res<Age>) {
    if let Happening::Founded { founders } = &*happening {
        return commands.insert_resource(Page::founded(&age.seed, founders.len() as u32));
    }
    let mut page = page.expect("founding comes first");
    page.entries_seen += 1;
    match *happening {
        Happening::Dug { room, kind: RoomKind::Haunt, .. } => page.begin_the_haunt(room),
        Happening::Dug { room, kind, .. } => page.dig(room, kind),
        Happening::HauntGrew { room } => page.dig(room, RoomKind::Haunt),
        _ => {}
    }
}

impl Page {
    fn blank(seed: &Seed) -> Self {
        let tiles =
            Grid::from_fn(IRect::from_corners(IVec2::ZERO, SIZE), |at| (centre_of(at).y - SURFACE).min(DEEP_ROCK));
        Self {
            tiles,
            digs: Vec::new(),
            forest: 0.0,
            heart: Vec2::ZERO,
            nursery: Rect::EMPTY,
            caves: Vec::new(),
            dice: seed.dice("page"),
            entries_seen: 0,
        }
    }

    pub fn bounds(&self) -> IRect {
        self.tiles.bounds()
    }

    /// The area of a room; for the Haunt, of its first chamber.
    pub fn area_of(&self, room: RoomId) -> Rect {
        self.digs.iter().find(|dig| dig.room == room).expect("every room is on the page").area
    }

    fn clearance(&self, point: Vec2) -> f32 {
        *self.tiles.nearest(cell_of(point))
    }

    fn carve(&mut self, room: RoomId, kind: RoomKind, area: Rect, tunnel: Tunnel) {
        self.hollow(area, |point| wall_distance(kind, area, point));
        for leg in tunnel.path.windows(2) {
            let around = bounding(leg).inflate(tunnel.radius);
            self.hollow(around, |point| segment_distance(point, leg[0], leg[1]) - tunnel.radius);
        }
        self.digs.push(Dig { room, kind, area, tunnel, entry: self.entries_seen });
    }

    fn hollow(&mut self, area: Rect, distance: impl Fn(Vec2) -> f32) {
        self.tiles.edit(covering(area.inflate(DEEP_ROCK)), |at, tile| *tile = tile.min(distance(centre_of(at))));
    }

    /// When nothing fits, the page grows downward by a half-finger.
    fn grow(&mut self) {
        let mut bounds = self.bounds();
        bounds.max.y += HALF_FINGER as i32;
        self.tiles = Grid::from_fn(bounds, |at| self.tiles.get(at).copied().unwrap_or(DEEP_ROCK));
    }
}
