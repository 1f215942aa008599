//! The Primordial Age: what the earth does before anyone lives in it. It is one chapter.

use bevy::prelude::*;

use super::earth::play_upheaval;
use super::list::{AgeDef, Ages};
use crate::burrow::history::record::History;
use crate::burrow::model::history_event::HistoryEvent;
use crate::content::Rulebook;

pub fn plugin(app: &mut App) {
    let is_over = |world: &World| !world.resource::<History>().entries.is_empty();
    Ages::add(app, AgeDef { begin: |_| {}, play_chapter: play_primordial_age, is_over });
}

/// Triggers the world's first event, then rolls each primordial upheaval.
fn play_primordial_age(world: &mut World) {
    world.trigger(HistoryEvent::Dawn);
    world.flush();
    for _ in 0..world.resource::<Rulebook>().ages.primordial.rolls {
        play_upheaval(world, |earth| earth.roll_primordial());
    }
}
