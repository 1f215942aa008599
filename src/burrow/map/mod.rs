//! The burrow's map: where each room, tunnel and natural feature lies, in tiles. Nothing here changes a roll of the
//! Age of Spiders.

mod feature;
mod haunt;
mod homestead;
mod route;
mod siting;
#[cfg(test)]
mod tests;
mod tunnel;
mod upheavals;
mod widening;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

pub use feature::{Feature, FeatureKind};
pub use haunt::LATTICE;
pub use homestead::{Homestead, Plot};
pub use tunnel::Tunnel;

use super::model::doing::Doing;
use super::{Age, Era, Happening, RoomId, RoomKind};
use crate::content::MonsterKind;
use crate::rules::geometry::{bounding, cell_of, centre_of, covering, oval_distance, segment_distance};
use crate::rules::{Dice, Distances, Grid, Seed};

/// The width of a bead, the source text's smallest measure, in tiles.
pub const BEAD: f32 = 8.0;
/// The length of a thumb, a measure of the source text, in tiles.
pub const THUMB: f32 = 12.0;
/// Half of a [`FINGER`], in tiles.
pub const HALF_FINGER: f32 = 20.0;
/// The length of a finger, the source text's longest measure, in tiles.
pub const FINGER: f32 = 40.0;
/// The map's starting width and height, in tiles. It may grow downward.
pub const SIZE: IVec2 = IVec2::new(240, 160);
/// The map's width, in [`FINGER`]s.
pub const FINGERS_ACROSS: usize = SIZE.x as usize / FINGER as usize;
/// The y of the ground's surface, in tiles from the top: a fifth of the way down.
pub const SURFACE: f32 = 32.0;
/// How many even bands of depth lie below the surface.
pub const DEPTHS: u32 = 6;
/// The y, in tiles, of a lake that is painted behind the rock. Rooms keep above it if they can.
pub const MERE: f32 = SURFACE + 60.0;
/// How many colours of light a lair may have.
pub const HUES: usize = 3;
/// The greatest distance from a hollow that a tile records, in tiles.
const DEEP_ROCK: f32 = 6.0;

/// One piece of the spiders' digging on the map: a room or a part of one, and the tunnel that leads to it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Dig {
    pub room: RoomId,
    pub kind: RoomKind,
    pub area: Rect,
    /// From the burrow to the middle of the room.
    pub tunnel: Tunnel,
    /// The index of the history entry that made it.
    pub entry: usize,
    /// Which of the [`LAIR_HUE_COUNT`] colours lights it, if it is a lair.
    #[serde(default)]
    pub hue: Option<usize>,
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

/// A tile's distance from the nearest hollow of each sort, in tiles: negative where it is open.
#[derive(Clone, Copy, Debug, Default)]
struct Tile {
    /// The spiders' own work, and the open air.
    worked: f32,
    natural: f32,
    /// The natural hollows that no room can be dug across: all but dry cracks and passages.
    forbidding: f32,
}

impl Distances for Tile {
    fn figures(&mut self) -> impl Iterator<Item = &mut f32> {
        [&mut self.worked, &mut self.natural, &mut self.forbidding].into_iter()
    }
}

impl Tile {
    /// A tile of solid rock, far from any hollow.
    const ROCK: Self = Self { worked: DEEP_ROCK, natural: DEEP_ROCK, forbidding: DEEP_ROCK };

    /// The distance to the nearest hollow, dug or natural: negative where the tile is open.
    fn clearance(self) -> f32 {
        self.worked.min(self.natural)
    }
}

/// The side-on map of the burrow: its tiles, dug rooms and natural features. Units are tiles, and y runs downward.
#[derive(Resource, Clone, Debug, Serialize, Deserialize)]
pub struct Page {
    tiles: Grid<Tile>,
    pub digs: Vec<Dig>,
    pub features: Vec<Feature>,
    /// The x of the middle of the finger-wide forest, where the way down begins.
    pub forest: f32,
    /// The middle of the homestead, round which the burrow grows.
    pub heart: Vec2,
    /// Rock near the forest that is left to the spiderlings.
    nursery: Rect,
    #[serde(default)]
    pub homestead: Homestead,
    dice: Dice,
    /// The index of the latest history entry.
    entries_seen: usize,
}

pub fn plugin(app: &mut App) {
    app.add_observer(draw_on_the_page);
}

/// Creates the map on the world's first event, and adds to it whatever each later event digs or upheaves.
fn draw_on_the_page(happening: On<Happening>, mut commands: Commands, page: Option<ResMut<Page>>, age: Res<Age>) {
    if *happening == Happening::Dawn {
        return commands.insert_resource(Page::blank(&age.seed));
    }
    let mut page = page.expect("the dawn comes first");
    page.entries_seen += 1;
    match &*happening {
        Happening::Upheaved(upheaval) => page.upheave(upheaval, age.era == Era::Disaster),
        Happening::Founded { founders } => page.found(founders.len() as u32),
        &Happening::Dug { room, kind: RoomKind::Haunt, .. } => page.begin_the_haunt(room),
        &Happening::Dug { room, kind, .. } => page.dig(room, kind),
        &Happening::HauntGrew { room } => page.dig(room, RoomKind::Haunt),
        Happening::InTheRuin(Doing::Went { monster, path, .. }) if monster.kind == MonsterKind::Ankheg => {
            page.add(FeatureKind::Passage, None, Some(Tunnel { path: path.clone(), radius: tunnel::RADIUS }));
        }
        _ => {}
    }
}

