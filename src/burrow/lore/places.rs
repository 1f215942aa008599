//! The history of a room, and of a treasure.

use bevy::prelude::*;

use super::Note;
use crate::burrow::history::annals::{Census, Entry, SpiderState};
use crate::burrow::model::doing::Doing;
use crate::burrow::model::monster::TokenKind;
use crate::burrow::{Ending, Happening, RoomId, RoomKind, Spider, TreasureId};
use crate::rules::words::{capitalised, counted, list};

/// Describes each event that touched a room, in order. `area` is where it lies on the map.
pub fn room_history(entries: &[Entry], room: RoomId, area: Rect) -> Vec<Note> {
    let notes = (1..entries.len()).filter_map(|index| {
        let (before, entry) = (&entries[index - 1].census, &entries[index]);
        let state = entry.census.rooms.get(room.0 as usize)?;
        let occupant = entry.census.occupant(room).map(|state| &state.spider.name);
        let last = before.occupant(room).map(|state| &state.spider);
        let words = match (&entry.happening, state.room.kind) {
            (Happening::Founded { .. }, _) => format!("The cave of the foundress {}", occupant?),
            (Happening::Dug { room: dug, treasure, .. }, _) if *dug == room => {
                treasure.as_ref().map_or("Dug".into(), |treasure| format!("Dug, to hold {treasure}"))
            }
            (Happening::HauntGrew { .. }, RoomKind::Haunt) => {
                format!("Enlarged, for the {} time", ordinal(state.room.growth - 1))
            }
            (Happening::EggSacsBurst { brood, .. }, RoomKind::Haunt) => {
                format!("{} came of age", capitalised(&counted(brood.len(), "spider")))
            }
            (Happening::Fought(fight), RoomKind::Midden) => {
                format!("Received the husk of {}", fight.outcome()?.1.styled())
            }
            (Happening::TreasureWoven { spider, treasure }, RoomKind::Loom) => {
                format!("{} wove {treasure}", spider.name)
            }
            (Happening::CameOfAge { spider, pilgrim: true }, RoomKind::CountlessEyes) => {
                format!("Drew the pilgrim {}", spider.name)
            }
            (Happening::TributePaid { payers, .. }, RoomKind::RoyalLarder) => {
                format!("Took {} prey in tribute", payers.len())
            }
            (Happening::QueenFed { queen, eaten, .. }, RoomKind::RoyalLarder) => {
                format!("{} ate {eaten}", queen.styled())
            }
            (Happening::WebStretched { tokens, population }, RoomKind::WebOfWorlds) => {
                format!("Stretched: {tokens} of {population} tokens")
            }
            (Happening::AgeEnded { ending: Ending::WebOpened, .. }, RoomKind::WebOfWorlds) => "Opened".into(),
            (Happening::InTheRuin(Doing::Arrived { monster, .. } | Doing::Went { monster, .. }), _)
                if area.contains(monster.at) =>
            {
                format!("{} came", capitalised(&monster.name))
            }
            _ if occupant.is_some() && occupant != last.map(|last| &last.name) => format!("{} moved in", occupant?),
            (happening, _) => {
                let gone = last.filter(|_| occupant.is_none())?;
                let has_died = entry.census.spider(gone.id).is_none() && !matches!(happening, Happening::Parted { .. });
                format!("{} {}", gone.name, if has_died { "died" } else { "left" })
            }
        };
        Some((index, words))
    });
    notes.collect()
}

/// Formats a number as "1st", "2nd", "3rd" and so on.
fn ordinal(number: u32) -> String {
    let suffix = match (number % 100, number % 10) {
        (11..=13, _) | (_, 0 | 4..) => "th",
        (_, 1) => "st",
        (_, 2) => "nd",
        _ => "rd",
    };
    format!("{number}{suffix}")
}

/// The index of the history entry that made a treasure.
pub fn making(entries: &[Entry], treasure: TreasureId) -> Option<usize> {
    entries.iter().position(|entry| entry.happening.treasure() == Some(treasure))
}

/// The spider who made the treasure of an entry: its weaver, or for a chamber's, the Queen or else the eldest.
pub fn maker(made: &Entry) -> Option<&Spider> {
    let state = match &made.happening {
        Happening::TreasureWoven { spider, .. } => made.census.spider(spider.id),
        _ => made.census.queen().or(made.census.spiders.first()),
    };
    Some(&state?.spider)
}

