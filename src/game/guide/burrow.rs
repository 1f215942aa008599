//! Decides which hints and codex pages apply to the burrow history shown so far.

use bevy::prelude::*;

use super::GuideTriggers;
use crate::burrow::{Era, HistoryEvent, RoomKind};
use crate::content::Rulebook;
use crate::game::burrow::patronage::ShownPatronage;
use crate::game::burrow::playhead::ShownHistory;

/// Collects the hints and codex pages that apply to the burrow history shown so far.
pub(super) fn burrow_triggers(
    shown: ShownHistory,
    patron: Res<ShownPatronage>,
    rulebook: Res<Rulebook>,
) -> GuideTriggers {
    let (mut occasion, now) = (GuideTriggers::default(), shown.latest());
    let has_seen = |is: fn(&HistoryEvent) -> bool| shown.entries().iter().any(|entry| is(&entry.happening));
    let has_fought = has_seen(|happening| matches!(happening, HistoryEvent::Fought(_)));
    if !shown.playhead.is_finished {
        let chapter = now.chapter();
        let is_on_offer = patron.view.as_ref().is_some_and(|view| view.next.0 <= rulebook.patron.offer_seasons);
        occasion.add_hints([
            ("favourite", is_on_offer && !patron.patronage.has_taken_a_hand()),
            ("omens", patron.view.is_some() && patron.patronage.prophecy.is_some() && !shown.playhead.is_held),
            ("look", chapter >= 1),
            ("speed", chapter >= 5),
            ("skip", chapter >= 8),
            ("dice", has_fought),
            ("rewind", chapter >= 16),
        ]);
    }
    occasion.add_rule_pages([
        ("seasons", !now.era.is_before_spiders()),
        ("omens", patron.patronage.has_taken_a_hand()),
        ("elders", has_seen(|happening| matches!(happening, HistoryEvent::Elders(_)))),
        ("hunting", has_seen(|happening| matches!(happening, HistoryEvent::Hunted { .. }))),
        ("fights", has_fought),
        ("queen", has_seen(|happening| matches!(happening, HistoryEvent::Crowned { .. }))),
        ("tribute", has_seen(|happening| matches!(happening, HistoryEvent::TributePaid { .. }))),
        ("loom", now.census.chamber(RoomKind::Loom).is_some()),
        ("web", now.census.chamber(RoomKind::WebOfWorlds).is_some()),
        ("disaster", now.era.is_after_spiders()),
        ("monsters", matches!(now.era, Era::Monsters(_))),
    ]);
    occasion
}
