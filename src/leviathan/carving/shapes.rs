//! The shapes of organs, from `assets/organ_shapes.toml`: lobes and narrows strung along paths.

use crate::content::OrganKind;
use crate::leviathan::anatomy::{Anatomy, RolledOrgan};
use crate::rules::assets::embedded;
use crate::rules::geometry::{along_segment, oval_distance, smooth_union};
use crate::rules::id::{Registry, define_id};
use crate::rules::{Dice, Seed};
use std::collections::BTreeMap;
use std::f32::consts::TAU;
use std::sync::LazyLock;

use bevy::prelude::*;
use serde::Deserialize;

define_id! {
    /// The key of a shape in `organ_shapes.toml`, such as `lobed`.
    ShapeId
}

/// The paths of one shape. Each point is a position and, as `z`, a radius.
type ShapePaths = Vec<Vec<Vec3>>;

/// The shapes for each size of organ.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct ShapeBook {
    large: Registry<ShapeId, ShapePaths>,
    tight: Registry<ShapeId, ShapePaths>,
    veins: Registry<ShapeId, ShapePaths>,
}

/// The width in tiles of the dry floor that goes round a pool or a wreck.
const SHORE_WIDTH: f32 = 4.5;

/// The shapes that this kind of organ can have.
fn shapes_of(kind: OrganKind) -> &'static Registry<ShapeId, ShapePaths> {
    static SHAPES: LazyLock<ShapeBook> = LazyLock::new(|| embedded!("organ_shapes.toml"));
    match kind {
        OrganKind::Veins => &SHAPES.veins,
        _ if kind.is_large() => &SHAPES.large,
        _ => &SHAPES.tight,
    }
}

/// Picks each organ's shape, by id. No kind of organ repeats a shape until it has had them all.
pub fn roll_shapes(anatomy: &Anatomy, seed: &Seed) -> Vec<ShapeId> {
    let mut dice = seed.dice("shapes");
    let mut unused: BTreeMap<OrganKind, Vec<ShapeId>> = default();
    let shapes = anatomy.organs.iter().map(|organ| {
        let left = unused.entry(organ.kind).or_default();
        if left.is_empty() {
            left.extend(shapes_of(organ.kind).keys());
        }
        left.swap_remove(dice.index(left.len()))
    });
    shapes.collect()
}

/// The hollow of an organ, without its tunnels.
pub struct OrganHollow {
    /// The box round the oval on which the doors lie.
    pub area: Rect,
    /// The box round its pool or its wreck, with open floor all the way round.
    pub basin: Option<Rect>,
    /// The stretches of floor, each from one point and radius to another.
    limbs: Vec<[Vec3; 2]>,
    /// The radius of the passages that lead to the doors.
    passage_radius: f32,
    /// How far the wall wanders, in tiles.
    swelling: f32,
    phases: [f32; 2],
}

impl OrganHollow {
    /// Mirrors and jostles a shape, for an organ with so many exits.
    pub fn new(organ: &RolledOrgan, shape: ShapeId, exits: usize, dice: &mut Dice) -> Self {
        let kind = organ.kind;
        let (size, passage_radius, swelling, jostle) = match kind {
            OrganKind::Veins => (Vec2::splat((exits as f32 * 1.7).max(10.0)), 1.6, 0.0, 0.0),
            _ if kind.is_large() => (Vec2::new(64.0, 41.0), 3.2, 0.45, 1.5),
            _ => (Vec2::new(38.0, 28.0), 2.8, 0.3, 0.7),
        };
        let mirror = Vec2::new(*dice.pick(&[-1.0, 1.0]), *dice.pick(&[-1.0, 1.0]));
        let (sway, phase) = (dice.direction() * jostle, dice.between(0.0, TAU));
        // Points that two paths share move together, and the middle stays where it is.
        let place = |point: &Vec3| {
            let shift = sway * ops::sin(point.x * 0.4 + point.y * 0.3 + phase) * f32::from(point.xy() != Vec2::ZERO);
            ((point.xy() + shift) * mirror).extend(point.z)
        };
        let legs = shapes_of(kind)[&shape].iter().flat_map(|path| path.windows(2));
        let basin = match kind {
            OrganKind::Bowels if organ.contents.wreck.is_some() => Some((18.0, Vec2::new(13.0, 8.0))),
            OrganKind::Stomach => Some((14.5, Vec2::new(26.0, 14.0))),
            OrganKind::Mouth => Some((15.0, Vec2::new(25.0, 19.0))),
            OrganKind::EggCavity => Some((14.5, Vec2::new(26.0, 16.0))),
            _ => None,
        };
        Self {
            area: Rect::from_center_size(Vec2::ZERO, size),
            basin: basin.map(|(x, size)| Rect::from_center_size(Vec2::X * x * mirror.x, size)),
            limbs: legs.map(|leg| [place(&leg[0]), place(&leg[1])]).collect(),
            passage_radius,
            swelling,
            phases: [(); 2].map(|()| dice.between(0.0, TAU)),
        }
    }

    /// Signed distance in tiles from a point to the hollow's wall; negative inside.
    pub fn distance(&self, point: Vec2) -> f32 {
        let to_limb = |&[from, to]: &[Vec3; 2]| {
            let nearest = from.lerp(to, along_segment(point, from.xy(), to.xy()));
            point.distance(nearest.xy()) - nearest.z
        };
        let basin = self.basin.map(|basin| oval_distance(point, basin.inflate(SHORE_WIDTH), 0.3));
        let blend = 0.2 + 2.0 * self.swelling;
        let floor = self.limbs.iter().map(to_limb).chain(basin).reduce(|a, b| smooth_union(a, b, blend));
        let [a, b] = self.phases;
        let swell = ops::sin(point.x * 0.37 + point.y * 0.1 + a) + 0.6 * ops::sin(point.y * 0.43 - point.x * 0.16 + b);
        floor.expect("a shape has a path") + self.swelling * swell
    }

    /// Opens a passage to the outside at each bearing, in radians.
    /// Returns the point on the wall where each ends, and the direction inward from there.
    pub fn open_doorways(&mut self, bearings: &[f32]) -> Vec<(Vec2, Vec2)> {
        let (body, radius) = (self.limbs.clone(), self.passage_radius);
        let headings = Vec::from_iter(bearings.iter().map(|&it| (Vec2::from_angle(it) * self.area.size()).normalize()));
        for heading in &headings {
            let mouth = heading * (1.0 / (heading / self.area.half_size()).length() - radius);
            let spine =
                body.iter().map(|&[from, to]| from.xy().lerp(to.xy(), along_segment(mouth, from.xy(), to.xy())));
            let root = spine.min_by(|a, b| a.distance(mouth).total_cmp(&b.distance(mouth)));
            self.limbs.push([mouth.extend(radius), root.expect("a shape has a path").extend(radius)]);
        }
        headings.into_iter().map(|heading| (self.outermost_wall(heading), -heading)).collect()
    }

    /// The furthest point of the wall from the middle, in this direction.
    fn outermost_wall(&self, heading: Vec2) -> Vec2 {
        let mut at = heading * self.area.width();
        while self.distance(at) > 0.0 && at.dot(heading) > 0.0 {
            at -= heading * (self.distance(at) / 2.0).max(0.05);
        }
        at
    }
}
