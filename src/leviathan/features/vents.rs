//! Vents: hazards that go off in turn, on a cache and round it.

use std::f32::consts::TAU;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::action::clock::Clock;
use crate::action::combat::hazards::{FloorHazard, trigger_due_hazards};
use crate::action::components::{InSite, Player, Position};
use crate::action::schedule::TickSet;
use crate::content::{FeatureId, Rulebook};

/// Vents keep still while the player is more than this many tiles away.
const ACTIVE_RANGE: f32 = 14.0;

/// On a cache: the feature whose vents are round it, until it is opened.
#[derive(Component, Clone, Copy, Serialize, Deserialize)]
pub struct Vents(pub FeatureId);

impl Vents {
    /// Where each vent is, when the cache is at `centre`.
    pub fn positions(self, centre: Vec2, rulebook: &Rulebook) -> Vec<Vec2> {
        let Some(def) = rulebook.features[&self.0].vents else { return Vec::new() };
        let spacing = 1.6 * rulebook.hazards[&def.hazard].radius;
        let bearing = |index: u32| centre.x + TAU * index as f32 / (def.spouts - 1) as f32;
        [centre]
            .into_iter()
            .chain((1..def.spouts).map(|index| centre + Vec2::from_angle(bearing(index)) * spacing))
            .collect()
    }
}

pub fn plugin(app: &mut App) {
    app.add_systems(FixedUpdate, erupt_vents.before(trigger_due_hazards).in_set(TickSet::Suffer));
}

/// Marks a hazard on each vent near the player whose turn has come.
pub(super) fn erupt_vents(
    player: Single<(&Position, &InSite), With<Player>>,
    mut commands: Commands,
    caches: Query<(&Vents, &Position, &InSite)>,
    (clock, rulebook): (Res<Clock>, Res<Rulebook>),
) {
    let (at, &inside) = *player;
    for (vents, centre, _) in
        caches.iter().filter(|(_, centre, place)| **place == inside && centre.distance(at.0) < ACTIVE_RANGE)
    {
        let Some(def) = rulebook.features[&vents.0].vents else { continue };
        for (index, vent) in vents.positions(centre.0, &rulebook).into_iter().enumerate() {
            if clock.after(def.every * index as f32 / def.spouts as f32).is_period_start(def.every) {
                commands.spawn((FloorHazard::from_id(def.hazard, &rulebook, *clock), Position(vent), inside));
            }
        }
    }
}
