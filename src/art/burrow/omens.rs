//! Paints an omen as it strikes: the watcher's eye opens over the place, and something falls from it.

use std::f32::consts::{PI, TAU};

use bevy::prelude::*;

use crate::art::palette::{ACID, BONE, DANGER, EARTH, INK, Rgb, VOID, WATER};
use crate::art::shapes::Blob;
use crate::art::{Canvas, smoothstep};
use crate::content::OmenKind;
use crate::rules::Dice;

/// How many pixels above its place the eye opens.
const EYE_HEIGHT: f32 = 40.0;

/// Paints one frame of an omen at `at`. `part` is its progress, from 0 to 1.
pub fn paint(kind: OmenKind, at: Vec2, part: f32) -> Canvas {
    let (mut canvas, dice) = (Canvas::around(at, IVec2::new(72, 60)), &mut Dice::new(0));
    let (eye, openness) = (at - Vec2::Y * EYE_HEIGHT, smoothstep(0.0, 0.2, part) * smoothstep(1.0, 0.85, part));
    let colour = omen_colour(kind);
    canvas.translucent_blob(Blob::round(at, 34.0), colour, 0.5 * openness, true);
    for mote in 0..22 {
        let (phase, across) = ((part * 1.5 + mote as f32 / 22.0).fract(), dice.between(-1.0, 1.0));
        let (offset, radius) = mote_place(kind, phase, across);
        canvas.blob(Blob::round(at + offset, radius * openness), &[colour, BONE[5]]);
    }
    canvas.fill_with(Rect::from_center_half_size(eye, Vec2::new(22.0, 13.0)), |point| {
        let offset = point - eye;
        let lid = 11.0 * openness * (1.0 - (offset.x / 21.0).powi(2));
        (offset.y.abs() < lid).then(|| match offset.length() {
            _ if offset.y.abs() > lid - 1.5 => VOID[3],
            ..3.5 => INK,
            ..8.0 => colour,
            _ => BONE[5],
        })
    });
    canvas
}

/// The colour of the eye and of its motes.
fn omen_colour(kind: OmenKind) -> Rgb {
    match kind {
        OmenKind::Travellers | OmenKind::Brood => EARTH[7],
        OmenKind::Spoil | OmenKind::Fangs => ACID[4],
        OmenKind::Grudge | OmenKind::Disaster => DANGER[1],
        OmenKind::Dream => WATER[5],
        OmenKind::Hide | OmenKind::Whisper | OmenKind::Rethrow => VOID[4],
    }
}

/// Where a mote is from the omen's place, and its radius. `phase` runs from 0 to 1, and `across` from -1 to 1.
fn mote_place(kind: OmenKind, phase: f32, across: f32) -> (Vec2, f32) {
    match kind {
        // Lanterns bob in along the road.
        OmenKind::Travellers => (Vec2::new(across.signum() * 66.0 * (1.0 - phase), 3.0 * (phase * 20.0).sin()), 1.8),
        // Fumes rise.
        OmenKind::Spoil => {
            (Vec2::new(across * 20.0 + 4.0 * (phase * 9.0).sin(), 10.0 - 36.0 * phase), 1.0 + 2.5 * phase)
        }
        // Sparks close in from all sides.
        OmenKind::Grudge => (Vec2::from_angle(across * PI) * 48.0 * (1.0 - phase), 1.5),
        // A veil winds round her.
        OmenKind::Hide | OmenKind::Whisper => (Vec2::from_angle(phase * 2.0 * TAU) * (30.0 - 20.0 * phase), 2.0),
        // Two streams of venom meet.
        OmenKind::Fangs => {
            (Vec2::new(across.signum() * 14.0 * (1.0 - phase * phase), 34.0 * phase - 28.0), 3.0 - 2.4 * phase)
        }
        // Eggs, or embers, rain down.
        OmenKind::Brood | OmenKind::Disaster => (Vec2::new(across * 30.0 * phase, 46.0 * phase * phase - 32.0), 2.4),
        // A wave rolls through.
        OmenKind::Dream => (Vec2::new(100.0 * phase - 50.0, 7.0 * (phase * 2.0 * TAU).sin() + 6.0 * across), 2.2),
        // Time runs backward round a dial.
        OmenKind::Rethrow => (Vec2::from_angle(-phase * TAU) * 26.0, 0.8 + 2.0 * phase),
    }
}
