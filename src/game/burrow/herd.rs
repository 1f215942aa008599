//! Decorative animals that graze at the forest's edge and flee during a hunt. They have no part in the rules.

use bevy::prelude::*;

use super::ground::BurrowTerrain;
use super::prey_actor::PreyActor;
use super::rooms::staggered_frame;
use super::{BurrowViewReset, BurrowViewSystems};
use crate::art::burrow::{TILE, prey};
use crate::burrow::map::BurrowMap;
use crate::game::FrameSet;
use crate::game::render::{CanvasSprite, StageCamera, depth};
use crate::game::screen::ScreenScoped;
use crate::rules::despawn_all;

/// Where the herd grazes, in pixels from the middle of the forest.
const GRAZING_OFFSET: f32 = 136.0;
/// Where the herd flees to during a hunt, in pixels from the middle of the forest.
const HIDING_OFFSET: f32 = 330.0;
/// The herd's speed when walking back to graze, in pixels a second.
const RETURN_SPEED: f32 = 26.0;
/// The herd's speed when fleeing a hunt, in pixels a second.
const FLEE_SPEED: f32 = 130.0;

/// The decorative herd on the surface.
#[derive(Component)]
#[require(ScreenScoped)]
struct Herd {
    /// Pixels from the middle of the forest.
    out: f32,
    /// The animation frame last painted.
    painted: Option<u32>,
}

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, animate_herd.in_set(BurrowViewSystems).in_set(FrameSet::Paint)).add_observer(respawn_herd);
}

/// Replaces the herd with a new one at its grazing spot.
fn respawn_herd(_: On<BurrowViewReset>, mut commands: Commands) {
    commands.queue(despawn_all::<Herd>);
    commands.spawn(Herd { out: GRAZING_OFFSET, painted: None });
}

/// Moves the herd away during a hunt and back afterward, and repaints it while it is near the view.
fn animate_herd(
    mut commands: Commands,
    herd: Single<(Entity, &mut Herd)>,
    hunted: Query<(), With<PreyActor>>,
    ground: Res<BurrowTerrain>,
    (page, lens, time): (Res<BurrowMap>, Res<StageCamera>, Res<Time>),
) {
    let (entity, mut herd) = herd.into_inner();
    let (goal, pace) = if hunted.is_empty() { (GRAZING_OFFSET, RETURN_SPEED) } else { (HIDING_OFFSET, FLEE_SPEED) };
    let (left, stride) = (goal - herd.out, pace * time.delta_secs());
    herd.out += left.clamp(-stride, stride);
    let (x, beat) = (page.forest * TILE + herd.out, Some(staggered_frame(&time, 0)));
    if herd.painted != beat && (x - lens.view().center().x).abs() < lens.view().width() {
        let (facing, gait) =
            (if left > 0.5 { 1.0 } else { -1.0 }, if left.abs() > 0.5 { herd.out * 0.35 } else { 0.0 });
        commands.entity(entity).insert(CanvasSprite::new(
            prey::paint_herd(ground.look.land.quarry, x, facing, gait, time.elapsed_secs()),
            depth::FLOOR,
        ));
        herd.painted = beat;
    }
}
