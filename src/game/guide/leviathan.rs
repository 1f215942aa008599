//! Decides which hints and codex pages apply to the explorer's situation in a dive.

use bevy::prelude::*;

use super::Occasion;
use crate::action::ai::creature::{Creature, Peaceful, WindUp};
use crate::action::breath::{Breath, Winded};
use crate::action::clock::Clock;
use crate::action::combat::hazards::Hazard;
use crate::action::components::{Dormant, Explorer, Holds, Inside, Position};
use crate::action::health::Health;
use crate::action::items::inventory::PlayerItems;
use crate::action::level::Site;
use crate::action::outcome::Outcome;
use crate::action::sailor::Sailor;
use crate::content::{Air, DoorKind, OrganKind, Place, Rulebook};
use crate::leviathan::exploration::Visited;
use crate::leviathan::messages::{DiveMessage, DiveMessages, EncounterMessage};
use crate::leviathan::record::Record;
use crate::save::CodexPage;

/// Distance in tiles within which a creature counts as met. Hazards and veins count within half of it.
const NEAR: f32 = 12.0;

/// Collects the hints and codex pages that apply to the explorer's state and surroundings.
pub(super) fn occasion(
    explorer: Query<((&Sailor, &Health, &Breath, &Winded), (&Position, Option<&Inside>)), With<Explorer>>,
    haul: PlayerItems,
    (sites, visited, hazards): (Query<(&Site, &Holds)>, Query<(), With<Visited>>, Query<&Position, With<Hazard>>),
    creatures: Query<(&Creature, &Position, Has<WindUp>, Has<Peaceful>), Without<Dormant>>,
    (record, clock, outcome): (Res<Record>, Res<Clock>, Option<Res<Outcome>>),
    (mut news, rulebook): (DiveMessages, Res<Rulebook>),
) -> Occasion {
    let mut occasion = Occasion::default();
    let Some(((sailor, health, breath, winded), (at, inside))) = explorer.single().ok().filter(|_| outcome.is_none())
    else {
        return occasion;
    };
    let Some((site, holds)) = inside.and_then(|inside| sites.get(inside.0).ok()) else {
        occasion.rules([("swim", true)]);
        return occasion;
    };
    let near = || creatures.iter_many(holds.iter()).filter(|(_, there, ..)| there.distance(at.0) < NEAR);
    let is_threatened = near().any(|(.., winds_up, _)| winds_up)
        || hazards.iter_many(holds.iter()).any(|there| there.distance(at.0) < NEAR / 2.0);
    let is_by_a_vein = rulebook.leviathan.air(OrganKind::Veins) == Air::None
        && site.doors.iter().any(|door| {
            matches!(door.kind, DoorKind::Vein { .. })
                && door.is_passable
                && door.approach[0].distance(at.0) < NEAR / 2.0
        });
    let is_in_the_gills = site.is(OrganKind::Gills);
    occasion.hint([
        ("no_air", breath.air == Air::None),
        ("bandage", health.now * 2 < health.max && sailor.bandages > 0),
        ("thrust", near().any(|(.., is_peaceful)| !is_peaceful)),
        ("telegraph", is_threatened),
        ("gills", is_in_the_gills),
        ("vein", is_by_a_vein && breath.air != Air::None),
        ("walk", true),
        ("leave", haul.has_the_three()),
        ("thin_air", breath.air == Air::Thin && clock.seconds() > 12.0),
        ("good_air", breath.air == Air::Good),
        ("map", visited.iter().len() >= 3),
    ]);
    occasion.rules([
        ("thin_air", breath.air == Air::Thin),
        ("good_air", breath.air == Air::Good),
        ("no_air", breath.air == Air::None),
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
    occasion.met.extend(if let Place::Organ(kind) = site.place { Some(CodexPage::Organ(kind)) } else { None });
    occasion.met.extend(
        near().map(|(creature, ..)| CodexPage::Creature(creature.species)).chain(haul.relics().map(CodexPage::Relic)),
    );
    occasion
}
