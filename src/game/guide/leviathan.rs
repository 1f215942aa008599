//! Decides which hints and codex pages apply to the explorer's situation in a dive.

use bevy::prelude::*;

use super::GuideTriggers;
use crate::action::ai::creature::{Creature, Peaceful, WindUp};
use crate::action::breath::{Breath, Winded};
use crate::action::clock::Clock;
use crate::action::combat::hazards::FloorHazard;
use crate::action::components::{Dormant, InSite, Player, Position, SiteContents};
use crate::action::health::Health;
use crate::action::items::inventory::PlayerItems;
use crate::action::outcome::DiveOutcome;
use crate::action::sailor::Sailor;
use crate::action::site::Site;
use crate::content::{AirQuality, DoorKind, OrganKind, Rulebook, SiteKind};
use crate::leviathan::exploration::Visited;
use crate::leviathan::messages::{DiveMessage, DiveMessages, EncounterMessage};
use crate::leviathan::run_stats::RunStats;
use crate::save::CodexPage;

/// Distance in tiles within which a creature counts as met. Hazards and veins count within half of it.
const NOTICE_RADIUS: f32 = 12.0;

/// Collects the hints and codex pages that apply to the explorer's state and surroundings.
pub(super) fn dive_triggers(
    explorer: Query<((&Sailor, &Health, &Breath, &Winded), (&Position, Option<&InSite>)), With<Player>>,
    haul: PlayerItems,
    (sites, visited, hazards): (
        Query<(&Site, &SiteContents)>,
        Query<(), With<Visited>>,
        Query<&Position, With<FloorHazard>>,
    ),
    creatures: Query<(&Creature, &Position, Has<WindUp>, Has<Peaceful>), Without<Dormant>>,
    (record, clock, outcome): (Res<RunStats>, Res<Clock>, Option<Res<DiveOutcome>>),
    (mut news, rulebook): (DiveMessages, Res<Rulebook>),
) -> GuideTriggers {
    let mut occasion = GuideTriggers::default();
    let Some(((sailor, health, breath, winded), (at, inside))) = explorer.single().ok().filter(|_| outcome.is_none())
    else {
        return occasion;
    };
    let Some((site, holds)) = inside.and_then(|inside| sites.get(inside.0).ok()) else {
        occasion.add_rule_pages([("swim", true)]);
        return occasion;
    };
    let near = || creatures.iter_many(holds.iter()).filter(|(_, there, ..)| there.distance(at.0) < NOTICE_RADIUS);
    let is_threatened = near().any(|(.., winds_up, _)| winds_up)
        || hazards.iter_many(holds.iter()).any(|there| there.distance(at.0) < NOTICE_RADIUS / 2.0);
    let is_by_a_vein = rulebook.leviathan.air(OrganKind::Veins) == AirQuality::None
        && site.doors.iter().any(|door| {
            matches!(door.kind, DoorKind::Vein { .. })
                && door.is_passable
                && door.approach[0].distance(at.0) < NOTICE_RADIUS / 2.0
        });
    let is_in_the_gills = site.is_organ(OrganKind::Gills);
    occasion.add_hints([
        ("no_air", breath.air == AirQuality::None),
        ("bandage", health.now * 2 < health.max && sailor.bandages > 0),
        ("thrust", near().any(|(.., is_peaceful)| !is_peaceful)),
        ("telegraph", is_threatened),
        ("gills", is_in_the_gills),
        ("vein", is_by_a_vein && breath.air != AirQuality::None),
        ("walk", true),
        ("leave", haul.has_all_quest_relics()),
        ("thin_air", breath.air == AirQuality::Thin && clock.seconds() > 12.0),
        ("good_air", breath.air == AirQuality::Good),
        ("map", visited.iter().len() >= 3),
    ]);
    occasion.add_rule_pages([
        ("thin_air", breath.air == AirQuality::Thin),
        ("good_air", breath.air == AirQuality::Good),
        ("no_air", breath.air == AirQuality::None),
        ("torches", true),
        ("telegraphs", is_threatened),
        ("winded", winded.levels > 0),
        ("veins", is_by_a_vein),
        (
            "wanderers",
            news.read()
                .iter()
                .filter(|news| matches!(news, DiveMessage::Encounter(EncounterMessage::Wanderers { .. })))
                .count()
                > 0,
        ),
        ("curses", haul.curses().next().is_some()),
        ("crew", !record.crew_found.is_empty()),
        ("bargains", !record.dealings.is_empty()),
        ("way_out", is_in_the_gills),
    ]);
    occasion.met.extend(if let SiteKind::Organ(kind) = site.place { Some(CodexPage::Organ(kind)) } else { None });
    occasion.met.extend(
        near().map(|(creature, ..)| CodexPage::Creature(creature.species)).chain(haul.relics().map(CodexPage::Relic)),
    );
    occasion
}
