//! Paints the monsters of the ruin, from the side. Spiders are painted by `spider`.

use bevy::prelude::*;

use super::castle;
use super::folk::FolkLook;
use crate::art::Canvas;
use crate::art::palette::{ACID, BONE, DANGER, DUSK, EARTH, FLESH, INK, ROT, Rgb, VOID, WATER, ramp_lerp, ramp_step};
use crate::art::shapes::{Blob, bezier};
use crate::content::MonsterKind;

/// A monster's position, facing and animation state for one frame.
#[derive(Clone, Copy)]
pub struct MonsterPose {
    pub foot: Vec2,
    /// 1 for right, or -1 for left.
    pub facing: f32,
    /// The phase of the walk cycle, in radians.
    pub gait: f32,
    /// Seconds, for idle animation.
    pub time: f32,
}

/// Draws a monster in body coordinates: pixels ahead of its feet, and above them.
struct MonsterPainter {
    canvas: Canvas,
    stance: MonsterPose,
}

/// The most members of a band that are painted.
const MOST_PAINTED: u32 = 6;

/// Paints an outlined monster of that kind, or `population` of them if it is a band.
pub fn paint(kind: MonsterKind, population: u32, stance: MonsterPose) -> Canvas {
    let mut body = MonsterPainter { canvas: Canvas::around(stance.foot - Vec2::Y * 20.0, IVec2::new(36, 32)), stance };
    match kind {
        _ if FolkLook::of_monster(kind, 0).is_some() => return body.paint_band(kind, population.min(MOST_PAINTED)),
        MonsterKind::Castle => {
            castle::paint_keep(&mut body.canvas, stance.foot, stance.time);
            return body.canvas;
        }
        MonsterKind::Dragon => body.paint_dragon(),
        MonsterKind::Basilisk => body.paint_basilisk(),
        MonsterKind::Ankheg => body.paint_ankheg(),
        MonsterKind::GiantSlug => body.paint_slug(),
        MonsterKind::GreenSlime => body.paint_slime(&ACID[2..], 7.5, 9.0),
        MonsterKind::Ooze => body.paint_slime(&[DUSK[1], DUSK[3], BONE[1], BONE[3]], 12.0, 7.0),
        MonsterKind::Wizard => body.paint_wizard(),
        MonsterKind::Hobgoblin => body.paint_hobgoblin(),
        MonsterKind::Mimic => body.paint_mimic(),
        MonsterKind::Wyrm => body.paint_wyrm(),
        _ => body.paint_beast(),
    }
    body.canvas.outline(INK);
    body.canvas
}

/// Recolours a monster in shimmering violet, to show that it came out of the Web of Worlds.
pub fn tint_otherworldly(canvas: &mut Canvas, time: f32) {
    canvas.recolour_all(|point, colour| {
        ramp_lerp(&[INK, VOID[1], VOID[3], VOID[4]], colour.max_element() + 0.1 * (point.y * 0.9 - time * 6.0).sin())
    });
    canvas.outline(VOID[4]);
}

impl MonsterPainter {
    /// Converts body coordinates (ahead of the feet, and up) to world pixels.
    fn to_world(&self, ahead: f32, up: f32) -> Vec2 {
        self.stance.foot + Vec2::new(ahead * self.stance.facing, -up)
    }

    /// Draws a shaded ellipse, in body coordinates.
    fn blob(&mut self, (ahead, up): (f32, f32), (long, tall): (f32, f32), ramp: &[Rgb]) {
        self.canvas.blob(Blob::new(self.to_world(ahead, up), long, tall), ramp);
    }

    /// Draws a tapered line through points in body coordinates.
    fn limb(&mut self, points: &[(f32, f32)], radii: [f32; 2], ramp: &[Rgb]) {
        let points: Vec<Vec2> = points.iter().map(|&(ahead, up)| self.to_world(ahead, up)).collect();
        self.canvas.tapered_path(&points, radii, ramp);
    }

    /// Fills a polygon with one colour, in body coordinates.
    fn polygon(&mut self, corners: &[(f32, f32)], colour: Rgb) {
        let corners: Vec<Vec2> = corners.iter().map(|&(ahead, up)| self.to_world(ahead, up)).collect();
        self.canvas.polygon(&corners, |_| colour);
    }

    /// Paints a leg under each of `hips`, swinging with the walk cycle.
    fn paint_legs(&mut self, hips: &[f32], height: f32, radius: f32, ramp: &[Rgb]) {
        for (leg, &hip) in hips.iter().enumerate() {
            // Each leg is 2.7 radians out of phase with the last.
            let swing = 2.2 * (self.stance.gait + leg as f32 * 2.7).sin();
            self.limb(
                &[(hip, height), (hip + 1.0 + swing * 0.5, height * 0.5), (hip + swing, 0.5)],
                [radius, radius * 0.75],
                ramp,
            );
        }
    }

