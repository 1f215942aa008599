//! Paints veins of ore in the rock, which are only scenery.

use bevy::prelude::*;

use crate::art::Canvas;
use crate::art::noise::Noise;
use crate::art::palette::{DUSK, Rgb};
use crate::art::shapes::Blob;
use crate::rules::Dice;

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
