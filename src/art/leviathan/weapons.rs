//! Paints the weapons that sailors hold, and the trace that a blow leaves in the air.

use bevy::math::IVec2;
use bevy::prelude::*;

use super::TILE;
use crate::art::Canvas;
use crate::art::palette::{BONE, EARTH, Rgb, WATER};
use crate::art::shapes::Blob;
use crate::content::{ArmId, Weapon, WeaponShape};

/// The colours of a blade.
const STEEL: [Rgb; 2] = [BONE[4], WATER[6]];

/// Paints a weapon in a hand. `thrust` is how many pixels it is put forward, from 0 at rest to 13 in a blow.
/// One that has no picture of its own is drawn by its shape and reach.
pub fn paint_weapon(canvas: &mut Canvas, id: ArmId, weapon: Weapon, hand: Vec2, aim: Vec2, thrust: f32) {
    let side = aim.x.signum();
    let (hand, way) = match weapon.shape {
        WeaponShape::Lane => (hand + aim * thrust * 0.55, aim),
        WeaponShape::Shot => (hand - aim * thrust * 0.45, aim),
        WeaponShape::Sweep => (hand, Vec2::from_angle(-side * (1.0 - thrust * 0.12)).rotate(aim)),
        WeaponShape::Ring => (hand, Vec2::from_angle(thrust * 0.45).rotate(Vec2::new(0.5 * side, 0.86))),
    };
    let at = |along: f32, across: f32| hand + way * along + way.perp() * side * across;
    let length = weapon.reach * 4.6;
    match (id.0, weapon.shape) {
        ("oyster_knife", _) => canvas.tapered_line(at(1.0, 0.0), at(8.0, 0.0), [1.6, 0.5], &STEEL),
        ("belaying_pin", _) => canvas.tapered_line(at(-2.0, 0.0), at(10.0, 0.0), [1.0, 2.0], &EARTH[4..7]),
        ("bone_saw", _) => canvas.polygon(&[at(2.0, -1.5), at(15.0, -1.0), at(15.0, 2.0), at(2.0, 3.5)], |point| {
            STEEL[point.element_sum().rem_euclid(2.0) as usize % 2]
        }),
        ("rapier", _) => {
            canvas.line(hand, at(22.0, 0.0), WATER[6], 1.0);
            canvas.blob(Blob::round(at(2.0, 0.0), 2.0), &EARTH[6..]);
        }
        ("skillet", _) => {
            canvas.line(hand, at(9.0, 0.0), EARTH[4], 1.0);
            canvas.outlined_blob(Blob::round(at(13.0, 0.0), 3.8), &BONE[..3], BONE[4]);
        }
        ("boarding_axe" | "flensing_spade" | "tar_mop", _) => {
            canvas.tapered_line(hand, at(length, 0.0), [1.2, 0.8], &[EARTH[5]]);
            match id.0 {
                "tar_mop" => canvas.flame(at(length, 0.0), 3.4, thrust),
                _ => canvas.blob(
                    Blob::new(at(length - 2.0, if id.0 == "boarding_axe" { 2.0 } else { 0.0 }), 3.0, 4.2).toward(way),
                    &STEEL,
                ),
            }
        }
        (_, WeaponShape::Sweep) => {
            canvas.tapered_line(hand, at(length, 0.0), [1.2, 0.8], &[WATER[6]]);
            canvas.blob(Blob::round(hand, 2.2), &STEEL);
        }
        (_, WeaponShape::Shot) => {
            canvas.tapered_line(at(-2.0, 2.0), at(2.0, 0.0), [1.4, 1.2], &EARTH[3..6]);
            canvas.tapered_line(
                at(2.0, 0.0),
                at(5.0 + 12.0 * weapon.width, 0.0),
                [1.0, 3.0 * weapon.width],
                &BONE[3..],
            );
        }
        (_, WeaponShape::Ring) => {
            let end = at(7.0 + thrust * 1.4, 0.0);
            canvas.line(hand, end, BONE[4], 1.0);
            canvas
                .blob(Blob::round(end, weapon.reach * 0.75), if id.0 == "censer" { &EARTH[5..] } else { &BONE[1..5] });
        }
        (_, WeaponShape::Lane) => {
            canvas.line(at(-12.0, 0.0), at(length, 0.0), EARTH[6], 1.0);
            match id.0 {
                "gaff" => canvas.polyline(
                    &[at(length, 0.0), at(length + 4.0, 2.0), at(length + 2.0, 5.0), at(length - 2.0, 5.0)],
                    WATER[6],
                    1.0,
                ),
                "trident" => [-3.0, 0.0, 3.0].into_iter().for_each(|tine| {
                    canvas.polyline(&[at(length - 1.0, 0.0), at(length, tine), at(length + 6.0, tine)], WATER[6], 1.0)
                }),
                _ => canvas.tapered_line(at(length, 0.0), at(length + 7.0, 0.0), [2.0, 0.4], &[WATER[6]]),
            }
        }
    }
}

/// Paints the pale trace of a blow that was struck from a point in pixels. It fades as `part` goes from 0 to 1.
pub fn paint_trace(weapon: Weapon, from: Vec2, aim: Vec2, part: f32) -> Canvas {
    let reach = weapon.reach * TILE;
    let mut canvas = Canvas::around(from, IVec2::splat(reach as i32 + 3));
    let arc = |angle: f32, radius: f32| {
        Vec::from_iter(
            (0..=24).map(|step| from + Vec2::from_angle(angle * (step as f32 / 24.0 - 0.5)).rotate(aim) * radius),
        )
    };
    match weapon.shape {
        WeaponShape::Lane => canvas.line(from + aim * reach * 0.4, from + aim * reach, WATER[6], 1.0 - part),
        WeaponShape::Shot => {
            for stray in [-0.3, 0.0, 0.3] {
                let way = Vec2::from_angle(stray * weapon.width).rotate(aim);
                canvas.line(from + way * (12.0 + (reach - 12.0) * part), from + way * reach, EARTH[7], 1.0 - part);
            }
        }
        WeaponShape::Sweep | WeaponShape::Ring => {
            for inset in [0.0, 1.0, 4.0] {
                let angle = if weapon.shape == WeaponShape::Ring { std::f32::consts::TAU } else { weapon.width };
                canvas.polyline(&arc(angle, reach - inset), WATER[6], 0.9 * (1.0 - part));
            }
        }
    }
    canvas
}
