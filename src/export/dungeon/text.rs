//! Writes the Leviathan as a keyed dungeon in Markdown.

use super::{Dungeon, diagram, heist_text, referee_text};
use crate::action::ai::creature::{Creature, MemberOf};
use crate::action::clock::Clock;
use crate::action::components::Position;
use crate::action::health::Health;
use crate::action::items::loot::Loot;
use crate::action::site::{FEET_PER_TILE, Site};
use crate::content::{AirQuality, CreatureId, GuardKind, RelicKind, Rulebook, SiteKind};
use crate::export::markdown::Markdown;
use crate::leviathan::anatomy::RolledOrgan;
use crate::leviathan::bequest::{BargainPrice, Emigrant};
use crate::leviathan::emigrants::BargainState;
use crate::leviathan::features::cache::Cache;
use crate::leviathan::guardians::guardian::Guardian;
use crate::leviathan::mimic::MimicChest;
use crate::leviathan::organs::gills::feet_to_surface;
use crate::leviathan::placing::TreasureIndex;
use crate::leviathan::prose;
use crate::leviathan::stocking::Treasure;
use crate::rules::words::{capitalised, with_article};
use bevy::prelude::*;

/// One bullet in a site's key: its bold label and its text.
type KeyItem = (String, String);

/// Writes the dungeon as Markdown: the quest, a diagram, the rules, wandering monsters, and each site's key.
pub fn to_markdown(dungeon: &Dungeon) -> String {
    let (mut text, rulebook, thread) = (Markdown::default(), dungeon.rulebook(), dungeon.placed_bequest());
    text.heading(1, &format!("The Leviathan, and the relics of {}", thread.burrow));
    text.italic_paragraph(&format!("A dungeon from Silkmaw, with the seed {}", dungeon.seed));
    text.house_rules(rulebook);
    text.paragraph(&thread.telling.join(" "));
    text.paragraph(
        "Three relics went to sea, and their ships were swallowed. Somebody will pay well to have them back.",
    );
    text.list(thread.quest_relics().iter().map(|laid| {
        let words =
            format!("{}. {} It lies in {}.", laid.relic.provenance(), laid.relic.voyage, dungeon.title(laid.organ));
        (capitalised(&laid.relic.make.to_string()), words)
    }));

    text.heading(2, "The organs");
    text.code_block(&diagram::draw_tree(dungeon));
    text.paragraph(diagram::LEGEND);
    text.heading(2, "Running it");
    text.list(referee_text::general_rules(rulebook));
    text.heading(2, "The alarm");
    text.list(heist_text::alarm_rules(rulebook));
    write_wandering_monsters(&mut text, rulebook);

    text.heading(2, "Key");
    for organ in &dungeon.anatomy().organs {
        let site = dungeon.site(organ.id);
        let ((look, effect), size) = (
            referee_text::describe_organ(organ.kind, site, dungeon.anatomy(), rulebook),
            site.room.size() * FEET_PER_TILE / 5.0,
        );
        text.heading(3, &dungeon.title(site.id));
        text.italic_paragraph(&capitalised(prose::site_subtitle(site.place, site.id)));
        text.paragraph(&format!("{look} It is about {} by {} ft.", size.x.round() * 5.0, size.y.round() * 5.0));
        let air = match organ.air {
            AirQuality::Good => "Good.",
            AirQuality::Thin => "Thin.",
            AirQuality::None => "None.",
        };
        let way_out = site
            .exit_wall
            .map(|_| format!("the wall, {} ft down", feet_to_surface(site, None, Clock::default(), rulebook)));
        let exits: Vec<String> = site.doors.iter().map(|door| dungeon.describe_exit(door)).chain(way_out).collect();
        let head = [
            ("Air", air.into()),
            ("Crossing", referee_text::describe_crossing(organ.kind).into()),
            ("Effect", effect),
            ("Exits", capitalised(&exits.join("; ")) + "."),
        ];
        text.list(
            head.map(|(lead, words)| (lead.to_owned(), words))
                .into_iter()
                .chain(describe_contents(dungeon, site, organ)),
        );

        for wreck in
            dungeon.sites().filter(|wreck| matches!(wreck.place, SiteKind::Wreck(_)) && wreck.doors[0].to == organ.id)
        {
            text.heading(4, &dungeon.title(wreck.id));
            text.paragraph(&format!(
                "Its {} rooms lie in a line, from the hole in its hull. It has its organ’s air, but not its effect.",
                wreck.cabins.len()
            ));
            text.list(describe_contents(dungeon, wreck, organ));
        }
    }
    text.finish()
}

