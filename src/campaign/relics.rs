//! The burrow's treasures as relics: who made and owned each, and how it reached the sea.

use super::prose::{fill_wording, random_wording_index};
use crate::burrow::lore::{chain_of_owners, creation_entry, departure_of, treasure_maker, treasures_by_renown};
use crate::burrow::model::monster::TokenKind;
use crate::burrow::model::monster_event::MonsterEvent;
use crate::burrow::{History, HistoryEvent, PatronEvent, TreasureId};
use crate::content::OmenKind;
use crate::leviathan::bequest::Relic;
use crate::rules::{Dice, names};

/// Makes a relic of each treasure, the most renowned first. One that was buried, and those whose form was
/// whispered, come second.
pub(super) fn relics_by_renown(annals: &History, dice: &mut Dice) -> Vec<Relic> {
    let entries = &annals.entries;
    let whispers = entries.windows(2).filter(|pair| pair[0].happening.struck_omen(OmenKind::Whisper).is_some());
    let whispered = Vec::from_iter(whispers.filter_map(|pair| pair[1].happening.created_treasure()));
    let mut treasures = treasures_by_renown(entries);
    let found = annals.events().filter(|event| matches!(event, HistoryEvent::Patron(PatronEvent::RelicFound { .. })));
    let remade = found.filter_map(HistoryEvent::created_treasure).next();
    let rank = |treasure: &TreasureId| (Some(*treasure) != remade, !whispered.contains(treasure));
    treasures.get_mut(1..).into_iter().for_each(|rest| rest.sort_by_key(rank));
    let relics = (random_wording_index(dice)..).zip(treasures).map(|(turn, treasure)| {
        let made = creation_entry(entries, treasure).map(|entry| &entries[entry]);
        Relic {
            make: treasure.1,
            made: made.and_then(|entry| Some((treasure_maker(entry)?.name.to_string(), entry.date.year()))),
            page: super::prose::notes_to_page(chain_of_owners(entries, treasure), entries),
            voyage: describe_journey_to_sea(annals, treasure, turn),
        }
    });
    relics.collect()
}

/// Writes who took a treasure to sea, and from whom. One that was still in the ruin at the end is looted later.
fn describe_journey_to_sea(annals: &History, treasure: TreasureId, turn: usize) -> String {
    let theft = annals.events().find_map(|event| match event {
        HistoryEvent::InTheRuin(MonsterEvent::Stole { treasure: stolen, holder, .. }) if *stolen == treasure => {
            Some(holder.as_ref())
        }
        _ => None,
    });
    let last_holder = annals.entries.last().and_then(|last| {
        let (_, bearer) = last.census.tokens.iter().find(|(token, _)| token.kind == TokenKind::Treasure(treasure))?;
        last.census.monster((*bearer)?)
    });
    let (taker, holder) = (departure_of(&annals.entries, treasure), theft.unwrap_or(last_holder));
    let topic = match (taker, theft, holder) {
        (Some(_), None, _) => "fled",
        (.., Some(_)) => "stolen",
        (.., None) => "found",
    };
    let blanks = [
        ("looter", taker.map_or(names::looter(turn), |(_, taker)| &taker.name).into()),
        ("ship", fill_wording("ships", turn, &[])),
        ("holder", holder.map(|holder| holder.name.clone()).unwrap_or_default()),
    ];
    fill_wording(topic, turn, &blanks)
}
