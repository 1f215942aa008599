//! Renders the ruin's map, painted as the game paints it, and labelled to match the key.

use bevy::prelude::*;

use super::{What, places};
use crate::art::Canvas;
use crate::art::burrow::chambers::{self, Circumstances};
use crate::art::burrow::hollow::Hollow;
use crate::art::burrow::hollows::Hollows;
use crate::art::burrow::monsters::{self, Stance};
use crate::art::burrow::spider_pose::{Look, Pose};
use crate::art::burrow::{TILE, caves, in_pixels, leavings, rock, sky, spider};
use crate::art::print::{Print, Type};
use crate::burrow::history::annals::Entry;
use crate::burrow::map::Page;
use crate::burrow::model::monster::Monster;
use crate::burrow::{Age, Annals, RoomKind, Season};
use crate::export::{ASIDE, CAPTION, KEYED, TITLE, credit};

/// Output pixels for each art pixel.
const SCALE: i32 = 2;
/// The height of the title band over the picture, in output pixels.
const HEAD: i32 = 132;

/// Renders the ruin's map with its title, numbered places and spiders' names.
pub fn print(world: &World) -> Print {
    let (age, annals, page) = (world.resource::<Age>(), world.resource::<Annals>(), world.resource::<Page>());
    let (canvas, hollows) = paint(page, &annals.entries, age.seed.dice("scenery").key());
    let mut print = Print::new(canvas.bounds().size() * SCALE + IVec2::Y * HEAD);
    print.paste(&canvas, IVec2::Y * HEAD, SCALE);
    print.write(&age.name, Vec2::new(36.0, 14.0), TITLE);
    print.write(
        &format!("The ruin, after the Age of Monsters. {}", credit(&age.seed, world.resource())),
        Vec2::new(38.0, 88.0),
        CAPTION,
    );

    let on_the_sheet = |pixel: Vec2| pixel * SCALE as f32 + Vec2::Y * HEAD as f32;
    let (places, census) = (places(page, annals), &annals.entries[annals.entries.len() - 1].census);
    let figures = census.monsters.iter().map(|monster| hollows.floor(monster.at * TILE));
    for foot in leavings::lying(census, &hollows).map(|(_, floor)| floor).chain(figures) {
        print.keep_clear(Rect::from_center_size(on_the_sheet(foot - Vec2::Y * 7.0), Vec2::splat(26.0)));
    }
    for area in places.iter().filter_map(|place| Some(in_pixels(place.area()?).inflate(-9.0))) {
        print.keep_clear(Rect { min: on_the_sheet(area.min), max: on_the_sheet(area.max) });
    }
    for place in places {
        let under = place.area().map(|area| area.center().with_y(area.max.y + 2.2));
        let at = under.unwrap_or_else(|| place.path()[place.path().len() / 5] + Vec2::Y * 3.0);
        let style = if matches!(place.what, What::Room(_)) { KEYED } else { Type { is_italic: true, ..KEYED } };
        print.label(&place.title(), on_the_sheet(at * TILE), style);
    }
    // The key tells of the others, who would only crowd the map.
    for monster in census.monsters.iter().filter(|monster| monster.spider.is_some()) {
        let over = monster.at * TILE - Vec2::Y * 26.0;
        print.label(&monster.name, on_the_sheet(over), ASIDE);
    }
    print
}

/// Paints the unlabelled ruin as of the last history entry. Also returns its hollows, for placing labels.
fn paint(page: &Page, entries: &[Entry], look: u64) -> (Canvas, Hollows) {
    let bounds = in_pixels(page.bounds().as_rect()).as_irect();
    let (underground, now) = (IRect { min: bounds.min.with_y(64), ..bounds }, &entries[entries.len() - 1]);
    let (rock, mut hollows) = (rock::paint(underground, page, look), Hollows::new(underground, look));
    let features = || page.features.iter().filter(|feature| feature.taken.is_none());
    let all = features().map(Hollow::from).chain(page.digs.iter().map(Hollow::from));
    hollows.repaint(underground, &all.map(|hollow| (hollow, 1.0)).collect::<Vec<_>>(), &rock);

    let mut canvas = Canvas::new(bounds);
    canvas.overlay(&rock);
    canvas.overlay(&sky::paint(
        IRect { max: bounds.max.with_y(192), ..bounds },
        Season::Fall,
        page.forest * TILE,
        look,
    ));
    canvas.overlay(&hollows.canvas);
    for dig in &page.digs {
        let state = now.census.rooms[dig.room.0 as usize].clone();
        // Its lamps are left lit, since a map is for reading.
        let years = now.date.year() - entries[dig.entry].date.year();
        let is_deserted = dig.kind == RoomKind::Haunt;
        canvas.overlay(&chambers::paint(
            dig,
            &Circumstances { state, years, is_deserted, is_throne_empty: false, guise: default() },
            &hollows,
            0.0,
        ));
    }
    for (feature, at) in features().filter_map(|feature| Some((feature, caves::site(feature)?))) {
        canvas.overlay(&caves::paint(feature.kind, at, &hollows, 1.0, 0.0));
    }
    now.census.traces.iter().for_each(|trace| canvas.overlay(&leavings::trace(&trace.kind, &hollows)));
    leavings::lying(&now.census, &hollows)
        .for_each(|(token, floor)| canvas.overlay(&leavings::token(token.kind, floor)));
    now.census.monsters.iter().for_each(|monster| canvas.overlay(&figure(monster, now, &hollows)));
    (canvas, hollows)
}

/// Paints one monster or spider at rest, where it stands in the ruin.
fn figure(monster: &Monster, now: &Entry, hollows: &Hollows) -> Canvas {
    let at = monster.at * TILE;
    let mut canvas = if monster.kind.is_spider() {
        let state = monster.spider.and_then(|id| now.census.spider(id));
        let look =
            state.map_or(Look::new(6, monster.id.0.into()), |state| Look::new(state.spider.id.0, state.spider.look));
        let is_crowned = state.is_some_and(|state| state.is_queen);
        let pose = Pose { is_crowned, ..Pose::at_rest(at, look.resting_heading, if is_crowned { 1.4 } else { 0.9 }) };
        spider::paint(&look, &pose, &|from, heading, limit| hollows.reach(from, heading, limit))
    } else {
        monsters::paint(monster.kind, Stance { foot: hollows.floor(at), facing: 1.0, gait: 0.0, time: 0.0 })
    };
    if monster.is_extraplanar {
        monsters::estrange(&mut canvas, 0.0);
    }
    canvas
}
