//! Sets up the screenshot scenes of Act I.

use bevy::prelude::*;

use crate::burrow::history::annals::{Entry, RoomState};
use crate::burrow::map::Page;
use crate::burrow::{Annals, Date, Era, Happening, RoomKind, Season};
use crate::campaign::{Historian, WorldSpec};
use crate::content::Disaster;
use crate::game::burrow::camera::Framing;
use crate::game::burrow::cues;
use crate::game::burrow::playhead::{Playhead, cut_to, cut_to_end_of};
use crate::game::burrow::selected::{Selected, Thing};
use crate::game::stage::Lens;

/// A moment of Act I that `silkmaw shot` can capture.
#[derive(Clone, Copy)]
pub enum Act1 {
    /// In the year when the homestead is fullest: with a Queen, its chambers dug, and its lairs lived in.
    Height(Season),
    /// In whichever season it is fullest. A short age is past its best by fall.
    Zenith,
    /// The burrow at its height in fall, zoomed out.
    Page,
    /// The burrow at its height in fall, with the fiercest spider's card open.
    Card,
    /// The last history entry that matches, this far through its animation. Past 1 it has finished.
    Moment(fn(&Entry) -> bool, f32),
    Disaster(Disaster, f32),
    Ruin,
    Summary,
}

impl Act1 {
    /// Whether a history entry can be shown as this scene. Scenes that need no particular event match any.
    fn wants(self, entry: &Entry) -> bool {
        match (self, &entry.happening) {
            (Self::Moment(is_wanted, _), _) => is_wanted(entry),
            (Self::Disaster(kind, _), Happening::Upheaved(upheaval)) => {
                entry.era == Era::Disaster && upheaval.disaster == Some(kind)
            }
            (Self::Disaster(..), _) => false,
            _ => true,
        }
    }

    /// Whether this world's history contains the scene, found by playing it with no window.
    pub(super) fn is_in(self, spec: &WorldSpec) -> bool {
        Historian::brief().play(spec).resource::<Annals>().entries.iter().any(|entry| self.wants(entry))
    }

    /// Moves playback to the scene, and returns the seconds to let it play before the screenshot.
    pub(super) fn set(self, world: &mut World) -> f32 {
        cut_to_end_of(world, u32::MAX);
        let entries = &world.resource::<Annals>().entries;
        match self {
            Self::Height(season) => stop_at_the_height(world, Some(season)),
            Self::Zenith => stop_at_the_height(world, None),
            Self::Page => {
                stop_at_the_height(world, Some(Season::Fall));
                zoom_out(world);
            }
            Self::Card => {
                let date = height(world, Some(Season::Fall));
                let sisters =
                    world.resource::<Annals>().seasons[date.0 as usize].spiders.iter().filter(|state| !state.is_queen);
                let fiercest =
                    sisters.max_by_key(|state| state.spider.sisters_eaten).map(|state| Thing::Spider(state.spider.id));
                stop_at_the_height(world, Some(Season::Fall));
                world.insert_resource(Selected(fiercest));
            }
            Self::Moment(_, part) | Self::Disaster(_, part) => {
                let index = entries.iter().rposition(|entry| self.wants(entry)).expect("the seed was chosen for it");
                let (acting, _) = cues::pace(&entries[index]);
                cut_to(world, index);
                return acting * part + super::STEP;
            }
            Self::Ruin => {
                cut_to(world, entries.len() - 1);
                world.resource_mut::<Playhead>().is_paused = true;
            }
            Self::Summary => {}
        }
        0.8
    }
}

/// The date at which the burrow looks fullest, in the given season or in any.
fn height(world: &World, season: Option<Season>) -> Date {
    let (seasons, page) = (&world.resource::<Annals>().seasons, world.resource::<Page>());
    let dates = (0..seasons.len().saturating_sub(1) as u32)
        .map(Date)
        .filter(|date| season.is_none_or(|season| date.season() == season));
    let glory = |date: &Date| {
        let census = &seasons[date.0 as usize];
        let worth = |state: &RoomState| {
            let is_in_view = page.homestead.plots.iter().any(|plot| plot.area == page.area_of(state.room.id));
            match state.room.kind {
                RoomKind::Lair if census.occupant(state.room.id).is_none() => 0,
                RoomKind::Lair if is_in_view => 6,
                RoomKind::Lair => 1,
                _ => 9,
            }
        };
        // Of two seasons much alike, fall has the better sky.
        let bonus = 20 * u32::from(census.queen().is_some()) + 5 * u32::from(date.season() == Season::Fall);
        census.rooms.iter().map(worth).sum::<u32>() + bonus
    };
    dates.max_by_key(glory).unwrap_or_default()
}

/// Moves playback to when the burrow is fullest, and pauses it.
fn stop_at_the_height(world: &mut World, season: Option<Season>) {
    cut_to_end_of(world, height(world, season).0 + 1);
    world.resource_mut::<Playhead>().is_paused = true;
}

/// Zooms the camera out, as though the user had.
fn zoom_out(world: &mut World) {
    world.resource_mut::<Framing>().is_zoomed_by_hand = true;
    world.resource_mut::<Lens>().set_zoom(-1);
}
