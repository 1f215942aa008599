//! How a run ends.

use bevy::prelude::*;

use crate::rules::book::Species;

/// Once this exists, the rules stop.
#[derive(Resource, Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Escaped,
    Died(Cause),
}

/// What did some harm.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    Drowned,
    DrownedAtSea,
    Acid,
    Creature(Species),
    Harpoon,
}

/// What the ending has to tell, beyond what the explorer carries.
#[derive(Resource, Clone, Copy, Debug, Default)]
pub struct Record {
    pub slain: u32,
}
