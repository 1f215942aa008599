//! Paints the Chamber of Countless Eyes: an arcade of eyes that blink independently.

use bevy::prelude::*;

use super::style::BurrowStyle;
use crate::art::palette::{BONE, DUSK, EARTH, FLESH, INK, Rgb, ramp_lerp};
use crate::art::shapes::Blob;
use crate::art::{Canvas, smoothstep};

/// How far the middle arch rises into the rock, in pixels. Those at the ends do not.
const ARCH_RISE: f32 = 9.0;

/// Paints the chamber's arches, pillars and eyes in `area`, at `time` in seconds.
pub(super) fn paint(canvas: &mut Canvas, area: Rect, style: &BurrowStyle, time: f32) {
    let (bay, outermost) = (area.width() / style.bays as f32, (style.bays / 2) as i32);
    canvas.fill_with(Rect { min: area.min - Vec2::Y * ARCH_RISE, ..area }.inflate(8.0), |point| {
        let along = ((point.x - area.min.x) / bay).clamp(0.0, style.bays as f32 - 0.001);
        let (across, rise) =
            (along.fract() * 2.0 - 1.0, ARCH_RISE * (1.0 - (along.floor() / outermost as f32 - 1.0).abs()));
        let under_arch = point.y - area.min.y + rise - (11.0 + rise) * style.vault.arch_drop(across);
        let gilt = style.gilding[if (point.x + point.y).rem_euclid(4.0) < 1.0 { 3 } else { 5 }];
        let is_cut = area.inflate(2.0).contains(point);
        let inside =
            under_arch.min(area.max.y - point.y).min(area.half_size().x + 1.0 - (point.x - area.center().x).abs());
        // It stands in a rough cave, with the same lip of rock as every other room.
        let cave = 2.0 + 1.2 * (point.x * 0.23 + point.y * 0.31).sin() + 0.8 * (point.x * 0.41 - point.y * 0.17).sin();
        match inside {
            _ if inside + cave < -3.2 => is_cut.then_some(DUSK[3]),
            _ if inside + cave < -2.0 => Some(DUSK[6]),
            ..-1.5 => Some(DUSK[1]),
            ..1.5 => Some(gilt),
            _ => Some(ramp_lerp(
                &style.eyes[2..6],
                0.85 - 0.3 * across * across - 0.75 * ((point - area.center()) / area.size()).length() * 1.3,
            )),
        }
    });

    let middle = area.center();
    for side in (-outermost..=outermost).filter(|side| *side != 0) {
        let eyes = [
            (0.0, -14.0, 4.0),
            (-7.0, -7.0, 3.2),
            (7.0, -7.0, 3.2),
            (0.0, 1.0, 8.0),
            (-7.0, 10.0, 3.2),
            (7.0, 10.0, 3.2),
            (0.0, 17.0, 5.0),
        ];
        for (x, y, size) in eyes {
            let at = middle + Vec2::new(side as f32 * bay + x * bay / 32.0, y);
            // The position offsets each eye's clock, so that they do not blink together.
            paint_eye(
                canvas,
                at,
                size,
                if size < 4.0 { style.eyes[7] } else { EARTH[6] },
                time + at.x * 0.71 + at.y * 1.37,
            );
        }
    }
    for pillar in 0..=style.bays {
        let x = area.min.x + pillar as f32 * bay;
        let (top, foot) = (Vec2::new(x, area.min.y + 11.0), Vec2::new(x, area.max.y - 2.0));
        canvas.tapered_line(top, foot, [2.9; 2], &[INK]);
        canvas.tapered_line(top, foot, [1.9; 2], &BONE[1..5]);
        for y in [top.y, top.y + 3.0, foot.y - 3.0, foot.y] {
            canvas.line(Vec2::new(x - 3.0, y), Vec2::new(x + 2.0, y), style.gilding[5], 1.0);
        }
    }

    let great = middle - Vec2::Y * 6.0;
    for ray in 0..20 {
        let heading = Vec2::from_angle(ray as f32 * std::f32::consts::PI / 10.0);
        canvas.line(
            great + heading * 11.0,
            great + heading * (15.0 + (ray % 2) as f32 * 2.0 + (time * 2.0 + ray as f32).sin()),
            EARTH[6],
            0.9,
        );
    }
    paint_eye(canvas, great, (bay * 0.47).min(19.0), EARTH[6], time * 0.6);
    for step in 0..3 {
        let (half, top) = (5.0 + 3.5 * step as f32, area.max.y - 7.0 + 2.0 * step as f32);
        canvas.fill_rect(Rect::new(middle.x - half, top, middle.x + half, top + 2.0), BONE[2]);
        canvas.fill_rect(Rect::new(middle.x - half, top, middle.x + half, top + 1.0), BONE[4]);
    }
}

/// Paints one glowing, blinking eye. A large one has an iris that looks from side to side.
fn paint_eye(canvas: &mut Canvas, at: Vec2, size: f32, colour: Rgb, time: f32) {
    let at = at.floor() + 0.5;
    // It blinks for half a second in every 6.
    let open = smoothstep(0.0, 0.25, (time.rem_euclid(6.0) - 0.3).abs());
    let is_great = size > 6.0;
    let gaze = Vec2::X * (time * 0.9).sin() * 0.22 * f32::from(is_great);
    canvas.translucent_blob(Blob::round(at, size * 1.7), colour, 0.4, true);
    canvas.fill_with(Rect::from_center_half_size(at, Vec2::splat(size)), |point| {
        let place = (point - at) / size;
        let lid = place.y.abs() - 0.55 * (1.0 - place.x * place.x) * open;
        let iris = place - gaze;
        let is_pupil = iris.x.abs() < (0.13 - 0.2 * iris.y.abs()).max(0.5 / size);
        match lid {
            _ if lid > 1.2 / size => None,
            _ if lid >= 0.0 || is_pupil => Some(INK),
            _ if !is_great => Some(colour),
            _ if iris.length() < 0.5 => Some(ramp_lerp(&[EARTH[7], EARTH[6], FLESH[5], FLESH[3]], iris.length() * 2.0)),
            _ => Some(BONE[5]),
        }
    });
}
