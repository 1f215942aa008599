//! Furnishes the elders' halls: lit and busy in their own age, and dark after it.

use bevy::prelude::*;

use super::BurrowViewSystems;
use super::features::feature_visibility;
use super::playhead::ShownHistory;
use super::rooms::staggered_frame;
use crate::art::burrow::{halls, tiles_to_pixels};
use crate::burrow::map::{BurrowMap, FeatureKind};
use crate::game::FrameSet;
use crate::game::render::{CanvasSprite, StageCamera, depth};
use crate::game::screen::ScreenScoped;
use crate::game::settings::Settings;

/// The sprite that shows the furniture of one hall.
#[derive(Component)]
#[require(ScreenScoped)]
struct HallSprite {
    /// Index into the map's features.
    feature: usize,
    /// The animation frame last painted, or `None` if it was painted as a ruin.
    frame: Option<u32>,
}

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, sync_hall_sprites.in_set(BurrowViewSystems).in_set(FrameSet::Paint));
}

/// Spawns and repaints a sprite for each hall that is dug, and despawns those that the spiders have taken.
fn sync_hall_sprites(
    mut commands: Commands,
    sprites: Query<(Entity, &HallSprite)>,
    (map, shown): (Res<BurrowMap>, ShownHistory),
    (lens, time, settings): (Res<StageCamera>, Res<Time>, Res<Settings>),
) {
    for (index, feature) in map.features.iter().enumerate() {
        let (FeatureKind::Hall(people, kind), Some(area)) = (feature.kind, feature.area) else { continue };
        let is_lived_in = shown.latest().era.is_before_spiders();
        let frame = is_lived_in.then(|| if settings.is_low { 0 } else { staggered_frame(&time, index) });
        let sprite = sprites.iter().find(|(_, sprite)| sprite.feature == index);
        let is_in_view = lens.can_see(tiles_to_pixels(area));
        if feature_visibility(&map, &shown, index) < 0.95 {
            sprite.into_iter().for_each(|(entity, _)| commands.entity(entity).despawn());
        } else if sprite.is_none_or(|(_, sprite)| is_in_view && sprite.frame != frame) {
            let canvas = halls::paint(people, kind, tiles_to_pixels(area), frame.map(|_| time.elapsed_secs()));
            let entity = sprite.map_or_else(|| commands.spawn_empty().id(), |(entity, _)| entity);
            let picture = CanvasSprite::new(canvas, depth::FLOOR - 5.0 + index as f32 * 0.01);
            commands.entity(entity).insert((HallSprite { feature: index, frame }, picture));
        }
    }
}
