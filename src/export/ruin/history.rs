//! Writes the burrow's history as Markdown, in the chronicle's own words, with the key to its ruin.

use std::collections::BTreeSet;

use bevy::prelude::*;

use super::exits::{self, FOREST};
use super::{Place, What, last_occupant, nearest, places};
use crate::burrow::chronicle::Chronicler;
use crate::burrow::history::annals::{Census, Entry};
use crate::burrow::lore::{reigns, tokens_in_words};
use crate::burrow::map::{FeatureKind, Page};
use crate::burrow::model::doing::{Doing, Hazard};
use crate::burrow::model::monster::{Monster, TokenKind, TraceKind};
use crate::burrow::{Age, Annals, Ending, Era, Happening, RoomKind};
use crate::campaign::bequeath;
use crate::content::{Cavern, Rulebook};
use crate::export::markdown::Markdown;
use crate::rules::words::{capitalised, counted, list, one};

/// Writes a finished burrow as Markdown: its Queens, chronicle, relics, emigrants and the key to its ruin.
pub fn write(world: &World) -> String {
    let (age, annals, rulebook) = (world.resource::<Age>(), world.resource::<Annals>(), world.resource::<Rulebook>());
    let (mut text, bequest) = (Markdown::default(), bequeath(age, annals, rulebook));
    text.heading(1, &age.name);
    text.aside(&format!("A burrow from Silkmaw, with the seed {}", age.seed));
    text.house_rules(rulebook);
    text.paragraph(&bequest.telling.join(" "));

    text.heading(2, "The line of Queens");
    let reigns = reigns(&annals.entries);
    if reigns.is_empty() {
        text.paragraph("Nobody lived to be crowned.");
    }
    for reign in reigns {
        text.entry(&format!("{}, {}", reign.name(), reign.years()), &reign.story());
    }

    text.heading(2, "The chronicle");
    chronicle(&mut text, age, &annals.entries);

    if !bequest.relics.is_empty() {
        text.heading(2, "The relics");
    }
    for relic in &bequest.relics {
        let power = rulebook.power_of(relic.make).1;

        let words = format!("Its power is {}: {}. {}", power.name, power.means, dated(&relic.page));
        text.entry(&capitalised(&relic.make.to_string()), &words);
    }
    if !bequest.emigrants.is_empty() {
        text.heading(2, "The emigrants");
        let left: Vec<String> = annals.emigrants().iter().map(|who| who.name.clone()).collect();
        text.paragraph(&format!(
            "{} left through the Web. Sailors may meet these, in this seed’s Leviathan.",
            list(&left)
        ));
    }
    for emigrant in &bequest.emigrants {
        text.entry(&emigrant.full_name, &dated(&emigrant.page));
    }

    text.heading(2, "Key to the ruin");
    text.paragraph(
        "This is how it stands after the last year of monsters, before any looter. The numbers are the map’s.",
    );
    let places = places(world.resource::<Page>(), annals);
    let census = &annals.entries[annals.entries.len() - 1].census;
    let exits = exits::trace(world.resource(), &places);
    for place in &places {
        let words = [
            describe(place, age, &annals.entries),
            ways_out(&exits[place.number]),
            contents(place, &places, census, world.resource()),
        ];
        text.entry(&place.title(), words.join(" ").replace("  ", " ").trim());
    }
    text.finish()
}

/// Writes the chronicle, a paragraph a year, without the routine of hunts, meals and tribute.
fn chronicle(text: &mut Markdown, age: &Age, entries: &[Entry]) {
    let mut chronicler = Chronicler::new(&age.seed, &age.name);
    let lines = (0..entries.len()).filter_map(|index| Some((&entries[index], chronicler.write(entries, index)?)));
    let notable: Vec<(&Entry, String)> = lines.filter(|(entry, _)| is_notable(&entry.happening)).collect();
    for year in notable.chunk_by(|a, b| a.0.year() == b.0.year()) {
        let when = if year[0].0.era == Era::Spiders { year[0].0.year() } else { year[0].0.when() };
        text.entry(&when, &year.iter().map(|(_, line)| line.as_str()).collect::<Vec<_>>().join(" "));
    }
}

/// Whether an event belongs in the exported chronicle, which leaves out routine ones.
fn is_notable(happening: &Happening) -> bool {
    use Happening::*;
    match happening {
        Hunted { .. } | QueenFed { .. } | TributePaid { .. } | HauntGrew { .. } | Moved { .. } => false,
        WebStretched { tokens, .. } => *tokens == 1,
        InTheRuin(Doing::Went { took, .. }) => !took.is_empty(),
        _ => true,
    }
}

