//! Decides which hints and codex pages apply to the burrow history shown so far.

use super::Occasion;
use crate::burrow::{Era, Happening, RoomKind};
use crate::game::burrow::playhead::Shown;

/// Collects the hints and codex pages that apply to the burrow history shown so far.
pub(super) fn occasion(shown: Shown) -> Occasion {
    let (mut occasion, now) = (Occasion::default(), shown.latest());
    let has_seen = |is: fn(&Happening) -> bool| shown.entries().iter().any(|entry| is(&entry.happening));
    let has_fought = has_seen(|happening| matches!(happening, Happening::Fought(_)));
    if !shown.playhead.is_finished {
        let chapter = now.chapter();
        occasion.hint([
            ("look", chapter >= 1),
            ("speed", chapter >= 5),
            ("skip", chapter >= 8),
            ("dice", has_fought),
            ("rewind", chapter >= 16),
        ]);
    }
    occasion.rules([
        ("seasons", now.era != Era::Primordial),
        ("hunting", has_seen(|happening| matches!(happening, Happening::Hunted { .. }))),
        ("fights", has_fought),
        ("queen", has_seen(|happening| matches!(happening, Happening::Crowned { .. }))),
        ("tribute", has_seen(|happening| matches!(happening, Happening::TributePaid { .. }))),
        ("loom", now.census.chamber(RoomKind::Loom).is_some()),
        ("web", now.census.chamber(RoomKind::WebOfWorlds).is_some()),
        ("disaster", matches!(now.era, Era::Disaster | Era::Monsters(_))),
        ("monsters", matches!(now.era, Era::Monsters(_))),
    ]);
    occasion
}
