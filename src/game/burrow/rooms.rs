//! Paints and labels each room that has been dug.

use bevy::prelude::*;

use super::InView;
use super::ground::Ground;
use super::playhead::Shown;
use crate::art::burrow::chambers::{self, Circumstances};
use crate::art::burrow::in_pixels;
use crate::burrow::map::Page;
use crate::burrow::{Era, RoomKind};
use crate::game::screen::OnScreen;
use crate::game::settings::Settings;
use crate::game::stage::{Lens, Picture, depth};
use crate::game::ui::{PLAIN, Pin, tag, text};
use crate::game::{Frame, Screen};

/// The sprite that shows the contents of one dug room.
#[derive(Component)]
#[require(OnScreen)]
struct Furnishing {
    /// Index into the map's digs.
    dig: usize,
    label: Option<Entity>,
    /// What it was last painted from, with the state of the walls and the frame of its animation.
    painted: Option<(Circumstances, (usize, u32), u32)>,
}

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, (keep_to_what_is_dug, furnish).chain().in_set(InView).in_set(Frame::Paint));
}

/// The current frame of a 12 fps animation, offset by `number` so that sprites are not all repainted at once.
pub fn beat(time: &Time, number: usize) -> u32 {
    (time.elapsed_secs() * 12.0 + number as f32 * 0.37) as u32
}

/// Spawns a sprite and label for each room dug by the playhead's time, and despawns those of later rooms.
fn keep_to_what_is_dug(
    mut commands: Commands,
    furnishings: Query<(Entity, &Furnishing)>,
    page: Res<Page>,
    shown: Shown,
    screen: Res<State<Screen>>,
) {
    let dug = page.digs.partition_point(|dig| dig.entry < shown.entries().len());
    for (entity, furnishing) in furnishings.iter().filter(|(_, furnishing)| furnishing.dig >= dug) {
        furnishing.label.into_iter().chain([entity]).for_each(|entity| commands.entity(entity).despawn());
    }
    for (index, dig) in page.digs.iter().enumerate().take(dug).skip(furnishings.iter().len()) {
        let is_named = !matches!(dig.kind, RoomKind::Lair | RoomKind::QueensLair) && page.dig_of(dig.room) == dig;
        let at = match dig.kind {
            // The Haunt grows downward, so its name goes over its third chamber.
            RoomKind::Haunt if is_named => in_pixels(page.digs[index + 2].area).center() + Vec2::new(0.0, -18.0),
            _ => in_pixels(dig.area).center().with_y(in_pixels(dig.area).max.y + 9.0),
        };
        let pin = Pin { at, rank: Some(3) };
        let label = (tag(), pin, children![text(dig.kind.name(), 15.0, PLAIN)]);
        let label = (is_named && *screen == Screen::Burrow).then(|| commands.spawn(label).id());
        commands.spawn(Furnishing { dig: index, label, painted: None });
    }
}

/// Repaints the contents of each room in view whose state or animation frame has changed.
fn furnish(
    mut commands: Commands,
    mut furnishings: Query<(Entity, &mut Furnishing)>,
    (page, ground, shown): (Res<Page>, Res<Ground>, Shown),
    (lens, time, settings): (Res<Lens>, Res<Time>, Res<Settings>),
) {
    let (dug, now) = (furnishings.iter().len(), shown.latest());
    // A lair stays lit while its owner is being eaten.
    let is_a_feast = |room| {
        let entries = &shown.annals.entries;
        shown.playhead.current().any(|entry| entries[entry.saturating_sub(1)].census.occupant(room).is_some())
    };
    for (entity, mut furnishing) in &mut furnishings {
        let dig = &page.digs[furnishing.dig];
        let is_deserted = match dig.kind {
            RoomKind::Lair | RoomKind::QueensLair => now.census.occupant(dig.room).is_none() && !is_a_feast(dig.room),
            RoomKind::Haunt => now.era != Era::Spiders,
            _ => false,
        };
        let circumstances = Circumstances {
            state: now.census.rooms[dig.room.0 as usize].clone(),
            years: now.date.year() - shown.entries()[dig.entry].date.year(),
            is_deserted,
            is_throne_empty: now.era == Era::Spiders && now.census.queen().is_none(),
            guise: settings.guise(),
        };
        let frame = if chambers::is_lively(dig.kind) && !is_deserted && !settings.is_low {
            beat(&time, furnishing.dig)
        } else {
            0
        };
        let wanted = (circumstances, (dug, ground.catchings_up), frame);
        if furnishing.painted.as_ref() != Some(&wanted)
            && !lens.view().inflate(20.0).intersect(in_pixels(dig.area)).is_empty()
        {
            let canvas = chambers::paint(dig, &wanted.0, &ground.hollows, time.elapsed_secs());
            commands.entity(entity).insert(Picture::new(canvas, depth::FLOOR + furnishing.dig as f32 * 0.01));
            furnishing.painted = Some(wanted);
        }
    }
}
