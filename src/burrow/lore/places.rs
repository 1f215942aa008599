//! The history of a room, and of a treasure.

use bevy::prelude::*;

use super::HistoryNote;
use crate::burrow::history::record::{BurrowCensus, HistoryEntry, SpiderState};
use crate::burrow::model::monster::{Monster, TokenKind};
use crate::burrow::model::monster_event::MonsterEvent;
use crate::burrow::{Era, HistoryEvent, PatronEvent, RoomId, RoomKind, Spider, SpiderAgeEnding, TreasureId};
use crate::rules::words::{capitalised, counted, join_with_and, ordinal_word};

/// How many of the most renowned treasures are taken to sea.
pub const SEAGOING_RELICS: usize = 3;

/// Describes each event that touched a room, in order. `area` is where it lies on the map.
pub fn room_history(entries: &[HistoryEntry], room: RoomId, area: Rect) -> Vec<HistoryNote> {
    let notes = (1..entries.len()).filter_map(|index| {
        let (before, entry) = (&entries[index - 1].census, &entries[index]);
        let state = entry.census.rooms.get(room.0 as usize)?;
        let occupant = entry.census.occupant(room).map(|state| &state.spider.name);
        let last = before.occupant(room).map(|state| &state.spider);
        let words = match (&entry.happening, state.room.kind) {
            (HistoryEvent::Founded { .. }, _) => format!("The cave of the foundress {}", occupant?),
            (HistoryEvent::Dug { room: dug, treasure, .. }, _) if *dug == room => {
                treasure.as_ref().map_or("Dug".into(), |treasure| format!("Dug, to hold {treasure}"))
            }
            (HistoryEvent::HauntGrew { .. }, RoomKind::Haunt) => {
                format!("Enlarged, for the {} time", ordinal_word(state.room.growth as usize - 1))
            }
            (HistoryEvent::EggSacsBurst { brood, .. }, RoomKind::Haunt) => {
                format!("{} came of age", capitalised(&counted(brood.len(), "spider")))
            }
            (HistoryEvent::Fought(fight), RoomKind::Midden) => {
                format!("Received the husk of {}", fight.outcome()?.1.titled_name())
            }
            (HistoryEvent::TreasureWoven { spider, treasure }, RoomKind::Loom) => {
                format!("{} wove {treasure}", spider.name)
            }
            (HistoryEvent::CameOfAge { spider, pilgrim: true }, RoomKind::CountlessEyes) => {
                format!("Drew the pilgrim {}", spider.name)
            }
            (HistoryEvent::TributePaid { payers, .. }, RoomKind::RoyalLarder) => {
                format!("Took {} prey in tribute", payers.len())
            }
            (HistoryEvent::QueenFed { queen, eaten, .. }, RoomKind::RoyalLarder) => {
                format!("{} ate {eaten}", queen.titled_name())
            }
            (HistoryEvent::WebStretched { tokens, population }, RoomKind::WebOfWorlds) => {
                format!("Stretched: {tokens} of {population} tokens")
            }
            (HistoryEvent::AgeEnded { ending: SpiderAgeEnding::WebOpened, .. }, RoomKind::WebOfWorlds) => {
                "Opened".into()
            }
            (
                HistoryEvent::InTheRuin(MonsterEvent::Arrived { monster, .. } | MonsterEvent::Went { monster, .. }),
                _,
            ) if area.contains(monster.at) => {
                format!("{} came", capitalised(&monster.name))
            }
            _ if occupant.is_some() && occupant != last.map(|last| &last.name) => format!("{} moved in", occupant?),
            (happening, _) => {
                let gone = last.filter(|_| occupant.is_none())?;
                let has_left = matches!(happening, HistoryEvent::Parted { .. } | HistoryEvent::Patron(_));
                let has_died = entry.census.spider(gone.id).is_none() && !has_left;
                format!("{} {}", gone.name, if has_died { "died" } else { "left" })
            }
        };
        Some((index, words))
    });
    notes.collect()
}

/// The index of the history entry that made a treasure.
pub fn creation_entry(entries: &[HistoryEntry], treasure: TreasureId) -> Option<usize> {
    entries.iter().position(|entry| entry.happening.created_treasure() == Some(treasure))
}

/// The spider who made the treasure of an entry: its weaver, or for a chamber's, the Queen or else the eldest.
pub fn treasure_maker(made: &HistoryEntry) -> Option<&Spider> {
    let state = match &made.happening {
        HistoryEvent::TreasureWoven { spider, .. } | HistoryEvent::Patron(PatronEvent::RelicFound { spider, .. }) => {
            made.census.spider(spider.id)
        }
        _ => made.census.queen().or(made.census.spiders.first()),
    };
    Some(&state?.spider)
}

/// Describes a treasure's making, and each change of hands or place.
pub fn treasure_history(entries: &[HistoryEntry], treasure: TreasureId) -> Vec<HistoryNote> {
    let Some(made) = creation_entry(entries, treasure) else { return Vec::new() };
    let mut notes: Vec<HistoryNote> = (made..entries.len())
        .filter_map(|index| Some((index, describe_whereabouts(&entries[index].census, treasure)?)))
        .collect();
    notes.dedup_by(|later, earlier| later.1 == earlier.1);
    if let Some((maker, (_, first))) = treasure_maker(&entries[made]).zip(notes.first_mut()) {
        *first = match entries[made].happening {
            HistoryEvent::Dug { kind, .. } => format!("Made by {}, for the {}", maker.name, kind.name()),
            HistoryEvent::Patron(PatronEvent::RelicFound { was, .. }) => {
                format!("Remade by {}, from {was}", maker.name)
            }
            _ => format!("Woven by {}, from spare prey", maker.name),
        };
    }
    if let Some((index, taker)) = departure_of(entries, treasure) {
        notes.pop_if(|(_, words)| words.ends_with(&taker.name));
        notes.push((index, format!("Taken towards the sea by {}", taker.name)));
    }
    notes
}

