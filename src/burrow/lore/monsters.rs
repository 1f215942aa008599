//! What one monster has done in the ruin.

use super::{HistoryNote, tokens_in_words};
use crate::burrow::HistoryEvent;
use crate::burrow::history::record::HistoryEntry;
use crate::burrow::model::monster::MonsterId;
use crate::burrow::model::monster_event::{MapHazard, MonsterEvent, MonsterFightOutcome};

/// Describes each event that a monster took part in, in order.
pub fn monster_history(entries: &[HistoryEntry], id: MonsterId) -> Vec<HistoryNote> {
    let notes = entries.iter().enumerate().filter_map(|(index, entry)| match &entry.happening {
        HistoryEvent::InTheRuin(doing) => {
            Some((index, describe_monster_event(doing, doing.monsters().position(|monster| monster.id == id)?)))
        }
        _ => None,
    });
    notes.collect()
}

/// Describes one monster's part in an event in a few words. `side` is its index among the event's monsters.
pub(super) fn describe_monster_event(doing: &MonsterEvent, side: usize) -> String {
    match doing {
        MonsterEvent::Arrived { monster, .. } if monster.is_extraplanar => "Stepped out of the Web".into(),
        MonsterEvent::Arrived { .. } => "Came into the ruin".into(),
        MonsterEvent::Went { took, .. } if !took.is_empty() => format!("Took {}", tokens_in_words(took)),
        MonsterEvent::Webbed { .. } => "Webbed her spot".into(),
        MonsterEvent::Met(meeting) => {
            let outcome = if meeting.verdict == MonsterFightOutcome::Won(side) { "Killed" } else { "Died fighting" };
            format!("{outcome} {}", meeting.monsters[1 - side].name)
        }
        MonsterEvent::Multiplied { .. } => "Split off from another".into(),
        MonsterEvent::Perished { hazard: MapHazard::Lava, .. } => "Died in lava".into(),
        MonsterEvent::Perished { hazard: MapHazard::Plague, .. } => "Died of plague".into(),
        MonsterEvent::Perished { hazard: MapHazard::Fate, .. } => "Entered a fate cave".into(),
        MonsterEvent::Went { .. } | MonsterEvent::Settled | MonsterEvent::Closed => "Wandered".into(),
    }
}
