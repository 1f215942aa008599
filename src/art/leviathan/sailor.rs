//! Paints sailors, sane and crazed, and their weapons.

use bevy::math::IRect;
use std::f32::consts::TAU;

use bevy::prelude::*;

use super::costumes::costume_of;
use super::weapons::paint_weapon;
use crate::action::sailor::Sailor;
use crate::art::Canvas;
use crate::art::palette::{ACID, BONE, DANGER, EARTH, FLESH, INK, ROT, Rgb, VOID, WATER};
use crate::art::shapes::{Blob, bezier, place_points};
use crate::content::{ArmId, Rulebook, TradeId, Weapon};
use crate::rules::Dice;
use crate::rules::geometry::cells_covering;

/// A sailor's position (in pixels), aim and animation state: the input to the sailor painters.
#[derive(Clone, Copy)]
pub struct SailorPose {
    pub feet: Vec2,
    pub aim: Vec2,
    /// The phase of the walk cycle in radians, and how widely the legs swing.
    pub gait: (f32, f32),
    /// How far the weapon is put forward, in pixels. It is negative when drawn back, and absent when thrown.
    pub thrust: Option<f32>,
    /// The direction from the feet to the head: up, unless diving or swimming.
    pub upright: Vec2,
    pub time: f32,
}

impl SailorPose {
    /// Converts an offset on an upright, right-facing body to world pixels, with facing, tilt and walking bob.
    pub(super) fn body_point(&self, ahead: f32, up: f32) -> Vec2 {
        let bob = self.gait.1 * self.gait.0.cos().abs() * f32::from(up > 6.0);
        let middle = self.feet.floor() + Vec2::new(0.5, -9.5);
        middle + self.upright.perp() * ahead * self.aim.x.signum() + self.upright * (up - 10.0 + bob.round())
    }

    /// The position of the hand that holds the weapon, in pixels.
    pub fn weapon_hand(&self) -> Vec2 {
        self.body_point(1.0, 10.5) + self.aim * (3.0 + self.thrust.unwrap_or(0.0) * 0.45)
    }

    /// The position of the burning end of the held torch, in pixels.
    pub fn torch_head(&self) -> Vec2 {
        self.body_point(-10.0, 22.0)
    }
}

/// What a sailor wears and holds.
#[derive(Clone, Copy, Default)]
pub struct Outfit {
    pub trade: TradeId,
    /// The seed that picks the skin.
    pub look: u64,

    pub has_light: bool,
    pub is_armoured: bool,
    /// The weapon in hand, if it is not the harpoon.
    pub weapon: Option<(ArmId, Weapon)>,
}

impl Outfit {
    /// What a sailor wears and holds before they have found anything.
    pub fn of(sailor: &Sailor, rulebook: &Rulebook) -> Self {
        let arm = &rulebook.trades[&sailor.trade].arm;
        Self { trade: sailor.trade, look: sailor.look, weapon: arm.weapon.map(|weapon| (arm.id, weapon)), ..default() }
    }
}

impl SailorPose {
    /// Standing still, with the weapon at rest.
    pub fn standing(feet: Vec2, aim: Vec2) -> Self {
        Self { feet, aim, gait: (0.0, 0.0), thrust: Some(0.0), upright: Vec2::NEG_Y, time: 0.0 }
    }
}

/// Paints a standing sailor for the interface.
pub fn portrait(outfit: Outfit) -> Canvas {
    let mut canvas = Canvas::new(IRect::new(-14, -33, 22, 4));
    canvas.overlay(&paint_sailor(&SailorPose::standing(Vec2::ZERO, Vec2::new(0.8, -0.6)), outfit));
    canvas
}

