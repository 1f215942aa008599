//! Paints veins of ore and trickles of water in the rock, which are only scenery.

use bevy::prelude::*;

use super::TILE;
use crate::art::Canvas;
use crate::art::noise::Noise;
use crate::art::palette::{DUSK, EARTH, Rgb, WATER};
use crate::art::shapes::Blob;
use crate::burrow::RoomKind;
use crate::burrow::map::BurrowMap;
use crate::rules::Dice;

/// The colour ramp of a gold vein.
const GOLD: [Rgb; 4] = [EARTH[4], EARTH[5], EARTH[6], EARTH[7]];

/// Paints veins and trickles along planned tunnels, and up to four gold veins in rock that is never dug.
pub(super) fn paint(canvas: &mut Canvas, page: &BurrowMap, dice: &mut Dice) {
    // The tunnels to the great chambers follow these, and so dig them away.
    for plot in &page.homestead.plots {
        let way: Vec<Vec2> = plot.way.path.iter().map(|&point| point * TILE).collect();
        match plot.kind {
            Some(RoomKind::WebOfWorlds) => paint_vein(canvas, &way, &GOLD, dice),
            Some(RoomKind::CountlessEyes | RoomKind::Loom) => paint_trickle(canvas, &way, dice),
            _ => {}
        }
    }
    // And these lie in the longest stretches that will never be dug.
    let mut laid: Vec<Vec2> = Vec::new();
    for attempt in 0..900 {
        let middle = page.heart + Vec2::new(dice.between(-54.0, 54.0), dice.between(-18.0, 20.0));
        // The half length, in tiles, shrinks from 14 to about 6 as the attempts go on.
        let half = Vec2::from_angle(dice.between(-0.5, 0.5)) * (14.0 - attempt as f32 / 110.0);
        let is_clear = || (-3..=3).all(|step| page.distance_to_reserved(middle + half * step as f32 / 3.0) > 1.8);
        if laid.len() < 4 && laid.iter().all(|other| other.distance(middle) > 28.0) && is_clear() {
            let fork = Vec2::from_angle(*dice.pick(&[-0.6, 0.6])).rotate(half) * 0.25;
            paint_straight_vein(canvas, middle * TILE, half * TILE, &GOLD, dice);
            paint_straight_vein(canvas, (middle + fork) * TILE, fork * TILE, &GOLD, dice);
            laid.push(middle);
        }
    }
}

/// Paints a slightly wavy vein that runs `half` each way from `middle`.
pub(super) fn paint_straight_vein(canvas: &mut Canvas, middle: Vec2, half: Vec2, ramp: &[Rgb], dice: &mut Dice) {
    let steps = (half.length() / 4.0).ceil() as i32;
    let waver = |step: i32| Vec2::Y * 2.2 * (step as f32 * 0.6 + middle.x).sin();
    let course: Vec<Vec2> =
        (-steps..=steps).map(|step| middle + half * step as f32 / steps as f32 + waver(step)).collect();
    paint_vein(canvas, &course, ramp, dice);
}

/// Paints an ore vein along `course`, with varying thickness, nuggets and side spurs.
fn paint_vein(canvas: &mut Canvas, course: &[Vec2], ramp: &[Rgb], dice: &mut Dice) {
    let swell = Noise::new(dice, 26.0, 26.0);
    let ragged: Vec<Vec2> = course.iter().map(|&at| at + dice.direction() * 1.6).collect();
    let girth_at = |at: Vec2| (0.6 + swell.at(at)).clamp(0.27, 1.1);
    canvas.tapered_path(&ragged, [3.6, 3.0], &[DUSK[1]]);
    canvas.tapered_path(&ragged, [2.4, 1.8], &[ramp[0] * 0.55]);
    for (edge, shades) in [(1.6, &[DUSK[1]][..]), (0.0, &ramp[..2])] {
        for leg in ragged.windows(2).filter(|leg| girth_at(leg[0]) > 0.6) {
            canvas.tapered_line(leg[0], leg[1], [leg[0], leg[1]].map(|at| 3.4 * girth_at(at) + edge), shades);
        }
    }

    for at in ragged {
        let (girth, spur) = (girth_at(at), dice.direction());
        let length = if dice.d(9) == 1 { 4 } else { 0 };
        let nuggets =
            (0..(girth * 4.0) as u32).map(|_| at + dice.direction() * (1.2 + 2.2 * girth)).collect::<Vec<_>>();
        for at in nuggets.into_iter().chain((0..length).map(|step| at + spur * 2.6 * step as f32)) {
            let nugget = Blob::new(at, dice.between(1.0, 2.3), dice.between(0.9, 1.7));
            canvas.blob(Blob { centre: at + Vec2::Y, ..nugget }, &[DUSK[1]]);
            canvas.blob(nugget, ramp);
        }
    }
}

/// Paints a crack along `course`, with water running in it.
fn paint_trickle(canvas: &mut Canvas, course: &[Vec2], dice: &mut Dice) {
    let crack: Vec<Vec2> = course.iter().map(|&at| at + dice.direction() * 2.4).collect();
    canvas.tapered_path(&crack, [1.6, 2.8], &[DUSK[1]]);
    canvas.polyline(&crack, WATER[3], 1.0);
    crack.into_iter().for_each(|drop| canvas.dot(drop, WATER[6]));
}
