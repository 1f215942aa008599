//! Shows the ground that each group of monsters holds, as it spreads and shrinks.

use bevy::prelude::*;

use super::BurrowViewSystems;
use super::ground::BurrowTerrain;
use super::playhead::{PlayheadJumped, ShownHistory};
use crate::art::burrow::territory;
use crate::burrow::map::BurrowMap;
use crate::burrow::model::monster::MonsterId;
use crate::game::FrameSet;
use crate::game::render::{CanvasSprite, depth};
use crate::game::screen::ScreenScoped;
use crate::rules::despawn_all;

/// How fast a border moves, in tiles a second of playback.
const BORDER_SPEED: f32 = 12.0;
/// How many tiles a border moves between two paintings.
const BORDER_STEP: f32 = 2.0;

/// The sprite of one group's territory.
#[derive(Component)]
#[require(ScreenScoped)]
struct TerritorySprite {
    group: MonsterId,
    /// The reach that is shown, in tiles, which follows the group's.
    reach: f32,
    /// What it was last painted from: its steps of reach, its posts, and the terrain's catch-up count.
    painted: Option<(u32, usize, u32)>,
}

pub(super) fn plugin(app: &mut App) {
    app.add_observer(|_: On<PlayheadJumped>, mut commands: Commands| commands.queue(despawn_all::<TerritorySprite>))
        .add_systems(
            Update,
            (spawn_territories, paint_territories).chain().in_set(BurrowViewSystems).in_set(FrameSet::Paint),
        );
}

/// Spawns a sprite for each group that holds ground and has none.
fn spawn_territories(mut commands: Commands, sprites: Query<&TerritorySprite>, shown: ShownHistory) {
    for group in shown.census().monsters.iter().filter(|monster| !monster.territory.posts.is_empty()) {
        if sprites.iter().all(|sprite| sprite.group != group.id) {
            commands.spawn(TerritorySprite { group: group.id, reach: group.territory.reach, painted: None });
        }
    }
}

/// Moves each border and repaints it, and despawns the territory of a group that is gone.
fn paint_territories(
    mut commands: Commands,
    mut sprites: Query<(Entity, &mut TerritorySprite)>,
    (map, ground, shown): (Res<BurrowMap>, Res<BurrowTerrain>, ShownHistory),
) {
    for (entity, mut sprite) in &mut sprites {
        let Some(group) = shown.census().monster(sprite.group) else {
            commands.entity(entity).despawn();
            continue;
        };
        let stride = BORDER_SPEED * shown.playhead.step;
        sprite.reach += (group.territory.reach - sprite.reach).clamp(-stride, stride);
        let wanted = ((sprite.reach / BORDER_STEP).round() as u32, group.territory.posts.len(), ground.catchings_up);
        if sprite.painted.replace(wanted) != Some(wanted) {
            let canvas = territory::paint(group, wanted.0 as f32 * BORDER_STEP, &map, &ground.hollows);
            commands.entity(entity).insert(CanvasSprite::new(canvas, depth::FLOOR + 15.0 + group.id.0 as f32 * 0.01));
        }
    }
}
