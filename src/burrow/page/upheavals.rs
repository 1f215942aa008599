//! Draws each upheaval, at the sizes that the rules give.

use bevy::prelude::*;
use pathfinding::prelude::bfs;

use super::siting::gap;
use super::tunnel::RADIUS;
use super::{BEAD, DEPTHS, FINGER, FeatureKind, HALF_FINGER, Page, SIZE, SURFACE, THUMB, Tunnel};
use crate::burrow::upheaval::{River, Shape, Upheaval};
use crate::rules::Dice;
use crate::rules::book::{Cavern, Reach};
use crate::rules::geometry::{SIDES, cell_of, cells, centre_of, covering};

/// What crosses the page runs on this far past its edges, out of sight.
const OVERRUN: f32 = 24.0;
const CAVE: Vec2 = Vec2::splat(BEAD);

/// The middle of a depth. Depth 0 is the surface.
fn level(depth: u32) -> f32 {
    SURFACE + (depth as f32 - 0.5).max(0.0) * (SIZE.y as f32 - SURFACE) / DEPTHS as f32
}

struct Drawing<'a> {
    page: &'a mut Page,
    dice: Dice,
    /// Where it may fall.
    within: Rect,
    /// A disaster cuts through whatever is there. What comes before the spiders finds clear rock if it can.
    is_ruinous: bool,
}

impl Page {
    pub(super) fn upheave(&mut self, upheaval: &Upheaval, is_ruinous: bool) {
        // Ruling: the Great Disaster falls within the spread of the burrow.
        let burrow = self.digs.iter().fold(Rect::EMPTY, |all, dig| all.union(dig.area));
        let within = if is_ruinous { burrow.intersect(self.rock(14.0)) } else { self.rock(14.0) };
        let mut drawing = Drawing { page: self, dice: Dice::new(upheaval.key), within, is_ruinous };
        match &upheaval.shape {
            Shape::Mithral => (0..2).for_each(|_| {
                let area = drawing.spot(Vec2::new(HALF_FINGER, 13.0));
                drawing.page.add(FeatureKind::Mithral, Some(area), None);
            }),
            Shape::Caverns(caves) => caves.iter().for_each(|&(cavern, gems)| drawing.cave(cavern, gems)),
            Shape::GoldVein(depths) => drawing.gold_vein(*depths),
            Shape::CaveComplex => drawing.cave_complex(),
            Shape::River(river) => drawing.river(river),
            Shape::Wyrm => {
                let area = drawing.spot(Vec2::new(2.0 * BEAD, 11.0));
                drawing.page.add(FeatureKind::WyrmsDen, Some(area), None);
            }
            Shape::Earthquake => drawing.earthquake(),
            Shape::Volcano => drawing.volcano(),
            Shape::Plague => drawing.plague(),
            Shape::FallenStar => drawing.fallen_star(),
        }
    }

    /// Whether no hollow leads from a place to the sky or to an edge of the page.
    pub(super) fn is_cut_off(&self, place: Vec2) -> bool {
        let is_open = |at: &IVec2| self.tiles.get(*at).is_none_or(|tile| tile.clearance() < 0.0);
        let is_out = |at: &IVec2| self.tiles.get(*at).is_none() || centre_of(*at).y < SURFACE;
        bfs(&cell_of(place), |&at| SIDES.map(|side| at + side).into_iter().filter(is_open), is_out).is_none()
    }
}

