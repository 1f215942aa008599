//! Paints the burrow's terrain: the rock, and tunnels and rooms as they are dug.

use std::mem::take;
use std::sync::Arc;

use bevy::platform::collections::HashMap;
use bevy::prelude::*;

use super::playhead::ShownHistory;
use super::{BurrowViewReset, BurrowViewSystems};
use crate::art::burrow::hollow::HollowShape;
use crate::art::burrow::hollow_layer::HollowLayer;
use crate::art::burrow::look::BurrowLook;
use crate::art::burrow::{TILE, rock, tiles_to_pixels};
use crate::art::palette::EARTH;
use crate::burrow::map::BurrowMap;
use crate::burrow::model::upheaval::{Upheaval, UpheavalKind};
use crate::burrow::{BurrowState, HistoryEvent};
use crate::game::FrameSet;
use crate::game::render::terrain::{TerrainLayer, TerrainTilemaps, round_out_to_tiles};
use crate::game::render::{FrameBudget, ProgressiveCanvas, SpawnParticles, StageCamera};
use crate::rules::geometry::cells;

/// The number of steps in which a dig is revealed, each of which repaints it.
const DIG_STEPS: f32 = 24.0;
/// Pixels along a side of the patches in which hollows are repainted.
const PATCH_SIZE: i32 = 64;
/// The fraction of its entry's animation at which a falling star hits the ground.
pub const STAR_IMPACT_PROGRESS: f32 = 0.45;

/// The burrow's painted hollows, and which parts need repainting.
#[derive(Resource)]
pub struct BurrowTerrain {
    pub hollows: HollowLayer,
    /// How much of each feature, and of each dig, is painted.
    painted: [Vec<f32>; 2],
    /// What is out of date in each patch. After a long jump it takes a few frames, and what is in view comes first.
    stale: HashMap<IVec2, IRect>,
    /// Whether every hollow is to be painted again, changed or not.
    is_all_stale: bool,
    /// How many times the view has caught up after lagging. What leans on a wall is then painted again.
    pub catchings_up: u32,
    is_lagging: bool,
    pub look: Arc<BurrowLook>,
    pub land: LandKey,
}

/// The painted rock. It outlasts the [`BurrowTerrain`], since a world that is rewoven lies in the same rock.
#[derive(Resource)]
struct Rock {
    land: LandKey,
    picture: ProgressiveCanvas,
}

/// What a burrow's rock and skies follow from.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct LandKey {
    look: u64,
    forest_x: f32,
}

/// Triggered when a new [`BurrowTerrain`] has been inserted.
#[derive(Event)]
pub struct TerrainCreated;

/// The area of painted rock, in pixels: the map and a margin round it.
pub fn terrain_bounds(page: &BurrowMap) -> IRect {
    let page = tiles_to_pixels(page.bounds().as_rect()).inflate(64.0);
    round_out_to_tiles(Rect { min: page.min.with_y(64.0), ..page })
}

pub(super) fn plugin(app: &mut App) {
    app.add_observer(|_: On<BurrowViewReset>, mut commands: Commands| commands.remove_resource::<BurrowTerrain>())
        .add_systems(
            Update,
            (init_terrain, repaint_hollows, refine_rock)
                .chain()
                .in_set(BurrowViewSystems)
                .after(FrameSet::Advance)
                .before(FrameSet::Aim),
        );
}

/// Starts painting the rock and inserts [`BurrowTerrain`], for a new burrow and again whenever the map grows.
fn init_terrain(
    mut commands: Commands,
    mut terrain: TerrainTilemaps,
    (ground, rock): (Option<ResMut<BurrowTerrain>>, Option<Res<Rock>>),
    (page, age, budget): (Res<BurrowMap>, Res<BurrowState>, Res<FrameBudget>),
) {
    let (bounds, forest_x) = (terrain_bounds(&page), page.forest * TILE);
    if ground.as_ref().is_some_and(|ground| ground.hollows.canvas.bounds() == bounds) {
        return;
    }
    let look = Arc::new(BurrowLook::of(&age.seed));
    let land = LandKey { look: look.key, forest_x };
    match rock.filter(|rock| rock.land == land) {
        Some(rock) if rock.picture.canvas.bounds() == bounds => {
            terrain.spawn_layer(TerrainLayer::Rock, &rock.picture.canvas)
        }
        earlier => {
            let mut picture = ProgressiveCanvas::new(&budget, |detail| {
                let look = look.clone();
                async move { rock::paint(bounds, forest_x, &look, detail).await }
            });
            // Rock that was on screen does not turn back into a draft.
            if let Some(earlier) = earlier.filter(|_| !picture.is_finished()) {
                picture.canvas.copy_from(&earlier.picture.canvas);
            }
            terrain.spawn_layer(TerrainLayer::Rock, &picture.canvas);
            commands.insert_resource(Rock { land, picture });
        }
    }
    let mut hollows = HollowLayer::new(bounds, &look);
    // A map that has grown shows its old hollows until they have been painted again.
    let (painted, stale) = ground.map_or_else(default, |mut ground| {
        hollows.canvas.copy_from(&ground.hollows.canvas);
        (take(&mut ground.painted), take(&mut ground.stale))
    });
    terrain.spawn_layer(TerrainLayer::Hollows, &hollows.canvas);
    commands.insert_resource(BurrowTerrain {
        hollows,
        painted,
        stale,
        is_all_stale: true,
        catchings_up: 0,
        is_lagging: false,
        look,
        land,
    });
    commands.trigger(TerrainCreated);
}

