//! The population's curve, over a strip of seasons.

use bevy::prelude::*;

use crate::art::palette::{FLESH, Rgb};
use crate::art::{Canvas, ease};

const SIZE: Vec2 = Vec2::new(768.0, 44.0);

/// `populations` is for the seasons so far, out of `span`.
pub fn population(populations: &[usize], span: u32, season_colours: &[Rgb; 4]) -> Canvas {
    let mut canvas = Canvas::new(IRect::from_corners(IVec2::ZERO, SIZE.as_ivec2()));
    let tallest = populations.iter().copied().fold(12, usize::max) as f32;
    let height = |season: usize| {
        populations.get(season).or(populations.last()).map_or(0.0, |&count| count as f32 / tallest * 27.0)
    };
    canvas.fill(canvas.bounds().as_rect(), |point| {
        let season = point.x / SIZE.x * span as f32;
        let is_past = (season as usize) < populations.len();
        if point.y > SIZE.y - 4.0 {
            return (season.fract() < 0.86)
                .then(|| season_colours[season as usize % 4] * if is_past { 1.0 } else { 0.28 });
        }
        let between = (season - 0.5).max(0.0);
        let top =
            SIZE.y - 6.0 - height(between as usize).lerp(height(between as usize + 1), ease(0.0, 1.0, between.fract()));
        (is_past && point.y > top - 1.0 && point.y < SIZE.y - 5.0).then_some(if point.y < top + 0.8 {
            FLESH[6]
        } else {
            FLESH[2]
        })
    });
    canvas
}
