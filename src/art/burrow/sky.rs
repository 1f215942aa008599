//! Paints the sky in each season, and the distant woods under it.

use bevy::prelude::*;

use super::season_colours::SeasonColours;
use super::{HORIZON, forest, ground_y};
use crate::art::noise::Noise;
use crate::art::palette::{ACID, BONE, DUSK, EARTH, FLESH, Rgb, VOID, WATER, ramp_lerp};
use crate::art::shapes::Blob;
use crate::art::{Canvas, one_if, smoothstep};
use crate::burrow::Season;
use crate::rules::Dice;

/// The sky's and forest's colours for a season.
fn colours_for(season: Season) -> SeasonColours {
    match season {
        Season::Spring => SeasonColours {
            sky: [WATER[0], VOID[0], DUSK[5], DUSK[7], FLESH[6], FLESH[7], EARTH[7]],
            sun: Vec2::new(132.0, -42.0),
            woods: [DUSK[6], DUSK[5], DUSK[3]],
            leaves: Some([
                [WATER[0], ACID[0], ACID[1], ACID[2], ACID[3]],
                [DUSK[2], DUSK[4], DUSK[6], DUSK[8], FLESH[7]],
            ]),
            litter: [ACID[3], ACID[4], DUSK[8]],
        },
        Season::Summer => SeasonColours {
            sky: [WATER[1], WATER[3], WATER[4], BONE[3], EARTH[6], EARTH[7], EARTH[8]],
            sun: Vec2::new(135.0, -54.0),
            woods: [WATER[4], WATER[4], ACID[2]],
            leaves: Some([
                [ACID[0], ACID[1], ACID[2], ACID[3], ACID[4]],
                [ACID[0], ACID[1], ACID[2], ACID[3], EARTH[7]],
            ]),
            litter: [ACID[2], ACID[3], EARTH[6]],
        },
        Season::Fall => SeasonColours {
            sky: [DUSK[1], DUSK[4], DUSK[6], DUSK[7], FLESH[6], EARTH[6], EARTH[7]],
            sun: Vec2::new(126.0, -42.0),
            woods: [DUSK[6], DUSK[5], DUSK[3]],
            leaves: Some([
                [FLESH[1], FLESH[2], FLESH[3], FLESH[4], FLESH[5]],
                [EARTH[0], EARTH[1], EARTH[3], EARTH[4], EARTH[6]],
            ]),
            litter: [EARTH[5], FLESH[4], EARTH[4]],
        },
        Season::Winter => SeasonColours {
            sky: [DUSK[0], WATER[0], WATER[1], VOID[0], WATER[2], WATER[3], WATER[5]],
            sun: Vec2::new(115.0, -48.0),
            woods: [WATER[3], WATER[2], WATER[1]],
            leaves: None,
            litter: [WATER[6], BONE[5], EARTH[8]],
        },
    }
}

/// The colours of the leaves or snow that drift down in a season.
pub fn leaf_fall_colours(season: Season) -> [Rgb; 3] {
    colours_for(season).litter
}

/// Paints everything above the ground, from the seed `look`. Trees stand in the same places in every season.
pub fn paint(bounds: IRect, season: Season, forest_x: f32, look: u64) -> Canvas {
    let mut dice = Dice::new(look);
    let weather = colours_for(season);
    let area = bounds.as_rect();
    let sun = Vec2::new(forest_x, HORIZON) + weather.sun + dice.direction() * Vec2::new(14.0, 6.0);
    // Nearness to the sun: 1 under it, and a half at 210 pixels to either side.
    let sunward = |x: f32| 1.0 / (1.0 + ((x - sun.x) / 210.0).powi(2));
    let (clouds, wisps) = (Noise::new(&mut dice, 110.0, 9.0), Noise::new(&mut dice, 36.0, 4.0));
    // Clouds gather round the sun, but leave its face and the header clear.
    let clearing = |point: Vec2| {
        smoothstep(HORIZON - 48.0, HORIZON - 28.0, point.y)
            + smoothstep(30.0, 14.0, point.distance(sun))
            + smoothstep(-40.0, -120.0, point.x - forest_x) * 0.5
    };
    let cloud = |point: Vec2| clouds.at(point) + 0.4 * wisps.at(point) - clearing(point) > 0.5;

    let mut canvas = Canvas::new(bounds);
    canvas.fill_with(area, |point| {
        // 0 at 92 pixels above the horizon, and 1 at 8 above.
        let low = (point.y - (HORIZON - 92.0)) / 84.0;
        let halo = smoothstep(110.0, 0.0, ((point - sun) * Vec2::new(1.0, 1.7)).length()).powi(2);
        // Streaks keep the bands of colour level.
        let streak = (0.025 + 0.06 * sunward(point.x)) * wisps.at(point * Vec2::new(0.55, 1.0));
        let glow = low * (0.56 + 0.36 * sunward(point.x)) + 0.36 * halo + streak;
        let colour = match (low > 0.1 && cloud(point), point.distance(sun) < 14.0) {
            (true, _) if cloud(point + Vec2::Y) => ramp_lerp(&weather.sky, glow - 0.16),
            (true, _) => ramp_lerp(&weather.sky, glow + 0.2),
            (false, true) if season == Season::Winter => {
                BONE[5] * (1.0 - 0.2 * one_if(wisps.at(point * Vec2::new(5.0, 0.6)) > 0.4))
            }
            (false, true) => EARTH[8],
            (false, false) => ramp_lerp(&weather.sky, glow),
        };
        (point.y < ground_y(point.x) + 1.0).then_some(colour)
    });
    for _ in 0..area.width() as u32 / 3 {
        let star = Vec2::new(dice.between(area.min.x, area.max.x), dice.between(area.min.y, HORIZON - 55.0));
        canvas.translucent_blob(
            Blob::round(star.floor() + 0.5, 0.6),
            BONE[5],
            dice.between(0.1, 0.9) * smoothstep(HORIZON - 50.0, HORIZON - 110.0, star.y),
            false,
        );
    }

    // Three lines of woods, far to near: the pixels above the horizon of each, and the height of its trees.
    for (line, (rise, height)) in [(21.0, 11.0), (13.0, 17.0), (5.0, 22.0)].into_iter().enumerate() {
        let colour =
            |point: Vec2| weather.woods[line].lerp(weather.sky[3], sunward(point.x) * (0.95 - 0.4 * line as f32));
        let hills = Noise::new(&mut dice, 90.0, 90.0);
        let foot = |x: f32| HORIZON - rise + 4.0 * hills.at(Vec2::X * x);
        let mist = |point: Vec2| colour(point) * (1.0 + 0.1 * smoothstep(-8.0, 14.0, point.y - foot(point.x)));
        canvas.fill_with(Rect::new(area.min.x, HORIZON - 32.0, area.max.x, HORIZON + 6.0), |point| {
            (point.y > foot(point.x) && point.y < ground_y(point.x) + 1.0).then(|| mist(point))
        });
        let mut x = area.min.x;
        while x < area.max.x {
            x += dice.between(1.5, 6.0 + 4.0 * line as f32);
            let (top, base) = (foot(x) - height * dice.between(0.45, 1.1), foot(x));
            canvas.fill_with(Rect::new(x - 6.0, top, x + 6.0, base + 1.0), |point| {
                let down = point.y - top;
                ((point.x - x).abs() < 0.3 + down * 0.17 + (down % 4.0) * 0.1 * (line + 1) as f32).then(|| mist(point))
            });
        }
    }
    forest::paint(&mut canvas, &weather, forest_x, sun.x, look);
    canvas
}
