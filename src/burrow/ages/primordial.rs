//! The Primordial Age: what the earth does before anyone lives in it. It is one chapter.

use bevy::prelude::*;

use super::earth::upheave;
use super::list::{AgeDef, Ages};
use crate::burrow::history::annals::Annals;
use crate::burrow::model::happening::Happening;
use crate::content::Rulebook;

pub fn plugin(app: &mut App) {
    let is_over = |world: &World| !world.resource::<Annals>().entries.is_empty();
    Ages::add(app, AgeDef { begin: |_| {}, play_chapter, is_over });
}

/// Triggers the world's first event, then rolls each primordial upheaval.
fn play_chapter(world: &mut World) {
    world.trigger(Happening::Dawn);
    world.flush();
    for _ in 0..world.resource::<Rulebook>().ages.primordial.rolls {
        upheave(world, |earth| earth.primordial());
    }
}
