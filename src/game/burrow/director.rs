//! The automatic camera director: chooses which current event to show, and how closely.

use bevy::prelude::*;

use super::playhead::{Cut, Shown};
use super::{Curtain, InView};
use crate::art::burrow::{TILE, in_pixels};
use crate::burrow::history::annals::{Census, Entry, RoomState};
use crate::burrow::map::{Page, SURFACE};
use crate::burrow::model::doing::Doing;
use crate::burrow::model::upheaval::Shape;
use crate::burrow::{Ending, Era, Happening, Quarrel, RoomKind, SpiderId};
use crate::content::Hunt;
use crate::game::Frame;
use crate::rules::geometry::{bounding, cells};

/// The fraction of a fight's animation at which the two stop threatening and start grappling.
pub const GRIPS: f32 = 0.45;
/// The area of the default view, in tiles from the burrow's centre: from the sky down to the black lake.
const HOMESTEAD: Rect = Rect { min: Vec2::new(-63.5, -46.0), max: Vec2::new(63.5, 36.0) };

/// What the director wants the camera to show: an area, a zoom limit and a shake.
#[derive(Resource, Clone, Copy, Default)]
pub struct Shot {
    /// The area to show, in art pixels. `None` means the whole burrow.
    pub subject: Option<Rect>,
    /// The most steps to zoom in by.
    pub closeness: i32,
    /// The amplitude of camera shake, in pixels.
    pub shake: f32,
}

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Shot>()
        .add_observer(|_: On<Curtain>, mut shot: ResMut<Shot>| *shot = default())
        .add_observer(|_: On<Cut>, mut shot: ResMut<Shot>| *shot = default())
        .add_systems(Update, direct.in_set(InView).after(Frame::Advance).before(Frame::Aim));
}

/// The area of the map where a history entry takes place, in art pixels.
pub fn place_of(entries: &[Entry], index: usize, page: &Page) -> Option<Rect> {
    let (before, entry) = (&entries[index.saturating_sub(1)].census, &entries[index]);
    let lair_of = |id: SpiderId| Some(page.area_of(before.spider(id).or(entry.census.spider(id))?.lair));
    let chamber = |kind: RoomKind| Some(page.area_of(entry.census.chamber(kind)?.room.id));
    let forest = Rect::from_center_size(page.forest_floor(0.0) - Vec2::Y * 4.0, Vec2::new(56.0, 20.0));
    let tiles = match &entry.happening {
        Happening::Dawn | Happening::Upheaved(_) if entry.era == Era::Primordial => page.bounds().as_rect(),
        Happening::Upheaved(_) => {
            let made = page.features.iter().filter(|feature| feature.entry == index);
            let all = made.fold(Rect::EMPTY, |all, feature| all.union(feature.bounds())).inflate(8.0);
            let sky = if all.min.y < SURFACE { 18.0 } else { 0.0 };
            Rect { min: all.min - Vec2::Y * sky, ..all }.intersect(page.bounds().as_rect())
        }
        Happening::Founded { .. } => {
            page.digs.iter().filter(|dig| dig.entry == index).fold(forest, |all, dig| all.union(dig.area))
        }
        Happening::Dug { room, .. } => page.area_of(*room),
        Happening::EggSacsBurst { mother, .. } => lair_of(*mother)?,
        // With sky over it, which keeps the hunters out from under the header.
        Happening::Hunted { .. } => Rect { min: forest.min - Vec2::Y * 6.0, max: forest.max + Vec2::Y * 12.0 },
        Happening::TreasureWoven { spider, .. } => lair_of(spider.id)?,
        Happening::Fought(fight) => lair_of(fight.defender.who.id)?,
        Happening::TributePaid { .. } => chamber(RoomKind::RoyalLarder)?.union(chamber(RoomKind::QueensLair)?),
        Happening::WebStretched { .. }
        | Happening::AgeEnded { ending: Ending::WebOpened, .. }
        | Happening::Parted { ending: Ending::WebOpened, .. } => chamber(RoomKind::WebOfWorlds)?,
        Happening::Crowned { .. } | Happening::AgeEnded { .. } => chamber(RoomKind::QueensLair)?,
        Happening::Parted { left, .. } if !left.is_empty() => forest,
        Happening::InTheRuin(Doing::Went { path, .. }) => bounding(path).inflate(6.0),
        Happening::InTheRuin(doing) => doing
            .monsters()
            .map(|monster| Rect::from_center_size(monster.at, Vec2::splat(12.0)))
            .reduce(|a, b| a.union(b))?,
        _ => return None,
    };
    Some(in_pixels(tiles))
}

