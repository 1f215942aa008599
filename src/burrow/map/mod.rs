//! The burrow's map: where each room, tunnel and natural feature lies, in tiles. Nothing here changes a roll of the
//! Age of Spiders.

mod feature;
mod founding;
mod geology;
mod halls;
mod haunt;
mod placement;
mod reuse;
mod route;
#[cfg(test)]
mod tests;
mod tunnel;
mod tunnelling;
mod upheavals;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

pub use feature::{FeatureKind, MapFeature};
pub use geology::Geology;
pub use halls::hall_size;
pub use haunt::HAUNT_GRID_STEP;
pub use tunnel::MapTunnel;

use super::model::elder_event::{ElderDeed, ElderEvent, HallSite};
use super::model::monster_event::{MonsterEvent, MovePurpose};
use super::{BurrowState, Era, HistoryEvent, RoomId, RoomKind};
use crate::content::{CavernKind, ElderPeople, MonsterKind};
use crate::rules::geometry::{bounding_box, cell_of, cells_covering, centre_of, oval_distance, segment_distance};
use crate::rules::{Dice, FloatCell, Grid, Seed};
use tunnel::TUNNEL_RADIUS;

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
    #[serde(default)]
    pub origin: RoomOrigin,
    /// The tiles of its tunnel that were cut through rock, from wall to wall.
    #[serde(default)]
    pub newly_dug: f32,
}

/// What was there before a room of the spiders'.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum RoomOrigin {
    #[default]
    Rock,
    Cave,
    Hall(ElderPeople),
}

/// Where a room is to be dug, and the tunnel to it.
#[derive(Clone)]
struct RoomSite {
    area: Rect,
    tunnel: MapTunnel,
    origin: RoomOrigin,
}

/// The distance between two rectangles, or 0 if they touch or overlap.
pub fn rect_gap(a: Rect, b: Rect) -> f32 {
    (a.min - b.max).max(b.min - a.max).max(Vec2::ZERO).length()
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
    /// The point round which the burrow grows: between its founding caves and the way in.
    pub heart: Vec2,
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
        HistoryEvent::Elders(ElderEvent { people, deed: ElderDeed::Built(kind, site), .. }) => {
            page.add_hall(*people, *kind, site)
        }
        HistoryEvent::Founded { founders } => page.dig_founder_lairs(founders.len() as u32, &Geology::of(&age.seed)),
        &HistoryEvent::Dug { room, kind: RoomKind::Haunt, .. } => page.begin_haunt(room, &Geology::of(&age.seed)),
        &HistoryEvent::Dug { room, kind, .. } => page.dig_room(room, kind, &Geology::of(&age.seed)),
        &HistoryEvent::HauntGrew { room } => page.dig_room(room, RoomKind::Haunt, &Geology::of(&age.seed)),
        HistoryEvent::InTheRuin(MonsterEvent::Went { monster, path, purpose, .. })
            if monster.kind == MonsterKind::Ankheg || *purpose == MovePurpose::Digging =>
        {
            page.add_feature(FeatureKind::Passage, None, Some(MapTunnel { path: path.clone(), radius: TUNNEL_RADIUS }));
        }
        HistoryEvent::InTheRuin(MonsterEvent::Appeared { site: HallSite { area: Some(area), path }, .. }) => {
            let tunnel = MapTunnel { path: path.clone(), radius: TUNNEL_RADIUS };
            page.add_feature(FeatureKind::Cave(CavernKind::Empty, 0), Some(*area), Some(tunnel));
        }
        _ => {}
    }
}

impl BurrowMap {
    /// Creates a map of solid rock under open air.
    fn blank(seed: &Seed) -> Self {
        let tile = |at: IVec2| MapTile { worked: (centre_of(at).y - SURFACE_Y).min(MAX_CLEARANCE), ..MapTile::ROCK };
        Self {
            tiles: Grid::from_fn(IRect::from_corners(IVec2::ZERO, MAP_SIZE), tile),
            digs: Vec::new(),
            features: Vec::new(),
            forest: 0.0,
            heart: Vec2::ZERO,
            dice: seed.dice("page"),
            entries_seen: 0,
        }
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

    /// The distance from this tile to the nearest hollow, in tiles: negative where it is open.
    pub fn clearance(&self, cell: IVec2) -> f32 {
        self.tiles.nearest(cell).clearance()
    }

    /// The excavation that made a room; for the Haunt, its first chamber.
    pub fn excavation_of(&self, room: RoomId) -> &Excavation {
        self.digs.iter().find(|dig| dig.room == room).expect("every room is on the page")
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

    /// Hollows out a room and its tunnel, and records the [`Excavation`]. It takes over any hall that it breaks into.
    fn carve_room(&mut self, room: RoomId, kind: RoomKind, RoomSite { area, tunnel, origin }: RoomSite) {
        let (newly_dug, entry) = (self.length_through_rock(kind, area, &tunnel), self.entries_seen);
        self.carve_shape(area, |tile| &mut tile.worked, |point| wall_distance(kind, area, point));
        self.carve_tunnel(&tunnel, |tile| &mut tile.worked);
        for hall in self.features.iter_mut().filter(|feature| feature.is_hall_in(area)) {
            hall.taken.get_or_insert(entry);
        }
        let hue = (kind == RoomKind::Lair).then(|| self.rarest_hue_near(area.center()));
        self.digs.push(Excavation { room, kind, area, tunnel, entry, hue, origin, newly_dug });
    }

    /// Runs a search that reads the map and rolls the map's dice.
    fn search<T>(&mut self, search: impl FnOnce(&Self, &mut Dice) -> T) -> T {
        let mut dice = self.dice.clone();
        let found = search(self, &mut dice);
        self.dice = dice;
        found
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
