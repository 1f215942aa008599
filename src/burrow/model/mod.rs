//! The burrow's components and resources, and the events that every age shares. There are no rules here.

pub mod calendar;
pub mod elder_event;
pub mod history_event;
pub mod larder;
pub mod monster;
pub mod monster_event;
pub mod patron_event;
pub mod rng;
pub mod room;
pub mod spider;
pub mod upheaval;

use bevy::prelude::*;

/// Marks every entity of the burrow, so that the next founding can clear it away.
#[derive(Component, Default)]
pub struct BurrowEntity;
