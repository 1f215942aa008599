//! Writes the burrow's history, in the chronicle's own words.

use super::Ruin;
use crate::burrow::chronicle::Chronicler;
use crate::burrow::history::record::HistoryEntry;
use crate::burrow::lore::reigns;
use crate::burrow::{BurrowState, Era};
use crate::export::document::{Block, Document};
use crate::leviathan::bequest::Bequest;
use crate::rules::words::{capitalised, join_with_and};

/// Writes a finished burrow's Queens, chronicle, relics and emigrants.
pub(super) fn write(text: &mut Document, &Ruin { age, annals, rulebook, .. }: &Ruin, bequest: &Bequest) {
    text.heading(2, "The line of Queens");
    let reigns = reigns(&annals.entries);
    if reigns.is_empty() {
        text.paragraph("Nobody lived to be crowned.");
    }
    for reign in reigns {
        text.labelled(&format!("{}, {}", reign.name(), reign.years_text()), reign.summary());
    }

    text.heading(2, "The chronicle");
    text.push(Block::Italic("It counts a group’s households, and the key counts heads.".into()));
    write_chronicle(text, age, &annals.entries);

    if !bequest.relics.is_empty() {
        text.heading(2, "The spiders’ treasures");
    }
    for relic in &bequest.relics {
        let power = rulebook.power_of(relic.make).1;
        let words =
            format!("Its power is {}: {}. {}", power.name, power.in_table_terms(), format_dated_deeds(&relic.page));
        text.labelled(&capitalised(&relic.make.to_string()), words);
    }
    if !bequest.emigrants.is_empty() {
        text.heading(2, "The emigrants");
        let left: Vec<String> = annals.emigrants().iter().map(|who| who.name.clone()).collect();
        text.paragraph(format!(
            "{} left through the Web. Sailors may meet these, in this seed’s Leviathan.",
            join_with_and(&left)
        ));
    }
    for emigrant in &bequest.emigrants {
        text.labelled(&emigrant.full_name, format_dated_deeds(&emigrant.page));
    }
}

/// Writes the chronicle, a paragraph a year, without the routine of hunts, meals and tribute.
fn write_chronicle(text: &mut Document, age: &BurrowState, entries: &[HistoryEntry]) {
    let notable = Chronicler::new(&age.seed, &age.name).write_notable(entries);
    for year in notable.chunk_by(|a, b| a.0.era == b.0.era && a.0.short_date_label() == b.0.short_date_label()) {
        let when = if year[0].0.era == Era::Spiders { year[0].0.short_date_label() } else { year[0].0.date_label() };
        text.labelled(&when, year.iter().map(|(_, line)| line.as_str()).collect::<Vec<_>>().join(" "));
    }
}

/// Joins (date, deed) pairs into one paragraph, with each date in brackets after its deed.
fn format_dated_deeds(page: &[(String, String)]) -> String {
    // The margin's short dates are spelt out, since "ruin 9" would be read as a place on the map.
    let date = |when: &String| match when.strip_prefix("Ruin ") {
        Some(year) => format!("year {year} of the Age of Monsters"),
        None => when.to_lowercase().replace("disaster", "in the Great Disaster"),
    };
    let deeds: Vec<String> = page.iter().map(|(when, words)| format!("{words} ({}).", date(when))).collect();
    deeds.join(" ")
}
