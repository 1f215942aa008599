//! Writes the burrow's history as Markdown, in the chronicle's own words, with the key to its ruin.

use std::collections::BTreeSet;

use bevy::prelude::*;

use super::exits::{self, FOREST};
use super::{PlaceSource, RuinPlace, last_occupant, nearest_place, numbered_places};
use crate::burrow::chronicle::Chronicler;
use crate::burrow::history::record::{BurrowCensus, HistoryEntry};
use crate::burrow::lore::{describe_strength, reigns, tokens_in_words};
use crate::burrow::map::{BurrowMap, FeatureKind, MapFeature, RoomOrigin};
use crate::burrow::model::monster::{Monster, TokenKind, TraceKind};
use crate::burrow::model::monster_event::MapHazard;
use crate::burrow::{BurrowState, Era, History, RoomKind, SpiderAgeEnding};
use crate::campaign::build_bequest;
use crate::content::{CavernKind, LandId, Rulebook};
use crate::export::markdown::Markdown;
use crate::rules::words::{capitalised, counted, join_with_and, with_article};

/// Writes a finished burrow as Markdown: its Queens, chronicle, relics, emigrants and the key to its ruin.
pub fn to_markdown(world: &World) -> String {
    let (age, annals, rulebook) =
        (world.resource::<BurrowState>(), world.resource::<History>(), world.resource::<Rulebook>());
    let (mut text, bequest) = (Markdown::default(), build_bequest(age, annals, rulebook));
    text.heading(1, &age.name);
    text.italic_paragraph(&format!("A burrow from Silkmaw, with the seed {}", age.seed));
    text.house_rules(rulebook);
    text.paragraph(&bequest.telling.join(" "));

    text.heading(2, "The line of Queens");
    let reigns = reigns(&annals.entries);
    if reigns.is_empty() {
        text.paragraph("Nobody lived to be crowned.");
    }
    for reign in reigns {
        text.labelled_paragraph(&format!("{}, {}", reign.name(), reign.years_text()), &reign.summary());
    }

    text.heading(2, "The chronicle");
    write_chronicle(&mut text, age, &annals.entries);

    if !bequest.relics.is_empty() {
        text.heading(2, "The relics");
    }
    for relic in &bequest.relics {
        let power = rulebook.power_of(relic.make).1;

        let words = format!("Its power is {}: {}. {}", power.name, power.means, format_dated_deeds(&relic.page));
        text.labelled_paragraph(&capitalised(&relic.make.to_string()), &words);
    }
    if !bequest.emigrants.is_empty() {
        text.heading(2, "The emigrants");
        let left: Vec<String> = annals.emigrants().iter().map(|who| who.name.clone()).collect();
        text.paragraph(&format!(
            "{} left through the Web. Sailors may meet these, in this seed’s Leviathan.",
            join_with_and(&left)
        ));
    }
    for emigrant in &bequest.emigrants {
        text.labelled_paragraph(&emigrant.full_name, &format_dated_deeds(&emigrant.page));
    }

    text.heading(2, "Key to the ruin");
    let land = &LandId::of(&age.seed).def().name;
    text.paragraph(&format!("It lies under {land}, as the monsters and looters left it. The numbers are the map’s."));
    let places = numbered_places(world.resource::<BurrowMap>(), annals);
    let census = &annals.entries[annals.entries.len() - 1].census;
    let exits = exits::find_exits(world.resource(), &places);
    for place in &places {
        let words = [
            describe_place(place, age, &annals.entries),
            describe_exits(&exits[place.number]),
            describe_contents(place, &places, census, world.resource()),
        ];
        text.labelled_paragraph(&place.title(), words.join(" ").replace("  ", " ").trim());
    }
    text.finish()
}

/// Writes the chronicle, a paragraph a year, without the routine of hunts, meals and tribute.
fn write_chronicle(text: &mut Markdown, age: &BurrowState, entries: &[HistoryEntry]) {
    let notable = Chronicler::new(&age.seed, &age.name).write_notable(entries);
    for year in notable.chunk_by(|a, b| a.0.era == b.0.era && a.0.short_date_label() == b.0.short_date_label()) {
        let when = if year[0].0.era == Era::Spiders { year[0].0.short_date_label() } else { year[0].0.date_label() };
        text.labelled_paragraph(&when, &year.iter().map(|(_, line)| line.as_str()).collect::<Vec<_>>().join(" "));
    }
}

