//! The creatures. Each has a hue and an outline of its own.

mod crawlers;
mod folk;
mod horrors;
mod shells;
mod swimmers;

use bevy::prelude::*;

use super::{fixtures, sailor};
use crate::art::Canvas;
use crate::art::palette::{DANGER, DUSK, INK};
use crate::art::shapes::Blob;
use crate::rules::Dice;
use crate::rules::book::Species;
use crate::rules::geometry::cell_of;

/// Pixels between the segments of a body that trails.
pub const SEGMENT: f32 = 6.0;

#[derive(Clone, Copy)]
pub struct Stance<'a> {
    pub at: Vec2,
    pub facing: Vec2,
    /// The angle of its walk's cycle, and how widely its legs swing.
    pub gait: (f32, f32),
    /// From 0, to 1 just before it strikes; and from 1, to 0 as it follows through.
    pub rearing: f32,
    pub striking: f32,
    pub is_waiting: bool,
    pub time: f32,
    pub look: u64,
    /// From the head to the tail, if it [`trails`].
    pub spine: &'a [Vec2],
}

impl Stance<'_> {
    pub fn still(at: Vec2, facing: Vec2, look: u64) -> Self {
        Self {
            at,
            facing,
            gait: (0.0, 0.0),
            rearing: 0.0,
            striking: 0.0,
            is_waiting: false,
            time: 0.0,
            look,
            spine: &[],
        }
    }

    /// A place on a body that is seen from the side.
    fn side(&self, ahead: f32, up: f32) -> Vec2 {
        self.at.floor() + Vec2::new(ahead * self.facing.x.signum(), -up)
    }

    /// A place on a body that is seen from above.
    fn top(&self, ahead: f32, across: f32) -> Vec2 {
        self.at + self.facing.rotate(Vec2::new(ahead, across))
    }

    fn canvas(&self, half: i32) -> Canvas {
        Canvas::around(self.at - Vec2::Y * 8.0, IVec2::splat(half))
    }

    /// Outlines a body, and stands it on a shadow of that radius.
    fn grounded(&self, mut body: Canvas, shadow: f32) -> Canvas {
        body.outline(INK);
        body.on_a_shadow(Blob::new(self.at + Vec2::Y * 2.0, shadow, shadow * 0.36), 0.45)
    }

    fn pose(&self) -> sailor::Pose {
        let thrust = Some(10.0 * self.striking - 7.0 * self.rearing);
        sailor::Pose { feet: self.at, aim: self.facing, gait: self.gait, thrust, upright: Vec2::NEG_Y, time: self.time }
    }
}

pub fn trails(species: Species) -> bool {
    matches!(species, Species::GiantTapeworm | Species::SeaSnake)
}

/// A body that has not moved yet.
pub fn coiled(at: Vec2, facing: Vec2) -> Vec<Vec2> {
    let bend = |segment: i32| Vec2::from_angle(1.3 * (segment as f32 * 0.33).sin()).rotate(-facing) * SEGMENT;
    (0..22).scan(at, |at, segment| Some(std::mem::replace(at, *at + bend(segment)))).collect()
}

pub fn paint(species: Species, stance: &Stance) -> Canvas {
    let Stance { at, facing, rearing, time, look, .. } = *stance;
    match species {
        Species::CrazedSailor => sailor::crazed(&stance.pose(), look),
        Species::GiantTapeworm => crawlers::tapeworm(stance.spine, facing, rearing, time),
        Species::GiantIsopod => {
            let size = 0.85 + (look % 8) as f32 * 0.045 + 0.25 * rearing;
            crawlers::isopod(at, facing, stance.gait.0 * 4.0 + time * 2.0, size, rearing > 0.0)
        }
        Species::Crustacean => shells::crab(stance),
        Species::Echindaspawn => shells::urchin(stance),
        Species::Mimic => shells::mimic(stance),
        Species::BerserkWhale => swimmers::whale(stance),
        Species::MechanizedShark => swimmers::shark(stance),
        Species::SeaSnake => swimmers::snake(stance),
        Species::FetalSeaBeast => swimmers::fetus(stance),
        Species::GyreIslander => folk::islander(stance),
        Species::MerfolkRaider => folk::merfolk(stance),
        Species::UndeadSailor if stance.is_waiting => folk::bones(stance),
        Species::UndeadSailor => folk::undead(stance),
        Species::Ningen => horrors::ningen(stance),
        Species::Spider => super::emigrant::paint((6, look), stance, default()),
        Species::Ghost => horrors::ghost(stance),
        Species::WingedSquid => horrors::winged_squid(stance),
        Species::GiantSquid => horrors::giant_squid(stance),
        Species::SeaBeastHeart => {
            let mut canvas = Canvas::around(at - Vec2::Y * 24.0, IVec2::new(48, 62));
            fixtures::heart(&mut canvas, at, 27.0 + 6.0 * rearing, time, &mut Dice::new(look));
            stance.grounded(canvas, 32.0)
        }
    }
}

/// Its own body, grey and fallen flat, in a stain.
pub fn corpse(species: Species, at: Vec2, facing: Vec2, look: u64) -> Canvas {
    let spine: Vec<Vec2> = coiled(at, facing).into_iter().take(14).collect();
    let stance = Stance { spine: &spine, is_waiting: true, ..Stance::still(at, facing, look) };
    let body = paint(species, &stance);
    let mut canvas = Canvas::around(at, body.bounds().size());
    let (bleeds, is_upright) = match species {
        Species::Ghost => return Canvas::around(at, IVec2::ONE),
        Species::CrazedSailor | Species::GyreIslander | Species::MerfolkRaider | Species::Ningen => (true, true),
        Species::UndeadSailor | Species::MechanizedShark | Species::GiantIsopod => (false, false),
        _ => (true, false),
    };
    canvas.haze(Blob::new(at + Vec2::Y, 17.0, 8.0), DANGER[0], 0.45 * f32::from(bleeds), false);
    canvas.fill(canvas.bounds().as_rect(), |point| {
        let offset = point - at;
        let source =
            if is_upright { offset.perp() * facing.x.signum() - Vec2::Y * 10.0 } else { offset * Vec2::new(1.0, 1.35) };
        let source = cell_of(at + source);
        body.is_painted(source).then(|| (body.colour(source) * 0.55).lerp(DUSK[3], 0.3))
    });
    canvas
}
