//! Paints the ruin as the game paints it.

use bevy::prelude::*;
use bevy::tasks::block_on;

use super::Ruin;
use crate::art::burrow::chambers::{self, RoomAppearance};
use crate::art::burrow::hollow::HollowShape;
use crate::art::burrow::hollow_layer::HollowLayer;
use crate::art::burrow::look::BurrowLook;
use crate::art::burrow::monsters::{self, MonsterPose};
use crate::art::burrow::spider_pose::{SpiderLook, SpiderPose};
use crate::art::burrow::{
    TILE, ageing, caves, halls, rock, scenery, sky, spider, territory, tiles_to_pixels, tokens_and_traces,
};
use crate::art::{Canvas, Detail};
use crate::burrow::history::record::HistoryEntry;
use crate::burrow::map::FeatureKind;
use crate::burrow::model::monster::Monster;
use crate::burrow::{RoomKind, Season};

/// Paints the unlabelled ruin as of the last history entry. The players' copy has no ore, loot or monsters.
pub(super) fn paint(ruin: &Ruin, is_for_players: bool) -> Canvas {
    let (page, entries, look) = (ruin.page, &ruin.annals.entries, &BurrowLook::of(&ruin.age.seed));
    let bounds = tiles_to_pixels(page.bounds().as_rect()).as_irect();
    let (underground, now) = (IRect { min: bounds.min.with_y(64), ..bounds }, &entries[entries.len() - 1]);
    let rock = block_on(rock::paint(underground, page.forest * TILE, look, Detail::Full));
    let mut hollows = HollowLayer::new(underground, look);
    let features = || page.features.iter().filter(|feature| feature.taken.is_none());
    let natural = page.features.iter().filter(|feature| feature.taken.is_none() || feature.is_hall());
    let natural = natural.filter(|feature| !(is_for_players && feature.is_ore()));
    let all = natural.map(HollowShape::from).chain(page.digs.iter().map(|dig| HollowShape::of_room(dig, &look.style)));
    hollows.repaint(underground, &all.map(|hollow| (hollow, 1.0)).collect::<Vec<_>>(), &rock);

    let mut canvas = Canvas::new(bounds);
    canvas.overlay(&rock);
    let overhead = IRect { max: bounds.max.with_y(192), ..bounds };
    canvas.overlay(&block_on(sky::paint(overhead, Season::Fall, page.forest * TILE, look, Detail::Full)));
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
        let mut state = now.census.rooms[dig.room.0 as usize].clone();
        if is_for_players {
            (state.larder, state.room.treasures, state.room.loot) = default();
        }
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
    if is_for_players {
        return canvas;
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
    canvas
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
