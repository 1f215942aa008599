//! What one monster has done in the ruin.

use super::{Note, tokens_in_words};
use crate::burrow::Happening;
use crate::burrow::history::annals::Entry;
use crate::burrow::model::doing::{Doing, Hazard, Verdict};
use crate::burrow::model::monster::MonsterId;

/// Describes each event that a monster took part in, in order.
pub fn monster_history(entries: &[Entry], id: MonsterId) -> Vec<Note> {
    let notes = entries.iter().enumerate().filter_map(|(index, entry)| match &entry.happening {
        Happening::InTheRuin(doing) => {
            Some((index, deed(doing, doing.monsters().position(|monster| monster.id == id)?)))
        }
        _ => None,
    });
    notes.collect()
}

/// Describes one monster's part in an event in a few words. `side` is its index among the event's monsters.
pub(super) fn deed(doing: &Doing, side: usize) -> String {
    match doing {
        Doing::Arrived { monster, .. } if monster.is_extraplanar => "Stepped out of the Web".into(),
        Doing::Arrived { .. } => "Came into the ruin".into(),
        Doing::Went { took, .. } if !took.is_empty() => format!("Took {}", tokens_in_words(took)),
        Doing::Webbed { .. } => "Webbed her spot".into(),
        Doing::Met(meeting) => {
            let outcome = if meeting.verdict == Verdict::Won(side) { "Killed" } else { "Died fighting" };
            format!("{outcome} {}", meeting.monsters[1 - side].name)
        }
        Doing::Multiplied { .. } => "Split off from another".into(),
        Doing::Perished { hazard: Hazard::Lava, .. } => "Died in lava".into(),
        Doing::Perished { hazard: Hazard::Plague, .. } => "Died of plague".into(),
        Doing::Perished { hazard: Hazard::Fate, .. } => "Entered a fate cave".into(),
        Doing::Went { .. } | Doing::Settled | Doing::Closed => "Wandered".into(),
    }
}
