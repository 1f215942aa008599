//! The burrow's map: where each room, tunnel and natural feature lies, in tiles. Nothing here changes a roll of the
//! Age of Spiders.

mod cave_lairs;
mod feature;
mod haunt;
mod homestead;
mod placement;
mod route;
#[cfg(test)]
mod tests;
mod tunnel;
mod upheavals;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

pub use feature::{FeatureKind, MapFeature};
pub use haunt::HAUNT_GRID_STEP;
pub use homestead::{Homestead, Plot};
pub use tunnel::MapTunnel;

use super::model::monster_event::MonsterEvent;
use super::{BurrowState, Era, HistoryEvent, RoomId, RoomKind};
use crate::content::MonsterKind;
use crate::rules::geometry::{bounding_box, cell_of, cells_covering, centre_of, oval_distance, segment_distance};
use crate::rules::{Dice, FloatCell, Grid, Seed};

/// The width of a bead, the source text's smallest measure, in tiles.
pub const BEAD: f32 = 8.0;
/// The length of a thumb, a measure of the source text, in tiles.
pub const THUMB: f32 = 12.0;
/// Half of a [`FINGER`], in tiles.
pub const HALF_FINGER: f32 = 20.0;
/// The length of a finger, the source text's longest measure, in tiles.
pub const FINGER: f32 = 40.0;
/// The map's starting width and height, in tiles. It may grow downward.
pub const MAP_SIZE: IVec2 = IVec2::new(240, 160);
/// The map's width, in [`FINGER`]s.
pub const FINGERS_ACROSS: usize = MAP_SIZE.x as usize / FINGER as usize;
/// The y of the ground's surface, in tiles from the top: a fifth of the way down.
pub const SURFACE_Y: f32 = 32.0;
/// How many even bands of depth lie below the surface.
pub const DEPTH_BANDS: u32 = 6;
/// The y, in tiles, of a lake that is painted behind the rock. Rooms keep above it if they can.
pub const LAKE_Y: f32 = SURFACE_Y + 60.0;
/// How many colours of light a lair may have.
pub const LAIR_HUE_COUNT: usize = 3;
/// The greatest distance from a hollow that a tile records, in tiles.
const MAX_CLEARANCE: f32 = 6.0;

/// One piece of the spiders' digging on the map: a room or a part of one, and the tunnel that leads to it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Excavation {
    pub room: RoomId,
    pub kind: RoomKind,
    pub area: Rect,
    /// From the burrow to the middle of the room.
    pub tunnel: MapTunnel,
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
struct MapTile {
    /// The spiders' own work, and the open air.
    worked: f32,
    natural: f32,
    /// The natural hollows that no room can be dug across: all but dry cracks and passages.
    forbidding: f32,
}

impl FloatCell for MapTile {
    fn figures(&mut self) -> impl Iterator<Item = &mut f32> {
        [&mut self.worked, &mut self.natural, &mut self.forbidding].into_iter()
    }
}

impl MapTile {
    /// A tile of solid rock, far from any hollow.
    const ROCK: Self = Self { worked: MAX_CLEARANCE, natural: MAX_CLEARANCE, forbidding: MAX_CLEARANCE };

    /// The distance to the nearest hollow, dug or natural: negative where the tile is open.
    fn clearance(self) -> f32 {
        self.worked.min(self.natural)
    }
}

/// The side-on map of the burrow: its tiles, dug rooms and natural features. Units are tiles, and y runs downward.
#[derive(Resource, Clone, Debug, Serialize, Deserialize)]
pub struct BurrowMap {
    tiles: Grid<MapTile>,
    pub digs: Vec<Excavation>,
    pub features: Vec<MapFeature>,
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
    app.add_observer(update_burrow_map);
}

/// Creates the map on the world's first event, and adds to it whatever each later event digs or upheaves.
fn update_burrow_map(
    happening: On<HistoryEvent>,
    mut commands: Commands,
    page: Option<ResMut<BurrowMap>>,
    age: Res<BurrowState>,
) {
    if *happening == HistoryEvent::Dawn {
        return commands.insert_resource(BurrowMap::blank(&age.seed));
    }
    let mut page = page.expect("the dawn comes first");
    page.entries_seen += 1;
    match &*happening {
        HistoryEvent::Upheaved(upheaval) => page.add_upheaval(upheaval, age.era == Era::Disaster),
        HistoryEvent::Founded { founders } => page.dig_founder_lairs(founders.len() as u32),
        &HistoryEvent::Dug { room, kind: RoomKind::Haunt, .. } => page.dig_first_haunt_chambers(room),
        &HistoryEvent::Dug { room, kind, .. } => page.dig_room(room, kind),
        &HistoryEvent::HauntGrew { room } => page.dig_room(room, RoomKind::Haunt),
        HistoryEvent::InTheRuin(MonsterEvent::Went { monster, path, .. }) if monster.kind == MonsterKind::Ankheg => {
            page.add_feature(
                FeatureKind::Passage,
                None,
                Some(MapTunnel { path: path.clone(), radius: tunnel::TUNNEL_RADIUS }),
            );
        }
        _ => {}
    }
}