    /// The idle breathing motion's current offset, in pixels.
    fn breathing_offset(&self) -> f32 {
        0.6 * (self.stance.time * 2.0).sin()
    }

    /// Paints so many upright figures, spreading out from the middle.
    fn paint_band(mut self, kind: MonsterKind, count: u32) -> Canvas {
        let MonsterPose { facing, gait, time, .. } = self.stance;
        for (nth, ahead) in [0.0, -8.0, 8.0, -15.0, 15.0, -21.0].into_iter().enumerate().take(count as usize).rev() {
            let (foot, look) = (self.to_world(ahead, nth as f32 * 0.4), FolkLook::of_monster(kind, nth));
            look.into_iter().for_each(|look| look.paint(&mut self.canvas, foot, facing, gait + time + nth as f32));
        }
        self.canvas
    }

    /// Paints the dragon: green, on its feet, with its wings up.
    fn paint_dragon(&mut self) {
        let (hide, flap) = (&ACID[1..5], 3.0 * self.breathing_offset());
        self.paint_legs(&[-7.0, 4.0, -4.0, 7.0], 8.0, 2.0, &ACID[1..3]);
        self.limb(&[(-8.0, 11.0), (-18.0, 8.0), (-25.0, 11.0), (-27.0, 17.0)], [4.0, 0.7], hide);
        self.blob((0.0, 12.0), (11.0, 5.5), hide);
        self.polygon(
            &[(3.0, 15.0), (-2.0, 33.0 + flap), (-20.0, 25.0 + flap), (-12.0, 22.0), (-13.0, 16.0), (-6.0, 18.0)],
            EARTH[5],
        );
        for tip in [(3.0, 15.0), (-20.0, 25.0 + flap), (-13.0, 16.0)] {
            self.limb(&[(-2.0, 33.0 + flap), tip], [1.0, 0.6], &[ACID[3]]);
        }
        self.limb(&[(7.0, 13.0), (13.0, 18.0), (15.0, 24.0), (24.0, 22.0)], [4.2, 2.0], hide);
        self.limb(&[(14.0, 26.0), (10.0, 31.0)], [1.3, 0.5], &BONE[4..]);
        self.limb(&[(26.0, 21.5), (30.0 + flap, 20.0)], [1.0, 1.8], &[FLESH[6], EARTH[7]]);
        self.blob((17.5, 24.5), (1.1, 0.9), &[DANGER[1]]);
    }

    /// Paints the basilisk: a long, crested lizard with a staring eye.
    fn paint_basilisk(&mut self) {
        self.paint_legs(&[-10.0, -6.0, -2.0, 2.0, 6.0, 9.0], 5.0, 1.2, &WATER[3..5]);
        for spine in -4..4 {
            let ahead = spine as f32 * 3.0;
            self.limb(&[(ahead, 9.0), (ahead - 2.0, 17.0 - ahead.abs() * 0.3)], [1.6, 0.5], &FLESH[4..7]);
        }
        self.limb(
            &[(6.0, 7.5), (-10.0, 7.0), (-20.0, 4.0), (-28.0, 8.0 + 3.0 * self.breathing_offset())],
            [5.0, 0.8],
            &WATER[3..],
        );
        self.limb(&[(9.0, 9.0), (14.0, 12.0), (22.0, 9.5)], [4.6, 2.0], &WATER[3..]);
        self.blob((15.0, 13.0), (2.4, 2.4), &[ACID[6]]);
        self.blob((15.4, 13.0), (0.7, 1.8), &[INK]);
    }

    /// Paints the ankheg: a segmented insect with mandibles.
    fn paint_ankheg(&mut self) {
        self.paint_legs(&[-7.0, -4.0, -1.0, 2.0, 5.0], 5.0, 0.8, &[EARTH[3]]);
        for (ahead, up, size) in [
            (-11.0, 5.0, 3.0),
            (-7.0, 6.0, 4.2),
            (-2.0, 6.5, 4.6),
            (3.0, 8.0, 4.0),
            (8.0, 10.0 + self.breathing_offset(), 3.6),
        ] {
            self.canvas.outlined_blob(
                Blob::round(self.to_world(ahead, up), size),
                &[ROT[1], EARTH[4], EARTH[5], EARTH[7]],
                EARTH[1],
            );
        }
        let gape = 1.5 + self.breathing_offset() * 2.0;
        self.limb(&[(10.0, 11.0), (14.0, 11.0 + gape), (16.0, 10.0)], [1.2, 0.6], &BONE[4..]);
        self.limb(&[(10.0, 8.5), (14.0, 7.5 - gape), (16.0, 8.0)], [1.2, 0.6], &BONE[4..]);
        self.limb(&[(8.0, 13.0), (7.0, 17.0), (3.0, 18.0)], [0.6, 0.6], &[EARTH[5]]);
        self.blob((9.0, 11.0), (1.1, 1.1), &[ACID[5]]);
    }

