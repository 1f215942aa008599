//! Decides which hints and codex pages apply to the explorer's situation in a dive.

use bevy::prelude::*;

use super::GuideTriggers;
use crate::action::ai::creature::{Creature, Peaceful, Sleeping, WindUp};
use crate::action::air_supply::would_use_air_skin;
use crate::action::breath::{Breath, Winded};
use crate::action::clock::Clock;
use crate::action::combat::experience::Experience;
use crate::action::combat::hazards::FloorHazard;
use crate::action::components::{Dormant, InSite, Player, Position, SiteContents};
use crate::action::health::Health;
use crate::action::items::inventory::PlayerItems;
use crate::action::outcome::DiveOutcome;
use crate::action::sailor::Sailor;
use crate::action::site::Site;
use crate::content::{AirQuality, DoorKind, GuardianId, OrganKind, PatchKind, Rulebook, SiteKind};
use crate::game::modes::Pilot;
use crate::leviathan::alarm::flood::Flood;
use crate::leviathan::bequest::Emigrant;
use crate::leviathan::exploration::Visited;
use crate::leviathan::features::cache::Cache;
use crate::leviathan::features::patch::FloorPatch;
use crate::leviathan::guardians::guardian::Guardian;
use crate::leviathan::guardians::nerves::Nerve;
use crate::leviathan::lesson::WATER_SKIN;
use crate::leviathan::lesson_step::Lesson;
use crate::leviathan::messages::{DiveMessage, DiveMessages, EncounterMessage, FeatureMessage};
use crate::leviathan::run_stats::RunStats;
use crate::save::{Codex, CodexPage, LESSON_HINT};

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
    (mut news, rulebook, lesson): (DiveMessages, Res<Rulebook>, Option<Res<Lesson>>),
    (others, experience): (Query<(&Position, AnyOf<(&Emigrant, &FloorPatch, &Guardian)>)>, Res<Experience>),
    (things, floods): (Query<(&Position, AnyOf<(&Sleeping, &Cache, &Nerve)>)>, Query<(), With<Flood>>),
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
    let things_near = || {
        things.iter_many(holds.iter()).filter(|(there, _)| there.distance(at.0) < NOTICE_RADIUS).map(|(_, thing)| thing)
    };
    let is_by_sleepers = things.iter_many(holds.iter()).any(|(there, (sleeping, ..))| {
        sleeping.is_some_and(|it| !it.is_watchful && there.distance(at.0) < it.radius + NOTICE_RADIUS * 0.75)
    });
    let is_flooding = inside.is_some_and(|inside| floods.contains(inside.0));
    let others_near = || {
        others
            .iter_many(holds.iter())
            .filter(|(there, _)| there.distance(at.0) < 1.5 * NOTICE_RADIUS)
            .map(|(_, other)| other)
    };
    let is_by_gas = others_near().any(|(_, patch, _)| patch.is_some_and(|patch| patch.kind == PatchKind::Gas));
    let can_be_lured = others_near().any(|(.., guardian)| {
        guardian.is_some_and(|it| it.id != GuardianId::SHADE && rulebook.guardians[&it.id].lure.is_some())
    });
    let news = news.read();
    occasion.met.extend(
        news.iter().filter_map(|news| {
            if let DiveMessage::Combo(combo) = news { Some(CodexPage::Combo(*combo)) } else { None }
        }),
    );
    occasion.add_hints([
        ("spider_lies", others_near().any(|(her, ..)| her.is_some())),
        ("shade", others_near().any(|(.., guardian)| guardian.is_some_and(|it| it.id == GuardianId::SHADE))),
        ("air_skin", would_use_air_skin(breath, &haul.party)),
        ("no_air", breath.air == AirQuality::None),
        ("bandage", health.now * 2 < health.max && sailor.bandages > 0),
        ("ichor", is_threatened && site.is_organ(OrganKind::Bowels)),
        ("thrust", near().any(|(.., is_peaceful)| !is_peaceful)),
        ("telegraph", is_threatened),
        ("skill", near().any(|(.., is_peaceful)| !is_peaceful)),
        ("gills", is_in_the_gills),
        ("vein", is_by_a_vein && breath.air != AirQuality::None),
        ("sleepers", is_by_sleepers),
        ("leave", haul.has_all_quest_relics()),
        ("douse", is_by_gas || visited.iter().len() >= 2),
        ("throw_torch", can_be_lured || visited.iter().len() >= 2),
        ("crew", haul.party.helpers > 0),
        ("kit", experience.choices_made > 0),
        ("thin_air", breath.air == AirQuality::Thin && clock.seconds() > 12.0),
        ("good_air", breath.air == AirQuality::Good),
        ("map", visited.iter().len() >= 3),
    ]);
    // One teacher at a time.
    occasion.hints.retain(|_| lesson.is_none());
    occasion.add_rule_pages([
        ("features", things_near().any(|(_, cache, _)| cache.is_some())),
        ("sleepers", is_by_sleepers),
        ("guardians", things_near().any(|(.., nerve)| nerve.is_some())),
        ("alarm", record.alarm > 0),
        ("perks", experience.level > 0),
        ("relic_uses", record.alarm > 0),
        ("flood", is_flooding),
        ("air_skins", haul.party.air_skins > 0),
        ("thin_air", breath.air == AirQuality::Thin),
        ("good_air", breath.air == AirQuality::Good),
        ("no_air", breath.air == AirQuality::None),
        ("torches", true),
        ("telegraphs", is_threatened),
        ("winded", winded.levels > 0),
        ("veins", is_by_a_vein),
        (
            "wanderers",
            news.iter().any(|news| matches!(news, DiveMessage::Encounter(EncounterMessage::Wanderers { .. }))),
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

/// Records that the opening lesson has been seen through, once the player has fetched the air skin at its end.
pub(super) fn record_lesson(
    (mut messages, mut codex): (MessageReader<FeatureMessage>, ResMut<Codex>),
    (lesson, pilot): (Option<Res<Lesson>>, Res<State<Pilot>>),
    mut was_last_step: Local<bool>,
) {
    let is_fetched = messages.read().filter(|message| **message == FeatureMessage::Opened(WATER_SKIN)).count() > 0;
    if is_fetched && *was_last_step && !pilot.is_autopilot() {
        codex.hinted.insert(LESSON_HINT.into());
    }
    *was_last_step = lesson.is_some_and(|lesson| *lesson == Lesson::Breath);
}
