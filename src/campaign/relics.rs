//! The burrow's treasures as relics: who made and owned each, and how it reached the sea.

use super::prose::{fill_wording, random_wording_index};
use crate::burrow::lore::{chain_of_owners, creation_entry, treasure_maker};
use crate::burrow::model::monster::TokenKind;
use crate::burrow::{Era, History, TreasureId};
use crate::leviathan::bequest::Relic;
use crate::rules::Dice;

/// Makes a relic of each treasure: those in the most events of the Age of Spiders first, and the older on a tie.
pub(super) fn relics_by_renown(annals: &History, dice: &mut Dice) -> Vec<Relic> {
    let entries = &annals.entries;
    let mut histories: Vec<_> = annals.treasures().map(|each| (each, chain_of_owners(entries, each))).collect();
    histories.sort_by_key(|(_, notes)| {
        std::cmp::Reverse(notes.iter().filter(|(entry, _)| entries[*entry].era == Era::Spiders).count())
    });
    let relics = (random_wording_index(dice)..).zip(histories).map(|(turn, (treasure, notes))| {
        let made = creation_entry(entries, treasure).map(|entry| &entries[entry]);
        Relic {
            make: treasure.1,
            made: made.and_then(|entry| Some((treasure_maker(entry)?.name.clone(), entry.date.year()))),
            page: super::prose::notes_to_page(notes, entries),
            voyage: describe_journey_to_sea(annals, treasure, turn),
        }
    });
    relics.collect()
}

/// Writes how looters found or stole a treasure, and took it to sea.
fn describe_journey_to_sea(annals: &History, treasure: TreasureId, turn: usize) -> String {
    let holder = annals.entries.last().and_then(|last| {
        let (_, bearer) = last.census.tokens.iter().find(|(token, _)| token.kind == TokenKind::Treasure(treasure))?;
        Some(last.census.monster((*bearer)?)?.name.clone())
    });
    let topic = if holder.is_some() { "stolen" } else { "found" };
    let blanks = [
        ("looter", fill_wording("looters", turn, &[])),
        ("ship", fill_wording("ships", turn, &[])),
        ("holder", holder.unwrap_or_default()),
    ];
    fill_wording(topic, turn, &blanks)
}
