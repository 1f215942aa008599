//! Organs, and what each does to those inside it.

pub mod gills;
mod stomach;

use bevy::prelude::*;

use super::OfTheLeviathan;
use crate::rules::book::{Air, OrganKind};

#[derive(Component, Clone, Copy, Debug, PartialEq, Eq)]
#[require(OfTheLeviathan)]
pub struct Organ {
    pub id: usize,
    pub kind: OrganKind,
}

/// The air in an organ just now.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq)]
pub struct OrganAir(pub Air);

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((stomach::plugin, gills::plugin));
}