    /// Paints the giant slug.
    fn paint_slug(&mut self) {
        let stretch = 1.5 * self.stance.gait.sin();
        self.limb(&[(4.0, 4.5), (-4.0, 3.5), (-14.0 - stretch, 1.0)], [4.6, 1.0], &DUSK[6..]);
        self.blob((-1.0, 6.5), (6.5, 4.0), &[DUSK[5], DUSK[6], DUSK[7], FLESH[7]]);
        self.limb(&[(5.0, 4.0), (9.0, 8.0)], [3.8, 2.8], &DUSK[6..]);
        for (lean, spot) in [(-1.0, -4.0), (3.5, 1.0)] {
            let eye = (9.0 + lean + self.breathing_offset(), 15.0);
            self.limb(&[(9.0, 9.0), eye], [0.8, 0.6], &[DUSK[8]]);
            self.blob(eye, (1.4, 1.4), &[EARTH[8]]);
            self.blob((spot, 7.0), (1.2, 1.0), &[DUSK[4]]);
        }
    }

    /// Paints a wobbling slime or ooze, `half` wide each way. A wide one holds bones, and a tall one has eyes.
    fn paint_slime(&mut self, ramp: &[Rgb], half: f32, height: f32) {
        let (foot, time) = (self.stance.foot, self.stance.time * 3.0 + self.stance.gait);
        self.canvas.fill_with(Rect::from_corners(foot - Vec2::new(16.0, 16.0), foot + Vec2::X * 16.0), |point| {
            let place = (point - foot) / Vec2::new(half + time.sin(), -height + time.sin());
            let top = (1.0 - place.x * place.x).max(0.0).powf(0.6) * (1.0 + 0.13 * (point.x * 0.6 + time).sin());
            (place.y > 0.0 && place.y < top).then(|| ramp_step(ramp, 0.2 + 0.6 * place.y - 0.25 * place.x))
        });
        if half > height {
            self.canvas.skull(self.to_world(2.0, 4.0));
            self.canvas.bone(self.to_world(-5.0, 3.0), Vec2::new(2.0, 1.0), BONE[4]);
        } else {
            [1.0, 4.0].into_iter().for_each(|ahead| self.blob((ahead, 4.5), (0.8, 1.3), &[ACID[0]]));
        }
    }

    /// Paints the wizard, with a hat and a sparkling staff.
    fn paint_wizard(&mut self) {
        let sway = self.stance.gait.sin();
        self.polygon(&[(-5.0 + sway, 0.0), (-2.0, 12.0), (2.5, 12.0), (4.5 + sway, 0.0)], WATER[3]);
        self.blob((0.5, 13.0), (2.3, 2.3), &[FLESH[7]]);
        self.polygon(&[(-0.5, 12.5), (3.5, 12.5), (2.0, 5.0)], BONE[5]);
        self.polygon(&[(-5.0, 14.0), (-2.0, 16.0), (-3.0, 23.0), (3.0, 16.0), (5.5, 14.0)], VOID[2]);
        self.limb(&[(7.0, 0.5), (7.0, 17.0)], [0.7, 0.7], &[EARTH[4]]);
        self.canvas.sparkle(self.to_world(7.0, 19.0), 2.0 + self.breathing_offset().round(), WATER[6]);
    }

    /// Paints the hobgoblin, with a spear and a shield.
    fn paint_hobgoblin(&mut self) {
        self.paint_legs(&[-2.0, 1.5], 6.0, 1.4, &EARTH[2..4]);
        self.limb(&[(-3.0, 5.0), (13.0, 15.0)], [0.7, 0.7], &[EARTH[4]]);
        self.limb(&[(12.0, 14.5), (16.0, 17.0)], [1.5, 0.4], &BONE[4..]);
        self.blob((0.0, 9.0), (3.8, 4.4), &BONE[1..4]);
        self.polygon(&[(-1.0, 14.0), (-7.0, 17.5), (-1.0, 17.0)], FLESH[5]);
        self.blob((1.5, 15.0 + self.breathing_offset() * 0.5), (3.0, 2.8), &FLESH[4..7]);
        self.blob((1.0, 17.5), (3.2, 1.4), &BONE[2..5]);
        self.blob((3.0, 15.2), (0.8, 0.7), &[EARTH[8]]);
        self.canvas.outlined_blob(Blob::round(self.to_world(-2.0, 8.0), 3.0), &[DANGER[0], DANGER[1]], EARTH[6]);
    }

