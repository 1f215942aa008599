//! Draws what lies about the map: loose tokens, ambush webs and slime.

use bevy::prelude::*;

use super::InView;
use super::ground::Ground;
use super::playhead::Shown;
use crate::art::burrow::leavings;
use crate::burrow::model::monster::{Token, Trace};
use crate::game::Frame;
use crate::game::stage::{Picture, depth};

/// The sprite of a loose token (with its position in pixels), or of a monster's trace such as a web or slime.
#[derive(Component, Clone, PartialEq)]
enum Leaving {
    Token(Token, Vec2),
    Trace(Trace),
}

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, strew.in_set(InView).in_set(Frame::Paint));
}

/// Spawns and despawns sprites to match the loose tokens and traces at the playhead.
fn strew(mut commands: Commands, strewn: Query<(Entity, &Leaving)>, shown: Shown, ground: Res<Ground>) {
    let tokens = leavings::lying(shown.census(), &ground.hollows).map(|(token, floor)| Leaving::Token(token, floor));
    let wanted: Vec<Leaving> = tokens.chain(shown.census().traces.iter().cloned().map(Leaving::Trace)).collect();
    for (entity, _) in strewn.iter().filter(|(_, leaving)| !wanted.contains(leaving)) {
        commands.entity(entity).despawn();
    }
    for leaving in wanted.into_iter().filter(|leaving| strewn.iter().all(|(_, other)| other != leaving)) {
        let picture = match &leaving {
            Leaving::Token(token, floor) => {
                Picture::new(leavings::token(token.kind, *floor), depth::FLOOR + 30.0 + token.number as f32 * 0.01)
            }
            Leaving::Trace(trace) => Picture::new(leavings::trace(&trace.kind, &ground.hollows), depth::FLOOR + 20.0),
        };
        commands.spawn((leaving, picture));
    }
}
