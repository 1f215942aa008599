//! The types that all creature painters share: the pose to paint, the painter's entry, and the style of corpse.

use bevy::prelude::*;

use crate::art::Canvas;
use crate::art::leviathan::sailor;
use crate::art::palette::INK;
use crate::art::shapes::Blob;
use crate::content::BodyId;

/// Pixels between the segments of a body that trails.
pub const SEGMENT_SPACING: f32 = 6.0;

/// A creature's position (in pixels), facing and animation state: the input to its painter.
#[derive(Clone, Copy)]
pub struct CreaturePose<'a> {
    pub at: Vec2,
    pub facing: Vec2,
    /// The phase of its walk cycle in radians, and how widely its legs swing.
    pub gait: (f32, f32),
    /// The attack's wind-up: from 0, to 1 just before it strikes.
    pub rearing: f32,
    /// The attack's follow-through: from 1 as it strikes, down to 0.
    pub striking: f32,
    /// Whether it is drawn dormant: asleep, or not yet risen.
    pub is_waiting: bool,
    pub time: f32,
    /// The seed for its individual appearance.
    pub look: u64,
    /// Points from the head to the tail, for a body that [`trails`](BodyArt::trails).
    pub spine: &'a [Vec2],
}

impl CreaturePose<'_> {
    /// A motionless pose, with no walk, attack or spine.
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

    /// Converts an offset on a body seen from the side to world pixels, mirrored to match its facing.
    pub(super) fn side_view_point(&self, ahead: f32, up: f32) -> Vec2 {
        self.at.floor() + Vec2::new(ahead * self.facing.x.signum(), -up)
    }

    /// Converts an offset on a body seen from above to world pixels, rotated to match its facing.
    pub(super) fn top_view_point(&self, ahead: f32, across: f32) -> Vec2 {
        self.at + self.facing.rotate(Vec2::new(ahead, across))
    }

    /// A transparent square canvas round the body, reaching `half` pixels each way.
    pub(super) fn blank_canvas(&self, half: i32) -> Canvas {
        Canvas::around(self.at - Vec2::Y * 8.0, IVec2::splat(half))
    }

    /// Outlines a painted body, and adds a ground shadow of radius `shadow` pixels.
    pub(super) fn with_outline_and_shadow(&self, mut body: Canvas, shadow: f32) -> Canvas {
        body.outline(INK);
        body.with_shadow(Blob::new(self.at + Vec2::Y * 2.0, shadow, shadow * 0.36), 0.45)
    }

    /// Converts to a `SailorPose`, for humanoids that share the sailor's limbs.
    pub(super) fn to_sailor_pose(self) -> sailor::SailorPose {
        let thrust = Some(10.0 * self.striking - 7.0 * self.rearing);
        sailor::SailorPose {
            feet: self.at,
            aim: self.facing,
            gait: self.gait,
            thrust,
            upright: Vec2::NEG_Y,
            time: self.time,
        }
    }
}

/// The wavy spine, from head to tail, of a long creature that has not moved yet.
pub fn initial_spine(at: Vec2, facing: Vec2) -> Vec<Vec2> {
    // The spine swings up to 1.3 radians each way, in a wave about 19 segments long.
    let bend = |segment: i32| Vec2::from_angle(1.3 * (segment as f32 * 0.33).sin()).rotate(-facing) * SEGMENT_SPACING;
    (0..22).scan(at, |at, segment| Some(std::mem::replace(at, *at + bend(segment)))).collect()
}

/// How a creature is drawn: its painter and its style of corpse. The bestiary names one by its `id`.
#[derive(Clone, Copy)]
pub struct BodyArt {
    pub id: BodyId,
    pub paint: fn(&CreaturePose) -> Canvas,
    /// Whether it is long, and drags a spine after its head.
    pub trails: bool,
    pub corpse: CorpseStyle,
}

/// How a body looks when it is dead.
#[derive(Clone, Copy, PartialEq)]
pub enum CorpseStyle {
    /// Flattened, in a pool of blood.
    Bloody,
    /// Fallen on its side, in a pool of blood.
    Toppled,
    /// Flattened, with no blood.
    Dry,
    None,
}

impl BodyArt {
    /// Describes a body with no trailing spine.
    pub const fn new(id: &'static str, paint: fn(&CreaturePose) -> Canvas, corpse: CorpseStyle) -> Self {
        Self { id: BodyId(id), paint, trails: false, corpse }
    }

    /// Marks the body as long, so that it drags a spine after its head.
    pub const fn with_trailing_spine(self) -> Self {
        Self { trails: true, ..self }
    }
}
