//! Writes the Leviathan as a keyed dungeon.

use bevy::prelude::*;

use super::contents::describe_contents;
use super::{Dungeon, diagram, heist_text, map, referee_text};
use crate::action::clock::Clock;
use crate::action::site::{Door, Site};
use crate::content::table_terms::in_feet;
use crate::content::{AirQuality, DoorKind, Rulebook};
use crate::export::document::{Block, Document, Layout, Line};
use crate::export::plan::Mark;
use crate::export::prose::{LineDealer, TABLE_PROSE};
use crate::leviathan::anatomy::RolledOrgan;
use crate::leviathan::organs::gills::feet_to_surface;
use crate::leviathan::prose::{TauntTopic, taunt_line};
use crate::rules::geometry::compass_point;
use crate::rules::words::capitalised;

/// Builds the document: a first page to run the game from, the rarer rules, and the key.
/// The players' copy has the quest, and an unkeyed plan of each organ.
pub fn document(dungeon: &Dungeon, has_maps: bool, is_for_players: bool) -> Document {
    let (rulebook, bequest) = (dungeon.rulebook(), dungeon.placed_bequest());
    let subtitle = crate::export::subtitle("A dungeon", &dungeon.seed, rulebook);
    let mut text = Document::new(&format!("The Leviathan, and the relics of {}", bequest.burrow), subtitle);
    text.paragraph(format!(
        "{} Three relics went to sea, and their ships were swallowed. A collector will pay {} gold for each.",
        bequest.telling.join(" "),
        rulebook.thread.relics.gold
    ));
    text.list(bequest.quest_relics().iter().map(|laid| {
        let tale = Line::from(format!("{}. {}", laid.relic.provenance(), laid.relic.voyage));
        let words = if is_for_players { tale } else { tale + " It lies in " + dungeon.link(laid.organ) + "." };
        (capitalised(&laid.relic.make.to_string()), words)
    }));
    if is_for_players {
        for organ in dungeon.anatomy().organs.iter().filter(|_| has_maps) {
            text.push(Block::Map(map::figure(dungeon, organ.id, true)));
        }
        return text;
    }

    text.part(Layout::Columns);
    text.heading(2, "The organs");
    text.push(Block::Diagram(diagram::draw_tree(dungeon)));
    text.paragraph(diagram::LEGEND);
    text.heading(2, "Running it");
    text.list(referee_text::everyday_rules(rulebook));
    text.part(Layout::Wide);
    write_wandering_monsters(&mut text, rulebook);

    text.part(Layout::NewPage);
    text.part(Layout::Columns);
    text.heading(2, "The beast");
    text.list(referee_text::beast_rules(rulebook));
    write_taunts(&mut text, dungeon);
    text.heading(2, "The alarm");
    text.list(heist_text::alarm_rules(rulebook));
    text.heading(2, "Conditions and supplies");
    text.list(referee_text::condition_rules(rulebook));
    text.house_rules(rulebook);

    text.part(Layout::Wide);
    text.heading(2, "Key");
    if has_maps {
        let legend = Vec::from_iter(Mark::LEGEND.map(|(_, letter, means)| format!("{letter} {means}")));
        text.paragraph(format!(
            "North is up, and a square is 5 ft. {}. Dark grey blocks the way, and dashes are liquid or tongue. A size leaves out the passages.",
            legend.join(" · ")
        ));
    }
    let mut dealer = LineDealer::new(dungeon.seed.dice("key"));
    for organ in &dungeon.anatomy().organs {
        text.part(Layout::Entry);
        if has_maps {
            text.push(Block::Map(map::figure(dungeon, organ.id, false)));
        }
        write_entry(&mut text, dungeon, organ, &mut dealer);
    }
    text
}