/// Goes on painting the rock. When it is finished, the hollows are painted again, since their rims take its colours.
fn refine_rock(
    mut terrain: TerrainTilemaps,
    mut rock: ResMut<Rock>,
    mut ground: ResMut<BurrowTerrain>,
    budget: Res<FrameBudget>,
) {
    if rock.picture.refine(&budget) {
        terrain.repaint(TerrainLayer::Rock, &rock.picture.canvas);
        ground.is_all_stale = true;
    }
}

/// How much of an entry's change to the terrain is shown, from 0 to 1. A crater waits for its star to land.
pub fn dig_progress(shown: &ShownHistory, entry: usize) -> f32 {
    let progress = shown.playhead.progress(entry);
    match &shown.annals.entries[entry].happening {
        HistoryEvent::Upheaved(Upheaval { shape: UpheavalKind::FallenStar, .. }) => {
            f32::inverse_lerp(STAR_IMPACT_PROGRESS, 1.0, progress).max(0.0)
        }
        _ => progress,
    }
}

/// Repaints tunnels, rooms and caves to match the playhead, within the frame budget and those in view first.
fn repaint_hollows(
    mut commands: Commands,
    mut terrain: TerrainTilemaps,
    mut ground: ResMut<BurrowTerrain>,
    (page, rock, shown): (Res<BurrowMap>, Res<Rock>, ShownHistory),
    (lens, allowance): (Res<StageCamera>, Res<FrameBudget>),
) {
    let done = |entry: usize| (dig_progress(&shown, entry) * DIG_STEPS).floor() / DIG_STEPS;
    let features = page.features.iter().map(|feature| {
        let is_taken = !feature.is_hall() && feature.taken.is_some_and(|entry| done(entry) >= 1.0);
        (HollowShape::from(feature), if is_taken { 0.0 } else { done(feature.entry) })
    });
    let rooms = page.digs.iter().map(|dig| (HollowShape::of_room(dig, &ground.look.style), done(dig.entry)));
    let sorts = [features.collect::<Vec<_>>(), rooms.collect()];
    let (rock, repaints_all) = (&rock.picture.canvas, take(&mut ground.is_all_stale));
    let BurrowTerrain { hollows, painted, stale, catchings_up, is_lagging, .. } = &mut *ground;
    for (sort, painted) in sorts.iter().zip(painted) {
        painted.resize(sort.len(), 0.0);
        for (&(hollow, done), painted) in sort.iter().zip(painted) {
            let was = std::mem::replace(painted, done);
            let (from, to) = if repaints_all { (0.0, was.max(done)) } else { (was, done) };
            let Some(area) = hollow.dirty_area(from, to) else { continue };
            let area = area.intersect(rock.bounds());
            for patch in cells(IRect { min: area.min / PATCH_SIZE, max: (area.max + PATCH_SIZE - 1) / PATCH_SIZE }) {
                let part = area.intersect(IRect { min: patch * PATCH_SIZE, max: (patch + 1) * PATCH_SIZE });
                stale.entry(patch).and_modify(|stale| *stale = stale.union(part)).or_insert(part);
            }
            if done > 0.0 && done < 1.0 {
                commands.trigger(SpawnParticles::burst(
                    hollow.digging_position(done),
                    [EARTH[3], EARTH[4], EARTH[6]],
                    8.0,
                ));
            }
        }
    }
    if stale.is_empty() {
        return;
    }

    // A patch's shading depends on the one above it, so each part of the page is painted from the top.
    let is_in_view = |area: &IRect| lens.can_see(area.as_rect());
    let mut patches: Vec<(IVec2, IRect)> = stale.iter().map(|(patch, area)| (*patch, *area)).collect();
    patches.sort_by_key(|(patch, area)| (!is_in_view(area), patch.y, patch.x));
    let (all, mut has_time) = (sorts.concat(), allowance.start_timer());
    for (patch, area) in patches.into_iter().take_while(|_| has_time()) {
        hollows.repaint(area, &all, rock);
        stale.remove(&patch);
    }
    terrain.repaint(TerrainLayer::Hollows, &hollows.canvas);
    let was_lagging = std::mem::replace(is_lagging, stale.values().any(is_in_view));
    *catchings_up += u32::from(was_lagging && !*is_lagging);
}
