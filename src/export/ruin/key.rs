//! Writes the ruin's key: for each place, its look, its exits and what is in it.

use bevy::prelude::*;

use super::exits::{Exit, RuinTile, classify_tiles, find_exits};
use super::{FOREST, PlaceSource, Ruin, RuinPlace, denizens, last_occupant};
use crate::burrow::map::{FeatureKind, MapFeature, RoomOrigin};
use crate::burrow::model::monster::{TokenKind, TraceKind};
use crate::burrow::model::monster_event::MapHazard;
use crate::burrow::{RoomKind, SpiderAgeEnding};
use crate::content::table_terms::in_feet;
use crate::content::{CavernKind, LandId};
use crate::export::document::{Block, Document, Line};
use crate::export::prose::{LineDealer, TABLE_PROSE};
use crate::rules::geometry::centre_of;
use crate::rules::words::{capitalised, counted};
use crate::rules::{Dice, Grid};

/// How many of the places beyond an exit have their distances given.
const NEAREST_EXITS: usize = 3;

/// Writes an entry for the forest, and one for each place.
pub(super) fn write(text: &mut Document, ruin: &Ruin) {
    let (tiles, mut dealer) = (classify_tiles(ruin.page, &ruin.places), LineDealer::new(ruin.age.seed.dice("key")));
    text.entry_heading(3, FOREST, "The forest".into());
    text.push(Block::Italic(format!(
        "The party starts here, in {}. Any guards take a tenth of what comes up.",
        LandId::of(&ruin.age.seed).def().name
    )));
    let exits = describe_exits(&find_exits(&tiles, FOREST), Vec2::new(ruin.page.forest, 0.0));
    text.list([("Exits".into(), exits)].into_iter().chain(describe_contents(ruin, FOREST, &mut dealer.dice)));
    for place in &ruin.places {
        text.entry_heading(3, place.number, place.title());
        text.push(Block::Italic(describe_look(place, &mut dealer)));
        let mut items = Vec::from_iter(describe_note(place, ruin).map(|words| ("Note".to_owned(), words.into())));
        items.extend(describe_contents(ruin, place.number, &mut dealer.dice));
        let finds = match place.what {
            PlaceSource::Room(_) => Some("spiders"),
            PlaceSource::Feature(feature) if feature.is_hall() => Some("hall"),
            PlaceSource::Feature(feature) => (!feature.is_ore() && feature.kind != FeatureKind::Lava).then_some("cave"),
        };
        items.extend(finds.map(|sort| ("Search".into(), dealer.deal(&TABLE_PROSE.finds[sort]).into())));
        let exits = find_exits(&tiles, place.number);
        let ways = if exits.is_empty() {
            describe_digging(place, &tiles)
        } else {
            describe_exits(&exits, place.label_position())
        };
        text.list(items.into_iter().chain([("Exits".into(), ways)]));
    }
}

/// What a party sees on coming into a place.
fn describe_look(place: &RuinPlace, dealer: &mut LineDealer) -> String {
    let size =
        place.area().map(|area| format!(" It is {} long and {} high.", in_feet(area.width()), in_feet(area.height())));
    let look = match place.what {
        PlaceSource::Room(dig) => match dig.kind {
            RoomKind::Added { story, .. } => story.0,
            RoomKind::Haunt => return dealer.deal(&TABLE_PROSE.rooms["haunt"]).into(),
            kind => dealer.deal(&TABLE_PROSE.rooms[kind.key()]),
        },
        PlaceSource::Feature(feature) => match feature.kind {
            FeatureKind::Hall(..) => dealer.deal(&TABLE_PROSE.rooms["hall"]),
            FeatureKind::Mithral => return "Pale ore in solid rock.".into(),
            FeatureKind::Gold => return "A yellow seam that runs from end to end of the map.".into(),
            FeatureKind::Cave(CavernKind::Gems, _) => "Crystals line the walls.",
            FeatureKind::WyrmsDen => "A double cave, worn smooth by scales.",
            FeatureKind::Rift => "An earthquake’s crack, with a cold draught in it.",
            FeatureKind::River => "Black water, running fast.",
            FeatureKind::Lake | FeatureKind::Grotto => "Still water, fed by the river.",
            FeatureKind::Lava => "Molten rock, which lights all near it.",
            FeatureKind::Crater => "Glassy rock, where a star came down.",
            _ => dealer.deal(&TABLE_PROSE.rooms["cave"]),
        },
    };
    look.to_owned() + &size.unwrap_or_default()
}

