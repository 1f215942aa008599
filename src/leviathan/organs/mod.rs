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

use crate::action::clock::{Round, Upkeep};
use crate::action::items::inventory::player_has;
use crate::action::schedule::Step;
use crate::content::{OrganKind, Stat};

/// The effects that go off by themselves, and would take dice that a test has loaded for something else.
#[cfg(test)]
pub type Effects = (mouth::Tongue, throat::Wind, bowels::Ichor, lungs::Ticklish, heart::Pulse);

pub fn plugin(app: &mut App) {
    app.add_systems(
        Round,
        (
            (mouth::lurch, bowels::spurt, heart::pulse).chain().run_if(not(player_has(Stat::Calm))),
            gills::flood,
            gills::heal,
        )
            .chain()
            .in_set(Upkeep::Sites),
    )
    .add_systems(
        FixedUpdate,
        (throat::blow, stomach::burn, lungs::cough, air_bladder::burst, egg_cavity::kindle, egg_cavity::burn)
            .chain()
            .after(crate::action::combat::hazards::erupt)
            .in_set(Step::Suffer),
    )
    .add_systems(FixedUpdate, (mucus::slow_waders.in_set(Step::Modify), stomach::dissolve_torches.in_set(Step::Endure)))
    .add_observer(valves::open_by_effect)
    .add_plugins((veins::plugin, gills::plugin, heart::plugin, lungs::plugin, air_bladder::plugin, taunts::plugin));
}

/// Inserts the component that gives this kind of organ its effect.
pub fn give_its_effect(organ: &mut EntityCommands, kind: OrganKind) {
    match kind {
        OrganKind::Mouth => organ.insert(mouth::Tongue),
        OrganKind::Throat => organ.insert(throat::Wind),
        OrganKind::Stomach => organ.insert(stomach::Acid),
        OrganKind::Bowels => organ.insert(bowels::Ichor),
        OrganKind::Gills => organ.insert(gills::Floods),
        OrganKind::Lungs => organ.insert(lungs::Ticklish::default()),
        OrganKind::Heart => organ.insert(heart::Pulse),
        OrganKind::EggCavity => organ.insert(egg_cavity::Yolk::Still),
        OrganKind::AirBladder => organ.insert(air_bladder::Oxygen),
        // Its current is in its tiles.
        OrganKind::Veins => organ,
    };
}