impl Drawing<'_> {
    fn anywhere(&mut self) -> Vec2 {
        let Rect { min, max } = self.within;
        Vec2::new(self.dice.between(min.x, max.x), self.dice.between(min.y, max.y)).round()
    }

    fn spot(&mut self, size: Vec2) -> Rect {
        let mut area = Rect::from_center_size(self.anywhere(), size);
        for _ in 0..if self.is_ruinous { 0 } else { 60 } {
            let is_clear = cells(covering(area)).all(|at| self.page.tiles.nearest(at).clearance() > 3.0)
                && self.page.features.iter().filter_map(|feature| feature.area).all(|other| gap(other, area) > 3.0);
            if is_clear {
                break;
            }
            area = Rect::from_center_size(self.anywhere(), size);
        }
        area
    }

    /// A finger-long tunnel that has `middle` halfway along it.
    fn crossing(&mut self, middle: Vec2, heading: Vec2) {
        let half = Vec2::from_angle(self.dice.between(-0.5, 0.5)).rotate(heading) * FINGER / 2.0;
        let rock = self.page.rock(4.0);
        let ends = [middle - half, middle + half].map(|end| end.clamp(rock.min, rock.max));
        let [first, second] =
            [(ends[0], middle), (middle, ends[1])].map(|(from, to)| Tunnel::winding(&mut self.dice, from, to, RADIUS));
        self.page.add(
            FeatureKind::Passage,
            None,
            Some(Tunnel { path: [first.path, second.path].concat(), radius: RADIUS }),
        );
    }

    fn cave(&mut self, cavern: Cavern, gems: u32) {
        let area = self.spot(CAVE);
        self.page.add(FeatureKind::Cave(cavern, gems), Some(area), None);
        if cavern == Cavern::Tunnel {
            self.crossing(area.center(), Vec2::X);
        }
    }

    fn gold_vein(&mut self, [left, right]: [u32; 2]) {
        let (from, to) = (Vec2::new(-OVERRUN, level(left)), Vec2::new(SIZE.x as f32 + OVERRUN, level(right)));
        let vein = Tunnel::ragged(&mut self.dice, from, to, 1.2, 2.2).smoothed(4);
        self.page.add(FeatureKind::Gold, None, Some(vein));
    }

    fn cave_complex(&mut self) {
        let middle = self.spot(Vec2::new(26.0 + BEAD, 8.0 + BEAD)).center();
        let lean = *self.dice.pick(&[-4.0, 4.0]);
        let places = [(-13.0, lean), (0.0, -lean), (13.0, lean * 0.5)].map(|offset| middle + Vec2::from(offset));
        for place in places {
            self.page.add(FeatureKind::Cave(Cavern::Beast, 0), Some(Rect::from_center_size(place, CAVE)), None);
        }
        self.page.add(FeatureKind::Passage, None, Some(Tunnel::through(&places, RADIUS).smoothed(2)));
    }

    fn river(&mut self, river: &River) {
        let mut at = Vec2::new(0.0, level(river.source));
        let (mut corners, mut pools) = (vec![at - Vec2::X * OVERRUN, at], Vec::new());
        for &(reach, depth) in &river.reaches {
            let end = Vec2::new(at.x + FINGER, level(depth) + self.dice.between(0.0, 2.0));
            let middle = at.midpoint(end) + Vec2::Y * self.dice.between(-2.5, 2.5);
            if reach == Reach::Waterfall {
                corners.extend([middle.with_y(at.y), middle.with_y(end.y) + Vec2::X * 1.5]);
            } else if (end.y - at.y).abs() > BEAD {
                // Water lies level, so a slope is a stair of pools.
                let steps = [(0.24, at.y), (0.29, middle.y), (0.68, middle.y), (0.73, end.y)];
                corners.extend(steps.map(|(part, y)| Vec2::new(at.x + part * FINGER, y)));
            } else {
                corners.push(middle);
            }
            pools.extend((reach == Reach::Cave).then_some(middle - Vec2::Y * 1.5));
            corners.push(end);
            at = end;
        }
        if !river.surfaces() {
            corners.push(at + if at.y > SIZE.y as f32 { Vec2::ONE } else { Vec2::X } * OVERRUN);
        }
        self.page.add(FeatureKind::River, None, Some(Tunnel::through(&corners, 2.3).smoothed(4)));
        for pool in pools {
            self.page.add(FeatureKind::Grotto, Some(Rect::from_center_size(pool, Vec2::new(THUMB, BEAD + 1.0))), None);
        }
        if river.surfaces() {
            let lake = Rect::from_center_size(at.with_y(SURFACE), Vec2::new(HALF_FINGER + BEAD, THUMB + 2.0));
            self.page.add(FeatureKind::Lake, Some(lake), None);
        }
    }

    fn earthquake(&mut self) {
        let (centre, page) = (self.anywhere(), self.page.bounds().as_rect());
        let mut lean = |most: f32| self.dice.between(-most, most);
        let level = |y: f32| y.max(SURFACE + 8.0);
        let across = [-OVERRUN, page.max.x + OVERRUN].map(|x| Vec2::new(x, level(centre.y + lean(18.0))));
        let down = [SURFACE - 2.0, page.max.y + OVERRUN].map(|y| Vec2::new(centre.x + lean(12.0), y));
        for [from, to] in [across, down] {
            let rift = Tunnel::ragged(&mut self.dice, from, to, 1.8, 3.4);
            let crossings = [self.dice.between(0.2, 0.4), self.dice.between(0.55, 0.75)]
                .map(|part| rift.path[(part * rift.path.len() as f32) as usize]);
            self.page.add(FeatureKind::Rift, None, Some(rift));
            for middle in crossings {
                self.crossing(middle, (to - from).normalize().perp());
            }
        }
    }

    fn volcano(&mut self) {
        let centre = self.anywhere().with_y(self.page.bounds().max.y as f32 - 16.0);
        let vent = Vec2::new(centre.x + self.dice.between(-8.0, 8.0), SURFACE - 2.0);
        let shaft = Tunnel::ragged(&mut self.dice, centre, vent, 2.0, 2.6).smoothed(5);
        self.page.add(
            FeatureKind::Lava,
            Some(Rect::from_center_size(centre, Vec2::new(2.0 * THUMB, 16.0))),
            Some(shaft),
        );
    }

    fn plague(&mut self) {
        let caves =
            self.page.features.iter().filter(|cave| matches!(cave.kind, FeatureKind::Cave(..) | FeatureKind::WyrmsDen));
        let mut sealed: Vec<Rect> =
            caves.filter_map(|cave| cave.area).filter(|area| self.page.is_cut_off(area.center())).collect();
        sealed.dedup();
        if sealed.is_empty() {
            (0..3).for_each(|_| self.cave(Cavern::Plague, 0));
        }
        for area in sealed {
            self.page.add(FeatureKind::Cave(Cavern::Plague, 0), Some(area), None);
        }
    }

    fn fallen_star(&mut self) {
        let centre = self.anywhere().with_y(SURFACE);
        self.page.add(
            FeatureKind::Crater,
            Some(Rect::from_center_size(centre, Vec2::new(HALF_FINGER + 4.0, 16.0))),
            None,
        );
        let floor = centre + Vec2::Y * 5.0;
        for angle in [0.65, 1.57, 2.5] {
            let end = floor + Vec2::from_angle(angle + self.dice.between(-0.25, 0.25)) * FINGER;
            let crack = Tunnel::ragged(&mut self.dice, floor, end, RADIUS, 2.2);
            self.page.add(FeatureKind::Rift, None, Some(crack));
        }
    }
}
