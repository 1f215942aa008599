//! The burrow's terrain: rock, the season's sky, and hollows that are dug a stretch at a time.

use bevy::prelude::*;

use super::playhead::Shown;
use super::{Curtain, InView};
use crate::art::Canvas;
use crate::art::burrow::hollows::{self, Hollows};
use crate::art::burrow::{TILE, ground, in_pixels, rock, sky};
use crate::art::palette::EARTH;
use crate::burrow::page::Page;
use crate::burrow::{Age, Season};
use crate::game::Frame;
use crate::game::stage::terrain::{Layer, Terrain, whole_tiles};
use crate::game::stage::{Lens, Spray};

/// Each dig is repainted this many times on its way.
const STRETCHES: f32 = 10.0;

#[derive(Resource)]
pub struct Ground {
    pub hollows: Hollows,
    rock: Canvas,
    /// How much of each dig is painted.
    dug: Vec<f32>,
    skies: [Option<Canvas>; 4],
    season: Option<Season>,
    look: u64,
}

/// The rock that is painted: the page, and a margin round it.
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

/// It is laid again if the page grows.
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
    let (rock, hollows) = (rock::paint(bounds, page.forest * TILE, look), Hollows::new(bounds, look));
    terrain.lay(Layer::Rock, &rock);
    terrain.lay(Layer::Hollows, &hollows.canvas);
    commands.insert_resource(Ground { hollows, rock, dug: Vec::new(), skies: default(), season: None, look });
}

fn dig(mut commands: Commands, mut terrain: Terrain, mut ground: ResMut<Ground>, page: Res<Page>, shown: Shown) {
    let progress = |entry: usize| (shown.playhead.progress(entry) * STRETCHES).floor() / STRETCHES;
    let digs: Vec<_> = page.digs.iter().map(|dig| (dig, progress(dig.entry))).collect();
    let Ground { hollows, rock, dug, .. } = &mut *ground;
    dug.resize(digs.len(), 0.0);
    let mut changed = IRect::EMPTY;
    for (&(dig, done), painted) in digs.iter().zip(dug).filter(|((_, done), painted)| done != *painted) {
        changed = changed.union(hollows::extent(dig));
        *painted = done;
        if done > 0.0 && done < 1.0 {
            let face = dig.tunnel.path[((done / 0.6).min(1.0) * (dig.tunnel.path.len() - 1) as f32) as usize];
            commands.trigger(Spray::burst(face * TILE, [EARTH[3], EARTH[4], EARTH[6]], 9.0));
        }
    }
    if !changed.is_empty() {
        hollows.repaint(changed, &digs, rock);
        terrain.repaint(Layer::Hollows, &hollows.canvas);
    }
}

fn turn_the_sky(mut terrain: Terrain, mut ground: ResMut<Ground>, page: Res<Page>, shown: Shown) {
    let season = shown.latest().date.season();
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

fn shed_leaves(mut commands: Commands, shown: Shown, lens: Res<Lens>, time: Res<Time>) {
    let season = shown.latest().date.season();
    let (view, floor) = (lens.view(), ground(0.0));
    let air = Rect::new(view.min.x, floor - 85.0, view.max.x, floor - 30.0);
    let rate = [7.0, 2.0, 14.0, 45.0][season as usize];
    commands.trigger(Spray::floating(air, sky::litter(season), rate * time.delta_secs(), Vec2::new(7.0, 11.0)));
}