impl Page {
    /// Creates a map of solid rock under open air, with a homestead plan picked by the seed.
    fn blank(seed: &Seed) -> Self {
        let tile = |at: IVec2| Tile { worked: (centre_of(at).y - SURFACE).min(DEEP_ROCK), ..Tile::ROCK };
        let mut page = Self {
            tiles: Grid::from_fn(IRect::from_corners(IVec2::ZERO, SIZE), tile),
            digs: Vec::new(),
            features: Vec::new(),
            forest: 0.0,
            heart: Vec2::ZERO,
            nursery: Rect::EMPTY,
            homestead: default(),
            dice: seed.dice("page"),
            entries_seen: 0,
        };
        let plan = page.dice.pick(homestead::plans());
        page.stake_out(plan);
        page
    }

    /// The map's extent, in tiles.
    pub fn bounds(&self) -> IRect {
        self.tiles.bounds()
    }

    /// Whether the spiders have dug out this tile, or it is open air.
    pub fn is_dug(&self, cell: IVec2) -> bool {
        self.tiles.get(cell).is_some_and(|tile| tile.worked < 0.0)
    }

    /// Whether this tile is hollow, by anyone's work or by nature.
    pub fn is_open(&self, cell: IVec2) -> bool {
        self.tiles.get(cell).is_some_and(|tile| tile.clearance() < 0.0)
    }

    /// The excavation that made a room; for the Haunt, its first chamber.
    pub fn dig_of(&self, room: RoomId) -> &Dig {
        self.digs.iter().find(|dig| dig.room == room).expect("every room is on the page")
    }

    /// The x of the painted lake's waterfall, in tiles.
    pub fn waterfall(&self) -> f32 {
        self.homestead.waterfall
    }

    /// The homestead's spot for a natural cave, if no cave came to lie there.
    pub fn empty_nook(&self) -> Option<Vec2> {
        self.homestead.nook
    }

    /// The rectangle that a room fills, in tiles; for the Haunt, its first chamber.
    pub fn area_of(&self, room: RoomId) -> Rect {
        self.dig_of(room).area
    }

    /// The rock that may be dug: the map under the surface, less a margin in tiles.
    fn rock(&self, margin: f32) -> Rect {
        let page = self.bounds().as_rect().inflate(-margin);
        Rect { min: page.min.with_y(SURFACE + margin * 0.7), ..page }
    }

    /// The tile at a point, or the nearest if the point is off the map.
    fn tile(&self, point: Vec2) -> Tile {
        *self.tiles.nearest(cell_of(point))
    }

    /// Hollows out a room and its tunnel, and records the [`Excavation`].
    fn carve(&mut self, room: RoomId, kind: RoomKind, area: Rect, tunnel: Tunnel) {
        self.hollow(area, |tile| &mut tile.worked, |point| wall_distance(kind, area, point));
        self.bore(&tunnel, |tile| &mut tile.worked);
        let hue = (kind == RoomKind::Lair).then(|| self.rarest_hue_near(area.center()));
        self.digs.push(Dig { room, kind, area, tunnel, entry: self.entries_seen, hue });
    }

    /// Picks the colour of light that the lairs near a place use least.
    fn rarest_hue_near(&mut self, place: Vec2) -> usize {
        let first = self.dice.d(HUES as u32) as usize;
        let nearness = |hue: &usize| {
            let lairs = self.digs.iter().filter(|dig| dig.hue == Some(*hue));
            lairs.map(|dig| (1e4 / dig.area.center().distance(place)) as u32).sum::<u32>()
        };
        (0..HUES).map(|hue| (first + hue) % HUES).min_by_key(nearness).unwrap_or_default()
    }

    /// Hollows out a tunnel, in the distance field that `sort` selects.
    fn bore(&mut self, tunnel: &Tunnel, sort: fn(&mut Tile) -> &mut f32) {
        for leg in tunnel.path.windows(2) {
            let around = bounding(leg).inflate(tunnel.radius);
            self.hollow(around, sort, |point| segment_distance(point, leg[0], leg[1]) - tunnel.radius);
        }
    }

    /// Hollows out the shape that a signed `distance` function gives, in the distance field that `sort` selects.
    fn hollow(&mut self, area: Rect, sort: fn(&mut Tile) -> &mut f32, distance: impl Fn(Vec2) -> f32) {
        self.tiles.edit(covering(area.inflate(DEEP_ROCK)), |at, tile| {
            let nearest = sort(tile);
            *nearest = nearest.min(distance(centre_of(at)));
        });
    }

    /// Adds a [`HALF_FINGER`] of solid rock to the bottom of the map, for when nothing fits.
    fn grow(&mut self) {
        let mut bounds = self.bounds();
        bounds.max.y += HALF_FINGER as i32;

        self.tiles = Grid::from_fn(bounds, |at| self.tiles.get(at).copied().unwrap_or(Tile::ROCK));
    }
}