/// What the referee should know of a place: its past, and any rule of its own.
fn describe_note(place: &RuinPlace, ruin: &Ruin) -> Option<String> {
    let entries = &ruin.annals.entries;
    let dig = match place.what {
        PlaceSource::Room(dig) => dig,
        PlaceSource::Feature(feature) => return describe_feature_rule(feature),
    };
    let own = match dig.kind {
        RoomKind::Lair => {
            let mut tenants =
                Vec::from_iter(entries.iter().filter_map(|it| Some(it.census.occupant(dig.room)?.spider.id)));
            tenants.dedup();
            format!(", and home to {}.", counted(tenants.len(), "spider"))
        }
        RoomKind::QueensLair => match last_occupant(dig, entries) {
            Some(queen) => format!(". {} was the last to reign here.", queen.name),
            None => ", for a Queen who never came.".into(),
        },
        RoomKind::Haunt => ". Its crawlways halve movement, and nobody in plate can pass.".into(),
        RoomKind::CountlessEyes => ". Nobody can hide or surprise here.".into(),
        RoomKind::WebOfWorlds if ruin.age.ending == Some(SpiderAgeEnding::WebOpened) => {
            ". It is open: whoever steps through falls into the sea, a day’s sail from land.".into()
        }
        RoomKind::WebOfWorlds => ". It was never opened. Touching it calls a wandering monster.".into(),
        _ => ".".into(),
    };
    let before = match dig.origin {
        RoomOrigin::Hall(people) => format!(" The {} had it first.", people.name()),
        RoomOrigin::Rock | RoomOrigin::Cave => String::new(),
    };
    let hazard = ruin.page.hazard_at(dig.area.center()).map(|hazard| format!(" {}", describe_hazard(hazard)));
    Some(format!("Dug in year {}{own}{before}{}", entries[dig.entry].date.year(), hazard.unwrap_or_default()))
}

/// The rule for a natural feature or a hall, if it has one.
fn describe_feature_rule(feature: &MapFeature) -> Option<String> {
    let rule = match feature.kind {
        FeatureKind::Hall(people, _) => {
            return Some(format!("The {} left it before there were spiders.", people.name()));
        }
        FeatureKind::Mithral => "A day’s mining gives 1d6 × 100 gold, for 2d6 days.",
        FeatureKind::Gold => "A day’s mining gives 1d6 × 20 gold.",
        FeatureKind::River => {
            "It fills its tunnel to the chin. Each turn in it, save or take 1d6 and be carried 60 ft downhill."
        }
        FeatureKind::Lake | FeatureKind::Grotto => "The water is 20 ft deep, and safe to swim.",
        FeatureKind::Rift => "It must be climbed, even where it runs level.",
        _ => describe_hazard(feature.hazard()?),
    };
    Some(rule.into())
}

fn describe_hazard(hazard: MapHazard) -> &'static str {
    match hazard {
        MapHazard::Lava => "Lava does 3d6 a round to whatever touches it, and the heat warns of it.",
        MapHazard::Plague => "The air smells sweet. Each turn, whoever breathes it must save or take 2d6.",
        MapHazard::Fate => "All tracks lead in. Whoever enters must save, or vanish until a friend calls their name.",
    }
}

/// Lists the ways out by the side of `middle` that they start on, with the distances to the nearest places beyond.
fn describe_exits(exits: &[Exit], middle: Vec2) -> Line {
    let side = |exit: &Exit| match centre_of(exit.mouth) - middle {
        way if way.y.abs() > way.x.abs() => ["Above", "Below"][usize::from(way.y > 0.0)],
        way => ["West", "East"][usize::from(way.x > 0.0)],
    };
    let link =
        |exit: &Exit| Line::link(exit.to, if exit.to == FOREST { "the forest".into() } else { exit.to.to_string() });
    let ways = ["Above", "West", "East", "Below"].into_iter().filter_map(|name| {
        let those = Vec::from_iter(exits.iter().filter(|exit| side(exit) == name));
        let (near, far) = those.split_at(those.len().min(NEAREST_EXITS));
        let near = near.iter().map(|exit| link(exit) + format!(" ({})", in_feet(exit.length as f32)));
        let line = Line::from(format!("{name}: ")) + Line::join(near, ", ");
        let line =
            if far.is_empty() { line } else { line + ", and on to " + Line::join(far.iter().copied().map(link), ", ") };
        (!those.is_empty()).then_some(line + ".")
    });
    Line::join(ways, " ")
}

