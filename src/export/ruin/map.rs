//! Renders the ruin's map, painted as the game paints it, and labelled to match the key.

use bevy::prelude::*;

use super::{PlaceSource, numbered_places};
use crate::art::Canvas;
use crate::art::burrow::chambers::{self, RoomAppearance};
use crate::art::burrow::hollow::HollowShape;
use crate::art::burrow::hollow_layer::HollowLayer;
use crate::art::burrow::look::BurrowLook;
use crate::art::burrow::monsters::{self, MonsterPose};
use crate::art::burrow::spider_pose::{SpiderLook, SpiderPose};
use crate::art::burrow::{
    TILE, ageing, caves, halls, rock, scenery, sky, spider, territory, tiles_to_pixels, tokens_and_traces,
};
use crate::art::print::{PrintImage, PrintStyle};
use crate::burrow::history::record::HistoryEntry;
use crate::burrow::map::{BurrowMap, FeatureKind};
use crate::burrow::model::monster::Monster;
use crate::burrow::{BurrowState, History, RoomKind, Season};
use crate::content::MonsterRole;
use crate::export::{CAPTION_STYLE, MINOR_LABEL_STYLE, PLACE_LABEL_STYLE, TITLE_STYLE, credit_line};

/// Output pixels for each art pixel.
const SCALE: i32 = 2;
/// The height of the title band over the picture, in output pixels.
const TITLE_HEIGHT: i32 = 132;

/// Renders the ruin's map with its title, numbered places and spiders' names.
pub fn render(world: &World) -> PrintImage {
    let (age, annals, page) =
        (world.resource::<BurrowState>(), world.resource::<History>(), world.resource::<BurrowMap>());
    let (canvas, hollows) = paint(page, &annals.entries, &BurrowLook::of(&age.seed));
    let mut print = PrintImage::new(canvas.bounds().size() * SCALE + IVec2::Y * TITLE_HEIGHT);
    print.paste(&canvas, IVec2::Y * TITLE_HEIGHT, SCALE);
    print.draw_text(&age.name, Vec2::new(36.0, 14.0), TITLE_STYLE);
    print.draw_text(
        &format!("The ruin, after the Age of Monsters. {}", credit_line(&age.seed, world.resource())),
        Vec2::new(38.0, 88.0),
        CAPTION_STYLE,
    );

    let on_the_sheet = |pixel: Vec2| pixel * SCALE as f32 + Vec2::Y * TITLE_HEIGHT as f32;
    let (places, census) = (numbered_places(page, annals), &annals.entries[annals.entries.len() - 1].census);
    let figures = census.monsters.iter().map(|monster| hollows.floor_below(monster.at * TILE));
    for foot in tokens_and_traces::loose_token_positions(census, &hollows).map(|(_, floor)| floor).chain(figures) {
        print.reserve_area(Rect::from_center_size(on_the_sheet(foot - Vec2::Y * 7.0), Vec2::splat(26.0)));
    }
    for area in places.iter().filter_map(|place| Some(tiles_to_pixels(place.area()?).inflate(-9.0))) {
        print.reserve_area(Rect { min: on_the_sheet(area.min), max: on_the_sheet(area.max) });
    }
    for place in places {
        let under = place.area().map(|area| area.center().with_y(area.max.y + 2.2));
        let at = under.unwrap_or_else(|| place.tunnel_path()[place.tunnel_path().len() / 5] + Vec2::Y * 3.0);
        let style = if matches!(place.what, PlaceSource::Room(_)) {
            PLACE_LABEL_STYLE
        } else {
            PrintStyle { is_italic: true, ..PLACE_LABEL_STYLE }
        };
        print.draw_label(&place.title(), on_the_sheet(at * TILE), style);
    }
    // The key tells of the other wanderers, who would only crowd the map.
    for monster in
        census.monsters.iter().filter(|monster| monster.spider.is_some() || monster.role() != MonsterRole::Wanderer)
    {
        let over = monster.at * TILE - Vec2::Y * 26.0;
        print.draw_label(&monster.name, on_the_sheet(over), MINOR_LABEL_STYLE);
    }
    print
}

