//! Paints one line of the distance behind the forest: woods, mountains or the sea.

use bevy::prelude::*;

use super::look::{SeasonArt, Skyline};
use super::{HORIZON, ground_y_lookup};
use crate::art::noise::Noise;
use crate::art::palette::{EARTH, FLESH, Rgb};
use crate::art::{Canvas, one_if, smoothstep};
use crate::rules::Dice;

/// For each line, far to near: its pixels above the horizon, and the height of its trees.
const LINES: [(f32, f32); 3] = [(21.0, 11.0), (13.0, 17.0), (5.0, 22.0)];

/// Paints line 0, 1 or 2, in the colour that `colour` gives for each x.
pub(super) fn paint(
    canvas: &mut Canvas,
    kind: Skyline,
    line: usize,
    art: &SeasonArt,
    colour: &dyn Fn(f32) -> Rgb,
    sun_x: f32,
    dice: &mut Dice,
) {
    let (area, (rise, height)) = (canvas.bounds().as_rect(), LINES[line]);
    let (hills, ripples) = (Noise::new(dice, 90.0, 90.0), Noise::new(dice, 13.0, 1.3));
    let foot = |x: f32| HORIZON - rise + 4.0 * hills.at(Vec2::X * x) * one_if(kind != Skyline::Water);
    // For each column of pixels: the line's foot and its colour.
    let across = (canvas.bounds().min.x..canvas.bounds().max.x).map(|x| x as f32 + 0.5);
    let columns: Vec<(f32, Rgb)> = across.map(|x| (foot(x), colour(x))).collect();
    let column = |point: Vec2| columns[(point.x - area.min.x) as usize];
    let haze = |point: Vec2| column(point).1 * (1.0 + 0.1 * smoothstep(-8.0, 14.0, point.y - column(point).0));
    if kind != Skyline::Stacks {
        let surface = ground_y_lookup(canvas.bounds());
        canvas.fill_with(Rect::new(area.min.x, HORIZON - 32.0, area.max.x, HORIZON + 6.0), |point| {
            let glitter = || ripples.at(point) + 0.7 * smoothstep(46.0, 0.0, (point.x - sun_x).abs());
            let colour = || if kind == Skyline::Water && glitter() > 0.55 { art.sky[5] } else { haze(point) };
            (point.y > column(point).0 && point.y < surface(point.x) + 1.0).then(colour)
        });
    }

    // The least and most pixels from one shape to the next, and each one's half width and height.
    let (spacing, half, height) = match kind {
        Skyline::Water | Skyline::Dunes => return,
        Skyline::Firs => ((1.5, 6.0 + 4.0 * line as f32), 6.0, height),
        Skyline::Canopy => ((5.0, 13.0), 10.0, height * 0.8),
        Skyline::Snags => ((5.0, 20.0), 5.0, height * 1.2),
        Skyline::Peaks => ((28.0, 70.0), 60.0, 40.0 - 14.0 * line as f32),
        Skyline::Volcanoes => ((110.0, 220.0), 70.0, 38.0),
        Skyline::Temples => ((90.0, 200.0), 34.0, 36.0),
        Skyline::Stacks => ((30.0, 130.0), 14.0, 36.0),
    };
    let mut x = area.min.x;
    while x < area.max.x {
        x += dice.between(spacing.0, spacing.1);
        let (tall, base, bough) = (height * dice.between(0.45, 1.1), foot(x), dice.between(0.2, 0.6));
        canvas.fill_with(Rect::new(x - half, base - tall, x + half, base + 5.0), |point| {
            let (across, down) = (point.x - x, point.y - base + tall);
            let rough = match kind {
                Skyline::Firs | Skyline::Snags => 0.0,
                _ => ripples.at(Vec2::new(point.x * 2.0, point.y * 0.25)),
            };
            let width = match kind {
                Skyline::Canopy => (1.0 - (1.0 - (down / 7.0).min(1.0)).powi(2)).sqrt() * 8.0 + rough,
                Skyline::Snags => 0.4 + down * 0.05,
                Skyline::Peaks => down * 1.3 + rough * down.min(3.0),
                Skyline::Volcanoes => 5.0 + down * 0.7 + down * down * 0.022,
                Skyline::Temples => 3.0 + (down / 5.0).floor() * 3.6,
                Skyline::Stacks => 3.5 + down * 0.2 + 1.6 * rough,
                _ => 0.3 + down * 0.17 + (down % 4.0) * 0.1 * (line + 1) as f32,
            };
            let is_a_bough = kind == Skyline::Snags
                && (across.abs() * 1.3 + down - tall * bough - across.signum() * 2.0).abs() < 0.9;
            let is_shaded = across * (sun_x - x).signum() < rough * 2.0 - 1.0;
            (across.abs() < width || is_a_bough).then(|| match kind {
                Skyline::Peaks if down < tall * 0.4 + 3.0 * rough => {
                    haze(point).lerp(art.sky[6].max(art.litter[0]), 0.75 - 0.4 * one_if(is_shaded))
                }
                Skyline::Volcanoes if down < 2.0 => EARTH[6],
                Skyline::Volcanoes if (across / (down + 4.0) + 0.2 * rough).abs() < 0.07 && down < tall * 0.7 => {
                    FLESH[6]
                }
                Skyline::Peaks | Skyline::Volcanoes | Skyline::Temples | Skyline::Stacks if is_shaded => {
                    haze(point) * 0.76
                }
                _ => haze(point),
            })
        });
    }
}
