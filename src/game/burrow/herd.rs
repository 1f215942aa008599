//! Decorative deer that graze at the forest's edge and flee during a hunt. They have no part in the rules.

use bevy::prelude::*;

use super::quarry::Quarry;
use super::rooms::beat;
use super::{Curtain, InView};
use crate::art::burrow::{TILE, quarry};
use crate::burrow::map::Page;
use crate::game::Frame;
use crate::game::screen::OnScreen;
use crate::game::stage::{Lens, Picture, depth};
use crate::rules::despawn_all;

/// Where the herd grazes, in pixels from the middle of the forest.
const PASTURE: f32 = 136.0;
/// Where the herd flees to during a hunt, in pixels from the middle of the forest.
const REFUGE: f32 = 330.0;
/// The herd's speed when walking back to graze, in pixels a second.
const AMBLE: f32 = 26.0;
/// The herd's speed when fleeing a hunt, in pixels a second.
const BOLT: f32 = 130.0;

/// The decorative herd of deer on the surface.
#[derive(Component)]
#[require(OnScreen)]
struct Herd {
    /// Pixels from the middle of the forest.
    out: f32,
    /// The animation frame last painted.
    painted: Option<u32>,
}

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, graze.in_set(InView).in_set(Frame::Paint)).add_observer(gather);
}

/// Replaces the herd with a new one at its grazing spot.
fn gather(_: On<Curtain>, mut commands: Commands) {
    commands.queue(despawn_all::<Herd>);
    commands.spawn(Herd { out: PASTURE, painted: None });
}

/// Moves the herd away during a hunt and back afterward, and repaints it while it is near the view.
fn graze(
    mut commands: Commands,
    herd: Single<(Entity, &mut Herd)>,
    hunted: Query<(), With<Quarry>>,
    (page, lens, time): (Res<Page>, Res<Lens>, Res<Time>),
) {
    let (entity, mut herd) = herd.into_inner();
    let (goal, pace) = if hunted.is_empty() { (PASTURE, AMBLE) } else { (REFUGE, BOLT) };
    let (left, stride) = (goal - herd.out, pace * time.delta_secs());
    herd.out += left.clamp(-stride, stride);
    let (x, beat) = (page.forest * TILE + herd.out, Some(beat(&time, 0)));
    if herd.painted != beat && (x - lens.view().center().x).abs() < lens.view().width() {
        let (facing, gait) =
            (if left > 0.5 { 1.0 } else { -1.0 }, if left.abs() > 0.5 { herd.out * 0.35 } else { 0.0 });
        commands.entity(entity).insert(Picture::new(quarry::herd(x, facing, gait, time.elapsed_secs()), depth::FLOOR));
        herd.painted = beat;
    }
}
