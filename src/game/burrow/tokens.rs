//! Draws what lies about the map: loose tokens, ambush webs and slime.

use bevy::prelude::*;

use super::BurrowViewSystems;
use super::ground::BurrowTerrain;
use super::playhead::ShownHistory;
use crate::art::burrow::tokens_and_traces;
use crate::burrow::model::monster::{LootToken, MonsterTrace};
use crate::game::FrameSet;
use crate::game::render::{CanvasSprite, depth};

/// The sprite of a loose token (with its position in pixels), or of a monster's trace such as a web or slime.
#[derive(Component, Clone, PartialEq)]
enum FloorItem {
    Token(LootToken, Vec2),
    Trace(MonsterTrace),
}

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, sync_floor_items.in_set(BurrowViewSystems).in_set(FrameSet::Paint));
}

/// Spawns and despawns sprites to match the loose tokens and traces at the playhead.
fn sync_floor_items(
    mut commands: Commands,
    strewn: Query<(Entity, &FloorItem)>,
    shown: ShownHistory,
    ground: Res<BurrowTerrain>,
) {
    let tokens = tokens_and_traces::loose_token_positions(shown.census(), &ground.hollows)
        .map(|(token, floor)| FloorItem::Token(token, floor));
    let wanted: Vec<FloorItem> = tokens.chain(shown.census().traces.iter().cloned().map(FloorItem::Trace)).collect();
    for (entity, _) in strewn.iter().filter(|(_, leaving)| !wanted.contains(leaving)) {
        commands.entity(entity).despawn();
    }
    for leaving in wanted.into_iter().filter(|leaving| strewn.iter().all(|(_, other)| other != leaving)) {
        let picture = match &leaving {
            FloorItem::Token(token, floor) => CanvasSprite::new(
                tokens_and_traces::paint_token(token.kind, *floor),
                depth::FLOOR + 30.0 + token.number as f32 * 0.01,
            ),
            FloorItem::Trace(trace) => {
                CanvasSprite::new(tokens_and_traces::paint_trace(&trace.kind, &ground.hollows), depth::FLOOR + 20.0)
            }
        };
        commands.spawn((leaving, picture));
    }
}