/// Describes a room or natural feature for the ruin's key, with the year that a room was dug.
fn describe(place: &Place, age: &Age, entries: &[Entry]) -> String {
    match place.what {
        What::Room(dig) => {
            let look = match dig.kind {
                RoomKind::Lair => {
                    let mut tenants: Vec<_> =
                        entries.iter().filter_map(|entry| Some(entry.census.occupant(dig.room)?.spider.id)).collect();
                    tenants.dedup();
                    format!("It was home to {}.", counted(tenants.len(), "spider"))
                }
                RoomKind::QueensLair => match last_occupant(dig, entries) {
                    Some(queen) => format!("A vault hung with red silk, where {} was the last to reign.", queen.name),
                    None => "A vault that waited for a Queen, and never had one.".into(),
                },
                RoomKind::Haunt => "A maze of crawlways, too tight for anyone in armour, and crisp underfoot.".into(),
                RoomKind::Midden => "A pit of husks and bones, deeper than it looks.".into(),
                RoomKind::RoyalLarder => "Rows of hooks, and the wrappings of the tribute.".into(),
                RoomKind::Loom => "A frame of thighbones, still strung.".into(),
                RoomKind::CountlessEyes => "A square room whose walls are all eyes. They still follow a light.".into(),
                RoomKind::WebOfWorlds if age.ending == Some(Ending::WebOpened) => {
                    "A great round web, torn in the middle. Salt air blows through it.".into()
                }
                RoomKind::WebOfWorlds => "A great round web that was never opened. It hums.".into(),
            };
            format!("{look} It dates from year {}.", entries[dig.entry].date.year())
        }
        What::Feature(feature) => match feature.kind {
            FeatureKind::Mithral => "Pale ore in solid rock, for anyone who will dig.",
            FeatureKind::Gold => "A seam that crosses the whole page.",
            FeatureKind::Cave(Cavern::Plague, _) => "The air kills whoever breathes it.",
            FeatureKind::Cave(Cavern::Fate, _) => "Nothing that has gone in has come out.",
            FeatureKind::Cave(Cavern::Gems, _) => "Crystals line the walls.",
            FeatureKind::WyrmsDen => "A double cave, worn smooth by scales.",
            FeatureKind::Rift => "An earthquake’s crack, which must be climbed or bridged.",
            FeatureKind::River => "Black water, running fast.",
            FeatureKind::Lake | FeatureKind::Grotto => "Still water, fed by the river.",
            FeatureKind::Lava => "Molten rock, which kills at a touch.",
            FeatureKind::Crater => "Glassy rock, where a star came down.",
            _ => "Bare rock, which no spider dug.",
        }
        .into(),
    }
}

/// Writes the sentence that says which numbered places a place leads to.
fn ways_out(exits: &BTreeSet<usize>) -> String {
    let places = exits.iter().filter(|&&number| number != FOREST).map(usize::to_string);
    let ways: Vec<String> = places.chain(exits.contains(&FOREST).then(|| "the forest".into())).collect();
    if ways.is_empty() { "No way leads to it.".into() } else { format!("It leads to {}.", list(&ways)) }
}

/// Writes the sentences that list the monsters, webs, loose tokens and hazards in or near a place.
fn contents(place: &Place, places: &[Place], census: &Census, page: &Page) -> String {
    let is_nearest = |at: Vec2| nearest(places, at).is_some_and(|nearest| nearest.number == place.number);
    let monster = |monster: &Monster| {
        let carried: Vec<TokenKind> = census
            .tokens
            .iter()
            .filter(|(_, bearer)| *bearer == Some(monster.id))
            .map(|(token, _)| token.kind)
            .collect();
        let name = match monster.spider {
            Some(_) => monster.name.clone(),
            None => {
                one(&format!("{}{}", if monster.is_extraplanar { "extra-planar " } else { "" }, monster.kind.name()))
            }
        };
        if carried.is_empty() { name } else { format!("{name} (with {})", tokens_in_words(&carried)) }
    };
    let mut sentences = Vec::new();
    for (lead, is_inside) in [("Here", true), ("In the tunnels nearby", false)] {
        let is_there = |at: Vec2| is_nearest(at) && place.holds(at) == is_inside;
        let loose = census.tokens.iter().filter(|(token, bearer)| bearer.is_none() && is_there(token.at));
        let loose: Vec<TokenKind> = loose.map(|(token, _)| token.kind).collect();
        let webs = census.traces.iter().filter(|trace| matches!(trace.kind, TraceKind::Web { at, .. } if is_there(at)));
        let mut things: Vec<String> = census.monsters.iter().filter(|each| is_there(each.at)).map(monster).collect();
        things.extend(webs.take(1).map(|_| "an ambush web".into()));
        things.extend((!loose.is_empty()).then(|| tokens_in_words(&loose)));
        sentences.extend((!things.is_empty()).then(|| format!("{lead}: {}.", things.join("; "))));
    }
    if let What::Room(dig) = place.what {
        sentences.extend(page.hazard_at(dig.area.center()).map(|hazard| match hazard {
            Hazard::Lava => "Lava has broken in.".into(),
            Hazard::Plague | Hazard::Fate => "The air is deadly.".into(),
        }));
    }
    sentences.join(" ")
}

/// Joins (date, deed) pairs into one paragraph, with each date in brackets after its deed.
fn dated(page: &[(String, String)]) -> String {
    // The margin's short dates are spelt out, since "ruin 9" would be read as a place on the map.
    let date = |when: &String| match when.strip_prefix("Ruin ") {
        Some(year) => format!("year {year} of the Age of Monsters"),
        None => when.to_lowercase().replace("disaster", "in the Great Disaster"),
    };
    let deeds: Vec<String> = page.iter().map(|(when, words)| format!("{words} ({}).", date(when))).collect();
    deeds.join(" ")
}
