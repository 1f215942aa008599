//! Organs, and what each does to those inside it. An effect is a component on the organ.

pub mod air_bladder;
pub mod bowels;
pub mod egg_cavity;
pub mod gills;
pub mod heart;
pub mod lungs;
pub mod mouth;
mod mucus;
pub mod shelter;
pub mod stomach;
mod taunts;
#[cfg(test)]
mod tests;
pub mod throat;
mod valves;
mod veins;

use bevy::prelude::*;

use super::lesson_step::Lesson;
use crate::action::clock::{EveryRound, RoundSet};
use crate::action::items::inventory::player_has;
use crate::action::schedule::TickSet;
use crate::content::{OrganKind, Stat};

/// The effects that go off by themselves, and would take dice that a test has loaded for something else.
#[cfg(test)]
pub type TimedOrganEffects = (mouth::Tongue, throat::Wind, bowels::Ichor, lungs::CoughTimer, heart::Pulse);

pub fn plugin(app: &mut App) {
    app.add_systems(
        EveryRound,
        (
            (mouth::roll_tongue_strike, bowels::spawn_ichor_hazards, heart::deal_pulse_damage)
                .chain()
                .run_if(not(player_has(Stat::Calm))),
            gills::heal_gill_walls,
        )
            .chain()
            .in_set(RoundSet::Sites),
    )
    .add_systems(
        FixedUpdate,
        (
            throat::apply_wind.run_if(not(resource_exists::<Lesson>)),
            stomach::burn_acid_waders,
            lungs::resolve_cough,
            air_bladder::update_torch_flares,
            egg_cavity::ignite_yolk,
            egg_cavity::burn_yolk_waders,
        )
            .chain()
            .after(crate::action::combat::hazards::trigger_due_hazards)
            .in_set(TickSet::Suffer),
    )
    .add_systems(
        FixedUpdate,
        (mucus::slow_waders.in_set(TickSet::Modify), stomach::dissolve_torches.in_set(TickSet::Endure)),
    )
    .add_observer(valves::open_valves_on_effect)
    .add_plugins((veins::plugin, gills::plugin, heart::plugin, lungs::plugin, air_bladder::plugin, taunts::plugin));
}

/// Inserts the component that gives this kind of organ its effect.
pub fn insert_organ_effect(organ: &mut EntityCommands, kind: OrganKind) {
    match kind {
        OrganKind::Mouth => organ.insert(mouth::Tongue),
        OrganKind::Throat => organ.insert(throat::Wind),
        OrganKind::Stomach => organ.insert(stomach::Acid),
        OrganKind::Bowels => organ.insert(bowels::Ichor),
        OrganKind::Gills => organ.insert(gills::Floods),
        OrganKind::Lungs => organ.insert(lungs::CoughTimer::default()),
        OrganKind::Heart => organ.insert(heart::Pulse),
        OrganKind::EggCavity => organ.insert(egg_cavity::Yolk::Still),
        OrganKind::AirBladder => organ.insert(air_bladder::Oxygen),
        // Its current is in its tiles.
        OrganKind::Veins => organ,
    };
}
