//! What Act I hands to Act II. This is the only part of the rules that knows both.
//!
//! All that bears on play comes from the Age of Spiders, so it is the same with or without the page.

mod emigrants;
mod prose;
mod relics;
mod telling;
#[cfg(test)]
mod tests;

use bevy::prelude::*;

use crate::burrow::annals::Entry;
use crate::burrow::chronicle::Chronicler;
use crate::burrow::lore::Note;
use crate::burrow::{self, Age, Annals};
use crate::leviathan::thread::{Bequest, Page};
use crate::rules::{Rulebook, Seed};

/// Plays burrows with no window, one after another.
pub struct Historian(World);

impl Historian {
    /// As far as the Great Disaster, which is quick.
    pub fn brief(rulebook: &Rulebook) -> Self {
        Self::with(rulebook, burrow::plugin)
    }

    /// On the page, and to the last year of the monsters.
    pub fn thorough(rulebook: &Rulebook) -> Self {
        Self::with(rulebook, |app| _ = app.add_plugins((burrow::plugin, burrow::page::plugin)))
    }

    fn with(rulebook: &Rulebook, rules: fn(&mut App)) -> Self {
        let mut app = App::new();
        rules(app.insert_resource(rulebook.clone()));
        Self(std::mem::take(app.world_mut()))
    }

    pub fn play(&mut self, seed: &Seed) -> &World {
        burrow::play_history(&mut self.0, seed);
        // No frame ever ends here, so nothing else would forget the despawned.
        self.0.clear_trackers();
        &self.0
    }

    pub fn bequest(&mut self, seed: &Seed) -> Bequest {
        let world = self.play(seed);
        bequeath(world.resource(), world.resource(), world.resource())
    }
}

/// What a burrow whose age is over has left.
pub fn bequeath(age: &Age, annals: &Annals, rulebook: &Rulebook) -> Bequest {
    Bequest {
        burrow: age.name.clone(),
        telling: telling::tell(age, annals),
        relics: relics::by_renown(annals, &mut age.seed.dice("looters")),
        emigrants: emigrants::most_storied(age, annals, rulebook),
    }
}

/// The whole chronicle, under each date.
pub fn chronicle(age: &Age, annals: &Annals) -> Vec<(String, String)> {
    let (mut chronicler, entries) = (Chronicler::new(&age.seed, &age.name), &annals.entries);
    let lines: Vec<_> = (0..entries.len())
        .filter_map(|index| Some((entries[index].when(), chronicler.write(entries, index)?)))
        .collect();
    let joined = |lines: &[(String, String)]| lines.iter().map(|line| line.1.as_str()).collect::<Vec<_>>().join(" ");
    lines.chunk_by(|a, b| a.0 == b.0).map(|lines| (lines[0].0.clone(), joined(lines))).collect()
}

fn page(notes: Vec<Note>, entries: &[Entry]) -> Page {
    notes.into_iter().map(|(entry, words)| (entries[entry].year(), words)).collect()
}
