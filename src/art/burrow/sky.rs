//! Paints a land's sky in each season, with the distance and the forest under it.

use bevy::prelude::*;

use super::look::{BurrowLook, SeasonArt};
use super::{HORIZON, forest, ground_y_lookup, skyline};
use crate::art::noise::Noise;
use crate::art::palette::{ACID, BONE, VOID, WATER, ramp_lerp};
use crate::art::shapes::Blob;
use crate::art::{Canvas, Detail, one_if, smoothstep, yield_now};
use crate::burrow::Season;
use crate::rules::Dice;
use crate::rules::geometry::{cells, cells_covering, centre_of};

/// Paints everything above the ground. Trees stand in the same places in every season.
pub async fn paint(bounds: IRect, season: Season, forest_x: f32, look: &BurrowLook, detail: Detail) -> Canvas {
    let (mut dice, art, area) = (Dice::new(look.key), look.land.season(season), bounds.as_rect());
    let offset = Vec2::new(look.geology.sea_side * dice.between(70.0, 160.0), -dice.between(34.0, 52.0));
    let sun = Vec2::new(forest_x, HORIZON) + offset - Vec2::Y * 8.0 * one_if(season == Season::Summer);
    let sun_radius = dice.between(9.0, 18.0);
    // Nearness to the sun: 1 under it, and a half at 210 pixels to either side.
    let sunward = |x: f32| 1.0 / (1.0 + ((x - sun.x) / 210.0).powi(2));
    let (clouds, wisps) = (Noise::new(&mut dice, 110.0, 9.0), Noise::new(&mut dice, 36.0, 4.0));
    // Clouds leave the sun's face and the horizon clear.
    let clearing = |point: Vec2| {
        smoothstep(HORIZON - 48.0, HORIZON - 28.0, point.y) + smoothstep(30.0, 14.0, point.distance(sun))
            - 0.45 * one_if(art.rain)
    };
    let cloud = |point: Vec2| !art.aurora && clouds.at(point) + 0.4 * wisps.at(point) - clearing(point) > 0.5;

    let mut canvas = Canvas::new(bounds);
    let air = |point: Vec2| {
        // 0 at 92 pixels above the horizon, and 1 at 8 above.
        let low = (point.y - (HORIZON - 92.0)) / 84.0;
        let halo = smoothstep(110.0, 0.0, ((point - sun) * Vec2::new(1.0, 1.7)).length()).powi(2);
        // Streaks keep the bands of colour level.
        let streak = (0.025 + 0.06 * sunward(point.x)) * wisps.at(point * Vec2::new(0.55, 1.0));
        let glow = low * (0.56 + 0.36 * sunward(point.x)) + 0.36 * halo + streak;
        match (low > 0.1 && cloud(point), art.orb.first().filter(|_| point.distance(sun) < sun_radius)) {
            (true, _) if cloud(point + Vec2::Y) => ramp_lerp(&art.sky, glow - 0.16),
            (true, _) => ramp_lerp(&art.sky, glow + 0.2),
            // A grey orb is the moon, which has seas.
            (false, Some(&orb)) => {
                orb * (1.0 - 0.2 * one_if(BONE.contains(&orb) && wisps.at(point * Vec2::new(5.0, 0.6)) > 0.4))
            }
            (false, None) => ramp_lerp(&art.sky, glow),
        }
    };
    let surface = ground_y_lookup(bounds);
    let is_in_the_air = |point: Vec2| point.y < surface(point.x) + 1.0;
    canvas.fill_by_rows(detail, |point| is_in_the_air(point).then(|| air(point))).await;
    for _ in 0..area.width() as u32 / 3 {
        let star = Vec2::new(dice.between(area.min.x, area.max.x), dice.between(area.min.y, HORIZON - 55.0));
        let brightness = dice.between(0.1, 0.9) * smoothstep(HORIZON - 50.0, HORIZON - 110.0, star.y);
        canvas.translucent_blob(Blob::round(star.floor() + 0.5, 0.6), BONE[5], brightness, false);
    }
    if art.aurora {
        paint_aurora(&mut canvas, &clouds, &wisps);
    }
    for (line, &kind) in look.land.skyline.iter().enumerate() {
        yield_now().await;
        let colour = |x: f32| art.woods[line].lerp(art.sky[3], sunward(x) * (0.7 - 0.3 * line as f32));
        skyline::paint(&mut canvas, kind, line, art, &colour, sun.x, &mut dice);
        paint_mist(&mut canvas, art, HORIZON - 20.0 + 8.0 * line as f32, &wisps);
    }
    yield_now().await;
    forest::paint(&mut canvas, art, forest_x, sun.x, look);
    for _ in (0..area.width() as u32 / 2).filter(|_| art.rain) {
        let drop = Vec2::new(dice.between(area.min.x, area.max.x), dice.between(HORIZON - 90.0, HORIZON - 10.0));
        canvas.line(drop, drop + Vec2::new(art.falling[1], art.falling[2]).normalize() * 7.0, WATER[5], 0.3);
    }
    canvas
}

/// Paints curtains of green and violet light across the sky.
fn paint_aurora(canvas: &mut Canvas, folds: &Noise, rays: &Noise) {
    let sky = Rect::new(canvas.bounds().min.x as f32, HORIZON - 110.0, canvas.bounds().max.x as f32, HORIZON - 20.0);
    for at in cells(cells_covering(sky)) {
        let point = centre_of(at);
        let hem = HORIZON - 46.0 + 15.0 * folds.at(Vec2::new(point.x * 0.9, 0.0));
        let up = (hem - point.y) / (34.0 + 16.0 * rays.at(Vec2::new(point.x * 9.0, 0.0)));
        let strength = smoothstep(-0.1, 0.05, up) * smoothstep(1.0, 0.0, up);
        canvas.blend_pixel(at, ramp_lerp(&[ACID[5], WATER[5], VOID[2]], up * 1.3), 0.8 * strength);
    }
}

/// Paints a bank of mist whose middle is at `y`.
fn paint_mist(canvas: &mut Canvas, art: &SeasonArt, y: f32, wisps: &Noise) {
    if art.mist > 0.0 {
        canvas.recolour(Rect::new(f32::from(i16::MIN), y - 9.0, f32::from(i16::MAX), y + 9.0), |point, colour| {
            let thickness = smoothstep(9.0, 0.0, (point.y - y).abs()) * (0.6 + 0.4 * wisps.at(point * 0.7));
            colour.lerp(art.sky[5], 0.7 * art.mist * thickness)
        });
    }
}
