//! Chooses the chronicle's sentences for the watcher's doings, as the spiders understood them.

use super::ChronicleTopic;
use crate::burrow::history::record::HistoryEntry;
use crate::burrow::{HistoryEvent, PatronEvent};
use crate::content::OmenKind;

/// The sentence for an event of the watcher's, if the spiders noticed it.
pub(super) fn patron_topic(event: &PatronEvent, before: &[HistoryEntry]) -> Option<ChronicleTopic> {
    let is_a_favouring =
        |entry: &HistoryEntry| matches!(entry.happening, HistoryEvent::Patron(PatronEvent::Favoured(_)));
    let key = match event {
        PatronEvent::Favoured(_) if before.iter().any(is_a_favouring) => "favour_passed",
        PatronEvent::Favoured(_) => "favoured",
        PatronEvent::Prophesied(_) => "prophesied",
        PatronEvent::OmenSent(_) => return None,
        PatronEvent::RelicFound { spider, was, treasure } => {
            let blanks =
                [("spider", spider.titled_name()), ("it", was.to_string()), ("treasure", treasure.to_string())];
            return Some(("relic_remade", blanks.into()));
        }
        PatronEvent::ProphecySettled { words, is_fulfilled } => {
            return Some((
                if *is_fulfilled { "prophecy_fulfilled" } else { "prophecy_failed" },
                vec![("it", words.clone())],
            ));
        }
        PatronEvent::OmenStruck(omen, _) => match omen.kind {
            OmenKind::Travellers => "omen_travellers",
            OmenKind::Spoil => "omen_spoil",
            OmenKind::Grudge => "omen_grudge",
            OmenKind::Hide => "omen_hide",
            OmenKind::Fangs => "omen_fangs",
            OmenKind::Brood => "omen_brood",
            OmenKind::Dream => "omen_dream",
            OmenKind::Whisper => "omen_whisper",
            OmenKind::Disaster => "omen_disaster",
            OmenKind::Rethrow => "omen_rethrow",
        },
    };
    Some((key, Vec::from_iter(event.spider().map(|who| ("spider", who.titled_name())))))
}
