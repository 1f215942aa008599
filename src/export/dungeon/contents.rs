//! Words what is in each site, for the key: creatures, emigrants, guardians, treasures and features.

use bevy::prelude::*;

use super::{Dungeon, heist_text, referee_text};
use crate::action::ai::creature::{Creature, MemberOf};
use crate::action::components::Position;
use crate::action::health::Health;
use crate::action::items::loot::Loot;
use crate::action::site::Site;
use crate::content::{CreatureId, GuardKind, Habit, RelicKind, Rulebook};
use crate::leviathan::anatomy::RolledOrgan;
use crate::leviathan::bequest::{BargainPrice, Emigrant};
use crate::leviathan::emigrants::BargainState;
use crate::leviathan::guardians::guardian::Guardian;
use crate::leviathan::mimic::MimicChest;
use crate::leviathan::placing::TreasureIndex;
use crate::leviathan::prose::random_claimant_name;
use crate::leviathan::stocking::Treasure;
use crate::rules::Dice;
use crate::rules::words::{capitalised, with_article};

/// One bullet in a site's key: its bold label and its text.
type KeyItem = (String, String);

/// Returns the key's bullets for a site's creatures, treasures, relics and feature.
pub(super) fn describe_contents(dungeon: &Dungeon, site: &Site, organ: &RolledOrgan) -> Vec<KeyItem> {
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
                heist_text::describe_guardian(guardian.id, &describe_band(band, rulebook), site, dungeon)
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
    let features = dungeon.entities_in(site).filter_map(|thing| dungeon.feature_of(thing));
    lines.extend(features.map(|feature| heist_text::describe_feature(feature, rulebook)));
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
        "{}, in a web in the corner ({}). Hit points: {}. She wants {}, and offers {}. {word}. She has {} gold. {}She says: “{}”",
        capitalised(&with_article(&rulebook.bestiary[&CreatureId::SPIDER].name)),
        referee_text::stat_line(CreatureId::SPIDER, Some(creature.hd), rulebook),
        health.max,
        her.wants.describe(rulebook),
        her.gives.describe(),
        parley.hoard[0].gold,
        her.describe_ties().map_or(String::new(), |ties| ties + " "),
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
        power.in_table_terms()
    )
}

/// Describes a treasure: what it is, its worth and weight, and any guard, mimic, curse or trap.
fn describe_treasure(loot: &Loot, rolled: &Treasure, (site, at): (&Site, Vec2), dungeon: &Dungeon) -> String {
    let rulebook = dungeon.rulebook();
    let what = match (loot.relic, loot.arm.map(|arm| rulebook.arm(arm))) {
        (Some(make), _) => describe_relic(make, dungeon),
        (_, Some(arm)) => format!("{} ({}).", capitalised(&arm.name), arm.in_table_terms()),
        _ => capitalised(&loot.name(rulebook)) + ".",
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
        (.., Some(curse)) => format!(" It bears the curse of {}: {}.", curse.name, curse.in_table_terms()),
        (Some(GuardKind::Trapped), ..) => {
            format!(
                " It is trapped: save, or take {} and then {} a round for {} rounds.",
                trap.damage, blows.poison, blows.poison_rounds
            )
        }
        (Some(GuardKind::Wanted), ..) => describe_claimant(&mut MimicChest::dice(site, at), rulebook),
        _ => String::new(),
    };
    format!("{what} {} gold, {} lb.{guard}", loot.gold, loot.weight)
}

/// Names and describes whoever comes to demand a treasure.
fn describe_claimant(dice: &mut Dice, rulebook: &Rulebook) -> String {
    let wanderers = rulebook.leviathan.wanderers.rows().map(|(_, row)| *row);
    let grasping = Vec::from_iter(wanderers.filter(|row| !rulebook.bestiary[&row.species].has_habit(Habit::Peaceful)));
    let (band, name) = (heist_text::describe_encounter(*dice.pick(&grasping), rulebook), random_claimant_name(dice));
    format!(" A turn after it is taken, {name} comes to demand it, and fights if refused: {band}.")
}
