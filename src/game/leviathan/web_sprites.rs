//! Paints the emigrants' webs.

use bevy::prelude::*;

use super::DiveViewSystems;
use crate::action::components::{InSite, Player, Position};
use crate::action::site::Site;
use crate::art::leviathan::webs;
use crate::game::FrameSet;
use crate::game::render::{CanvasSprite, depth};
use crate::leviathan::emigrants::EmigrantWeb;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, paint_webs.in_set(DiveViewSystems).in_set(FrameSet::Paint));
}

/// Paints the emigrants' webs in the player's site, and removes the sprites of those elsewhere.
fn paint_webs(
    explorer: Single<Option<&InSite>, With<Player>>,
    mut commands: Commands,
    webs: Query<(Entity, &Position, &InSite, Has<CanvasSprite>), With<EmigrantWeb>>,
    sites: Query<&Site>,
) {
    for (web, at, inside, is_painted) in &webs {
        match (sites.get(inside.0).ok().filter(|_| *explorer == Some(inside)), is_painted) {
            (Some(site), false) => {
                _ = commands.entity(web).insert(CanvasSprite::new(webs::paint_web(site, at.0), depth::FLOOR + 30.0))
            }
            (None, true) => _ = commands.entity(web).remove::<(CanvasSprite, Sprite)>(),
            _ => {}
        }
    }
}
