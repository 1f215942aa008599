//! Shows the scenery that is buried in the rock, until something is dug through it.

use bevy::prelude::*;

use super::BurrowViewSystems;
use super::ground::{BurrowTerrain, TerrainCreated, dig_progress, terrain_bounds};
use super::playhead::ShownHistory;
use crate::art::burrow::scenery::{self, SceneryPiece};
use crate::burrow::map::BurrowMap;
use crate::game::FrameSet;
use crate::game::render::{CanvasSprite, FrameBudget, depth};
use crate::game::screen::ScreenScoped;

/// How far a dig has got, from 0 to 1, when the scenery in its way goes.
const DUG_AWAY_PROGRESS: f32 = 0.4;

/// The sprite of one piece of scenery.
#[derive(Component)]
#[require(ScreenScoped, Visibility)]
struct ScenerySprite {
    piece: SceneryPiece,
    /// The index of the history entry that digs it away, if any has so far.
    dug_away_at: Option<usize>,
}

pub(super) fn plugin(app: &mut App) {
    app.add_observer(spawn_scenery)
        .add_systems(Update, (paint_scenery, hide_dug_scenery).in_set(BurrowViewSystems).in_set(FrameSet::Paint));
}

/// Spawns the pieces that a new terrain adds, which is all of them unless the map has only grown.
fn spawn_scenery(
    _: On<TerrainCreated>,
    mut commands: Commands,
    spawned: Query<(), With<ScenerySprite>>,
    (ground, map): (Res<BurrowTerrain>, Res<BurrowMap>),
) {
    for piece in scenery::scatter(terrain_bounds(&map), &ground.look).into_iter().skip(spawned.count()) {
        commands.spawn(ScenerySprite { dug_away_at: piece.dug_away_at(&map), piece });
    }
}

/// Paints the pieces that have no picture yet, within the frame budget.
fn paint_scenery(
    mut commands: Commands,
    unpainted: Query<(Entity, &ScenerySprite), Without<CanvasSprite>>,
    budget: Res<FrameBudget>,
) {
    let mut has_time = budget.start_timer();
    for (entity, sprite) in unpainted.iter().take_while(|_| has_time()) {
        commands.entity(entity).insert(CanvasSprite::new(sprite.piece.paint(), depth::FLOOR - 10.0));
    }
}

/// Hides each piece that has been dug away by the playhead's time.
fn hide_dug_scenery(
    mut sprites: Query<(&mut ScenerySprite, &mut Visibility)>,
    map: Res<BurrowMap>,
    shown: ShownHistory,
) {
    for (mut sprite, mut visibility) in &mut sprites {
        if map.is_changed() && sprite.dug_away_at.is_none() {
            sprite.dug_away_at = sprite.piece.dug_away_at(&map);
        }
        let is_gone = sprite.dug_away_at.is_some_and(|entry| dig_progress(&shown, entry) > DUG_AWAY_PROGRESS);
        visibility.set_if_neq(if is_gone { Visibility::Hidden } else { Visibility::Inherited });
    }
}
