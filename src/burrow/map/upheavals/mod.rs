//! Lays out each upheaval as natural features on the map, at the sizes that the rules give.

mod river;

use bevy::prelude::*;
use pathfinding::prelude::bfs;

use super::tunnel::TUNNEL_RADIUS;
use super::{
    BEAD, BurrowMap, DEPTH_BANDS, FINGER, FeatureKind, HALF_FINGER, MAP_SIZE, MapFeature, MapTunnel, SURFACE_Y, THUMB,
    rect_gap,
};
use crate::burrow::model::upheaval::{Upheaval, UpheavalKind};
use crate::content::CavernKind;
use crate::rules::Dice;
use crate::rules::geometry::{NEIGHBOUR_OFFSETS, cell_of, cells, cells_covering, centre_of};

/// How many tiles a river, vein or rift runs on past the map's edges, out of sight.
const OVERRUN: f32 = 24.0;
/// The width and height of a natural cave, in tiles.
const CAVE_SIZE: Vec2 = Vec2::splat(BEAD);

/// The y of the middle of a band of depth, in tiles. Depth 0 is the surface.
fn depth_y(depth: u32) -> f32 {
    SURFACE_Y + (depth as f32 - 0.5).max(0.0) * (MAP_SIZE.y as f32 - SURFACE_Y) / DEPTH_BANDS as f32
}

/// An upheaval's features as they are laid out, before they are added to the map.
struct UpheavalLayout<'a> {
    page: &'a BurrowMap,
    dice: &'a mut Dice,
    /// Where it may fall.
    within: Rect,
    /// A disaster cuts through whatever is there. What comes before the spiders finds clear rock if it can.
    is_ruinous: bool,
    made: Vec<MapFeature>,
}

impl BurrowMap {
    /// Lays out an upheaval's features and adds them to the map. `is_ruinous` is true of the Great Disaster.
    pub(super) fn add_upheaval(&mut self, upheaval: &Upheaval, is_ruinous: bool) {
        // Ruling: the Great Disaster falls within the spread of the burrow.
        let burrow = self.digs.iter().fold(Rect::EMPTY, |all, dig| all.union(dig.area));
        let within = if is_ruinous { burrow.intersect(self.diggable_area(14.0)) } else { self.diggable_area(14.0) };
        let dice = &mut Dice::new(upheaval.key);
        let mut layout = UpheavalLayout { page: self, dice, within, is_ruinous, made: Vec::new() };
        layout.add_features_for(&upheaval.shape);
        layout.made.into_iter().for_each(|feature| self.add_feature(feature.kind, feature.area, feature.tunnel));
    }

    /// Whether no hollow leads from a place to the sky or to an edge of the map.
    pub(super) fn is_cut_off(&self, place: Vec2) -> bool {
        let is_open = |at: &IVec2| self.tiles.get(*at).is_none_or(|tile| tile.clearance() < 0.0);
        let is_out = |at: &IVec2| self.tiles.get(*at).is_none() || centre_of(*at).y < SURFACE_Y;
        bfs(&cell_of(place), |&at| NEIGHBOUR_OFFSETS.map(|side| at + side).into_iter().filter(is_open), is_out)
            .is_none()
    }
}