/// The index of the entry in which a treasure left the ruin for the sea, and who took it.
pub fn departure_of(entries: &[HistoryEntry], treasure: TreasureId) -> Option<(usize, &Monster)> {
    entries.iter().enumerate().find_map(|(index, entry)| {
        let HistoryEvent::InTheRuin(event) = &entry.happening else { return None };
        let (taker, carried) = event.carried_to_sea()?;
        carried.contains(&TokenKind::Treasure(treasure)).then_some((index, taker))
    })
}

/// Every treasure: those that changed hands most in the Age of Spiders first, and the older on a tie.
pub fn treasures_by_renown(entries: &[HistoryEntry]) -> Vec<TreasureId> {
    let mut treasures = Vec::from_iter(entries.iter().filter_map(|entry| entry.happening.created_treasure()));
    treasures.sort_by_cached_key(|&treasure| {
        let owners = chain_of_owners(entries, treasure);
        std::cmp::Reverse(owners.iter().filter(|(entry, _)| entries[*entry].era == Era::Spiders).count())
    });
    treasures
}

/// Describes a treasure's making and its holders, leaving out the times when nobody had it.
pub fn chain_of_owners(entries: &[HistoryEntry], treasure: TreasureId) -> Vec<HistoryNote> {
    let mut notes = treasure_history(entries, treasure);
    let is_carried = |census: &BurrowCensus| {
        census.tokens.iter().any(|(token, bearer)| token.kind == TokenKind::Treasure(treasure) && bearer.is_some())
    };
    let ends = [creation_entry(entries, treasure), departure_of(entries, treasure).map(|(index, _)| index)];
    notes.retain(|&(index, _)| {
        ends.contains(&Some(index))
            || treasure_owner(&entries[index].census, treasure).is_some()
            || is_carried(&entries[index].census)
    });
    notes.dedup_by(|later, earlier| later.1 == earlier.1);
    notes
}

/// The spider whose larder holds a treasure, if any.
pub fn treasure_owner(census: &BurrowCensus, treasure: TreasureId) -> Option<&SpiderState> {
    let room = &census.rooms.iter().find(|state| state.treasures().any(|kept| kept == treasure))?.room;
    if room.kind == RoomKind::RoyalLarder { census.queen() } else { census.occupant(room.id) }
}

/// Describes who has a treasure or where it lies, such as "Owned by Ysolk".
fn describe_whereabouts(census: &BurrowCensus, treasure: TreasureId) -> Option<String> {
    if let Some((_, bearer)) = census.tokens.iter().find(|(token, _)| token.kind == TokenKind::Treasure(treasure)) {
        return Some(
            bearer
                .and_then(|id| census.monster(id))
                .map_or("Lying in the ruin".into(), |monster| format!("Carried by {}", monster.name)),
        );
    }
    let state = census.rooms.iter().find(|state| state.treasures().any(|kept| kept == treasure))?;
    Some(match (state.room.kind, treasure_owner(census, treasure)) {
        (RoomKind::RoyalLarder, Some(queen)) => format!("Owned by Queen {}", queen.spider.name),
        (_, Some(owner)) => format!("Owned by {}", owner.spider.name),
        (RoomKind::Lair, None) => "Left in an empty lair".into(),
        (kind, None) => format!("Kept in the {}", kind.name()),
    })
}

/// Lists tokens in prose: "the Chitin Bell, two gems and some old loot".
pub fn tokens_in_words(tokens: &[TokenKind]) -> String {
    let number = |kind: TokenKind| tokens.iter().filter(|&&token| token == kind).count();
    let named = tokens.iter().filter_map(|token| Some(token.treasure()?.to_string()));
    let plain = [
        (TokenKind::Star, "the fallen star".into()),
        (TokenKind::Artifact, "an artifact".into()),
        (TokenKind::Hoard, "a wyrm’s gold".into()),
        (TokenKind::Gem, counted(number(TokenKind::Gem), "gem")),
        (TokenKind::Loot, "some old loot".into()),
    ];
    join_with_and(
        &named
            .chain(plain.into_iter().filter(|(kind, _)| number(*kind) > 0).map(|(_, words)| words))
            .collect::<Vec<_>>(),
    )
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::burrow::History;
    use crate::burrow::Season::Summer;
    use crate::burrow::fixture::TestBurrow;

    #[test]
    fn a_treasure_and_its_lair_remember_each_owner() {
        let mut burrow = TestBurrow::with_larders(&[5, 0, 0]);
        let [weaver, thief] = [0, 1].map(|index| burrow.census().spiders[index].spider.name.clone());
        // The eldest weaves; the second eats her and moves in.
        burrow.dig(RoomKind::Loom).set_larder(1, 4, 0).play_season(Summer, &[4, 1, 1, 6, 1, 2]);
        let entries = &burrow.world().resource::<History>().entries;
        let words = |notes: Vec<HistoryNote>| notes.into_iter().map(|note| note.1).collect::<Vec<_>>();
        assert_eq!(
            words(treasure_history(
                entries,
                entries.iter().find_map(|entry| entry.happening.created_treasure()).unwrap()
            )),
            [
                format!("Woven by {weaver}, from spare prey"),
                "Left in an empty lair".into(),
                format!("Owned by {thief}")
            ]
        );
        assert_eq!(
            words(room_history(entries, RoomId(0), Rect::EMPTY)),
            [format!("The cave of the foundress {weaver}"), format!("{weaver} died"), format!("{thief} moved in")]
        );
    }
}
