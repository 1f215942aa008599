//! Paints and labels the map's natural features, and emits particles along its rivers and lava.

use bevy::prelude::*;

use super::BurrowViewSystems;
use super::ground::{BurrowTerrain, dig_progress};
use super::playhead::ShownHistory;
use super::rooms::staggered_frame;
use crate::art::burrow::{TILE, caves};
use crate::art::palette::{EARTH, WATER};
use crate::burrow::map::{BurrowMap, FeatureKind, MapFeature};
use crate::burrow::{Era, RoomKind};
use crate::game::render::{CanvasSprite, SpawnParticles, StageCamera, depth};
use crate::game::screen::ScreenScoped;
use crate::game::ui::{PLAIN, PinnedLabel, italic, label_background};
use crate::game::{FrameSet, Screen};
use crate::rules::Dice;
use crate::rules::words::capitalised;

/// The sprite that shows the contents of one natural feature of the map.
#[derive(Component)]
#[require(ScreenScoped)]
struct FeatureSprite {
    /// Index into the map's features.
    feature: usize,
    /// The animation frame last painted, or 0 if none.
    frame: u32,
}

/// A name label on a feature, by its index, or on the Queen's Lair while it has no Queen.
#[derive(Component, Clone, Copy, PartialEq)]
enum MapLabel {
    Feature(usize),
    EmptyThrone,
}

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (paint_features, emit_flow_particles, sync_map_labels.run_if(in_state(Screen::Burrow)))
            .in_set(BurrowViewSystems)
            .in_set(FrameSet::Paint),
    );
}

/// How much of a feature is revealed, from 0 to 1. It is 0 once the feature is taken or filled by another.
pub(super) fn feature_visibility(page: &BurrowMap, shown: &ShownHistory, index: usize) -> f32 {
    let feature = &page.features[index];
    // Plague fills a cave that was already there.
    let fillers = page.features[index + 1..].iter().filter(|later| later.area.is_some() && later.area == feature.area);
    if fillers.map(|later| later.entry).chain(feature.taken).any(|entry| dig_progress(shown, entry) > 0.8) {
        0.0
    } else {
        dig_progress(shown, feature.entry)
    }
}

/// Spawns and repaints the sprites of features near the view, and despawns the rest.
fn paint_features(
    mut commands: Commands,
    mut furnishings: Query<(Entity, &mut FeatureSprite)>,
    (page, ground, shown): (Res<BurrowMap>, Res<BurrowTerrain>, ShownHistory),
    (lens, time): (Res<StageCamera>, Res<Time>),
) {
    for (index, feature) in page.features.iter().enumerate() {
        let done = feature_visibility(&page, &shown, index);
        let site =
            caves::prop_position(feature).filter(|&site| done > 0.0 && lens.view().inflate(110.0).contains(site));
        let frame = staggered_frame(&time, index) + 1;
        match (site, furnishings.iter_mut().find(|(_, furnishing)| furnishing.feature == index)) {
            (Some(_), None) => {
                commands.spawn(FeatureSprite { feature: index, frame: 0 });
            }
            (Some(site), Some((entity, mut furnishing))) if furnishing.frame != frame => {
                furnishing.frame = frame;
                let canvas = caves::paint(feature.kind, site, &ground.hollows, done, time.elapsed_secs());
                commands.entity(entity).insert(CanvasSprite::new(canvas, depth::FLOOR + 10.0 + index as f32 * 0.01));
            }
            (None, Some((entity, _))) => commands.entity(entity).despawn(),
            _ => {}
        }
    }
}

/// Spawns and despawns the name labels of revealed features and of an empty throne.
fn sync_map_labels(
    mut commands: Commands,
    labels: Query<(Entity, &MapLabel)>,
    page: Res<BurrowMap>,
    shown: ShownHistory,
) {
    let features = page.features.iter().enumerate().map(|(index, feature)| {
        let along =
            feature.tunnel.as_ref().map_or(Vec2::ZERO, |tunnel| tunnel.path[tunnel.path.len() / 5] + Vec2::Y * 2.5);
        let at = feature.area.map_or(along, |area| area.center().with_y(area.max.y)) + Vec2::Y * 2.5;
        let is_built_over =
            || shown.census().rooms.iter().any(|state| page.area_of(state.room.id).inflate(3.0).contains(at));
        // Of several alike that lie together, one is named.
        let is_echo = |other: &MapFeature| {
            other.kind.name() == feature.kind.name()
                && other.entry == feature.entry
                && other.bounds().center().distance(feature.bounds().center()) < 30.0
        };
        let name = feature.kind.name().or_else(|| hall_label(&page, index, shown.latest().era)).filter(|_| {
            feature_visibility(&page, &shown, index) > 0.9
                && !page.features[..index].iter().any(is_echo)
                && !is_built_over()
        });
        (MapLabel::Feature(index), name, at)
    });
    let is_awaited = shown.latest().era == Era::Spiders && shown.census().queen().is_none();
    let throne = shown.census().chamber(RoomKind::QueensLair).map(|state| page.area_of(state.room.id));
    let under = throne.map_or(Vec2::ZERO, |area| area.center().with_y(area.max.y + 2.2));
    let throne = (MapLabel::EmptyThrone, throne.filter(|_| is_awaited).map(|_| "The empty throne"), under);
    for (label, name, at) in features.chain([throne]) {
        match (name, labels.iter().find(|(_, other)| **other == label)) {
            (Some(name), None) => {
                commands.spawn((
                    label,
                    label_background(),
                    PinnedLabel { at: at * TILE, rank: Some(0) },
                    children![italic(capitalised(name), 15.0, PLAIN)],
                ));
            }
            (None, Some((entity, _))) => commands.entity(entity).despawn(),
            _ => {}
        }
    }
}

/// The label of a feature that is the first hall of its kind, while the elders live there.
fn hall_label(page: &BurrowMap, index: usize, era: Era) -> Option<&'static str> {
    let feature = &page.features[index];
    let FeatureKind::Hall(_, kind) = feature.kind else { return None };
    let is_first = || page.features[..index].iter().all(|other| other.kind != feature.kind);
    (era == Era::Elders && feature.area.is_some() && is_first()).then(|| kind.name())
}

/// Emits particles that drift along the rivers and lava in view.
fn emit_flow_particles(
    mut commands: Commands,
    page: Res<BurrowMap>,
    shown: ShownHistory,
    lens: Res<StageCamera>,
    time: Res<Time>,
    mut dice: Local<Option<Dice>>,
) {
    let dice = dice.get_or_insert_with(|| Dice::new(0));
    for (index, feature) in page.features.iter().enumerate() {
        let colours = match feature.kind {
            FeatureKind::River => [WATER[5], WATER[6], WATER[6]],
            FeatureKind::Lava => [EARTH[6], EARTH[7], EARTH[8]],
            _ => continue,
        };
        let Some(tunnel) = feature.tunnel.as_ref().filter(|_| feature_visibility(&page, &shown, index) >= 1.0) else {
            continue;
        };
        let leg = &tunnel.path[dice.index(tunnel.path.len() - 1)..];
        let from = Rect::from_center_size(leg[0] * TILE + Vec2::Y * 2.0, Vec2::splat(7.0));
        if lens.view().contains(from.center()) {
            let drift = (leg[1] - leg[0]).normalize_or_zero() * 30.0;
            commands.trigger(SpawnParticles {
                seconds: 0.6,
                ..SpawnParticles::floating(from, colours, 90.0 * time.delta_secs(), drift)
            });
        }
    }
}
