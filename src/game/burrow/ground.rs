//! Paints the burrow's terrain: rock, the season's sky, and tunnels and rooms as they are dug.

use bevy::platform::collections::HashMap;
use bevy::prelude::*;

use super::playhead::Shown;
use super::{Curtain, InView};
use crate::art::Canvas;
use crate::art::burrow::hollow::Hollow;
use crate::art::burrow::hollows::Hollows;
use crate::art::burrow::{TILE, ground, in_pixels, rock, sky};
use crate::art::palette::EARTH;
use crate::burrow::history::annals::Entry;
use crate::burrow::map::Page;
use crate::burrow::model::upheaval::{Shape, Upheaval};
use crate::burrow::{Age, Date, Era, Happening, Season};
use crate::game::Frame;
use crate::game::stage::terrain::{Layer, Terrain, whole_tiles};
use crate::game::stage::{Allowance, Lens, Spray};
use crate::rules::geometry::cells;

/// The number of steps in which a dig is revealed, each of which repaints it.
const STRETCHES: f32 = 24.0;
/// Pixels along a side of the patches in which hollows are repainted.
const PATCH: i32 = 64;
/// The fraction of its entry's animation at which a falling star hits the ground.
pub const IMPACT: f32 = 0.45;

/// The burrow's painted rock, hollows and skies, and which parts need repainting.
#[derive(Resource)]
pub struct Ground {
    pub hollows: Hollows,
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
    /// The seed for the scenery's random detail.
    look: u64,
}

/// The area of painted rock, in pixels: the map and a margin round it.
pub fn bounds(page: &Page) -> IRect {
    let page = in_pixels(page.bounds().as_rect()).inflate(64.0);
    whole_tiles(Rect { min: page.min.with_y(64.0), ..page })
}

pub(super) fn plugin(app: &mut App) {
    app.add_observer(|_: On<Curtain>, mut commands: Commands| commands.remove_resource::<Ground>()).add_systems(
        Update,
        (lay_the_rock, dig, turn_the_sky, shed_leaves).chain().in_set(InView).after(Frame::Advance).before(Frame::Aim),
    );
}

/// Paints the rock and inserts [`BurrowTerrain`], for a new burrow and again whenever the map grows.
fn lay_the_rock(
    mut commands: Commands,
    mut terrain: Terrain,
    ground: Option<Res<Ground>>,
    page: Res<Page>,
    age: Res<Age>,
) {
    let bounds = bounds(&page);
    if ground.is_some_and(|ground| ground.rock.bounds() == bounds) {
        return;
    }
    let look = age.seed.dice("scenery").key();
    let (rock, hollows) = (rock::paint(bounds, &page, look), Hollows::new(bounds, look));
    terrain.lay(Layer::Rock, &rock);
    terrain.lay(Layer::Hollows, &hollows.canvas);
    commands.insert_resource(Ground {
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
}

/// How much of an entry's change to the terrain is shown, from 0 to 1. A crater waits for its star to land.
pub fn done(shown: &Shown, entry: usize) -> f32 {
    let progress = shown.playhead.progress(entry);
    match &shown.annals.entries[entry].happening {
        Happening::Upheaved(Upheaval { shape: Shape::FallenStar, .. }) => {
            f32::inverse_lerp(IMPACT, 1.0, progress).max(0.0)
        }
        _ => progress,
    }
}

/// Repaints tunnels, rooms and caves to match the playhead, within the frame budget and those in view first.
fn dig(
    mut commands: Commands,
    mut terrain: Terrain,
    mut ground: ResMut<Ground>,
    (page, shown): (Res<Page>, Shown),
    (lens, allowance): (Res<Lens>, Res<Allowance>),
) {
    let done = |entry: usize| (done(&shown, entry) * STRETCHES).floor() / STRETCHES;
    let features = page.features.iter().map(|feature| {
        let is_taken = feature.taken.is_some_and(|entry| done(entry) >= 1.0);
        (Hollow::from(feature), if is_taken { 0.0 } else { done(feature.entry) })
    });
    let sorts =
        [features.collect::<Vec<_>>(), page.digs.iter().map(|dig| (Hollow::from(dig), done(dig.entry))).collect()];
    let Ground { hollows, rock, painted, stale, catchings_up, is_lagging, .. } = &mut *ground;
    for (sort, painted) in sorts.iter().zip(painted) {
        painted.resize(sort.len(), 0.0);
        for (&(hollow, done), painted) in sort.iter().zip(painted) {
            let Some(area) = hollow.extent(std::mem::replace(painted, done), done) else { continue };
            let area = area.intersect(rock.bounds());
            for patch in cells(IRect { min: area.min / PATCH, max: (area.max + PATCH - 1) / PATCH }) {
                let part = area.intersect(IRect { min: patch * PATCH, max: (patch + 1) * PATCH });
                stale.entry(patch).and_modify(|stale| *stale = stale.union(part)).or_insert(part);
            }
            if done > 0.0 && done < 1.0 {
                commands.trigger(Spray::burst(hollow.face(done), [EARTH[3], EARTH[4], EARTH[6]], 8.0));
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
    let (all, has_time) = (sorts.concat(), allowance.begin());
    for (patch, area) in patches.into_iter().take_while(|_| has_time()) {
        hollows.repaint(area, &all, rock);
        stale.remove(&patch);
    }
    terrain.repaint(Layer::Hollows, &hollows.canvas);
    let was_lagging = std::mem::replace(is_lagging, stale.values().any(is_in_view));
    *catchings_up += u32::from(was_lagging && !*is_lagging);
}

/// The season to draw for an entry. In the Age of Monsters, each year is shown in a different one.
fn season_of(entry: &Entry) -> Season {
    match entry.era {
        Era::Monsters(year) => Date(entry.date.0 + year).season(),
        _ => entry.date.season(),
    }
}

/// Swaps the sky's picture when the season changes.
fn turn_the_sky(mut terrain: Terrain, mut ground: ResMut<Ground>, page: Res<Page>, shown: Shown) {
    let season = season_of(shown.latest());
    if ground.season == Some(season) {
        return;
    }
    let Ground { skies, rock, look, season: last, .. } = &mut *ground;
    let bounds = IRect::new(rock.bounds().min.x, -64, rock.bounds().max.x, 192);
    let sky = skies[season as usize].get_or_insert_with(|| sky::paint(bounds, season, page.forest * TILE, *look));
    match last.replace(season) {
        Some(_) => terrain.repaint(Layer::Sky, sky),
        None => terrain.lay(Layer::Sky, sky),
    }
}

/// Emits the season's falling particles, such as leaves or snow, above the surface.
fn shed_leaves(mut commands: Commands, shown: Shown, lens: Res<Lens>, time: Res<Time>) {
    let season = season_of(shown.latest());
    let (view, floor) = (lens.view(), ground(0.0));
    let air = Rect::new(view.min.x, floor - 85.0, view.max.x, floor - 30.0);
    let rate = [7.0, 2.0, 14.0, 45.0][season as usize];
    commands.trigger(Spray::floating(air, sky::litter(season), rate * time.delta_secs(), Vec2::new(7.0, 11.0)));
}
