//! Timing: when each happening of a season begins to be acted out, and when it lands.

use crate::burrow::annals::Entry;
use crate::burrow::{Happening, RoomKind};
use crate::rules::book::Hunt;

/// Times are in seconds at normal speed.
#[derive(Clone, Copy, Debug)]
pub struct Cue {
    pub entry: usize,
    pub begins: f32,
    pub lands: f32,
    /// When the next may begin.
    pub ends: f32,
}

/// Seconds of acting before its result is shown, and seconds to take that in.
fn pace(happening: &Happening) -> (f32, f32) {
    match happening {
        Happening::Founded { .. } => (0.0, 3.0),
        Happening::SeasonBegan => (0.0, 0.5),
        Happening::EggSacsBurst { .. } => (0.0, 0.8),
        Happening::CameOfAge { .. } => (0.0, 0.7),
        Happening::Dug { kind: RoomKind::Lair | RoomKind::RoyalLarder, .. } => (0.9, 0.0),
        Happening::Dug { .. } => (2.2, 1.6),
        Happening::HauntGrew { .. } => (0.7, 0.2),
        Happening::Hunted { catch: Hunt::Wildlife(_) | Hunt::Travellers(_), .. } => (4.0, 0.2),
        Happening::Hunted { .. } => (0.0, 0.0),
        Happening::TreasureWoven { .. } | Happening::WebStretched { .. } => (0.0, 1.5),
        Happening::QueenFed { .. } | Happening::Moved { .. } => (0.0, 0.8),
        Happening::TributePaid { .. } => (2.0, 0.8),
        Happening::Fought(fight) if fight.is_usurpation() => (4.0, 2.5),
        Happening::Fought(_) => (2.8, 1.3),
        Happening::Crowned { .. } | Happening::AgeEnded { .. } => (0.0, 3.0),
        Happening::Parted { .. } => (4.5, 2.5),
    }
}

/// Cues from `first` to the end of its season. Hunters go out together; all else waits its turn.
pub fn for_the_season(entries: &[Entry], first: usize) -> Vec<Cue> {
    let is_hunt = |entry: usize| matches!(entries[entry].happening, Happening::Hunted { .. });
    let mut cues: Vec<Cue> = Vec::new();
    for entry in (first..entries.len()).take_while(|&entry| entries[entry].date == entries[first].date) {
        let (acting, taking_in) = pace(&entries[entry].happening);
        let (begins, earliest) = match cues.last() {
            Some(last) if is_hunt(last.entry) && is_hunt(entry) => (last.begins + 0.08 * acting, last.lands),
            Some(last) => (last.ends, 0.0),
            None => (0.0, 0.0),
        };
        let lands = earliest.max(begins + acting);
        cues.push(Cue { entry, begins, lands, ends: lands + taking_in });
    }
    cues
}
