//! Paints the humanoids: a masked islander, a merfolk raider, and undead sailors.

use bevy::prelude::*;

use super::CreaturePose;
use super::body::{BodyArt, CorpseStyle};
use crate::art::Canvas;
use crate::art::leviathan::sailor::{SailorPose, paint_legs, paint_weapon_arm};
use crate::art::palette::{ACID, BONE, DANGER, EARTH, FLESH, INK, ROT, WATER};
use crate::art::shapes::{Blob, bezier};

/// The art of each humanoid, by body id.
pub(super) const BODIES: &[BodyArt] = &[
    BodyArt::new(
        "crazed_sailor",
        |it| crate::art::leviathan::sailor::paint_crazed_sailor(&it.to_sailor_pose(), it.look),
        CorpseStyle::Toppled,
    ),
    BodyArt::new("gyre_islander", paint_islander, CorpseStyle::Toppled),
    BodyArt::new("merfolk_raider", paint_merfolk, CorpseStyle::Toppled),
    BodyArt::new(
        "undead_sailor",
        |it| if it.is_waiting { paint_dormant_undead(it) } else { paint_undead_sailor(it) },
        CorpseStyle::Dry,
    ),
];

/// Paints a gyre islander, with a mask, plumes and a club.
pub(super) fn paint_islander(stance: &CreaturePose) -> Canvas {
    // He crouches, and then comes down from a height.
    let pose = SailorPose {
        feet: stance.at + Vec2::Y * (3.0 * stance.rearing - 22.0 * stance.striking.powi(2)),
        ..stance.to_sailor_pose()
    };
    let (mut body, skin) = (stance.blank_canvas(56), &EARTH[2..6]);
    paint_legs(&mut body, &pose, skin);
    body.tapered_line(pose.body_point(0.5, 16.0), pose.body_point(0.0, 10.0), [5.0, 3.2], skin);
    for frond in -3..=3 {
        let sway = (pose.time * 6.0 + frond as f32).sin();
        body.line(pose.body_point(frond as f32, 9.0), pose.body_point(frond as f32 * 1.6 + sway, 4.0), ACID[3], 1.0);
    }
    // His mask and his plumes are made of what the gyre brought him.
    for (plume, colour) in [(-5.0, WATER[5]), (0.0, DANGER[1]), (5.0, EARTH[7])] {
        body.tapered_line(
            pose.body_point(0.0, 25.0),
            pose.body_point(plume - 1.0, 34.0 - plume.abs() * 0.5),
            [1.6, 0.7],
            &[colour],
        );
    }
    body.outlined_blob(Blob::new(pose.body_point(1.0, 22.0), 4.0, 5.6), &BONE[4..], EARTH[1]);
    [-1.0, 3.0].into_iter().for_each(|eye| body.line(pose.body_point(eye, 24.0), pose.body_point(eye, 22.0), INK, 1.0));
    body.line(pose.body_point(-1.0, 19.0), pose.body_point(3.0, 19.0), DANGER[1], 1.0);
    // `swing` is the club's angle above the aim, in radians.
    let (hand, swing) = (pose.weapon_hand(), 0.9 + 1.1 * stance.rearing - 1.3 * stance.striking);
    let head = hand + Vec2::from_angle(-pose.aim.x.signum() * swing).rotate(pose.aim) * 17.0;
    body.tapered_line(hand, head, [1.0, 2.0], &EARTH[3..6]);
    body.outlined_blob(Blob::round(head, 4.2), &BONE[2..], BONE[0]);
    paint_weapon_arm(&mut body, &pose, EARTH[4], EARTH[5]);
    stance.with_outline_and_shadow(body, 8.0)
}

