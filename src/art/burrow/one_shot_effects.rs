//! Paints one-shot visual effects, each from its progress between 0 and 1.

use std::f32::consts::{PI, TAU};

use bevy::prelude::*;

use super::hollow_layer::HollowLayer;
use super::spider;
use super::spider_pose::{SpiderLook, SpiderStyle};
use crate::art::palette::{BONE, DUSK, EARTH, Rgb, WATER};
use crate::art::shapes::Blob;
use crate::art::{Canvas, smoothstep};
use crate::content::OmenKind;
use crate::rules::Dice;
use crate::rules::geometry::{cells, centre_of};

/// A short animation that plays once in the burrow.
#[derive(Clone, Copy)]
pub enum OneShotEffect {
    /// An egg sac that swells and shakes.
    EggSac,
    /// Spiderlings that pour out, and run for the walls.
    Spiderlings(SpiderStyle),
    /// A turning sunburst of that colour and radius.
    Rays(Rgb, f32),
    /// A beaten spider of that size, on her back, being eaten.
    Meal(SpiderLook, f32),
    /// A falling star that streaks down to its place.
    Star,
    /// The watcher's eye, and what this kind of omen does under it.
    Omen(OmenKind),
}

/// Paints one frame of an effect. `part` is its progress, from 0 to 1.
pub fn paint(flourish: OneShotEffect, at: Vec2, part: f32, hollows: &HollowLayer) -> Canvas {
    match flourish {
        OneShotEffect::EggSac => paint_egg_sac(at, part, hollows),
        OneShotEffect::Spiderlings(guise) => paint_hatching(at, part, hollows, guise),
        OneShotEffect::Rays(colour, radius) => paint_sunburst(at, colour, radius, part),
        OneShotEffect::Meal(look, size) => spider::paint_carcass(&look, at, size, part),
        OneShotEffect::Star => paint_falling_star(at, part),
        OneShotEffect::Omen(kind) => super::omens::paint(kind, at, part),
    }
}

/// Paints an egg sac on a thread, which swells and shakes as `part` goes from 0 to 1.
fn paint_egg_sac(at: Vec2, part: f32, hollows: &HollowLayer) -> Canvas {
    let mut canvas = Canvas::around(at, IVec2::new(16, 44));
    canvas.line(at, at - Vec2::Y * hollows.raycast(at, Vec2::NEG_Y, 42.0), BONE[5], 1.0);
    let quake = (part * 50.0).sin() * part;
    let sac = Blob::new(at + Vec2::X * quake, 4.0 + 5.0 * part + quake, 5.0 + 5.0 * part - quake);
    canvas.blob(sac.grown(1.0), &[DUSK[2]]);
    canvas.blob_with(sac, |on, light| {
        let is_an_egg = (on.x * 7.0).sin() * (on.y * 7.0 + part * 9.0).sin() > 1.0 - 0.6 * part;
        if is_an_egg {
            DUSK[4]
        } else if light > 0.45 {
            EARTH[8]
        } else {
            BONE[4]
        }
    });
    canvas
}

/// Paints spiderlings scattering from `at`, and vanishing as `part` nears 1.
fn paint_hatching(at: Vec2, part: f32, hollows: &HollowLayer, guise: SpiderStyle) -> Canvas {
    let (mut canvas, dice) = (Canvas::around(at, IVec2::splat(56)), &mut Dice::new(0));
    for _ in 0..34 {
        let (heading, pace, lasts) = (dice.direction(), dice.between(40.0, 110.0), dice.between(0.55, 1.0));
        let run = hollows.raycast(at, heading, (part.sqrt() * pace * 0.5).min(50.0)) - 2.0;
        if part < lasts {
            spider::paint_spiderling(
                &mut canvas,
                at + heading * run + heading.perp() * (part * pace * 0.3).sin(),
                1.0,
                part * pace,
                guise,
            );
        }
    }
    canvas
}

/// Paints a turning sunburst with expanding rings, which fades in and out.
fn paint_sunburst(at: Vec2, colour: Rgb, radius: f32, part: f32) -> Canvas {
    let mut canvas = Canvas::around(at, IVec2::splat(radius as i32));
    let strength = smoothstep(0.0, 0.15, part) * smoothstep(1.0, 0.8, part);
    let (reach, ring) = (radius * smoothstep(-0.1, 0.25, part), (part * 3.0).fract() * radius);
    for pixel in cells(canvas.bounds()) {
        let offset = centre_of(pixel) - at;
        let (distance, bearing) = (offset.length(), offset.to_angle() / TAU + part * 0.12);
        // 14 beams, each filling 0.42 of its sector, and a thin ring.
        let beam = f32::from((bearing * 14.0).rem_euclid(1.0) < 0.42) * 0.7 + f32::from((distance - ring).abs() < 1.0);
        canvas.blend_pixel(
            pixel,
            colour,
            (beam * strength * (1.0 - distance / reach) * smoothstep(8.0, 30.0, distance)).min(1.0),
        );
    }
    canvas
}

/// Paints a falling star and its tail. It reaches `at` when `part` is 1.
fn paint_falling_star(at: Vec2, part: f32) -> Canvas {
    // It falls at about 40° below the horizontal, from 330 pixels away.
    let heading = Vec2::from_angle(PI * 0.22);
    let head = at - heading * 330.0 * (1.0 - part * part);
    let mut canvas = Canvas::around(head - heading * 30.0, IVec2::splat(64));
    canvas.translucent_blob(Blob::round(head, 30.0), WATER[6], 0.9, true);
    for (length, radius, colour) in [(84.0, 6.5, WATER[4]), (60.0, 5.0, WATER[6]), (30.0, 3.4, EARTH[8])] {
        canvas.tapered_line(head, head - heading * length, [radius, 0.5], &[colour]);
    }
    canvas
}
