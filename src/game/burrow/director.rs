//! The automatic camera director: chooses which current event to show, and how closely.

use bevy::prelude::*;

use super::patronage::ShownPatronage;
use super::playhead::{PlayheadJumped, ShownHistory};
use super::{BurrowViewReset, BurrowViewSystems};
use crate::art::burrow::{TILE, tiles_to_pixels};
use crate::burrow::history::record::{BurrowCensus, HistoryEntry, RoomState};
use crate::burrow::map::{BurrowMap, SURFACE_Y};
use crate::burrow::model::monster_event::MonsterEvent;
use crate::burrow::model::upheaval::UpheavalKind;
use crate::burrow::{Era, FightReason, HistoryEvent, PatronEvent, RoomId, RoomKind, SpiderAgeEnding, SpiderId};
use crate::content::{HuntResult, OmenKind};
use crate::game::FrameSet;
use crate::rules::geometry::{bounding_box, cells, path_length, point_along};

/// The fraction of a fight's animation at which the two stop threatening and start grappling.
pub const GRAPPLE_START: f32 = 0.45;

/// What the director wants the camera to show: an area, a zoom limit and a shake.
#[derive(Resource, Clone, Copy, Default)]
pub struct CameraShot {
    /// The area to show, in art pixels. `None` means the whole burrow.
    pub subject: Option<Rect>,
    /// The most steps to zoom in by.
    pub closeness: i32,
    /// The amplitude of camera shake, in pixels.
    pub shake: f32,
}

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<CameraShot>()
        .add_observer(|_: On<BurrowViewReset>, mut shot: ResMut<CameraShot>| *shot = default())
        .add_observer(|_: On<PlayheadJumped>, mut shot: ResMut<CameraShot>| *shot = default())
        .add_systems(
            Update,
            choose_camera_shot.in_set(BurrowViewSystems).after(FrameSet::Advance).before(FrameSet::Aim),
        );
}

/// The area of the map where a history entry takes place, in art pixels.
pub fn entry_area(entries: &[HistoryEntry], index: usize, page: &BurrowMap) -> Option<Rect> {
    let (before, entry) = (&entries[index.saturating_sub(1)].census, &entries[index]);
    let lair_of = |id: SpiderId| Some(page.area_of(before.spider(id).or(entry.census.spider(id))?.lair));
    let chamber = |kind: RoomKind| Some(page.area_of(entry.census.chamber(kind)?.room.id));
    let forest = Rect::from_center_size(page.forest_floor(0.0) - Vec2::Y * 4.0, Vec2::new(56.0, 20.0));
    let tiles = match &entry.happening {
        HistoryEvent::Dawn | HistoryEvent::Upheaved(_) if entry.era == Era::Primordial => page.bounds().as_rect(),
        HistoryEvent::Upheaved(_) => {
            let made = page.features.iter().filter(|feature| feature.entry == index);
            let all = made.fold(Rect::EMPTY, |all, feature| all.union(feature.bounds())).inflate(8.0);
            let sky = if all.min.y < SURFACE_Y { 18.0 } else { 0.0 };
            Rect { min: all.min - Vec2::Y * sky, ..all }.intersect(page.bounds().as_rect())
        }
        HistoryEvent::Elders(_) => {
            let halls = page.features.iter().filter(|feature| feature.is_hall()).filter_map(|hall| hall.area);
            halls.reduce(|a, b| a.union(b))?
        }
        HistoryEvent::Founded { .. } => {
            page.digs.iter().filter(|dig| dig.entry == index).fold(forest, |all, dig| all.union(dig.area))
        }
        HistoryEvent::Dug { room, .. } => page.area_of(*room),
        HistoryEvent::EggSacsBurst { mother, .. } => lair_of(*mother)?,
        // With sky over it, which keeps the hunters out from under the header.
        HistoryEvent::Hunted { .. } => Rect { min: forest.min - Vec2::Y * 6.0, max: forest.max + Vec2::Y * 12.0 },
        HistoryEvent::TreasureWoven { spider, .. } => lair_of(spider.id)?,
        HistoryEvent::Patron(PatronEvent::OmenStruck(omen, spider)) => match omen.kind {
            OmenKind::Travellers | OmenKind::Disaster => forest,
            OmenKind::Spoil => chamber(RoomKind::RoyalLarder)?,
            OmenKind::Whisper => page.area_of(entries.get(index + 1).and_then(place_of_making)?),
            _ => lair_of(spider.as_ref()?.id)?,
        },
        HistoryEvent::Patron(PatronEvent::Favoured(spider)) => lair_of(spider.id)?,
        HistoryEvent::Fought(fight) => lair_of(fight.defender.who.id)?,
        HistoryEvent::TributePaid { .. } => chamber(RoomKind::RoyalLarder)?.union(chamber(RoomKind::QueensLair)?),
        HistoryEvent::WebStretched { .. }
        | HistoryEvent::AgeEnded { ending: SpiderAgeEnding::WebOpened, .. }
        | HistoryEvent::Parted { ending: SpiderAgeEnding::WebOpened, .. } => chamber(RoomKind::WebOfWorlds)?,
        HistoryEvent::Crowned { .. } | HistoryEvent::AgeEnded { .. } => chamber(RoomKind::QueensLair)?,
        HistoryEvent::Parted { left, .. } if !left.is_empty() => forest,
        HistoryEvent::InTheRuin(MonsterEvent::Went { path, .. } | MonsterEvent::Left { path, .. }) => {
            bounding_box(path).inflate(6.0)
        }
        HistoryEvent::InTheRuin(MonsterEvent::Appeared { site, .. }) => {
            Rect::from_center_size(site.centre(), Vec2::splat(12.0))
        }
        HistoryEvent::InTheRuin(doing) => doing
            .monsters()
            .map(|monster| Rect::from_center_size(monster.front(), Vec2::splat(12.0)))
            .reduce(|a, b| a.union(b))?,
        _ => return None,
    };
    Some(tiles_to_pixels(tiles))
}