/// Says how much rock lies between a sealed place and the nearest hollow that is not part of it.
fn describe_digging(place: &RuinPlace, tiles: &Grid<RuinTile>) -> Line {
    let own = |at: IVec2| place.distance(centre_of(at));
    let others = tiles.iter().filter_map(|(at, tile)| match *tile {
        RuinTile::Place(number) if number != place.number => Some((number, own(at))),
        _ => None,
    });
    let (number, distance) = others.min_by(|a, b| a.1.total_cmp(&b.1)).unwrap_or_default();
    let name = if number == FOREST { "the forest".into() } else { number.to_string() };
    Line::from(format!("None. It is {} of rock from ", in_feet(distance))) + Line::link(number, name) + "."
}

/// The bullets for the monsters, loot and traps that are keyed under a number.
fn describe_contents(ruin: &Ruin, number: usize, dice: &mut Dice) -> Vec<(String, Line)> {
    let (census, is_here) = (ruin.census, |at: Vec2| ruin.number_at(at) == number);
    let is_outside = |at: Vec2| number != FOREST && !ruin.nearest_place(at).contains(at);
    let aside = |lead: String, at: Vec2| if is_outside(at) { lead + ", in the tunnel" } else { lead };
    let mut items = Vec::new();
    for monster in census.monsters.iter().filter(|monster| is_here(monster.at)) {
        let (words, carried) = (denizens::describe(monster, dice), census.carried_by(monster.id));
        let loot = (!carried.is_empty()).then(|| format!(" Has {}.", describe_loot(&carried, ruin, dice)));
        items.push((aside(denizens::name(monster), monster.at), words + &loot.unwrap_or_default()));
    }
    let loose = Vec::from_iter(census.tokens.iter().filter(|(token, bearer)| bearer.is_none() && is_here(token.at)));
    if let Some((first, _)) = loose.first() {
        let kinds = Vec::from_iter(loose.iter().map(|(token, _)| token.kind));
        items.push((aside("Loot".into(), first.at), capitalised(&describe_loot(&kinds, ruin, dice)) + "."));
    }
    for trace in &census.traces {
        let (lead, at, words) = match trace.kind {
            TraceKind::Web { at, .. } => ("Ambush web", at, "The first to pass must save, or be held for 1d4 rounds."),
            TraceKind::Statue(at) => ("Statue", at, "It has a very surprised expression, and weighs 400 lb."),
            TraceKind::Shrine(at) => ("Shrine", at, "An offering of 10 gold heals 1d6, once for each pilgrim."),
            TraceKind::Slime(_) => continue,
        };
        let item = (aside(lead.into(), at), words.to_owned());
        items.extend((is_here(at) && !items.contains(&item)).then_some(item));
    }
    items.into_iter().map(|(lead, words)| (lead, words.into())).collect()
}

/// Lists tokens with their rolled worth, and a treasure with its power.
fn describe_loot(tokens: &[TokenKind], ruin: &Ruin, dice: &mut Dice) -> String {
    let values = &TABLE_PROSE.values;
    let mut tokens = tokens.to_vec();
    tokens.sort_by_key(|token| (*token == TokenKind::Loot, *token == TokenKind::Gem));
    let heaps = tokens.chunk_by(|a, b| a == b && matches!(a, TokenKind::Loot | TokenKind::Gem)).map(|heap| {
        let (name, value, more) = match heap[0] {
            TokenKind::Treasure(treasure) => {
                let power = ruin.rulebook.power_of(treasure.1).1;
                (treasure.to_string(), values.treasure, format!(". {}: {}", power.name, power.in_table_terms()))
            }
            TokenKind::Loot => ("coins and trinkets".into(), values.loot, String::new()),
            TokenKind::Gem => (counted(heap.len(), "gem"), values.gem, String::new()),
            TokenKind::Hoard => ("a wyrm’s hoard".into(), values.hoard, String::new()),
            TokenKind::Star => ("the fallen star".into(), values.star, ", 60 lb".into()),
            TokenKind::Artifact => ("an ancient talisman".into(), values.artifact, ", +1 to hit".into()),
        };
        format!("{name} ({} gold{more})", heap.iter().map(|_| dice.roll(value)).sum::<u32>())
    });
    Vec::from_iter(heaps).join("; ")
}
