//! Paints a black lake far back in the rock, at the bottom of the usual view. It is only scenery.

use bevy::prelude::*;

use super::TILE;
use crate::art::noise::Noise;
use crate::art::palette::{DUSK, INK, Rgb, WATER, ramp_lerp, ramp_step};
use crate::art::{Canvas, one_if, smoothstep};
use crate::burrow::map::LAKE_Y;
use crate::rules::Dice;

/// The y of the lake's surface, in pixels.
const WATER_LEVEL: f32 = LAKE_Y * TILE;
/// Pixels between waterfalls.
const WATERFALL_SPACING: f32 = 400.0;
/// The half width and the height of the vault that each waterfall drops through, in pixels.
const VAULT_SIZE: Vec2 = Vec2::new(44.0, 33.0);

/// Whether the lake or a waterfall can be visible at `y`, in pixels.
pub fn may_show(y: f32) -> bool {
    (WATER_LEVEL - 60.0..WATER_LEVEL + 20.0).contains(&y)
}

/// Whether `y` is in the band that the lake's cavern fills across the whole map.
pub fn is_open_water(y: f32) -> bool {
    (WATER_LEVEL - 12.0..WATER_LEVEL + 16.0).contains(&y)
}

/// Paints the lake, its cavern and its waterfalls, one of which is at `fall_x`.
pub fn paint(canvas: &mut Canvas, fall_x: f32, dice: &mut Dice) {
    let (swell, teeth) = (Noise::new(dice, 46.0, 46.0), Noise::new(dice, 4.5, 4.5));
    let (ripples, streaks) = (Noise::new(dice, 15.0, 1.5), Noise::new(dice, 1.6, 14.0));
    let IRect { min, max } = canvas.bounds();
    for x in (min.x..max.x).map(|x| x as f32) {
        let fall = ((x - fall_x) / WATERFALL_SPACING).round();
        // 97 and 500 (and 99, below) only pick unrelated parts of the noise.
        let (aside, growth) = ((x - fall_x - fall * WATERFALL_SPACING).abs(), swell.at(Vec2::new(fall * 97.0, 500.0)));
        let vault = VAULT_SIZE.y * (0.95 + 0.2 * growth) * smoothstep(0.0, 1.0, 1.3 - 1.15 * aside / VAULT_SIZE.x);
        let stalactite = 14.0 * (teeth.at(Vec2::new(x, 0.0)) - 0.2).max(0.0) * one_if(aside > 5.0);
        let roof = WATER_LEVEL - 13.0 - 6.0 * swell.at(Vec2::new(x, 0.0)) - vault + stalactite;
        // The water comes over the lip of a culvert, high in the back wall.
        let lip = WATER_LEVEL - VAULT_SIZE.y + 3.0;
        let bank = WATER_LEVEL + 14.0 + 6.0 * swell.at(Vec2::new(x, 99.0)) + teeth.at(Vec2::new(x, 99.0));
        let glow = 1.0 - smoothstep(0.0, 46.0, aside);

        let colour = |point: Vec2| -> Rgb {
            let (over, streak) = (WATER_LEVEL - point.y, streaks.at(point));
            let mist = smoothstep(20.0, 0.0, Vec2::new(aside, 1.6 * over).length());
            let culvert = Vec2::new(aside, point.y - lip).length();
            let is_foam = over.abs() < 4.0 + 2.0 * streak - aside * 0.3;
            match over {
                _ if point.y < roof => INK,
                _ if point.y > bank => [DUSK[1], WATER[2]][usize::from(point.y < bank + 1.0)],
                _ if is_foam => WATER[6],
                0.0.. if point.y > lip - 2.0 + aside * aside / 14.0 && aside < 4.8 + 0.7 * streak => {
                    ramp_step(&WATER[4..], 0.6 + 0.6 * streak - aside * 0.07 + one_if(point.y < lip + 1.0))
                }
                _ if (lip..lip + 3.0 - aside * 0.2).contains(&point.y) => WATER[4],
                _ if culvert < 7.5 && point.y < lip + 1.0 => DUSK[1],
                _ if culvert < 9.0 && point.y < lip + 1.0 => WATER[3],
                0.0.. => ramp_lerp(
                    &WATER[..6],
                    0.06 + 0.3 * (-over / 7.0).exp() + 0.3 * glow * glow + 0.03 * streak + 0.35 * mist,
                ),
                -1.0.. => WATER[5 + usize::from(glow > 0.1)],
                _ => ramp_step(&WATER[1..], 0.42 + over * 0.022 + 0.3 * glow + 0.22 * ripples.at(point).max(-0.3)),
            }
        };
        canvas.fill_with(Rect::new(x + 0.4, roof - 1.5, x + 0.6, bank + 7.0), |point| Some(colour(point)));
    }
}
