//! Sets up the screenshot scenes of Act I.

use bevy::prelude::*;

use crate::burrow::history::record::{HistoryEntry, RoomState};
use crate::burrow::patronage::PatronChoice;
use crate::burrow::{Date, Era, History, HistoryEvent, Omen, RoomKind, Season, SpiderId};
use crate::campaign::{HeadlessBurrow, WorldSpec};
use crate::content::{Disaster, OmenKind};
use crate::game::burrow::camera::BurrowCamera;
use crate::game::burrow::patron::PatronPage;
use crate::game::burrow::patronage::make_choice;
use crate::game::burrow::playhead::{Playhead, jump_to_chapter_end, jump_to_entry};
use crate::game::burrow::selected::{BurrowSelection, Selectable};
use crate::game::burrow::timing;
use crate::game::modes::BurrowFocus;
use crate::game::render::StageCamera;

/// A moment of Act I that `silkmaw shot` can capture.
#[derive(Clone, Copy)]
pub enum BurrowScene {
    /// In the year when the burrow is fullest: with a Queen, its chambers dug, and its lairs lived in.
    Height(Season),
    /// In whichever season it is fullest. A short age is past its best by fall.
    Zenith,
    /// The burrow at its height in fall, zoomed out.
    Page,
    /// The burrow at its height in fall, with the fiercest spider's card open.
    Card,
    /// The same, with her family tree open.
    FamilyTree,
    /// The last history entry that matches, this far through its animation. Past 1 it has finished.
    Moment(fn(&HistoryEntry) -> bool, f32),
    /// The same, for an entry that only a world with a map has.
    MapMoment(fn(&HistoryEntry) -> bool, f32),
    Disaster(Disaster, f32),
    Ruin,
    Summary,
    /// The watcher's panel at this page, after so many seasons. Past the first, the eldest is the favourite.
    Patron(PatronPage, u32),
    /// An omen as it strikes the Royal Larder.
    Omen,
}

impl BurrowScene {
    /// Whether a history entry can be shown as this scene. Scenes that need no particular event match any.
    fn matches_entry(self, entry: &HistoryEntry) -> bool {
        match (self, &entry.happening) {
            (Self::Moment(is_wanted, _) | Self::MapMoment(is_wanted, _), _) => is_wanted(entry),
            (Self::Disaster(kind, _), HistoryEvent::Upheaved(upheaval)) => {
                entry.era == Era::Disaster && upheaval.disaster == Some(kind)
            }
            (Self::Patron(..) | Self::Omen, event) => {
                entry.date.year() == 6 && matches!(event, HistoryEvent::TributePaid { .. })
            }
            (Self::Disaster(..), _) => false,
            _ => true,
        }
    }

    /// Whether this world's history contains the scene, found by playing it with no window.
    pub(super) fn occurs_in(self, spec: &WorldSpec) -> bool {
        let needs_map = matches!(self, Self::MapMoment(..));
        let mut burrow = if needs_map { HeadlessBurrow::with_map() } else { HeadlessBurrow::without_map() };
        burrow.play(spec).resource::<History>().entries.iter().any(|entry| self.matches_entry(entry))
    }

    /// Moves playback to the scene, and returns the seconds to let it play before the screenshot.
    pub(super) fn set_up(self, world: &mut World) -> f32 {
        match self {
            Self::Patron(page, seasons) => return open_patron_panel(world, page, seasons),
            Self::Omen => return spoil_the_royal_larder(world),
            _ => jump_to_chapter_end(world, u32::MAX),
        }
        let entries = &world.resource::<History>().entries;
        match self {
            Self::Height(season) => pause_at_peak(world, Some(season)),
            Self::Zenith => pause_at_peak(world, None),
            Self::Page => {
                pause_at_peak(world, Some(Season::Fall));
                zoom_out(world);
            }
            Self::Card | Self::FamilyTree => {
                let date = fullest_date(world, Some(Season::Fall));
                let sisters =
                    world.resource::<History>().seasons[date.0 as usize].spiders.iter().filter(|state| !state.is_queen);
                let fiercest = sisters
                    .max_by_key(|state| state.spider.sisters_eaten)
                    .map(|state| Selectable::Spider(state.spider.id));
                pause_at_peak(world, Some(Season::Fall));
                world.insert_resource(BurrowSelection(fiercest));
                if matches!(self, Self::FamilyTree) {
                    world.commands().set_state(BurrowFocus::FamilyTree);
                }
            }
            Self::Moment(_, part) | Self::MapMoment(_, part) | Self::Disaster(_, part) => {
                let index =
                    entries.iter().rposition(|entry| self.matches_entry(entry)).expect("the seed was chosen for it");
                let (acting, _) = timing::fitted_durations(entries, index);
                jump_to_entry(world, index);
                return acting * part + super::FRAME_SECONDS;
            }
            Self::Ruin => {
                jump_to_entry(world, entries.len() - 1);
                world.resource_mut::<Playhead>().is_paused = true;
            }
            Self::Summary | Self::Patron(..) | Self::Omen => {}
        }
        0.8
    }
}