/// Paints the explorer or a crew member, with coat, hat, weapon and torch.
pub fn paint_sailor(pose: &SailorPose, outfit: Outfit) -> Canvas {
    let (Outfit { look, has_light, .. }, costume) = (outfit, costume_of(outfit.trade));
    let coat = if outfit.is_armoured { &BONE[1..5] } else { costume.coat };
    let skin = [[EARTH[4], FLESH[7], FLESH[7]], [EARTH[3], EARTH[5], EARTH[6]], [EARTH[2], EARTH[3], EARTH[4]]]
        [(look % 3) as usize];
    let mut body = Canvas::around(pose.feet - Vec2::Y * 10.0, IVec2::splat(60));
    paint_legs(&mut body, pose, costume.breeches);
    body.tapered_line(pose.body_point(-1.0, 12.0), pose.body_point(-3.0 - pose.gait.1 * 1.5, 6.5), [3.0, 2.0], coat);
    body.tapered_line(
        pose.body_point(0.0, 14.0),
        pose.body_point(0.0, 10.0),
        [costume.girth.min(4.2), costume.girth],
        coat,
    );
    if has_light {
        body.tapered_line(pose.body_point(-3.0, 15.0), pose.body_point(-8.0, 16.0), [1.4, 1.2], &[WATER[3]]);
        body.line(pose.body_point(-8.0, 14.0), pose.torch_head(), EARTH[4], 1.0);
        body.blob(Blob::round(pose.body_point(-8.5, 17.0), 1.3), &[FLESH[7]]);
    }
    paint_head(&mut body, pose, &skin, INK);
    (costume.paint_trim)(&mut body, &|ahead, up| pose.body_point(ahead, up));
    match (pose.thrust, outfit.weapon) {
        (Some(thrust), Some((id, weapon))) => paint_weapon(&mut body, id, weapon, pose.weapon_hand(), pose.aim, thrust),
        (Some(thrust), None) => {
            paint_harpoon(&mut body, pose.body_point(1.0, 10.5) + pose.aim * (thrust + 18.0), pose.aim)
        }
        (None, _) => {}
    }
    paint_weapon_arm(&mut body, pose, coat[coat.len() - 1], skin[2]);
    let mut canvas = add_outline_and_shadow(body, pose);
    if has_light {
        canvas.translucent_blob(Blob::round(pose.torch_head() - Vec2::Y * 3.0, 17.0), EARTH[6], 0.5, true);
        canvas.flame(pose.torch_head() - Vec2::Y, 3.9, pose.time);
    }
    canvas
}

/// Paints a crazed sailor with a cutlass. `look` seeds his colours.
pub fn paint_crazed_sailor(pose: &SailorPose, look: u64) -> Canvas {
    let mut dice = Dice::new(look);
    let rag = *dice.pick(&[DANGER[1], VOID[2], EARTH[6]]);
    let skin = *dice.pick(&[[ROT[1], ROT[2], BONE[4]], [EARTH[2], EARTH[3], EARTH[4]], [BONE[2], BONE[3], BONE[4]]]);
    let mut body = Canvas::around(pose.feet - Vec2::Y * 10.0, IVec2::splat(36));
    paint_legs(&mut body, pose, &EARTH[1..4]);
    body.tapered_line(pose.body_point(0.5, 14.0), pose.body_point(0.0, 10.0), [3.6, 3.2], &BONE[3..]);
    [11.0, 13.0, 15.0]
        .into_iter()
        .for_each(|up| body.line(pose.body_point(-3.0, up), pose.body_point(3.0, up), FLESH[4], 1.0));
    body.tapered_line(
        pose.body_point(-3.0, 15.0),
        pose.body_point(-6.0, 12.0 + 2.0 * (pose.time * 9.0).sin()),
        [1.2; 2],
        &[skin[1]],
    );
    paint_head(&mut body, pose, &skin, ACID[6]);
    body.blob(Blob::new(pose.body_point(1.0, 17.0), 2.6, 1.3), &[*dice.pick(&[EARTH[2], BONE[3], BONE[0]])]);
    body.blob(Blob::new(pose.body_point(0.0, 22.6), 3.5, 1.7), &[rag]);
    body.line(pose.body_point(-3.0, 22.0), pose.body_point(-6.0, 20.0 + (pose.time * 7.0).sin()), rag, 1.0);

    // A cutlass goes up as it is drawn back, and comes level with the cut.
    let hand = pose.weapon_hand();
    let blade = Vec2::from_angle(-pose.aim.x.signum() * (0.8 - pose.thrust.unwrap_or(0.0) * 0.16)).rotate(pose.aim);
    body.tapered_path(
        &bezier(hand, hand + blade * 8.0 + blade.perp() * pose.aim.x.signum() * 2.0, hand + blade * 14.0, 4),
        [1.3, 0.6],
        &[BONE[3], WATER[6]],
    );
    paint_weapon_arm(&mut body, pose, skin[1], EARTH[6]);
    add_outline_and_shadow(body, pose)
}