/// Where a hunt entry's spider lies in wait, in art pixels, and the side (1 or -1) that her prey comes from.
pub fn ambush(page: &Page, entry: usize) -> (Vec2, f32) {
    let side = if entry.is_multiple_of(2) { 1.0 } else { -1.0 };
    (page.forest_floor(side * (7.0 + (entry / 2 % 4) as f32 * 12.0)) * TILE, side)
}

/// The default centre for a view of half-size `half`, in pixels. A small view is placed to show the best rooms.
pub fn vantage(census: &Census, page: &Page, half: Vec2) -> Vec2 {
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
    let rooms: Vec<(Rect, f32)> =
        census.rooms.iter().map(|state| (in_pixels(page.area_of(state.room.id).inflate(1.5)), worth(state))).collect();
    let home = (page.heart + HOMESTEAD.center()) * TILE;
    let slack = (HOMESTEAD.half_size() * TILE - half).max(Vec2::ZERO);
    let merit = |middle: Vec2| {
        let view = Rect::from_center_half_size(middle, half);
        let shows = |&(room, worth): &(Rect, f32)| match view.intersect(room) {
            seen if seen == room => worth,
            seen if seen.is_empty() => 0.0,
            _ => -worth.max(1.0),
        };
        let sky = (SURFACE * TILE - view.min.y).clamp(0.0, 58.0) / 2.5;
        rooms.iter().map(shows).sum::<f32>() + sky - middle.distance(home) / 40.0
    };
    let middles = cells(IRect::new(-8, -3, 9, 4)).map(|step| home + step.as_vec2() / Vec2::new(8.0, 3.0) * slack);
    middles.map(|middle| (merit(middle), middle)).max_by(|a, b| a.0.total_cmp(&b.0)).map_or(home, |(_, middle)| middle)
}

/// Whether an entry is a fight to zoom in on: a challenge for the throne, or an early one that shows how fights go.
pub fn is_a_fight_to_watch(entry: &Entry) -> bool {
    matches!(&entry.happening, Happening::Fought(fight) if fight.quarrel == Quarrel::Challenge || entry.date.year() <= 2)
}

/// Sets the [`CameraShot`] from the most interesting of the entries being animated.
fn direct(mut shot: ResMut<Shot>, shown: Shown, page: Res<Page>) {
    let entries = &shown.annals.entries;
    let interest = |&index: &usize| match entries[index].happening {
        Happening::Dug { kind: RoomKind::Lair, .. } | Happening::Hunted { .. } => (0, -(index as i32)),
        _ => (1, index as i32),
    };
    let subjects = shown.playhead.current().filter_map(|index| Some((index, place_of(entries, index, &page)?)));
    let Some((index, subject)) = subjects.max_by_key(|(index, _)| interest(index)) else {
        let whole_page = Rect { min: Vec2::ZERO, max: page.bounds().max.as_vec2() * TILE };
        let subject = if shown.latest().era == Era::Primordial { Some(whole_page) } else { shot.subject };
        *shot = Shot { subject, ..default() };
        return;
    };
    let (happening, progress) = (&entries[index].happening, shown.playhead.progress(index));
    let is_a_hunt_to_watch = |index: usize| match entries[index].happening {
        Happening::Hunted { catch, .. } => entries[index].date.year() == 1 || matches!(catch, Hunt::Travellers(_)),
        _ => false,
    };
    let hunt = shown.playhead.current().find(|&hunt| is_a_hunt_to_watch(hunt) && shown.playhead.progress(hunt) < 0.62);
    let is_close = match happening {
        Happening::Fought(_) => is_a_fight_to_watch(&entries[index]),
        Happening::Hunted { .. } => hunt.is_some(),
        Happening::Crowned { .. }
        | Happening::AgeEnded { .. }
        | Happening::Parted { ending: Ending::WebOpened, .. } => true,
        _ => false,
    };
    let is_at_grips = is_close && matches!(happening, Happening::Fought(_)) && progress > GRIPS;
    let shake = match happening {
        _ if progress >= 1.0 => 0.0,
        Happening::Upheaved(upheaval) => match upheaval.shape {
            Shape::Earthquake => 4.0,
            Shape::Volcano => 3.0 * progress,
            Shape::FallenStar if progress > super::ground::IMPACT => 8.0 * (1.0 - progress),
            _ => 0.0,
        },
        Happening::AgeEnded { .. } => 2.5 * progress,
        Happening::Fought(_) if is_at_grips => 0.7,
        _ => 0.0,
    };
    let subject = match hunt.filter(|_| matches!(happening, Happening::Hunted { .. })).map(|hunt| ambush(&page, hunt)) {
        Some((at, side)) => Rect::from_center_size(subject.center().with_x(at.x + side * 16.0), subject.size()),
        None => subject,
    };
    *shot = Shot { subject: Some(subject), closeness: i32::from(is_close) + i32::from(is_at_grips), shake };
}