/// Describes a room or natural feature for the ruin's key, with the year that a room was dug.
fn describe_place(place: &RuinPlace, age: &BurrowState, entries: &[HistoryEntry]) -> String {
    match place.what {
        PlaceSource::Room(dig) => {
            let look = match dig.kind {
                RoomKind::Lair => {
                    let mut tenants: Vec<_> =
                        entries.iter().filter_map(|entry| Some(entry.census.occupant(dig.room)?.spider.id)).collect();
                    tenants.dedup();
                    format!("It was home to {}.", counted(tenants.len(), "spider"))
                }
                RoomKind::QueensLair => match last_occupant(dig, entries) {
                    Some(queen) => format!("A vault hung with silk, where {} was the last to reign.", queen.name),
                    None => "A vault that waited for a Queen, and never had one.".into(),
                },
                RoomKind::Haunt => "A maze of crawlways, too tight for anyone in armour, and crisp underfoot.".into(),
                RoomKind::Midden => "A pit of husks and bones, deeper than it looks.".into(),
                RoomKind::RoyalLarder => "Rows of hooks, and the wrappings of the tribute.".into(),
                RoomKind::Loom => "A frame of thighbones, still strung.".into(),
                RoomKind::CountlessEyes => "A square room whose walls are all eyes. They still follow a light.".into(),
                RoomKind::WebOfWorlds if age.ending == Some(SpiderAgeEnding::WebOpened) => {
                    "A great round web, torn in the middle. Salt air blows through it.".into()
                }
                RoomKind::WebOfWorlds => "A great round web that was never opened. It hums.".into(),
            };
            let before = match dig.origin {
                RoomOrigin::Hall(people) => format!(" The {} had it first.", people.name()),
                RoomOrigin::Rock | RoomOrigin::Cave => String::new(),
            };
            format!("{look} It dates from year {}.{before}", entries[dig.entry].date.year())
        }
        PlaceSource::Feature(&MapFeature { kind: FeatureKind::Hall(people, _), .. }) => {
            format!("Squared stone, which the {} left before there were spiders.", people.name())
        }
        PlaceSource::Feature(feature) => match feature.kind {
            FeatureKind::Mithral => "Pale ore in solid rock, for anyone who will dig.",
            FeatureKind::Gold => "A seam that crosses the whole page.",
            FeatureKind::Cave(CavernKind::Plague, _) => "The air kills whoever breathes it.",
            FeatureKind::Cave(CavernKind::Fate, _) => "Nothing that has gone in has come out.",
            FeatureKind::Cave(CavernKind::Gems, _) => "Crystals line the walls.",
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
fn describe_exits(exits: &BTreeSet<usize>) -> String {
    let places = exits.iter().filter(|&&number| number != FOREST).map(usize::to_string);
    let ways: Vec<String> = places.chain(exits.contains(&FOREST).then(|| "the forest".into())).collect();
    if ways.is_empty() { "No way leads to it.".into() } else { format!("It leads to {}.", join_with_and(&ways)) }
}

/// Writes the sentences that list the monsters, webs, loose tokens and hazards in or near a place.
fn describe_contents(place: &RuinPlace, places: &[RuinPlace], census: &BurrowCensus, page: &BurrowMap) -> String {
    let is_nearest = |at: Vec2| nearest_place(places, at).is_some_and(|nearest| nearest.number == place.number);
    let monster = |monster: &Monster| {
        let carried = census.carried_by(monster.id);
        let name = match monster.spider {
            Some(_) => monster.name.clone(),
            None if monster.is_extraplanar => with_article(&format!("extra-planar {}", monster.kind.name())),
            None => describe_strength(monster),
        };
        if carried.is_empty() { name } else { format!("{name} (with {})", tokens_in_words(&carried)) }
    };
    let mut sentences = Vec::new();
    for (lead, is_inside) in [("Here", true), ("Nearby", false)] {
        let is_there = |at: Vec2| is_nearest(at) && place.contains(at) == is_inside;
        let loose = census.tokens.iter().filter(|(token, bearer)| bearer.is_none() && is_there(token.at));
        let loose: Vec<TokenKind> = loose.map(|(token, _)| token.kind).collect();
        let traces = census.traces.iter().filter_map(|trace| match trace.kind {
            TraceKind::Web { at, .. } if is_there(at) => Some("an ambush web"),
            TraceKind::Statue(at) if is_there(at) => Some("a statue"),
            TraceKind::Shrine(at) if is_there(at) => Some("a shrine"),
            _ => None,
        });
        let mut things: Vec<String> = census.monsters.iter().filter(|each| is_there(each.at)).map(monster).collect();
        things.extend(BTreeSet::from_iter(traces).into_iter().map(String::from));
        things.extend((!loose.is_empty()).then(|| tokens_in_words(&loose)));
        sentences.extend((!things.is_empty()).then(|| format!("{lead}: {}.", things.join("; "))));
    }
    if let PlaceSource::Room(dig) = place.what {
        sentences.extend(page.hazard_at(dig.area.center()).map(|hazard| match hazard {
            MapHazard::Lava => "Lava has broken in.".into(),
            MapHazard::Plague | MapHazard::Fate => "The air is deadly.".into(),
        }));
    }
    sentences.join(" ")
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
