//! The furnishings and the name of each room that has been dug.

use bevy::prelude::*;

use super::InView;
use super::ground::Ground;
use super::playhead::Shown;
use crate::art::burrow::{chambers, in_pixels};
use crate::burrow::RoomKind;
use crate::burrow::annals::RoomState;
use crate::burrow::page::Page;
use crate::game::screen::OnScreen;
use crate::game::stage::{Lens, Picture, depth};
use crate::game::ui::{PLAIN, Pin, tag, text};
use crate::game::{Frame, Screen};

/// Lively rooms are repainted this many times a second.
const FRAME_RATE: f32 = 12.0;

#[derive(Component)]
#[require(OnScreen)]
struct Furnishing {
    dig: usize,
    label: Option<Entity>,
    /// The room as it was last painted, with how many digs were done and the frame of its animation.
    painted: Option<(RoomState, usize, u32)>,
}

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, (keep_to_what_is_dug, furnish).chain().in_set(InView).in_set(Frame::Paint));
}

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
        let is_named = !matches!(dig.kind, RoomKind::Lair | RoomKind::QueensLair) && page.area_of(dig.room) == dig.area;
        let area = in_pixels(dig.area);
        let at = if dig.kind == RoomKind::Haunt {
            area.center() - Vec2::Y * 18.0
        } else {
            Vec2::new(area.center().x, area.max.y + 8.0)
        };
        let label = (tag(), Pin { at, rank: Some(2) }, children![text(dig.kind.name(), 15.0, PLAIN)]);
        let label = (is_named && *screen == Screen::Burrow).then(|| commands.spawn(label).id());
        commands.spawn(Furnishing { dig: index, label, painted: None });
    }
}

fn furnish(
    mut commands: Commands,
    mut furnishings: Query<(Entity, &mut Furnishing)>,
    page: Res<Page>,
    ground: Res<Ground>,
    shown: Shown,
    lens: Res<Lens>,
    time: Res<Time>,
) {
    let dug = furnishings.iter().len();
    for (entity, mut furnishing) in &mut furnishings {
        let dig = &page.digs[furnishing.dig];
        let state = &shown.census().rooms[dig.room.0 as usize];
        // Each room has a beat of its own, so that they are not all repainted in one frame.
        let beat = time.elapsed_secs() * FRAME_RATE + furnishing.dig as f32 * 0.37;
        let frame = if chambers::is_lively(dig.kind) { beat as u32 } else { 0 };
        let is_current = furnishing
            .painted
            .as_ref()
            .is_some_and(|painted| (&painted.0, painted.1, painted.2) == (state, dug, frame));
        if is_current || lens.view().inflate(20.0).intersect(in_pixels(dig.area)).is_empty() {
            continue;
        }
        let years = shown.latest().date.year() - shown.entries()[dig.entry].date.year();
        let canvas = chambers::paint(dig, state, &ground.hollows, years, time.elapsed_secs());
        commands.entity(entity).insert(Picture::new(canvas, depth::FLOOR + furnishing.dig as f32 * 0.01));
        furnishing.painted = Some((state.clone(), dug, frame));
    }
}