/// The room in which an entry's treasure is made.
fn place_of_making(entry: &HistoryEntry) -> Option<RoomId> {
    match &entry.happening {
        HistoryEvent::Dug { room, .. } => Some(*room),
        _ => Some(entry.census.chamber(RoomKind::Loom)?.room.id),
    }
}

/// Where a hunt entry's spider lies in wait, in art pixels, and the side (1 or -1) that her prey comes from.
pub fn ambush_spot(page: &BurrowMap, entry: usize) -> (Vec2, f32) {
    let side = if entry.is_multiple_of(2) { 1.0 } else { -1.0 };
    (page.forest_floor(side * (7.0 + (entry / 2 % 4) as f32 * 12.0)) * TILE, side)
}

/// The area that holds the way in and every room dug so far, in art pixels.
fn dug_area(census: &BurrowCensus, page: &BurrowMap) -> Rect {
    let way_in = Rect::from_corners(page.forest_floor(0.0) - Vec2::Y * 14.0, page.heart);
    tiles_to_pixels(census.rooms.iter().fold(way_in, |all, state| all.union(page.area_of(state.room.id).inflate(4.0))))
}

/// The default centre for a view of half-size `half`, in pixels. A small view is placed to show the best rooms.
pub fn best_view_centre(census: &BurrowCensus, page: &BurrowMap, half: Vec2) -> Vec2 {
    let worth = |state: &RoomState| match state.room.kind {
        RoomKind::QueensLair => 30.0,
        RoomKind::WebOfWorlds => 9.0,
        RoomKind::CountlessEyes => 7.0,
        RoomKind::Loom => 3.5,
        RoomKind::Haunt => 2.0,
        RoomKind::Lair if census.occupant(state.room.id).is_none() => 0.2,
        RoomKind::Lair => 3.0,
        _ => 2.0,
    };
    let rooms: Vec<(Rect, f32)> = census
        .rooms
        .iter()
        .map(|state| (tiles_to_pixels(page.area_of(state.room.id).inflate(1.5)), worth(state)))
        .collect();
    let dug = dug_area(census, page);
    let (home, slack) = (dug.center(), (dug.half_size() - half).max(Vec2::ZERO));
    let merit = |middle: Vec2| {
        let view = Rect::from_center_half_size(middle, half);
        let shows = |&(room, worth): &(Rect, f32)| match view.intersect(room) {
            seen if seen == room => worth,
            seen if seen.is_empty() => 0.0,
            _ => -worth.max(1.0),
        };
        let sky = (SURFACE_Y * TILE - view.min.y).clamp(0.0, 58.0) / 2.5;
        rooms.iter().map(shows).sum::<f32>() + sky - middle.distance(home) / 40.0
    };
    let middles = cells(IRect::new(-10, -10, 11, 11)).map(|step| home + step.as_vec2() / 10.0 * slack);
    middles.map(|middle| (merit(middle), middle)).max_by(|a, b| a.0.total_cmp(&b.0)).map_or(home, |(_, middle)| middle)
}

