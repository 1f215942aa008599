//! A spider's markings, and the pose that she is painted in.

use std::f32::consts::PI;

use bevy::prelude::*;

use super::prey::PreyKind;
use crate::art::palette::{ACID, BONE, DANGER, DUSK, EARTH, FLESH, INK, ROT, Rgb, VOID, WATER};
use crate::rules::Dice;

/// Whether spiders are drawn as spiders or as balls of fluff.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum SpiderStyle {
    #[default]
    Spider,
    /// Legless balls of fluff, for players who fear spiders.
    Fluff,
}

/// One spider's colours, markings, build and resting posture.
#[derive(Clone, Copy)]
pub struct SpiderLook {
    pub(super) guise: SpiderStyle,
    /// The ramp of her abdomen.
    pub(super) coat: [Rgb; 4],
    /// The colour of her marking.
    pub(super) mark: Rgb,
    /// Whether a point on her abdomen, within the unit circle, is marked.
    pub(super) marking: fn(Vec2) -> bool,
    /// What her marking becomes if she is crowned.
    pub(super) blazon: fn(Vec2) -> bool,
    /// The scale of her abdomen, around 1.
    pub(super) plumpness: f32,
    pub size: f32,
    /// Whether she rests on her lair's floor, and not on her web.
    pub stands: bool,
    pub resting_heading: Vec2,
}

impl SpiderLook {
    /// Generates a look. `number` picks coat and marking, so that no two of 40 running are alike. `key` seeds the rest.
    pub fn new(number: u32, key: u64) -> Self {
        let mut dice = Dice::new(key);
        let (coat, marks) = COATS[number as usize % COATS.len()];
        Self {
            guise: default(),
            coat,
            mark: *dice.pick(&marks),
            marking: MARKINGS[number as usize * 3 % MARKINGS.len()],
            blazon: MARKINGS[[0, 1, 1, 6][number as usize % 4]],
            plumpness: dice.between(0.92, 1.15),
            size: dice.between(0.85, 1.05),
            stands: dice.d(4) == 1,
            resting_heading: Vec2::from_angle(PI / 2.0 + dice.between(-1.0, 1.0)) * *dice.pick(&[1.0, 1.0, -1.0]),
        }
    }

    /// The same look, drawn as a spider or as fluff.
    pub fn with_style(self, guise: SpiderStyle) -> Self {
        Self { guise, ..self }
    }
}

/// A spider's position, heading and animation state for one frame.
#[derive(Clone, Copy)]
pub struct SpiderPose {
    pub at: Vec2,
    pub heading: Vec2,
    pub size: f32,
    /// Seen from the side, with every foot on the floor. Otherwise she is seen from above, braced between walls.
    pub is_standing: bool,
    /// The phase of her walk cycle in radians, and how widely her legs swing.
    pub gait: (f32, f32),
    /// How far her forelegs are raised to strike, from 0 to 1.
    pub rearing: f32,
    /// A blow has just landed on her.
    pub is_struck: bool,
    pub is_crowned: bool,
    /// What she drags or holds, and how far it is wrapped, from 0 to 1.
    pub load: Option<(PreyKind, f32)>,
}

impl SpiderPose {
    /// A still pose seen from above, with no crown or load.
    pub fn at_rest(at: Vec2, heading: Vec2, size: f32) -> Self {
        Self {
            at,
            heading,
            size,
            is_standing: false,
            gait: (0.0, 0.0),
            rearing: 0.0,
            is_struck: false,
            is_crowned: false,
            load: None,
        }
    }
}

/// The spiders' colour schemes: each is an abdomen's ramp, and two marking colours that show on it.
const COATS: [([Rgb; 4], [Rgb; 2]); 10] = [
    ([WATER[1], WATER[2], WATER[3], WATER[4]], [EARTH[8], EARTH[6]]),
    ([FLESH[2], FLESH[3], FLESH[4], FLESH[5]], [EARTH[8], INK]),
    ([VOID[0], VOID[1], VOID[2], VOID[3]], [VOID[4], ACID[5]]),
    ([FLESH[4], FLESH[6], EARTH[6], EARTH[7]], [INK, VOID[0]]),
    ([ACID[1], ACID[2], ACID[3], ACID[4]], [ACID[6], INK]),
    ([BONE[2], BONE[3], BONE[4], BONE[5]], [FLESH[4], VOID[1]]),
    ([DUSK[0], DUSK[1], DUSK[2], DUSK[4]], [DANGER[1], EARTH[6]]),
    ([WATER[4], WATER[5], WATER[6], EARTH[8]], [VOID[1], FLESH[4]]),
    ([DUSK[3], DUSK[4], DUSK[5], DUSK[6]], [EARTH[8], WATER[6]]),
    ([ROT[2], EARTH[7], ACID[6], EARTH[8]], [INK, DANGER[1]]),
];

/// The abdomen's patterns, each a test of whether a point is marked.
/// They are an hourglass, chevrons, spots, an eye, bands, a cross, a diamond and a moon.
const MARKINGS: [fn(Vec2) -> bool; 8] = [
    |at| at.y.abs() < 0.06 + 0.6 * at.x.abs() && at.x.abs() < 0.75,
    |at| (2.0 * at.x + 1.5 * at.y.abs()).rem_euclid(1.15) < 0.45 && at.y.abs() < 0.78,
    |at| at.abs().distance(Vec2::splat(0.37)) < 0.24,
    |at| !(0.17..0.38).contains(&at.length()) && at.length() < 0.67,
    |at| (2.3 * at.x).rem_euclid(1.0) < 0.42,
    |at| at.y.abs() < 0.17 && at.x.abs() < 0.76 || (at.x + 0.15).abs() < 0.14 && at.y.abs() < 0.62,
    |at| (0.32..0.7).contains(&(at.x.abs() + 1.2 * at.y.abs())),
    |at| at.length() < 0.7 && at.distance(Vec2::X * 0.32) > 0.5,
];