/// Writes the section on wandering monsters: when to check, and their table.
fn write_wandering_monsters(text: &mut Markdown, rulebook: &Rulebook) {
    let (rules, table) = (rulebook.play.wandering, &rulebook.leviathan.wanderers);
    text.heading(2, "Wandering monsters");
    text.paragraph(&format!(
        "Check every {} turns. One comes on {}, plus 1 for each {} gold that the party carries, up to {} in {}.",
        rules.every_turns, rules.chance, rules.gold_per_face, rules.most_faces, rules.chance.sides
    ));
    let rows = table.rows().map(|(faces, row)| {
        let faces = if faces.start() == faces.end() {
            faces.start().to_string()
        } else {
            format!("{}–{}", faces.start(), faces.end())
        };
        let name = capitalised(&rulebook.bestiary[&row.species].name);
        [faces, name, row.count.to_string(), referee_text::stat_line(row.species, None, rulebook)]
    });
    text.table([&table.die_name(), "Creature", "Number", "Stat line"], rows);
}

/// Returns the key's bullets for a site's creatures, treasures, relics and feature.
fn describe_contents(dungeon: &Dungeon, site: &Site, organ: &RolledOrgan) -> Vec<KeyItem> {
    let rulebook = dungeon.rulebook();
    let room = |thing: &EntityRef| {
        let at = thing.get::<Position>()?;
        Some(format!(", room {}", site.cabins.iter().position(|cabin| at.x < cabin.max.x + 1.0)? + 1))
    };
    let mut lines = Vec::new();
    let creatures: Vec<EntityRef> = dungeon.entities_in(site).filter(|thing| thing.contains::<Creature>()).collect();
    let group = |creature: &EntityRef| creature.get::<MemberOf>().map(|member| member.0);
    for band in creatures.chunk_by(|a, b| group(a) == group(b)) {
        lines.push(match band[0].get::<Emigrant>() {
            Some(her) => describe_emigrant(her, band[0], rulebook),
            None if let Some(guardian) = band[0].get::<Guardian>() => {
                heist_text::describe_guardian(guardian.id, &describe_band(band, rulebook), site, rulebook)
            }
            None => (format!("Creatures{}", room(&band[0]).unwrap_or_default()), describe_band(band, rulebook)),
        });
    }

    for (thing, loot) in dungeon.entities_in(site).filter_map(|thing| Some((thing, thing.get::<Loot>()?))) {
        match (thing.get::<TreasureIndex>(), loot.relic) {
            (Some(&TreasureIndex(index)), _) => {
                let words = describe_treasure(
                    loot,
                    &organ.contents.treasures[index],
                    (site, thing.components::<&Position>().0),
                    dungeon,
                );
                lines.push((format!("Treasure{}", room(&thing).unwrap_or_default()), words));
            }
            (None, Some(make)) => lines.push((
                "One of the three".into(),
                format!("{} It is worth {} gold.", describe_relic(make, dungeon), loot.gold),
            )),
            _ => {}
        }
    }
    for band in organ.contents.creatures.iter().filter(|band| band.dead && band.in_wreck != site.cabins.is_empty()) {
        lines.push(("Dead".into(), format!("{} × {}.", band.count, rulebook.bestiary[&band.species].name)));
    }
    let caches = dungeon
        .entities_in(site)
        .filter_map(|thing| thing.get::<Cache>())
        .map(|cache| &rulebook.features[&cache.feature]);
    // Those that no organ draws are the sailor's own kit.
    lines.extend(
        caches
            .filter(|feature| !feature.organs.is_empty())
            .map(|feature| heist_text::describe_feature(feature, rulebook)),
    );
    lines
}

