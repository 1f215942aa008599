//! Paints and labels each room that has been dug.

use bevy::prelude::*;

use super::BurrowViewSystems;
use super::ground::BurrowTerrain;
use super::playhead::ShownHistory;
use crate::art::burrow::chambers::{self, RoomAppearance};
use crate::art::burrow::tiles_to_pixels;
use crate::burrow::map::BurrowMap;
use crate::burrow::{Era, RoomKind};
use crate::game::render::{CanvasSprite, StageCamera, depth};
use crate::game::screen::ScreenScoped;
use crate::game::settings::Settings;
use crate::game::ui::{PLAIN, PinnedLabel, label_background, text};
use crate::game::{FrameSet, Screen};

/// The sprite that shows the contents of one dug room.
#[derive(Component)]
#[require(ScreenScoped)]
struct RoomSprite {
    /// Index into the map's digs.
    dig: usize,
    label: Option<Entity>,
    /// What it was last painted from, with the state of the walls and the frame of its animation.
    painted: Option<(RoomAppearance, (usize, u32), u32)>,
}

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, (sync_room_sprites, paint_rooms).chain().in_set(BurrowViewSystems).in_set(FrameSet::Paint));
}

/// The current frame of a 12 fps animation, offset by `number` so that sprites are not all repainted at once.
pub fn staggered_frame(time: &Time, number: usize) -> u32 {
    (time.elapsed_secs() * 12.0 + number as f32 * 0.37) as u32
}

/// Spawns a sprite and label for each room dug by the playhead's time, and despawns those of later rooms.
fn sync_room_sprites(
    mut commands: Commands,
    furnishings: Query<(Entity, &RoomSprite)>,
    page: Res<BurrowMap>,
    shown: ShownHistory,
    screen: Res<State<Screen>>,
) {
    let dug = page.digs.partition_point(|dig| dig.entry < shown.entries().len());
    for (entity, furnishing) in furnishings.iter().filter(|(_, furnishing)| furnishing.dig >= dug) {
        furnishing.label.into_iter().chain([entity]).for_each(|entity| commands.entity(entity).despawn());
    }
    for (index, dig) in page.digs.iter().enumerate().take(dug).skip(furnishings.iter().len()) {
        let is_named =
            !matches!(dig.kind, RoomKind::Lair | RoomKind::QueensLair) && page.excavation_of(dig.room) == dig;
        let at = match dig.kind {
            // The Haunt grows downward, so its name goes over its third chamber.
            RoomKind::Haunt if is_named => tiles_to_pixels(page.digs[index + 2].area).center() + Vec2::new(0.0, -18.0),
            _ => tiles_to_pixels(dig.area).center().with_y(tiles_to_pixels(dig.area).max.y + 9.0),
        };
        let pin = PinnedLabel { at, rank: Some(3) };
        let label = (label_background(), pin, children![text(dig.kind.name(), 15.0, PLAIN)]);
        let label = (is_named && *screen == Screen::Burrow).then(|| commands.spawn(label).id());
        commands.spawn(RoomSprite { dig: index, label, painted: None });
    }
}

/// Repaints the contents of each room in view whose state or animation frame has changed.
fn paint_rooms(
    mut commands: Commands,
    mut furnishings: Query<(Entity, &mut RoomSprite)>,
    (page, ground, shown): (Res<BurrowMap>, Res<BurrowTerrain>, ShownHistory),
    (lens, time, settings): (Res<StageCamera>, Res<Time>, Res<Settings>),
) {
    let (dug, now) = (furnishings.iter().len(), shown.latest());
    // A lair stays lit while its owner is being eaten.
    let is_a_feast = |room| {
        let entries = &shown.annals.entries;
        shown.playhead.active_entries().any(|entry| entries[entry.saturating_sub(1)].census.occupant(room).is_some())
    };
    for (entity, mut furnishing) in &mut furnishings {
        let dig = &page.digs[furnishing.dig];
        if !lens.can_see(tiles_to_pixels(dig.area)) {
            continue;
        }
        let is_deserted = match dig.kind {
            RoomKind::Lair | RoomKind::QueensLair => now.census.occupant(dig.room).is_none() && !is_a_feast(dig.room),
            RoomKind::Haunt => now.era != Era::Spiders,
            _ => false,
        };
        let circumstances = RoomAppearance {
            state: now.census.rooms[dig.room.0 as usize].clone(),
            years: now.date.year() - shown.entries()[dig.entry].date.year(),
            is_deserted,
            is_throne_empty: now.era == Era::Spiders && now.census.queen().is_none(),
            queens: chambers::queens_of(dig.kind, shown.entries()),
            guise: settings.spider_look(),
        };
        let frame = if chambers::is_animated(dig.kind) && !is_deserted && !settings.is_low {
            staggered_frame(&time, furnishing.dig)
        } else {
            0
        };
        let wanted = (circumstances, (dug, ground.catchings_up), frame);
        if furnishing.painted.as_ref() != Some(&wanted) {
            let canvas = chambers::paint(dig, &wanted.0, &ground.look.style, &ground.hollows, time.elapsed_secs());
            commands.entity(entity).insert(CanvasSprite::new(canvas, depth::FLOOR + furnishing.dig as f32 * 0.01));
            furnishing.painted = Some(wanted);
        }
    }
}