/// Paints a merfolk raider, with a fish's tail and a trident.
pub(super) fn paint_merfolk(stance: &CreaturePose) -> Canvas {
    let (pose, scales) = (stance.to_sailor_pose(), [ACID[1], ACID[2], WATER[4], WATER[5], WATER[6]]);
    let mut body = Canvas::around(stance.at - Vec2::Y * 10.0, IVec2::splat(40 + (50.0 * stance.striking) as i32));
    let slither = 3.0 * (stance.gait.0 * 1.5 + stance.time * 2.0).sin();
    let tail = bezier(
        pose.body_point(0.0, 11.0),
        pose.body_point(5.0 + slither, -4.0),
        pose.body_point(-14.0, 3.0 - slither),
        8,
    );
    body.tapered_path(&tail, [3.8, 1.2], &scales[..4]);
    [-4.0, 5.0].into_iter().for_each(|lobe| {
        body.tapered_line(tail[8], pose.body_point(-20.0, 4.0 - slither + lobe), [1.0, 2.0], &FLESH[5..7])
    });
    body.tapered_line(pose.body_point(1.0, 16.0), pose.body_point(0.0, 11.0), [3.8, 3.0], &scales[1..]);
    for ray in 0..4 {
        body.tapered_line(
            pose.body_point(0.0, 21.0),
            pose.body_point(1.0 - ray as f32 * 2.6, 28.0 - (ray * ray) as f32 * 0.9),
            [1.4, 0.5],
            &[FLESH[6]],
        );
    }
    body.blob(Blob::new(pose.body_point(2.0, 21.0), 4.2, 3.3), &scales[1..]);
    body.outlined_blob(Blob::round(pose.body_point(3.0, 22.0), 1.0), &[EARTH[7]], INK);
    body.line(pose.body_point(3.0, 19.0), pose.body_point(6.0, 19.0), INK, 1.0);
    let tip = pose.weapon_hand() + pose.aim * (17.0 - 8.0 * stance.rearing + 48.0 * stance.striking);
    body.line(tip - pose.aim * 30.0, tip, EARTH[6], 1.0);
    for prong in [-3.0, 0.0, 3.0] {
        let root = tip + pose.aim.perp() * prong;
        body.polyline(&[tip - pose.aim, root, root + pose.aim * 6.0], EARTH[8], 1.0);
    }
    paint_weapon_arm(&mut body, &pose, WATER[4], WATER[5]);
    stance.with_outline_and_shadow(body, 10.0)
}

/// Paints a risen undead sailor: a lurching skeleton with a hook.
pub(super) fn paint_undead_sailor(stance: &CreaturePose) -> Canvas {
    let lurch = Vec2::from_angle(0.16 * (stance.gait.0 * 0.5 + stance.time).sin()).rotate(Vec2::NEG_Y);
    let (pose, mut body) = (SailorPose { upright: lurch, ..stance.to_sailor_pose() }, stance.blank_canvas(40));
    paint_legs(&mut body, &pose, &BONE[4..]);
    body.polygon(
        &[(-4.0, 17.0), (-1.0, 17.0), (-1.0, 7.0), (-3.0, 9.0), (-6.0, 4.0)]
            .map(|(ahead, up)| pose.body_point(ahead, up)),
        |_| ROT[1],
    );
    body.line(pose.body_point(0.0, 17.0), pose.body_point(0.0, 8.0), BONE[4], 1.0);
    [11.0, 13.0, 15.0]
        .into_iter()
        .for_each(|up| body.line(pose.body_point(-2.0, up), pose.body_point(3.0, up), BONE[5], 1.0));
    body.blob(Blob::round(pose.body_point(0.5, 20.5), 3.4), &BONE[4..]);
    [-0.5, 2.0]
        .into_iter()
        .for_each(|eye| body.outlined_blob(Blob::round(pose.body_point(eye, 20.5), 0.5), &[ACID[5]], INK));
    body.line(pose.body_point(-3.0, 23.0), pose.body_point(-5.0, 16.0), ACID[3], 1.0);
    // `swing` is the hook's angle above the aim, in radians.
    let (hand, swing) = (pose.weapon_hand(), 0.5 + 1.4 * stance.rearing - 1.2 * stance.striking);
    let way = Vec2::from_angle(-pose.aim.x.signum() * swing).rotate(pose.aim);
    body.tapered_path(
        &[hand, hand + way * 13.0, hand + way * 14.0 + way.perp() * pose.aim.x.signum() * 5.0],
        [0.9, 1.4],
        &EARTH[3..5],
    );
    paint_weapon_arm(&mut body, &pose, BONE[4], BONE[5]);
    stance.with_outline_and_shadow(body, 7.0)
}

/// Paints an undead sailor that has not risen, as a heap of bones. Only its eyes give it away.
pub(super) fn paint_dormant_undead(stance: &CreaturePose) -> Canvas {
    let mut canvas = stance.blank_canvas(24);
    // Each bone's offset, and its angle in radians.
    for (ahead, across, turn) in [(-3.0, 1.0, 0.3), (-8.0, -2.0, 1.2), (-9.0, 3.0, -0.5), (0.0, -4.0, 2.4)] {
        canvas.bone(stance.top_view_point(ahead, across), Vec2::from_angle(turn).rotate(stance.facing) * 3.5, BONE[4]);
    }
    let skull = stance.top_view_point(4.0, 0.0).floor() + 0.5;
    canvas.skull(skull);
    if (stance.time * 1.3).sin() > 0.3 {
        [-1.0, 1.0].into_iter().for_each(|eye| canvas.dot(skull + Vec2::X * eye, ACID[5]));
    }
    canvas
}
