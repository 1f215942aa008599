//! The burrow's treasures as relics: who made and owned each, and how it reached the sea.

use super::prose::{any_turn, say};
use crate::burrow::lore::{chain_of_owners, maker, making};
use crate::burrow::model::monster::TokenKind;
use crate::burrow::{Annals, Era, TreasureId};
use crate::leviathan::bequest::Relic;
use crate::rules::Dice;

/// Makes a relic of each treasure: those in the most events of the Age of Spiders first, and the older on a tie.
pub(super) fn by_renown(annals: &Annals, dice: &mut Dice) -> Vec<Relic> {
    let entries = &annals.entries;
    let mut histories: Vec<_> = annals.treasures().map(|each| (each, chain_of_owners(entries, each))).collect();
    histories.sort_by_key(|(_, notes)| {
        std::cmp::Reverse(notes.iter().filter(|(entry, _)| entries[*entry].era == Era::Spiders).count())
    });
    let relics = (any_turn(dice)..).zip(histories).map(|(turn, (treasure, notes))| {
        let made = making(entries, treasure).map(|entry| &entries[entry]);
        Relic {
            make: treasure.1,
            made: made.and_then(|entry| Some((maker(entry)?.name.clone(), entry.date.year()))),
            page: super::prose::page(notes, entries),
            voyage: voyage(annals, treasure, turn),
        }
    });
    relics.collect()
}

/// Writes how looters found or stole a treasure, and took it to sea.
fn voyage(annals: &Annals, treasure: TreasureId, turn: usize) -> String {
    let holder = annals.entries.last().and_then(|last| {
        let (_, bearer) = last.census.tokens.iter().find(|(token, _)| token.kind == TokenKind::Treasure(treasure))?;
        Some(last.census.monster((*bearer)?)?.name.clone())
    });
    let topic = if holder.is_some() { "stolen" } else { "found" };
    let blanks = [
        ("looter", say("looters", turn, &[])),
        ("ship", say("ships", turn, &[])),
        ("holder", holder.unwrap_or_default()),
    ];
    say(topic, turn, &blanks)
}
