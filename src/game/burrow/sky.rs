//! Shows the sky and the forest of each season, and what falls through the air.

use std::sync::Arc;

use bevy::prelude::*;

use super::BurrowViewSystems;
use super::ground::{BurrowTerrain, LandKey, TerrainCreated, terrain_bounds};
use super::playhead::ShownHistory;
use crate::art::burrow::look::BurrowLook;
use crate::art::burrow::{TILE, ground_y, sky};
use crate::burrow::history::record::HistoryEntry;
use crate::burrow::map::BurrowMap;
use crate::burrow::{Date, Era, Season};
use crate::game::FrameSet;
use crate::game::render::terrain::{TerrainLayer, TerrainTilemaps};
use crate::game::render::{FrameBudget, ProgressiveCanvas, SpawnParticles, StageCamera};

/// The skies that have been painted, which are kept for as long as the land is the same.
#[derive(Resource, Default)]
struct Skies {
    land: LandKey,
    by_season: [Option<ProgressiveCanvas>; 4],
    shown: Option<Season>,
}

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Skies>()
        .add_observer(reset_skies)
        .add_systems(Update, (update_sky, emit_seasonal_particles).in_set(BurrowViewSystems).in_set(FrameSet::Paint));
}

/// Has the sky spawned again for a new terrain, and forgets the skies of another land.
fn reset_skies(_: On<TerrainCreated>, mut skies: ResMut<Skies>, ground: Res<BurrowTerrain>) {
    skies.shown = None;
    if skies.land != ground.land {
        *skies = Skies { land: ground.land, ..default() };
    }
}

/// The season to draw for an entry. In the Age of Monsters, each year is shown in a different one.
fn displayed_season(entry: &HistoryEntry) -> Season {
    match entry.era {
        Era::Monsters(year) => Date(entry.date.0 + year).season(),
        _ => entry.date.season(),
    }
}

/// Starts painting a season's sky.
fn start_sky(season: Season, map: &BurrowMap, look: &Arc<BurrowLook>, budget: &FrameBudget) -> ProgressiveCanvas {
    let (below, forest_x) = (terrain_bounds(map), map.forest * TILE);
    let bounds = IRect::new(below.min.x, -64, below.max.x, 192);
    ProgressiveCanvas::new(budget, |detail| {
        let look = look.clone();
        async move { sky::paint(bounds, season, forest_x, &look, detail).await }
    })
}

/// Shows the season's sky. Once that is finished, it paints the next season's ahead of time.
fn update_sky(
    mut terrain: TerrainTilemaps,
    mut skies: ResMut<Skies>,
    (ground, map, shown, budget): (Res<BurrowTerrain>, Res<BurrowMap>, ShownHistory, Res<FrameBudget>),
) {
    let (Skies { by_season, shown: last, .. }, season) = (&mut *skies, displayed_season(shown.latest()));
    let sky = by_season[season as usize].get_or_insert_with(|| start_sky(season, &map, &ground.look, &budget));
    match last.replace(season) {
        None => terrain.spawn_layer(TerrainLayer::Sky, &sky.canvas),
        Some(last) if last != season || sky.refine(&budget) => terrain.repaint(TerrainLayer::Sky, &sky.canvas),
        Some(_) if sky.is_finished() && !budget.is_unlimited() => {
            let next = Season::ALL[(season as usize + 1) % Season::ALL.len()];
            by_season[next as usize]
                .get_or_insert_with(|| start_sky(next, &map, &ground.look, &budget))
                .refine(&budget);
        }
        Some(_) => {}
    }
}

/// Emits the season's falling particles, such as leaves or snow, above the surface.
fn emit_seasonal_particles(
    mut commands: Commands,
    (shown, ground): (ShownHistory, Res<BurrowTerrain>),
    (lens, time): (Res<StageCamera>, Res<Time>),
) {
    let art = ground.look.land.season(displayed_season(shown.latest()));
    let (view, floor, [rate, across, down]) = (lens.view(), ground_y(0.0), art.falling);
    let air = Rect::new(view.min.x, floor - 85.0, view.max.x, floor - 30.0);
    let colours = [0, 1, 2].map(|index| art.litter[index]);
    commands.trigger(SpawnParticles::floating(air, colours, rate * time.delta_secs(), Vec2::new(across, down)));
}