/// Paints the unlabelled ruin as of the last history entry. Also returns its hollows, for placing labels.
fn paint(page: &BurrowMap, entries: &[HistoryEntry], look: &BurrowLook) -> (Canvas, HollowLayer) {
    let bounds = tiles_to_pixels(page.bounds().as_rect()).as_irect();
    let (underground, now) = (IRect { min: bounds.min.with_y(64), ..bounds }, &entries[entries.len() - 1]);
    let (rock, mut hollows) = (rock::paint(underground, page.forest * TILE, look), HollowLayer::new(underground, look));
    let features = || page.features.iter().filter(|feature| feature.taken.is_none());
    let natural = page.features.iter().filter(|feature| feature.taken.is_none() || feature.is_hall());
    let all = natural.map(HollowShape::from).chain(page.digs.iter().map(|dig| HollowShape::of_room(dig, &look.style)));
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
    for piece in scenery::scatter(underground, look).iter().filter(|piece| piece.dug_away_at(page).is_none()) {
        canvas.overlay(&piece.paint());
    }
    for feature in features() {
        if let (FeatureKind::Hall(people, kind), Some(area)) = (feature.kind, feature.area) {
            canvas.overlay(&halls::paint(people, kind, tiles_to_pixels(area), None));
        }
    }
    for dig in &page.digs {
        let state = now.census.rooms[dig.room.0 as usize].clone();
        // Its lamps are left lit, since a map is for reading.
        let years = now.date.year() - entries[dig.entry].date.year();
        let (is_deserted, queens) = (dig.kind == RoomKind::Haunt, chambers::queens_of(dig.kind, entries));
        canvas.overlay(&ageing::paint_room(dig, years, &hollows));
        canvas.overlay(&chambers::paint(
            dig,
            &RoomAppearance { state, years, is_deserted, is_throne_empty: false, queens, guise: default() },
            &look.style,
            &hollows,
            0.0,
        ));
    }
    for (feature, at) in features().filter_map(|feature| Some((feature, caves::prop_position(feature)?))) {
        canvas.overlay(&caves::paint(feature.kind, at, &hollows, 1.0, 0.0));
    }
    for group in now.census.monsters.iter().filter(|monster| !monster.territory.posts.is_empty()) {
        canvas.overlay(&territory::paint(group, group.territory.reach, page, &hollows));
    }
    now.census.traces.iter().for_each(|trace| canvas.overlay(&tokens_and_traces::paint_trace(&trace.kind, &hollows)));
    tokens_and_traces::loose_token_positions(&now.census, &hollows)
        .for_each(|(token, floor)| canvas.overlay(&tokens_and_traces::paint_token(token.kind, floor)));
    now.census.monsters.iter().for_each(|monster| canvas.overlay(&paint_monster(monster, now, &hollows)));
    (canvas, hollows)
}

/// Paints one monster or spider at rest, where it stands in the ruin.
fn paint_monster(monster: &Monster, now: &HistoryEntry, hollows: &HollowLayer) -> Canvas {
    let at = monster.at * TILE;
    let mut canvas = if monster.kind.is_spider() {
        let state = monster.spider.and_then(|id| now.census.spider(id));
        let look = state.map_or(SpiderLook::new(6, monster.id.0.into()), |state| {
            SpiderLook::new(state.spider.id.0, state.spider.look)
        });
        let is_crowned = state.is_some_and(|state| state.is_queen);
        let pose = SpiderPose {
            is_crowned,
            ..SpiderPose::at_rest(at, look.resting_heading, if is_crowned { 1.4 } else { 0.9 })
        };
        spider::paint(&look, &pose, &|from, heading, limit| hollows.raycast(from, heading, limit))
    } else {
        monsters::paint(
            monster.kind,
            monster.population,
            MonsterPose { foot: hollows.floor_below(at), facing: 1.0, gait: 0.0, time: 0.0 },
        )
    };
    if monster.is_extraplanar {
        monsters::tint_otherworldly(&mut canvas, 0.0);
    }
    canvas
}
