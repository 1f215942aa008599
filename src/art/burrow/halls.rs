//! Paints what stands in the halls of the dwarves and dark elves, and the people themselves while they live there.

use bevy::prelude::*;

use super::folk::FolkLook;
use super::fossils::paint_crystal;
use crate::art::Canvas;
use crate::art::palette::{ACID, BONE, DUSK, EARTH, FLESH, INK, Rgb, VOID, WATER, ramp_step};
use crate::art::shapes::{Blob, place_points};
use crate::content::{ElderPeople, HallKind};
use crate::rules::Dice;
use crate::rules::geometry::cells_covering;

/// Paints the furniture of a hall that fills `area`. With a `time` in seconds it is lit and lived in.
pub fn paint(people: ElderPeople, kind: HallKind, area: Rect, time: Option<f32>) -> Canvas {
    let (canvas, dice) = (Canvas::new(cells_covering(area.inflate(6.0))), Dice::new(area.min.element_sum() as u64));
    let mut hall = HallPainter { canvas, people, area, dice };
    let lamp = if people == ElderPeople::Dwarves { EARTH[6] } else { WATER[5] };
    let glow = Blob::new(area.center(), area.width() * 0.6, area.height() * 0.62);
    hall.canvas.translucent_blob(glow, lamp, if time.is_some() { 0.75 } else { 0.2 }, true);
    hall.paint_furniture(kind);
    if let Some(time) = time {
        for nth in 0..(area.width() / 36.0).ceil() as u32 {
            let walk = time * 0.7 + hall.dice.between(0.0, 9.0) + nth as f32;
            let foot = hall.floor(walk.sin() * 0.6);
            FolkLook::of_elders(people).paint(&mut hall.canvas, foot, walk.cos().signum(), time * 7.0);
        }
    }
    hall.canvas
}

/// Paints a pillar at each end of a hall.
pub(super) fn paint_pillars(canvas: &mut Canvas, people: ElderPeople, area: Rect) {
    [-0.76, 0.76].into_iter().for_each(|across| paint_pillar(canvas, people, area, across));
}

/// Paints one pillar, `across` a hall from -1 to 1: square for the dwarves, and a spire for the dark elves.
fn paint_pillar(canvas: &mut Canvas, people: ElderPeople, area: Rect, across: f32) {
    let x = (area.center().x + across * area.half_size().x).floor();
    let (foot, top) = (Vec2::new(x, area.max.y - 2.0), Vec2::new(x, area.min.y + 3.0));
    if people == ElderPeople::DarkElves {
        return paint_crystal(canvas, foot, foot.lerp(top, 0.9 - 0.45 * across.abs()), 2.2, &VOID[1..]);
    }
    block(canvas, Rect::from_corners(top - Vec2::X * 2.0, foot + Vec2::X * 2.0), &BONE[2..5]);
    for y in [top.y, foot.y - 3.0] {
        block(canvas, Rect::new(x - 4.0, y, x + 4.0, y + 3.0), &EARTH[4..7]);
    }
}

/// Paints an outlined block, lit from the left.
pub(super) fn block(canvas: &mut Canvas, area: Rect, ramp: &[Rgb]) {
    canvas.fill_rect(area.inflate(1.0), INK);
    canvas
        .fill_with(area, |point| area.contains(point).then(|| ramp_step(ramp, (area.max.x - point.x) / area.width())));
}

/// Paints the furniture of one hall onto its canvas.
struct HallPainter {
    canvas: Canvas,
    people: ElderPeople,
    area: Rect,
    dice: Dice,
}

impl HallPainter {
    /// The point on the floor, `across` the hall from -1 to 1.
    fn floor(&self, across: f32) -> Vec2 {
        Vec2::new(self.area.center().x + across * self.area.half_size().x, self.area.max.y - 2.0).floor()
    }

    /// Stands a block of this width and height on the floor, `lift` pixels up, and returns the middle of its top.
    fn stand(&mut self, across: f32, lift: f32, (width, height): (f32, f32), ramp: &[Rgb]) -> Vec2 {
        let top = self.floor(across) - Vec2::Y * (lift + height);
        block(
            &mut self.canvas,
            Rect::from_corners(top - Vec2::X * width / 2.0, top + Vec2::new(width / 2.0, height)),
            ramp,
        );
        top
    }