impl BurrowMap {
    /// Creates a map of solid rock under open air, with a homestead plan picked by the seed.
    fn blank(seed: &Seed) -> Self {
        let tile = |at: IVec2| MapTile { worked: (centre_of(at).y - SURFACE_Y).min(MAX_CLEARANCE), ..MapTile::ROCK };
        let mut page = Self {
            tiles: Grid::from_fn(IRect::from_corners(IVec2::ZERO, MAP_SIZE), tile),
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
        page.apply_homestead_plan(plan);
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
    pub fn excavation_of(&self, room: RoomId) -> &Excavation {
        self.digs.iter().find(|dig| dig.room == room).expect("every room is on the page")
    }

    /// The x of the painted lake's waterfall, in tiles.
    pub fn waterfall_x(&self) -> f32 {
        self.homestead.waterfall
    }

    /// The homestead's spot for a natural cave, if no cave came to lie there.
    pub fn empty_nook(&self) -> Option<Vec2> {
        self.homestead.nook
    }

    /// The rectangle that a room fills, in tiles; for the Haunt, its first chamber.
    pub fn area_of(&self, room: RoomId) -> Rect {
        self.excavation_of(room).area
    }

    /// The rock that may be dug: the map under the surface, less a margin in tiles.
    fn diggable_area(&self, margin: f32) -> Rect {
        let page = self.bounds().as_rect().inflate(-margin);
        Rect { min: page.min.with_y(SURFACE_Y + margin * 0.7), ..page }
    }

    /// The tile at a point, or the nearest if the point is off the map.
    fn tile(&self, point: Vec2) -> MapTile {
        *self.tiles.nearest(cell_of(point))
    }

    /// Hollows out a room and its tunnel, and records the [`Excavation`].
    fn carve_room(&mut self, room: RoomId, kind: RoomKind, area: Rect, tunnel: MapTunnel) {
        self.carve_shape(area, |tile| &mut tile.worked, |point| wall_distance(kind, area, point));
        self.carve_tunnel(&tunnel, |tile| &mut tile.worked);
        let hue = (kind == RoomKind::Lair).then(|| self.rarest_hue_near(area.center()));
        self.digs.push(Excavation { room, kind, area, tunnel, entry: self.entries_seen, hue });
    }

    /// Picks the colour of light that the lairs near a place use least.
    fn rarest_hue_near(&mut self, place: Vec2) -> usize {
        let first = self.dice.d(LAIR_HUE_COUNT as u32) as usize;
        let nearness = |hue: &usize| {
            let lairs = self.digs.iter().filter(|dig| dig.hue == Some(*hue));
            lairs.map(|dig| (1e4 / dig.area.center().distance(place)) as u32).sum::<u32>()
        };
        (0..LAIR_HUE_COUNT).map(|hue| (first + hue) % LAIR_HUE_COUNT).min_by_key(nearness).unwrap_or_default()
    }

    /// Hollows out a tunnel, in the distance field that `sort` selects.
    fn carve_tunnel(&mut self, tunnel: &MapTunnel, sort: fn(&mut MapTile) -> &mut f32) {
        for leg in tunnel.path.windows(2) {
            let around = bounding_box(leg).inflate(tunnel.radius);
            self.carve_shape(around, sort, |point| segment_distance(point, leg[0], leg[1]) - tunnel.radius);
        }
    }

    /// Hollows out the shape that a signed `distance` function gives, in the distance field that `sort` selects.
    fn carve_shape(&mut self, area: Rect, sort: fn(&mut MapTile) -> &mut f32, distance: impl Fn(Vec2) -> f32) {
        self.tiles.edit(cells_covering(area.inflate(MAX_CLEARANCE)), |at, tile| {
            let nearest = sort(tile);
            *nearest = nearest.min(distance(centre_of(at)));
        });
    }

    /// Adds a [`HALF_FINGER`] of solid rock to the bottom of the map, for when nothing fits.
    fn grow_downward(&mut self) {
        let mut bounds = self.bounds();
        bounds.max.y += HALF_FINGER as i32;

        self.tiles = Grid::from_fn(bounds, |at| self.tiles.get(at).copied().unwrap_or(MapTile::ROCK));
    }
}
