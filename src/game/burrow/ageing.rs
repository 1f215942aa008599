//! Shows the silk and bones that gather in the burrow, and in the forest above it, as the years pass.

use bevy::prelude::*;

use super::BurrowViewSystems;
use super::ground::BurrowTerrain;
use super::playhead::ShownHistory;
use crate::art::burrow::{TILE, ageing};
use crate::burrow::map::BurrowMap;
use crate::game::FrameSet;
use crate::game::render::{CanvasSprite, FrameBudget, depth};
use crate::game::screen::ScreenScoped;

/// The sprite of what has gathered in one place.
#[derive(Component, Clone, Copy, PartialEq)]
#[require(ScreenScoped)]
struct AgeingSprite {
    /// Index into the map's digs, or `None` for the forest.
    dig: Option<usize>,
    years: u32,
    /// The terrain's catch-up count when it was painted, since it hangs on the walls.
    walls: u32,
}

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, sync_ageing_sprites.in_set(BurrowViewSystems).in_set(FrameSet::Paint));
}

/// Paints each place for its age at the playhead, within the frame budget.
fn sync_ageing_sprites(
    mut commands: Commands,
    sprites: Query<(Entity, &AgeingSprite)>,
    (map, ground, shown): (Res<BurrowMap>, Res<BurrowTerrain>, ShownHistory),
    budget: Res<FrameBudget>,
) {
    let (year, mut has_time) = (shown.latest().date.year(), budget.start_timer());
    let rooms = map
        .digs
        .iter()
        .enumerate()
        .map(|(index, dig)| (Some(index), shown.entries().get(dig.entry).map_or(0, |dug| year - dug.date.year())));
    for (dig, years) in rooms.chain([(None, year - 1)]) {
        let (wanted, sprite) =
            (AgeingSprite { dig, years, walls: ground.catchings_up }, sprites.iter().find(|(_, it)| it.dig == dig));
        if years == 0 {
            sprite.into_iter().for_each(|(entity, _)| commands.entity(entity).despawn());
        } else if sprite.is_none_or(|(_, painted)| *painted != wanted) && has_time() {
            let canvas = match dig {
                Some(dig) => ageing::paint_room(&map.digs[dig], years, &ground.hollows),
                None => ageing::paint_forest(map.forest * TILE, years),
            };
            let entity = sprite.map_or_else(|| commands.spawn_empty().id(), |(entity, _)| entity);
            let depth = depth::FLOOR - 2.0 + dig.unwrap_or_default() as f32 * 0.01;
            commands.entity(entity).insert((wanted, CanvasSprite::new(canvas, depth)));
        }
    }
}