    /// Heaps so many nuggets or coins on the floor.
    fn heap(&mut self, across: f32, count: u32, ramp: &[Rgb]) {
        for _ in 0..count {
            let spread = self.dice.between(-6.0, 6.0);
            let at = self.floor(across) + Vec2::new(spread, -1.0 - self.dice.between(0.0, 7.0 - spread.abs()));
            self.canvas.outlined_blob(Blob::new(at, 1.6, 1.1), ramp, EARTH[1]);
        }
    }

    fn paint_furniture(&mut self, kind: HallKind) {
        let (stone, trim) =
            if self.people == ElderPeople::Dwarves { (&BONE[1..5], &EARTH[5..8]) } else { (&DUSK[2..6], &WATER[4..]) };
        match kind {
            HallKind::Entrance | HallKind::DeepShaft | HallKind::ExploringTunnel => {}
            HallKind::Barracks => {
                for (across, lift) in [(-0.48, 1.0), (-0.48, 9.0), (0.48, 1.0), (0.48, 9.0)] {
                    let bed = self.stand(across, lift, (12.0, 2.0), &EARTH[3..5]);
                    self.canvas.blob(Blob::new(bed - Vec2::new(1.0, 1.0), 4.5, 1.4), &FLESH[3..6]);
                    self.canvas.blob(Blob::round(bed + Vec2::new(4.5, -1.0), 1.4), &[BONE[5]]);
                }
            }
            HallKind::Mine => {
                [-0.55, 0.55].into_iter().for_each(|across| _ = self.stand(across, 2.0, (2.0, 14.0), &EARTH[3..6]));
                self.stand(0.0, 15.0, (22.0, 2.0), &EARTH[3..6]);
                self.heap(0.0, 7, trim);
            }
            HallKind::TreasureRoom | HallKind::Vault => {
                let lid = self.stand(0.2, 0.0, (10.0, 7.0), &EARTH[2..5]);
                self.canvas.line(lid + Vec2::new(-5.0, 2.0), lid + Vec2::new(4.0, 2.0), EARTH[7], 1.0);
                self.heap(-0.4, if kind == HallKind::Vault { 14 } else { 4 }, &EARTH[6..]);
            }
            HallKind::Tomb => {
                let lid = self.stand(0.0, 0.0, (18.0, 6.0), stone);
                self.canvas.tapered_line(lid - Vec2::new(6.0, 2.0), lid + Vec2::new(3.0, -2.0), [1.6, 2.0], &BONE[3..]);
                self.canvas.skull(lid + Vec2::new(6.0, -3.0));
            }
            HallKind::Workshops => {
                let chimney = self.stand(-0.45, 0.0, (18.0, 15.0), stone);
                self.stand(-0.45, 16.0, (7.0, 19.0), stone);
                self.canvas.outlined_blob(
                    Blob::new(chimney + Vec2::Y * 10.0, 5.0, 4.0),
                    &[FLESH[4], FLESH[6], EARTH[7]],
                    INK,
                );
                for across in [0.15, 0.62] {
                    self.stand(across, 0.0, (4.0, 5.0), &WATER[2..5]);
                    self.stand(across, 5.0, (11.0, 3.0), &WATER[2..6]);
                }
            }
            HallKind::HallOfRecords => {
                for (shelf, book) in (0..4).flat_map(|shelf| (-8..=8).map(move |book| (shelf, book))) {
                    let (cover, height) =
                        (*self.dice.pick(&[FLESH[4], WATER[3], EARTH[5], ACID[2]]), self.dice.d(3) + 3);
                    self.stand(book as f32 * 0.095, 1.0 + 8.0 * shelf as f32, (2.0, height as f32), &[cover]);
                }
            }
            HallKind::GreatHall | HallKind::LargerHall => {
                let pillars: &[f32] =
                    if kind == HallKind::GreatHall { &[-0.7, 0.7] } else { &[-0.8, -0.42, 0.42, 0.8] };
                pillars.iter().for_each(|&across| paint_pillar(&mut self.canvas, self.people, self.area, across));
                self.stand(0.0, 0.0, (24.0, 3.0), stone);
                let back = self.stand(0.0, 4.0, (10.0, 17.0), trim);
                self.stand(0.0, 4.0, (14.0, 6.0), &FLESH[3..6]);
                let banner = place_points(
                    back,
                    Vec2::ONE,
                    [(-6.0, -22.0), (6.0, -22.0), (6.0, -9.0), (0.0, -4.0), (-6.0, -9.0)],
                );
                self.canvas.polygon(&banner, |point| {
                    if (point - back + Vec2::Y * 14.0).abs().element_sum() < 4.0 { EARTH[7] } else { WATER[3] }
                });
            }
            HallKind::City | HallKind::Colony => self.paint_houses(stone, trim),
            HallKind::Pit => {
                for spike in -3..=3 {
                    let foot = self.floor(spike as f32 * 0.24);
                    self.canvas.tapered_line(
                        foot,
                        foot - Vec2::Y * self.dice.between(9.0, 18.0),
                        [1.8, 0.4],
                        &BONE[3..],
                    );
                }
                let cage = self.stand(
                    0.0,
                    26.0,
                    (10.0, 11.0),
                    &[DUSK[2], BONE[3], DUSK[2], BONE[3], DUSK[2], BONE[3], DUSK[2]],
                );
                self.canvas.line(cage, cage.with_y(self.area.min.y), BONE[3], 1.0);
                self.canvas.skull(self.floor(0.3) - Vec2::Y * 9.0);
            }
            HallKind::Arena => {
                for (side, tier) in [-1.0, 1.0].into_iter().flat_map(|side| (0..4).map(move |tier| (side, tier as f32)))
                {
                    self.stand(side * (0.42 + 0.14 * tier), 0.0, (6.0, 4.0 + 4.5 * tier), stone);
                }
                paint_pillar(&mut self.canvas, self.people, self.area, 0.0);
                [-0.2, 0.16].into_iter().for_each(|across| self.canvas.skull(self.floor(across) - Vec2::Y * 3.0));
            }
            HallKind::Tanks => {
                for across in [-0.52, 0.0, 0.52] {
                    let top = self.stand(across, 2.0, (10.0, 21.0 - 8.0 * across.abs()), &ACID[2..6]);
                    self.stand(across, 0.0, (12.0, 3.0), stone);
                    self.canvas.tapered_line(top + Vec2::Y * 7.0, top + Vec2::Y * 14.0, [1.8, 0.8], &[ACID[1]]);
                    self.canvas.skull(top + Vec2::Y * 5.0);
                }
            }
        }
    }

