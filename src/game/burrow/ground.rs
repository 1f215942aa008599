//! Paints the burrow's terrain: rock, the season's sky, and tunnels and rooms as they are dug.

use bevy::platform::collections::HashMap;
use bevy::prelude::*;

use super::playhead::ShownHistory;
use super::{BurrowViewReset, BurrowViewSystems};
use crate::art::Canvas;
use crate::art::burrow::hollow::HollowShape;
use crate::art::burrow::hollow_layer::HollowLayer;
use crate::art::burrow::look::BurrowLook;
use crate::art::burrow::{TILE, ground_y, rock, sky, tiles_to_pixels};
use crate::art::palette::EARTH;
use crate::burrow::history::record::HistoryEntry;
use crate::burrow::map::BurrowMap;
use crate::burrow::model::upheaval::{Upheaval, UpheavalKind};
use crate::burrow::{BurrowState, Date, Era, HistoryEvent, Season};
use crate::game::FrameSet;
use crate::game::render::terrain::{TerrainLayer, TerrainTilemaps, round_out_to_tiles};
use crate::game::render::{FrameBudget, SpawnParticles, StageCamera};
use crate::rules::geometry::cells;

/// The number of steps in which a dig is revealed, each of which repaints it.
const DIG_STEPS: f32 = 24.0;
/// Pixels along a side of the patches in which hollows are repainted.
const PATCH_SIZE: i32 = 64;
/// The fraction of its entry's animation at which a falling star hits the ground.
pub const STAR_IMPACT_PROGRESS: f32 = 0.45;

/// The burrow's painted rock, hollows and skies, and which parts need repainting.
#[derive(Resource)]
pub struct BurrowTerrain {
    pub hollows: HollowLayer,
    rock: Canvas,
    /// How much of each feature, and of each dig, is painted.
    painted: [Vec<f32>; 2],
    /// What is out of date in each patch. After a long jump it takes a few frames, and what is in view comes first.
    stale: HashMap<IVec2, IRect>,
    /// How many times the view has caught up after lagging. What leans on a wall is then painted again.
    pub catchings_up: u32,
    is_lagging: bool,
    /// Each season's sky, painted when first needed.
    skies: [Option<Canvas>; 4],
    season: Option<Season>,
    pub look: BurrowLook,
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
            (init_terrain, repaint_hollows, update_sky, emit_seasonal_particles)
                .chain()
                .in_set(BurrowViewSystems)
                .after(FrameSet::Advance)
                .before(FrameSet::Aim),
        );
}

/// Paints the rock and inserts [`BurrowTerrain`], for a new burrow and again whenever the map grows.
fn init_terrain(
    mut commands: Commands,
    mut terrain: TerrainTilemaps,
    ground: Option<Res<BurrowTerrain>>,
    page: Res<BurrowMap>,
    age: Res<BurrowState>,
) {
    let bounds = terrain_bounds(&page);
    if ground.is_some_and(|ground| ground.rock.bounds() == bounds) {
        return;
    }
    let look = BurrowLook::of(&age.seed);
    let (rock, hollows) = (rock::paint(bounds, page.forest * TILE, &look), HollowLayer::new(bounds, &look));
    terrain.spawn_layer(TerrainLayer::Rock, &rock);
    terrain.spawn_layer(TerrainLayer::Hollows, &hollows.canvas);
    commands.insert_resource(BurrowTerrain {
        hollows,
        rock,
        painted: default(),
        stale: default(),
        catchings_up: 0,
        is_lagging: false,
        skies: default(),
        season: None,
        look,
    });
    commands.trigger(TerrainCreated);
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
    (page, shown): (Res<BurrowMap>, ShownHistory),
    (lens, allowance): (Res<StageCamera>, Res<FrameBudget>),
) {
    let done = |entry: usize| (dig_progress(&shown, entry) * DIG_STEPS).floor() / DIG_STEPS;
    let features = page.features.iter().map(|feature| {
        let is_taken = !feature.is_hall() && feature.taken.is_some_and(|entry| done(entry) >= 1.0);
        (HollowShape::from(feature), if is_taken { 0.0 } else { done(feature.entry) })
    });
    let rooms = page.digs.iter().map(|dig| (HollowShape::of_room(dig, &ground.look.style), done(dig.entry)));
    let sorts = [features.collect::<Vec<_>>(), rooms.collect()];
    let BurrowTerrain { hollows, rock, painted, stale, catchings_up, is_lagging, .. } = &mut *ground;
    for (sort, painted) in sorts.iter().zip(painted) {
        painted.resize(sort.len(), 0.0);
        for (&(hollow, done), painted) in sort.iter().zip(painted) {
            let Some(area) = hollow.dirty_area(std::mem::replace(painted, done), done) else { continue };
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
    let is_in_view = |area: &IRect| !lens.view().inflate(40.0).intersect(area.as_rect()).is_empty();
    let mut patches: Vec<(IVec2, IRect)> = stale.iter().map(|(patch, area)| (*patch, *area)).collect();
    patches.sort_by_key(|(patch, area)| (!is_in_view(area), patch.y, patch.x));
    let (all, has_time) = (sorts.concat(), allowance.start_timer());
    for (patch, area) in patches.into_iter().take_while(|_| has_time()) {
        hollows.repaint(area, &all, rock);
        stale.remove(&patch);
    }
    terrain.repaint(TerrainLayer::Hollows, &hollows.canvas);
    let was_lagging = std::mem::replace(is_lagging, stale.values().any(is_in_view));
    *catchings_up += u32::from(was_lagging && !*is_lagging);
}

/// The season to draw for an entry. In the Age of Monsters, each year is shown in a different one.
fn displayed_season(entry: &HistoryEntry) -> Season {
    match entry.era {
        Era::Monsters(year) => Date(entry.date.0 + year).season(),
        _ => entry.date.season(),
    }
}

/// Swaps the sky's picture when the season changes.
fn update_sky(
    mut terrain: TerrainTilemaps,
    mut ground: ResMut<BurrowTerrain>,
    page: Res<BurrowMap>,
    shown: ShownHistory,
) {
    let season = displayed_season(shown.latest());
    if ground.season == Some(season) {
        return;
    }
    let BurrowTerrain { skies, rock, look, season: last, .. } = &mut *ground;
    let bounds = IRect::new(rock.bounds().min.x, -64, rock.bounds().max.x, 192);
    let sky = skies[season as usize].get_or_insert_with(|| sky::paint(bounds, season, page.forest * TILE, look));
    match last.replace(season) {
        Some(_) => terrain.repaint(TerrainLayer::Sky, sky),
        None => terrain.spawn_layer(TerrainLayer::Sky, sky),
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
