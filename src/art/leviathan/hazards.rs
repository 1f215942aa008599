//! Paints incoming hazards (drawn over their telegraphs), pool fires, loose torches and the Heart's pulse.

use bevy::prelude::*;

use super::{TILE, in_pixels};
use crate::action::outcome::DamageSource;
use crate::action::site::Site;
use crate::art::palette::{ACID, BONE, DANGER, DUSK, EARTH, FLESH, INK, ROT, VOID, WATER};
use crate::art::shapes::{Blob, bezier};
use crate::art::{Canvas, smoothstep};
use crate::rules::Dice;
use crate::rules::geometry::{cells, cells_covering, centre_of};

/// Paints a hazard on its way: tongue, ichor, flesh, a jet, a keg, flame or needles.
/// `part` goes from 0, to 1 as it lands.
pub fn paint_incoming(cause: DamageSource, at: Vec2, part: f32, time: f32) -> Canvas {
    let mut canvas = Canvas::around(at - Vec2::Y * 50.0, IVec2::new(44, 76));
    // It hangs 105 pixels up until `part` is 0.55, and then drops.
    let falling = at - Vec2::Y * 105.0 * (1.0 - smoothstep(0.55, 1.15, part) * 1.12).max(0.0);
    match cause {
        DamageSource::TONGUE => {
            let tip = at
                + Vec2::new(
                    14.0 * (part * 5.0).sin(),
                    -46.0 * smoothstep(0.0, 0.7, part) * smoothstep(1.05, 0.85, part),
                );
            let hump = bezier(at + Vec2::X * 12.0, at + Vec2::new(26.0, -20.0 * part), tip, 8);
            canvas.tapered_path(
                &hump,
                [6.0 + 12.0 * part, 3.0 + 7.0 * part],
                &[FLESH[3], FLESH[4], DUSK[7], DUSK[8], FLESH[7]],
            );
        }
        DamageSource::ICHOR => {
            canvas.tapered_line(
                falling,
                falling - Vec2::Y * (6.0 + 14.0 * part),
                [2.0 + 3.0 * part, 0.6],
                &[ROT[1], ROT[2], ACID[5], ACID[6]],
            );
        }
        DamageSource::CONVULSION => {
            // Folds of flesh close in from all round, like knuckles.
            for heading in (0..7).map(|fold| Vec2::from_angle(fold as f32 * 0.9 + at.x)) {
                let foot = at + heading * (25.0 - 5.0 * part * part) * Vec2::new(1.0, 0.8);
                canvas.outlined_blob(
                    Blob::new(foot - Vec2::Y * 4.0 * part, 1.5 + 2.0 * part, 1.5 + 3.5 * part),
                    &FLESH[2..7],
                    FLESH[0],
                );
            }
        }
        DamageSource::JET | DamageSource::ACID => {
            let ramp = if cause == DamageSource::JET { &WATER[3..] } else { &ACID[3..] };
            for lean in [-1.0, 0.0, 1.0] {
                let tip = at
                    + Vec2::new(lean * 9.0, -(22.0 - 6.0 * lean * lean))
                        * part
                        * (1.0 + 0.15 * (time * 25.0 + lean).sin());
                canvas.tapered_line(at + Vec2::X * lean * 2.0, tip, [1.0, 1.0 + 1.6 * part], ramp);
            }
        }
        DamageSource::KEG => {
            canvas.outlined_blob(Blob::new(at - Vec2::Y * 5.0, 5.0 + part, 6.0 + part), &EARTH[2..6], EARTH[0]);
            [-8.0, -2.0]
                .into_iter()
                .for_each(|y| canvas.line(at + Vec2::new(-4.5, y), at + Vec2::new(4.5, y), BONE[3], 1.0));
            canvas.flame(at + Vec2::new(3.0 - 3.0 * part, 4.0 * part - 16.0), 2.2, time * 3.0);
        }
        DamageSource::FIRE => canvas.flame(at, 3.0 + 9.0 * part, time * 2.0),
        DamageSource::FLAME => canvas.flame(at - Vec2::Y * 18.0, 4.0 + 9.0 * part, time * 2.0),
        _ => {
            // 0.785 radians is an eighth of a turn.
            for heading in (0..8).map(|needle| Vec2::from_angle(needle as f32 * 0.785)) {
                canvas.tapered_line(
                    at + heading * 12.0,
                    at + heading * 14.0 - Vec2::Y * 9.0 * part,
                    [1.2, 0.4],
                    &[VOID[4]],
                );
            }
        }
    }
    canvas.outline(INK);
    canvas
}

/// Paints flames over a pool, as far as `spread` pixels from where it was lit.
pub fn paint_pool_fire(site: &Site, lit_at: Vec2, spread: f32, time: f32) -> Canvas {
    let pool = site.pool.unwrap_or_default();
    let area = in_pixels(pool);
    let (mut canvas, dice) = (Canvas::new(cells_covering(area.inflate(34.0))), &mut Dice::new(0));
    for at in cells(cells_covering(area)).filter(|&at| site.shore_distance(centre_of(at) / TILE) < 0.0) {
        canvas.set(at, FLESH[3], 0.85 * smoothstep(0.0, 40.0, spread - centre_of(at).distance(lit_at * TILE)));
    }
    for row in 0..150 {
        let at = Vec2::new(dice.between(area.min.x, area.max.x), area.min.y.lerp(area.max.y, row as f32 / 150.0));
        let (size, phase) = (
            dice.between(4.0, 9.0) * smoothstep(0.0, 40.0, spread - at.distance(lit_at * TILE)),
            dice.between(0.0, 9.0),
        );
        if size > 1.0 && site.shore_distance(at / TILE) < -0.5 {
            canvas.flame(at, size * (0.85 + 0.15 * (time * 5.0 + phase).sin()), time + phase);
        }
    }
    canvas
}

/// Paints a torch on the floor, or spinning through the air.
pub fn paint_loose_torch(at: Vec2, is_lit: bool, is_flying: bool, time: f32) -> Canvas {
    let mut canvas = Canvas::around(at, IVec2::splat(46));
    let (middle, turn) = if is_flying { (at - Vec2::Y * 14.0, time * 20.0) } else { (at, -0.4) };
    let half = Vec2::from_angle(turn) * 5.0;
    canvas.tapered_line(middle - half, middle + half, [1.0, 1.6], &EARTH[3..6]);
    canvas.outline(INK);
    if is_lit {
        canvas.translucent_blob(Blob::new(at, 44.0, 32.0), EARTH[6], 0.55, true);
        canvas.flame(middle + half, 3.6, time);
    }
    canvas
}

/// Paints a ring of `radius` pixels round the Heart. It closes in before a pulse, and bursts out with it.
pub fn paint_pulse_ring(radius: f32, is_bursting: bool) -> Canvas {
    let mut canvas = Canvas::around(Vec2::ZERO, IVec2::new(radius as i32 + 8, (radius * 0.8) as i32 + 8));
    for at in cells(canvas.bounds()) {
        match radius - (centre_of(at) / Vec2::new(1.0, 0.8)).length() {
            -1.0..0.0 => canvas.set(at, INK, 1.0),
            0.0..1.6 => canvas.set(at, EARTH[8], 1.0),
            behind @ 1.6..14.0 => canvas.set(at, if is_bursting { FLESH[7] } else { DANGER[1] }, 0.8 - behind / 18.0),
            _ => {}
        }
    }
    canvas
}