/// Describes a band of like creatures: their number, name, stat line and hit points.
fn describe_band(band: &[EntityRef], rulebook: &Rulebook) -> String {
    let species = band[0].get::<Creature>().expect("it is a creature").species;
    let mut hit_points: Vec<String> =
        band.iter().filter_map(|each| Some(each.get::<Health>()?.max.to_string())).collect();
    if band.len() > 1 && hit_points.iter().all(|each| *each == hit_points[0]) {
        hit_points = vec![format!("{} each", hit_points[0])];
    }
    let (name, line) = (&rulebook.bestiary[&species].name, referee_text::stat_line(species, None, rulebook));
    format!("{} × {name} ({line}). Hit points: {}.", band.len(), hit_points.join(", "))
}

/// Returns an emigrant's bullet: her statistics, her bargain, whether she keeps it, and what she says.
fn describe_emigrant(her: &Emigrant, body: EntityRef, rulebook: &Rulebook) -> KeyItem {
    let (creature, health, parley) = body.components::<(&Creature, &Health, &BargainState)>();
    let word = match &her.betrayed {
        Some(sister) => format!("She once turned on her sister {sister}, and will take the price and attack"),
        None if her.wants == BargainPrice::Relic => "She keeps her word, and hands the relic back".into(),
        None => "She keeps her word".into(),
    };
    let words = format!(
        "{}, in a web in the corner ({}). Hit points: {}. She wants {}, and offers {}. {word}. She has {} gold. She says: “{}”",
        capitalised(&with_article(&rulebook.bestiary[&CreatureId::SPIDER].name)),
        referee_text::stat_line(CreatureId::SPIDER, Some(creature.hd), rulebook),
        health.max,
        her.wants.describe(rulebook),
        her.gives.describe(),
        parley.hoard[0].gold,
        her.dialogue_lines().join("” “")
    );
    (her.full_name.clone(), words)
}

/// Describes a relic: its name, provenance and power.
fn describe_relic(make: RelicKind, dungeon: &Dungeon) -> String {
    let power = dungeon.rulebook().power_of(make).1;
    let laid = dungeon.placed_bequest().relics.iter().find(|laid| laid.relic.make == make).expect("it was laid");
    format!(
        "{}. {}. Its power is {}: {}.",
        capitalised(&make.to_string()),
        laid.relic.provenance(),
        power.name,
        power.means
    )
}

/// Describes a treasure: what it is, its worth and weight, and any guard, mimic, curse or trap.
fn describe_treasure(loot: &Loot, rolled: &Treasure, (site, at): (&Site, Vec2), dungeon: &Dungeon) -> String {
    let rulebook = dungeon.rulebook();
    let what = match (loot.relic, loot.arm.map(|arm| rulebook.arm(arm))) {
        (Some(make), _) => describe_relic(make, dungeon),
        (_, Some(arm)) => {
            let damage = arm.weapon.map_or(String::new(), |weapon| format!("{} damage; ", weapon.damage));
            format!("{} ({damage}{}).", capitalised(&arm.name), arm.means)
        }
        _ => capitalised(rolled.kind.name()) + ".",
    };
    let (blows, trap) = (&rulebook.play.blows, rulebook.play.guards.trap);
    let guard = match (rolled.guard, rolled.squatter, loot.curse.map(|curse| &rulebook.spoils.curses[&curse])) {
        (_, Some(band), _) if band.species == CreatureId::MIMIC => {
            let (line, mut dice) = (&rulebook.bestiary[&band.species], MimicChest::dice(site, at));
            let hit_points = line.hd.hit_points(dice.roll(line.hd.dice), |sides| dice.d(sides));
            let stat_line = referee_text::stat_line(band.species, None, rulebook);
            format!(" It is inside {} ({stat_line}). Hit points: {hit_points}.", with_article(&line.name))
        }
        (_, Some(band), _) => format!(" Its guard is the {} above.", rulebook.bestiary[&band.species].name),
        (.., Some(curse)) => format!(" It bears the curse of {}: {}.", curse.name, curse.means),
        (Some(GuardKind::Trapped), ..) => {
            format!(
                " It is trapped: save, or take {} and then {} a round for {} rounds.",
                trap.damage, blows.poison, blows.poison_rounds
            )
        }
        (Some(GuardKind::Wanted), ..) => {
            " Someone else wants it: once it is taken, a wandering monster comes to demand it.".into()
        }
        _ => String::new(),
    };
    format!("{what} {} gold, {} lb.{guard}", loot.gold, loot.weight)
}