/// Plays so many seasons, and makes a choice after them.
fn choose_after(world: &mut World, seasons: u32, choice: PatronChoice) {
    jump_to_chapter_end(world, seasons);
    world.run_system_cached_with(make_choice, choice).expect("a burrow is on screen");
}

/// Opens the watcher's panel at a page, with the choices that come before it made.
fn open_patron_panel(world: &mut World, page: PatronPage, seasons: u32) -> f32 {
    let earlier = [PatronChoice::Favour(SpiderId(0)), PatronChoice::Prophecy(0)];
    let made = [PatronPage::Favourite, PatronPage::Prophecy].iter().position(|it| *it == page).unwrap_or(2);
    earlier.into_iter().take(made).for_each(|choice| choose_after(world, 1, choice));
    jump_to_chapter_end(world, seasons);
    world.resource_mut::<Playhead>().is_held = true;
    world.insert_resource(page);
    world.commands().set_state(BurrowFocus::Patron);
    3.0
}

/// Sends an omen for the sixth winter, and moves playback to where it strikes.
fn spoil_the_royal_larder(world: &mut World) -> f32 {
    choose_after(world, 1, PatronChoice::Favour(SpiderId(0)));
    choose_after(world, 1, PatronChoice::Prophecy(0));
    choose_after(world, 23, PatronChoice::Omen(Omen { kind: OmenKind::Spoil, target: 0 }));
    jump_to_chapter_end(world, 24);
    let struck = world.resource::<History>().events().position(|event| event.struck_omen(OmenKind::Spoil).is_some());
    jump_to_entry(world, struck.expect("the seed was chosen for its tribute"));
    1.1
}

/// The date at which the burrow has the most chambers and lived-in lairs, in the given season or in any.
fn fullest_date(world: &World, season: Option<Season>) -> Date {
    let seasons = &world.resource::<History>().seasons;
    let dates = (0..seasons.len().saturating_sub(1) as u32)
        .map(Date)
        .filter(|date| season.is_none_or(|season| date.season() == season));
    let glory = |date: &Date| {
        let census = &seasons[date.0 as usize];
        let worth = |state: &RoomState| match state.room.kind {
            RoomKind::Lair if census.occupant(state.room.id).is_none() => 0,
            RoomKind::Lair => 3,
            _ => 9,
        };
        // Of two seasons much alike, fall has the better sky.
        let bonus = 20 * u32::from(census.queen().is_some()) + 5 * u32::from(date.season() == Season::Fall);
        census.rooms.iter().map(worth).sum::<u32>() + bonus
    };
    dates.max_by_key(glory).unwrap_or_default()
}

/// Moves playback to when the burrow is fullest, and pauses it.
fn pause_at_peak(world: &mut World, season: Option<Season>) {
    jump_to_chapter_end(world, fullest_date(world, season).0 + 1);
    world.resource_mut::<Playhead>().is_paused = true;
}

/// Zooms the camera out, as though the user had.
fn zoom_out(world: &mut World) {
    world.resource_mut::<BurrowCamera>().is_zoomed_by_hand = true;
    world.resource_mut::<StageCamera>().set_zoom(-1);
}
