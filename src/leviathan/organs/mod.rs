//! Organs, and what each does to those inside it. An effect is a component on the organ.

pub mod air_bladder;
pub(super) mod bowels;
pub mod egg_cavity;
pub mod gills;
pub mod heart;
pub mod lungs;
pub(super) mod mouth;
pub(super) mod stomach;
mod taunts;
#[cfg(test)]
mod tests;
pub mod throat;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::clock::{Round, Upkeep};
use super::stirring::Restless;
use super::thread::powers::carries;
use super::{OfTheLeviathan, Step};
use crate::rules::book::{Air, OrganKind, Power};

/// The air in an organ or a wreck just now.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[require(OfTheLeviathan, Restless)]
pub struct OrganAir(pub Air);

/// The effects that go off by themselves, and would take dice that a test has loaded for something else.
#[cfg(test)]
pub(super) type Effects = (mouth::Tongue, throat::Wind, bowels::Ichor, lungs::Ticklish, heart::Pulse);

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Round,
        (
            (mouth::lurch, bowels::spurt, heart::pulse).chain().run_if(not(carries(Power::Lullaby))),
            gills::flood,
            gills::heal,
        )
            .chain()
            .in_set(Upkeep::Organs),
    )
    .add_systems(
        FixedUpdate,
        (throat::blow, stomach::burn, lungs::cough, air_bladder::burst, egg_cavity::kindle, egg_cavity::burn)
            .chain()
            .after(super::hazards::erupt)
            .in_set(Step::Suffer),
    )
    .add_plugins((gills::plugin, heart::plugin, lungs::plugin, air_bladder::plugin, taunts::plugin));
}

pub(super) fn give_its_effect(organ: &mut EntityCommands, kind: OrganKind) {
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