/// Adds a ring under a figure's feet: blue for anyone who is no foe. The player's is bright, and has an arrow overhead.
pub fn with_ally_ring(figure: &Canvas, feet: Vec2, radius: f32, leads: bool) -> Canvas {
    let radii = Vec2::new(1.0, 0.46) * radius;
    let mut canvas = Canvas::new(figure.bounds().union(cells_covering(Rect::from_center_half_size(feet, radii + 1.0))));
    let ring: Vec<Vec2> = (0..=20).map(|step| feet + Vec2::from_angle(step as f32 / 20.0 * TAU) * radii).collect();
    canvas.translucent_blob(Blob::new(feet, radii.x, radii.y), WATER[5], 0.35, false);
    canvas.polyline(&ring, if leads { EARTH[8] } else { WATER[5] }, 1.0);
    canvas.overlay(figure);
    if leads {
        canvas.polygon(&place_points(feet.floor(), Vec2::ONE, [(-4.5, -38.0), (5.5, -38.0), (0.5, -31.0)]), |_| INK);
        canvas
            .polygon(&place_points(feet.floor(), Vec2::ONE, [(-2.5, -37.0), (3.5, -37.0), (0.5, -33.0)]), |_| EARTH[8]);
    }
    canvas
}

/// Paints a harpoon in flight or being hauled back, with its line to the thrower's hand.
pub fn paint_thrown_harpoon(hand: Vec2, tip: Vec2) -> Canvas {
    let mut canvas = Canvas::new(cells_covering(Rect::from_corners(hand, tip).inflate(30.0)));
    let heading = (tip - hand).normalize_or(Vec2::X);
    paint_harpoon(&mut canvas, tip, heading);
    canvas.outline(INK);
    let butt = tip - heading * 24.0;
    canvas.polyline(&bezier(hand, hand.midpoint(butt) + Vec2::Y * 7.0, butt, 12), BONE[4], 0.9);
    canvas
}

/// Paints a harpoon's shaft and barbed head, ending at `tip`.
fn paint_harpoon(canvas: &mut Canvas, tip: Vec2, heading: Vec2) {
    canvas.line(tip - heading * 26.0, tip - heading * 5.0, EARTH[5], 1.0);
    let barbs = place_points(Vec2::ZERO, Vec2::ONE, [(1.0, 0.0), (-7.0, 2.8), (-5.0, 0.0), (-7.0, -2.8)]);
    canvas.polygon(&barbs.map(|barb| tip + heading.rotate(barb)), |_| WATER[6]);
    canvas.line(tip - heading * 8.0, tip, WATER[6], 1.0);
}

/// Paints a humanoid's two legs and shoes, at the pose's point in the walk cycle.
pub(super) fn paint_legs(canvas: &mut Canvas, pose: &SailorPose, breeches: &[Rgb]) {
    for side in [-1.0, 1.0] {
        let (swing, lift) = (pose.gait.0.sin() * side * pose.gait.1, (pose.gait.0.cos() * side).max(0.0) * pose.gait.1);
        let ahead = side * 2.4 * (1.0 - 0.7 * pose.gait.1) + swing * 4.5;
        let ankle = pose.body_point(ahead, 1.5 + lift * 2.4);
        canvas.tapered_path(
            &[pose.body_point(side * 1.4, 8.0), pose.body_point(ahead * 0.7 + lift * 1.5, 4.6 + lift), ankle],
            [1.8, 1.2],
            breeches,
        );
        canvas.tapered_line(ankle, pose.body_point(ahead + 1.8, 0.8 + lift * 2.0), [1.3, 1.1], &[EARTH[2]]);
    }
}

/// Paints a humanoid's bare head and eyes.
fn paint_head(canvas: &mut Canvas, pose: &SailorPose, skin: &[Rgb], eyes: Rgb) {
    canvas.blob(Blob::round(pose.body_point(0.0, 20.0), 3.3), skin);
    [0.0, 2.0].into_iter().for_each(|ahead| canvas.dot(pose.body_point(ahead, 20.0), eyes));
}

/// Paints the arm and hand that hold the weapon.
pub(super) fn paint_weapon_arm(canvas: &mut Canvas, pose: &SailorPose, sleeve: Rgb, hand: Rgb) {
    canvas.tapered_line(pose.body_point(2.0, 14.5), pose.weapon_hand(), [1.4, 1.1], &[sleeve]);
    canvas.blob(Blob::round(pose.weapon_hand(), 1.4), &[hand]);
}

/// Outlines a painted sailor, and adds a ground shadow if the pose is upright.
fn add_outline_and_shadow(mut body: Canvas, pose: &SailorPose) -> Canvas {
    body.outline(INK);
    body.with_shadow(Blob::new(pose.feet + Vec2::Y, 7.0, 2.6), 0.5 * f32::from(pose.upright == Vec2::NEG_Y))
}