    /// Paints the mimic: a chest that opens to show teeth and a tongue.
    fn paint_mimic(&mut self) {
        let gape = 5.0 * (self.stance.time * 1.1).sin().max(0.0);
        self.polygon(&[(-7.0, 6.0), (7.0, 6.0), (6.0, 7.0 + gape)], FLESH[2]);
        self.polygon(&[(-7.0, 0.0), (-7.0, 6.5), (7.0, 6.5), (7.0, 0.0)], EARTH[4]);
        self.polygon(&[(-7.0, 7.0), (-6.5, 11.0), (5.0, 11.0 + gape), (7.0, 7.0 + gape)], EARTH[5]);
        for ahead in [-4.0, 4.0] {
            self.limb(&[(ahead, 0.5), (ahead, 5.5)], [0.8, 0.8], &[EARTH[7]]);
        }
        for tooth in [0.5, 3.0, 5.5].into_iter().filter(|_| gape > 1.0) {
            self.limb(&[(tooth, 6.5), (tooth, 8.0)], [0.8, 0.5], &[EARTH[8]]);
        }
        self.limb(
            &[(4.0, 7.0), (4.0 + gape, 7.0), (4.0 + gape * 1.2, 7.0 - gape)],
            [0.3 * gape + 0.1, 0.2 * gape + 0.1],
            &[DANGER[1]],
        );
    }

    /// Paints the primordial beast: black, spined and tusked.
    fn paint_beast(&mut self) {
        self.paint_legs(&[-6.0, 4.0, -4.0, 6.0], 6.0, 1.6, &DUSK[..3]);
        self.limb(&[(-7.0, 8.0), (-12.0, 7.0), (-13.0, 12.0 + 2.0 * self.breathing_offset())], [1.8, 0.6], &DUSK[..3]);
        for spine in -3..3 {
            let (ahead, up) = (spine as f32 * 2.6, 12.0 - 0.3 * (spine * spine) as f32);
            self.limb(&[(ahead, up), (ahead - 1.5, up + 5.0)], [1.2, 0.5], &BONE[3..]);
        }
        self.blob((0.0, 8.5), (8.5, 5.0 + self.breathing_offset()), &DUSK[..4]);
        self.blob((9.0, 7.0), (4.2, 3.3), &DUSK[..4]);
        self.limb(&[(11.0, 5.5), (14.0, 6.5), (14.5, 10.5)], [1.1, 0.5], &BONE[4..]);
        self.blob((10.0, 8.3), (1.1, 0.8), &[EARTH[7]]);
    }

    /// Paints the wyrm, lying on its gold and puffing smoke.
    fn paint_wyrm(&mut self) {
        let hide = [FLESH[2], FLESH[3], DANGER[0], FLESH[5]];
        self.canvas.blob_with(Blob::new(self.to_world(0.0, 2.0), 23.0, 7.0), |on, light| {
            ramp_step(&EARTH[4..], light + 0.3 * (on.x * 40.0).sin() * (on.y * 13.0).sin())
        });
        let tail = bezier(self.to_world(-6.0, 12.0), self.to_world(-34.0, 8.0), self.to_world(-5.0, 4.0), 9);
        self.canvas.tapered_path(&tail, [4.5, 0.8], &hide);
        self.blob((-3.0, 13.0), (12.0, 6.5 + self.breathing_offset()), &hide);
        self.polygon(
            &[
                (2.0, 16.0),
                (-3.0, 30.0 + self.breathing_offset()),
                (-18.0, 19.0),
                (-12.0, 18.0),
                (-10.0, 14.0),
                (-5.0, 16.0),
            ],
            FLESH[3],
        );
        for tip in [(2.0, 16.0), (-18.0, 19.0), (-10.0, 15.0)] {
            self.limb(&[(-3.0, 30.0 + self.breathing_offset()), tip], [0.9, 0.6], &[FLESH[6]]);
        }
        self.limb(&[(5.0, 14.0), (11.0, 16.0), (15.0, 11.0), (23.0, 8.5)], [4.4, 2.0], &hide);
        self.limb(&[(14.0, 14.0), (13.0, 19.0), (9.0, 22.0)], [1.3, 0.5], &BONE[4..]);
        self.limb(&[(16.0, 11.5), (18.0, 11.0)], [0.6, 0.6], &[EARTH[7]]);
        let puff = (self.stance.time * 0.4).fract();
        self.canvas.translucent_blob(
            Blob::round(self.to_world(25.0, 11.0 + 12.0 * puff), 1.0 + 2.5 * puff),
            BONE[4],
            0.8 - 0.8 * puff,
            false,
        );
    }
}
