//! The one description of a world, from which the window, the exports and the bots all build it.

use std::sync::Arc;

use bevy::prelude::*;

use crate::content::Rulebook;
use crate::leviathan::bequest::Bequest;
use crate::leviathan::sea::DiveParty;
use crate::rules::Seed;

/// The seed and rules that together determine a world. It is cheap to clone.
#[derive(Resource, Clone)]
pub struct WorldSpec {
    pub seed: Seed,
    /// The standard rules, with any house rules and the difficulty applied.
    pub rules: Arc<Rulebook>,
}

impl WorldSpec {
    pub fn new(seed: Seed, rules: Rulebook) -> Self {
        Self { seed, rules: Arc::new(rules) }
    }

    /// A seed's world under the standard rules.
    pub fn standard(seed: impl Into<Seed>) -> Self {
        Self::new(seed.into(), Rulebook::default())
    }

    /// The world of the seed `steps` after this one, under the same rules.
    pub fn after(&self, steps: u64) -> Self {
        Self { seed: self.seed.after(steps), rules: self.rules.clone() }
    }

    /// The rules of Act II, in which each creature has the name that it has in this world.
    pub fn dive_rules(&self) -> Rulebook {
        Rulebook::clone(&self.rules).with_names_for(&self.seed)
    }

    /// Begins Act I in `world`, which has the burrow's plugins.
    pub fn start_burrow(&self, world: &mut World) {
        world.insert_resource(Rulebook::clone(&self.rules));
        crate::burrow::start_burrow_history(world, &self.seed);
    }

    /// Begins Act II in `world`, which has the Leviathan's plugins.
    pub fn start_dive(&self, world: &mut World, bequest: Bequest, boarding: DiveParty) {
        world.insert_resource(self.dive_rules());
        crate::leviathan::dive::start_dive(world, &self.seed, bequest, boarding);
    }
}