/// Writes an organ's entry in the key, and that of any wreck in it.
fn write_entry(text: &mut Document, dungeon: &Dungeon, organ: &RolledOrgan, dealer: &mut LineDealer) {
    let (site, rulebook, prose) = (dungeon.site(organ.id), dungeon.rulebook(), &TABLE_PROSE.organs[&organ.kind]);
    text.entry_heading(3, dungeon.key_number(site.id), dungeon.title(site.id));
    text.push(Block::Italic([dealer.deal(&prose.looks), dealer.deal(&prose.details)].join(" ")));
    let air = match organ.air {
        AirQuality::Good => "good",
        AirQuality::Thin => "thin",
        AirQuality::None => "no",
    };
    let [across, down] = site.room.size().to_array().map(in_feet);
    let crossing = referee_text::describe_crossing(organ.kind);
    let head: [(String, Line); 3] = [
        ("Place".into(), format!("About {across} by {down}, with {air} air. {crossing}").into()),
        ("Effect".into(), referee_text::describe_effect(organ.kind, site, dungeon.anatomy(), rulebook).into()),
        ("Exits".into(), describe_exits(dungeon, site)),
    ];
    let contents =
        |site: &Site| describe_contents(dungeon, site, organ).into_iter().map(|(lead, words)| (lead, words.into()));
    text.list(head.into_iter().chain(contents(site)));
    for wreck in dungeon.organ_and_wrecks(organ.id).into_iter().skip(1) {
        text.entry_heading(4, dungeon.key_number(wreck.id), dungeon.title(wreck.id));
        text.paragraph(format!(
            "Its {} rooms lie in a line, from the hole in its hull. It has its organ’s air, but not its effect. A turn sees it all.",
            wreck.cabins.len()
        ));
        text.list([("Exits".to_owned(), describe_exits(dungeon, wreck))].into_iter().chain(contents(wreck)));
    }
}

/// Lists a site's doors, each with its side of the room, and any wall that can be cut.
fn describe_exits(dungeon: &Dungeon, site: &Site) -> Line {
    let side = |at: Vec2| capitalised(compass_point((at - site.room.center()) / site.room.half_size()));
    let door = |door: &Door| {
        let (before, after) = Dungeon::exit_words(door);
        Line::from(if door.kind == DoorKind::Hatch {
            capitalised(&before)
        } else {
            format!("{}, {before}", side(door.at))
        }) + dungeon.link(door.to)
            + after
    };
    let depth = || feet_to_surface(site, None, Clock::default(), dungeon.rulebook());
    let way_out =
        site.exit_wall.map(|(at, _)| format!("{}, the thin wall, {} ft under the surface", side(at), depth()));
    Line::join(site.doors.iter().map(door).chain(way_out.map(Line::from)), ". ") + "."
}

/// Writes what a sentient beast says, and when.
fn write_taunts(text: &mut Document, dungeon: &Dungeon) {
    if !dungeon.anatomy().sentient {
        return;
    }
    let mut dice = dungeon.seed.dice("taunts");
    let occasions = [
        (TauntTopic::Greeting, "At first", "[name]"),
        (TauntTopic::Foe, "After a kill", "[monster]"),
        (TauntTopic::Gold, "To the rich", "[so much]"),
        (TauntTopic::CrewLost, "After a death", "[name]"),
        (TauntTopic::Heart, "When a heart stops", ""),
        (TauntTopic::Idle, "Otherwise", ""),
    ];
    text.heading(2, "What it says in the Throat");
    text.list(occasions.map(|(topic, when, about)| (when, format!("“{}”", taunt_line(topic, dice.index(12), about)))));
}

/// Writes the section on wandering monsters: when to check, and their table.
fn write_wandering_monsters(text: &mut Document, rulebook: &Rulebook) {
    let (rules, table) = (rulebook.play.wandering, &rulebook.leviathan.wanderers);
    text.heading(2, "Wandering monsters");
    text.paragraph(format!(
        "Check every {} turns. One comes on {}, plus 1 for each {} gold that the party carries, up to {} in {}. It comes in by any exit.",
        rules.every_turns, rules.chance, rules.gold_per_face, rules.most_faces, rules.chance.sides
    ));
    let rows = table.rows().map(|(faces, row)| {
        let faces = if faces.start() == faces.end() {
            faces.start().to_string()
        } else {
            format!("{}–{}", faces.start(), faces.end())
        };
        let name = capitalised(&rulebook.bestiary[&row.species].name);
        [faces, name, row.count.to_string(), referee_text::stat_line(row.species, None, rulebook)].map(Line::from)
    });
    text.table([&table.die_name(), "Creature", "Number", "Stat line"], rows);
}
