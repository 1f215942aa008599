//! What moves into a lair when its owner is dead.

use bevy::prelude::*;

use super::{fossils, wonders};
use crate::art::Canvas;
use crate::art::palette::{ACID, BONE, DUSK, EARTH, FLESH, INK, VOID, WATER};
use crate::art::shapes::{Blob, offsets};
use crate::rules::Dice;

/// The floor or the ceiling, that far across from the middle of the room.
pub(super) type Wall<'a> = &'a dyn Fn(f32, Vec2) -> Vec2;

/// Lairs that are dug one after another have different kinds. All leave the middle of the floor to her husk.
pub(super) fn paint(canvas: &mut Canvas, lair: u32, wall: Wall, dice: &mut Dice) {
    [toadstools, bats, glow_worms][lair as usize % 3](canvas, wall, dice);
}

fn toadstools(canvas: &mut Canvas, wall: Wall, dice: &mut Dice) {
    let caps = *dice.pick(&[&FLESH[2..], &EARTH[3..8], &ACID[1..6]]);
    for (across, height) in [(-15.0, 25.0), (18.0, 18.0), (-23.0, 9.0), (25.0, 6.0)] {
        let foot = wall(across, Vec2::Y) - Vec2::Y;
        let cap = foot - Vec2::new(across * 0.15, height);
        canvas.haze(Blob::round(cap, height * 0.8), caps[caps.len() - 2], 0.7, true);
        wonders::toadstool(canvas, foot, cap, caps, dice);
    }
}

fn bats(canvas: &mut Canvas, wall: Wall, dice: &mut Dice) {
    for across in [-22.0, -14.0, 15.0, 22.0] {
        let roost = wall(across, Vec2::NEG_Y).floor() + 0.5;
        let folded =
            [(0.0, 0.0), (3.4, 4.0), (2.6, 10.0), (2.6, 13.5), (0.0, 11.5), (-2.6, 13.5), (-2.6, 10.0), (-3.4, 4.0)];
        canvas.polygon(&offsets(roost, Vec2::ONE, folded), |_| INK);
        [-1.0, 1.0].into_iter().for_each(|eye| canvas.dot(roost + Vec2::new(eye, 9.0), EARTH[7]));
    }
    let at = (wall(0.0, Vec2::NEG_Y) + Vec2::new(dice.between(-2.0, 2.0), 15.0)).floor() + 0.5;
    for side in [-1.0, 1.0] {
        let wing = [(0.0, -1.0), (6.0, -6.0), (13.0, -1.0), (9.0, -1.0), (7.5, 2.5), (4.5, 0.5), (0.0, 4.0)];
        canvas.polygon(&offsets(at, Vec2::new(side, 1.0), wing), |_| INK);
        canvas.limb(at, at + Vec2::new(side * 2.0, -5.0), [2.0, 0.5], &[INK]);
    }
    [-1.0, 1.0].into_iter().for_each(|eye| canvas.dot(at + Vec2::new(eye, -1.0), EARTH[7]));
    for across in [-20.0, 20.0] {
        canvas.skull(wall(across, Vec2::Y) - Vec2::Y * 4.0);
    }
}

fn glow_worms(canvas: &mut Canvas, wall: Wall, dice: &mut Dice) {
    for thread in -6..=6 {
        let top = wall(thread as f32 * 4.0 + dice.between(-1.0, 1.0), Vec2::NEG_Y);
        let end = top + Vec2::Y * dice.between(3.0, 19.0 - 1.4 * (thread as f32).abs());
        canvas.line(top, end, BONE[5], 0.55);
        canvas.edged_blob(Blob::round(end.floor() + 0.5, 1.1), &[*dice.pick(&[ACID[6], EARTH[7]])], DUSK[2]);
    }
    let ramp = *dice.pick(&[&VOID[1..], &WATER[3..]]);
    for across in [-20.0, 20.0] {
        fossils::crystals(canvas, wall(across, Vec2::Y) - Vec2::Y, ramp, dice);
    }
}
