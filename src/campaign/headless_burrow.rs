//! Plays Act I with no window.

use std::sync::Arc;

use bevy::prelude::*;

use super::bequest::build_bequest;
use super::world_spec::WorldSpec;
use crate::burrow;
use crate::leviathan::bequest::Bequest;

/// Plays burrows with no window, one after another.
pub struct HeadlessBurrow(pub World);

impl HeadlessBurrow {
    /// A runner that plays each burrow only as far as the Great Disaster, with no map, which is quick.
    pub fn without_map() -> Self {
        Self(std::mem::take(App::new().add_plugins(burrow::plugin).world_mut()))
    }

    /// A runner that plays each burrow on its map, to the last year of the monsters.
    pub fn with_map() -> Self {
        Self(std::mem::take(App::new().add_plugins((burrow::plugin, burrow::map::plugin)).world_mut()))
    }

    /// Plays a burrow as far as its founding.
    pub fn start(&mut self, spec: &WorldSpec) {
        // A batch shares one rulebook, which takes as long to copy as a few years take to play.
        if self.0.get_resource::<WorldSpec>().is_some_and(|last| Arc::ptr_eq(&last.rules, &spec.rules)) {
            burrow::start_burrow_history(&mut self.0, &spec.seed);
        } else {
            spec.start_burrow(&mut self.0);
            self.0.insert_resource(spec.clone());
        }
    }

    /// Plays a burrow to its end, and returns the world that holds it.
    pub fn play(&mut self, spec: &WorldSpec) -> &World {
        self.start(spec);
        burrow::play_remaining_chapters(&mut self.0);
        // No frame ever ends here, so nothing else would forget the despawned.
        self.0.clear_trackers();
        &self.0
    }

    /// Plays a burrow to its end, and returns what it leaves to its Leviathan.
    pub fn bequest(&mut self, spec: &WorldSpec) -> Bequest {
        let world = self.play(spec);
        build_bequest(world.resource(), world.resource(), world.resource())
    }
}