/// Describes a treasure's making, and each change of hands or place.
pub fn treasure_history(entries: &[Entry], treasure: TreasureId) -> Vec<Note> {
    let Some(made) = making(entries, treasure) else { return Vec::new() };
    let mut notes: Vec<Note> =
        (made..entries.len()).filter_map(|index| Some((index, keeping(&entries[index].census, treasure)?))).collect();
    notes.dedup_by(|later, earlier| later.1 == earlier.1);
    if let Some((maker, (_, first))) = maker(&entries[made]).zip(notes.first_mut()) {
        *first = match entries[made].happening {
            Happening::Dug { kind, .. } => format!("Made by {}, for the {}", maker.name, kind.name()),
            _ => format!("Woven by {}, from spare prey", maker.name),
        };
    }
    notes
}

/// Describes a treasure's making and its holders, leaving out the times when nobody had it.
pub fn chain_of_owners(entries: &[Entry], treasure: TreasureId) -> Vec<Note> {
    let mut notes = treasure_history(entries, treasure);
    let is_carried = |census: &Census| {
        census.tokens.iter().any(|(token, bearer)| token.kind == TokenKind::Treasure(treasure) && bearer.is_some())
    };
    let made = making(entries, treasure);
    notes.retain(|&(index, _)| {
        Some(index) == made || owner(&entries[index].census, treasure).is_some() || is_carried(&entries[index].census)
    });
    notes.dedup_by(|later, earlier| later.1 == earlier.1);
    notes
}

/// The spider whose larder holds a treasure, if any.
pub fn owner(census: &Census, treasure: TreasureId) -> Option<&SpiderState> {
    let room = &census.rooms.iter().find(|state| state.treasures().any(|kept| kept == treasure))?.room;
    if room.kind == RoomKind::RoyalLarder { census.queen() } else { census.occupant(room.id) }
}

/// Describes who has a treasure or where it lies, such as "Owned by Ysolk".
fn keeping(census: &Census, treasure: TreasureId) -> Option<String> {
    if let Some((_, bearer)) = census.tokens.iter().find(|(token, _)| token.kind == TokenKind::Treasure(treasure)) {
        return Some(
            bearer
                .and_then(|id| census.monster(id))
                .map_or("Lying in the ruin".into(), |monster| format!("Carried by {}", monster.name)),
        );
    }
    let state = census.rooms.iter().find(|state| state.treasures().any(|kept| kept == treasure))?;
    Some(match (state.room.kind, owner(census, treasure)) {
        (RoomKind::RoyalLarder, Some(queen)) => format!("Owned by Queen {}", queen.spider.name),
        (_, Some(owner)) => format!("Owned by {}", owner.spider.name),
        (RoomKind::Lair, None) => "Left in an empty lair".into(),
        (kind, None) => format!("Kept in the {}", kind.name()),
    })
}

/// Lists tokens in prose: "the Chitin Bell, two gems and some old loot".
pub fn tokens_in_words(tokens: &[TokenKind]) -> String {
    let number = |kind: TokenKind| tokens.iter().filter(|&&token| token == kind).count();
    let named = tokens.iter().filter_map(|token| match token {
        TokenKind::Treasure(treasure) => Some(treasure.to_string()),
        _ => None,
    });
    let plain = [
        (TokenKind::Star, "the fallen star".into()),
        (TokenKind::Hoard, "a wyrm’s gold".into()),
        (TokenKind::Gem, counted(number(TokenKind::Gem), "gem")),
        (TokenKind::Loot, "some old loot".into()),
    ];
    list(
        &named
            .chain(plain.into_iter().filter(|(kind, _)| number(*kind) > 0).map(|(_, words)| words))
            .collect::<Vec<_>>(),
    )
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::burrow::Annals;
    use crate::burrow::Season::Summer;
    use crate::burrow::fixture::Burrow;

    #[test]
    fn a_treasure_and_its_lair_remember_each_owner() {
        let mut burrow = Burrow::with_larders(&[5, 0, 0]);
        let [weaver, thief] = [0, 1].map(|index| burrow.census().spiders[index].spider.name.clone());
        // The eldest weaves; the second eats her and moves in.
        burrow.dig(RoomKind::Loom).stock(1, 4, 0).play(Summer, &[4, 1, 1, 6, 1, 2]);
        let entries = &burrow.world().resource::<Annals>().entries;
        let words = |notes: Vec<Note>| notes.into_iter().map(|note| note.1).collect::<Vec<_>>();
        assert_eq!(
            words(treasure_history(entries, entries.iter().find_map(|entry| entry.happening.treasure()).unwrap())),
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