impl UpheavalLayout<'_> {
    /// Adds a feature to the layout.
    fn add_feature(&mut self, kind: FeatureKind, area: Option<Rect>, tunnel: Option<MapTunnel>) {
        self.made.push(MapFeature { kind, area, tunnel, entry: 0, taken: None });
    }

    /// Lays out the features of one kind of upheaval.
    fn add_features_for(&mut self, shape: &UpheavalKind) {
        match shape {
            UpheavalKind::Mithral => (0..2).for_each(|_| {
                let area = self.random_area(Vec2::new(HALF_FINGER, 13.0));
                self.add_feature(FeatureKind::Mithral, Some(area), None);
            }),
            UpheavalKind::Caverns(caves) => caves.iter().for_each(|&(cavern, gems)| self.add_cave(cavern, gems)),
            UpheavalKind::GoldVein(depths) => self.add_gold_vein(*depths),
            UpheavalKind::CaveComplex => self.add_cave_complex(),
            UpheavalKind::River(river) => self.add_river(river),
            UpheavalKind::Wyrm => {
                let area = self.random_area(Vec2::new(2.0 * BEAD, 11.0));
                self.add_feature(FeatureKind::WyrmsDen, Some(area), None);
            }
            UpheavalKind::Earthquake => self.add_earthquake(),
            UpheavalKind::Volcano => self.add_volcano(),
            UpheavalKind::Plague => self.add_plague(),
            UpheavalKind::FallenStar => self.add_fallen_star(),
        }
    }

    /// Picks a random point within the area where the upheaval may fall.
    fn random_point(&mut self) -> Vec2 {
        let Rect { min, max } = self.within;
        Vec2::new(self.dice.between(min.x, max.x), self.dice.between(min.y, max.y)).round()
    }

    /// Picks a random area of this size. Before the spiders, it tries up to 60 times for clear rock.
    fn random_area(&mut self, size: Vec2) -> Rect {
        let mut area = Rect::from_center_size(self.random_point(), size);
        for _ in 0..if self.is_ruinous { 0 } else { 60 } {
            let mut others = self.page.features.iter().chain(&self.made).filter_map(|feature| feature.area);
            let is_clear = cells(cells_covering(area)).all(|at| self.page.tiles.nearest(at).clearance() > 3.0)
                && others.all(|other| rect_gap(other, area) > 3.0);
            if is_clear {
                break;
            }
            area = Rect::from_center_size(self.random_point(), size);
        }
        area
    }

    /// Adds a finger-long passage, roughly along `heading`, that has `middle` halfway along it.
    fn add_cross_passage(&mut self, middle: Vec2, heading: Vec2) {
        let half = Vec2::from_angle(self.dice.between(-0.5, 0.5)).rotate(heading) * FINGER / 2.0;
        let rock = self.page.diggable_area(4.0);
        let ends = [middle - half, middle + half].map(|end| end.clamp(rock.min, rock.max));
        let [first, second] = [(ends[0], middle), (middle, ends[1])]
            .map(|(from, to)| MapTunnel::winding(self.dice, from, to, TUNNEL_RADIUS));
        self.add_feature(
            FeatureKind::Passage,
            None,
            Some(MapTunnel { path: [first.path, second.path].concat(), radius: TUNNEL_RADIUS }),
        );
    }

    /// Adds one natural cave.
    fn add_cave(&mut self, cavern: CavernKind, gems: u32) {
        let area = self.random_area(CAVE_SIZE);
        self.add_feature(FeatureKind::Cave(cavern, gems), Some(area), None);
        if cavern == CavernKind::Tunnel {
            self.add_cross_passage(area.center(), Vec2::X);
        }
    }

    /// Adds a vein of gold across the map, from one depth on the left to another on the right.
    fn add_gold_vein(&mut self, [left, right]: [u32; 2]) {
        let (from, to) = (Vec2::new(-OVERRUN, depth_y(left)), Vec2::new(MAP_SIZE.x as f32 + OVERRUN, depth_y(right)));
        let vein = MapTunnel::ragged(self.dice, from, to, 1.2, 2.2).smoothed(4);
        self.add_feature(FeatureKind::Gold, None, Some(vein));
    }

    /// Adds three beast caves, joined by a passage.
    fn add_cave_complex(&mut self) {
        let middle = self.random_area(Vec2::new(26.0 + BEAD, 8.0 + BEAD)).center();
        let lean = *self.dice.pick(&[-4.0, 4.0]);
        let places = [(-13.0, lean), (0.0, -lean), (13.0, lean * 0.5)].map(|offset| middle + Vec2::from(offset));
        for place in places {
            self.add_feature(
                FeatureKind::Cave(CavernKind::Beast, 0),
                Some(Rect::from_center_size(place, CAVE_SIZE)),
                None,
            );
        }
        self.add_feature(FeatureKind::Passage, None, Some(MapTunnel::through(&places, TUNNEL_RADIUS).smoothed(2)));
    }

    /// Adds one rift across the map and one down it, each crossed by two passages.
    fn add_earthquake(&mut self) {
        let (centre, page) = (self.random_point(), self.page.bounds().as_rect());
        let mut lean = |most: f32| self.dice.between(-most, most);
        let level = |y: f32| y.max(SURFACE_Y + 8.0);
        let across = [-OVERRUN, page.max.x + OVERRUN].map(|x| Vec2::new(x, level(centre.y + lean(18.0))));
        let down = [SURFACE_Y - 2.0, page.max.y + OVERRUN].map(|y| Vec2::new(centre.x + lean(12.0), y));
        for [from, to] in [across, down] {
            let rift = MapTunnel::ragged(self.dice, from, to, 1.8, 3.4);
            let crossings = [self.dice.between(0.2, 0.4), self.dice.between(0.55, 0.75)]
                .map(|part| rift.path[(part * rift.path.len() as f32) as usize]);
            self.add_feature(FeatureKind::Rift, None, Some(rift));
            for middle in crossings {
                self.add_cross_passage(middle, (to - from).normalize().perp());
            }
        }
    }

    /// Adds a lava chamber near the bottom of the map, with a shaft to the surface.
    fn add_volcano(&mut self) {
        let centre = self.random_point().with_y(self.page.bounds().max.y as f32 - 16.0);
        let vent = Vec2::new(centre.x + self.dice.between(-8.0, 8.0), SURFACE_Y - 2.0);
        let shaft = MapTunnel::ragged(self.dice, centre, vent, 2.0, 2.6).smoothed(5);
        self.add_feature(
            FeatureKind::Lava,
            Some(Rect::from_center_size(centre, Vec2::new(2.0 * THUMB, 16.0))),
            Some(shaft),
        );
    }

    /// Fills every sealed cave with plague, or adds three plague caves if none is sealed.
    fn add_plague(&mut self) {
        let caves =
            self.page.features.iter().filter(|cave| matches!(cave.kind, FeatureKind::Cave(..) | FeatureKind::WyrmsDen));
        let mut sealed: Vec<Rect> =
            caves.filter_map(|cave| cave.area).filter(|area| self.page.is_cut_off(area.center())).collect();
        sealed.dedup();
        if sealed.is_empty() {
            (0..3).for_each(|_| self.add_cave(CavernKind::Plague, 0));
        }
        for area in sealed {
            self.add_feature(FeatureKind::Cave(CavernKind::Plague, 0), Some(area), None);
        }
    }

    /// Adds a crater at the surface, with three rifts running down from it.
    fn add_fallen_star(&mut self) {
        let centre = self.random_point().with_y(SURFACE_Y);
        self.add_feature(
            FeatureKind::Crater,
            Some(Rect::from_center_size(centre, Vec2::new(HALF_FINGER + 4.0, 16.0))),
            None,
        );
        let floor = centre + Vec2::Y * 5.0;
        for angle in [0.65, 1.57, 2.5] {
            let end = floor + Vec2::from_angle(angle + self.dice.between(-0.25, 0.25)) * FINGER;
            let crack = MapTunnel::ragged(self.dice, floor, end, TUNNEL_RADIUS, 2.2);
            self.add_feature(FeatureKind::Rift, None, Some(crack));
        }
    }
}