    /// Paints a row of houses with lit windows: flat-roofed for the dwarves, and spired for the dark elves.
    fn paint_houses(&mut self, stone: &[Rgb], trim: &[Rgb]) {
        let count = (self.area.width() / 15.0) as i32;
        for across in (0..count).map(|house| (house as f32 + 0.5) / count as f32 * 1.7 - 0.85) {
            let height = (self.area.height() * self.dice.between(0.38, 0.66) * (1.0 - 0.5 * across * across)).floor();
            let top = self.stand(across, 0.0, (10.0, height), stone);
            if self.people == ElderPeople::Dwarves {
                self.stand(across, height, (12.0, 2.0), trim);
            } else {
                self.canvas.polygon(&place_points(top, Vec2::ONE, [(-6.5, 0.0), (0.0, -12.0), (6.5, 0.0)]), |point| {
                    VOID[if point.x < top.x { 3 } else { 2 }]
                });
            }
            for (storey, side) in (0..(height / 7.0) as u32).flat_map(|storey| [(storey, -3.0), (storey, 1.0)]) {
                let corner = top + Vec2::new(side, 2.0 + 7.0 * storey as f32);
                self.canvas.fill_rect(
                    Rect::from_corners(corner, corner + Vec2::new(2.0, 3.0)),
                    *self.dice.pick(&[trim[2], trim[1], INK]),
                );
            }
        }
    }
}
