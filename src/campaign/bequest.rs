//! Turns a finished burrow into what Act II inherits.
//!
//! All that bears on play comes from the Age of Spiders, so it is the same with or without the map.

use super::{burrow_summary, emigrants, relics, shades};
use crate::burrow::chronicle::Chronicler;
use crate::burrow::{BurrowState, History, SpiderId};
use crate::content::Rulebook;
use crate::leviathan::bequest::Bequest;

/// Builds what Act II inherits from a finished burrow: its name, summary, relics and spiders.
pub fn build_bequest(age: &BurrowState, annals: &History, rulebook: &Rulebook) -> Bequest {
    let haunting = shades::build_haunting(age, annals, rulebook);
    let favourite = haunting.favourite.as_ref().map(|her| SpiderId(her.who.look.0));
    Bequest {
        burrow: age.name.clone(),
        telling: burrow_summary::summarise_burrow(age, annals),
        relics: relics::relics_by_renown(annals, &mut age.seed.dice("looters")),
        emigrants: emigrants::select_emigrants(age, annals, favourite, rulebook),
        haunting,
    }
}

/// Writes the burrow's chronicle without its routine, as pairs of a date and that date's text.
pub fn chronicle_by_date(age: &BurrowState, annals: &History) -> Vec<(String, String)> {
    let lines = Chronicler::new(&age.seed, &age.name).write_notable(&annals.entries);
    let lines = Vec::from_iter(lines.into_iter().map(|(entry, line)| (entry.date_label(), line)));
    let joined = |lines: &[(String, String)]| lines.iter().map(|line| line.1.as_str()).collect::<Vec<_>>().join(" ");
    lines.chunk_by(|a, b| a.0 == b.0).map(|lines| (lines[0].0.clone(), joined(lines))).collect()
}