/// Whether an entry is a fight to zoom in on: a challenge for the throne, or an early one that shows how fights go.
pub fn deserves_close_up(entry: &HistoryEntry) -> bool {
    matches!(&entry.happening, HistoryEvent::Fought(fight) if fight.quarrel == FightReason::Challenge || entry.date.year() <= 2)
}

/// Sets the [`CameraShot`] from the most interesting of the entries being animated.
fn choose_camera_shot(
    mut shot: ResMut<CameraShot>,
    shown: ShownHistory,
    page: Res<BurrowMap>,
    patronage: Res<ShownPatronage>,
) {
    let (entries, favourite) = (&shown.annals.entries, patronage.patronage.favourite());
    let is_about_her = |index: usize| favourite.is_some_and(|her| entries[index].happening.involves_spider(her));
    let interest = |&index: &usize| match entries[index].happening {
        _ if is_about_her(index) => (2, index as i32),
        HistoryEvent::Dug { kind: RoomKind::Lair, .. } | HistoryEvent::Hunted { .. } => (0, -(index as i32)),
        _ => (1, index as i32),
    };
    let subjects =
        shown.playhead.active_entries().filter_map(|index| Some((index, entry_area(entries, index, &page)?)));
    let Some((index, subject)) = subjects.max_by_key(|(index, _)| interest(index)) else {
        let whole_page = Rect { min: Vec2::ZERO, max: page.bounds().max.as_vec2() * TILE };
        let subject = match shown.latest().era {
            Era::Primordial => Some(whole_page),
            _ if shown.playhead.is_finished => Some(dug_area(shown.census(), &page)),
            _ => shot.subject,
        };
        *shot = CameraShot { subject, ..default() };
        return;
    };
    let (happening, progress) = (&entries[index].happening, shown.playhead.progress(index));
    let is_a_hunt_to_watch = |index: usize| match entries[index].happening {
        HistoryEvent::Hunted { catch, .. } => {
            entries[index].date.year() == 1 || matches!(catch, HuntResult::Travellers(_))
        }
        _ => false,
    };
    let hunt =
        shown.playhead.active_entries().find(|&hunt| is_a_hunt_to_watch(hunt) && shown.playhead.progress(hunt) < 0.62);
    let is_close = match happening {
        HistoryEvent::Fought(_) => deserves_close_up(&entries[index]) || is_about_her(index),
        HistoryEvent::Hunted { .. } => hunt.is_some(),
        HistoryEvent::Crowned { .. }
        | HistoryEvent::Patron(PatronEvent::OmenStruck(..))
        | HistoryEvent::AgeEnded { .. }
        | HistoryEvent::Parted { ending: SpiderAgeEnding::WebOpened, .. } => true,
        _ => false,
    };
    let is_at_grips = is_close && matches!(happening, HistoryEvent::Fought(_)) && progress > GRAPPLE_START;
    let shake = match happening {
        _ if progress >= 1.0 => 0.0,
        HistoryEvent::Upheaved(upheaval) => match upheaval.shape {
            UpheavalKind::Earthquake => 4.0,
            UpheavalKind::Volcano => 3.0 * progress,
            UpheavalKind::FallenStar if progress > super::ground::STAR_IMPACT_PROGRESS => 8.0 * (1.0 - progress),
            _ => 0.0,
        },
        HistoryEvent::AgeEnded { .. } => 2.5 * progress,
        HistoryEvent::Fought(_) if is_at_grips => 0.7,
        _ => 0.0,
    };
    let subject =
        match hunt.filter(|_| matches!(happening, HistoryEvent::Hunted { .. })).map(|hunt| ambush_spot(&page, hunt)) {
            Some((at, side)) => Rect::from_center_size(subject.center().with_x(at.x + side * 16.0), subject.size()),
            None => subject,
        };
    let subject = match happening {
        HistoryEvent::InTheRuin(MonsterEvent::Left { path, .. }) => {
            Rect::from_center_size(point_along(path, path_length(path) * progress) * TILE, Vec2::splat(40.0 * TILE))
        }
        _ => subject,
    };
    *shot = CameraShot { subject: Some(subject), closeness: i32::from(is_close) + i32::from(is_at_grips), shake };
}
