//! The Great Disaster, which follows the spiders. It is one chapter.

use bevy::prelude::*;

use super::earth::upheave;
use super::list::{AgeDef, Ages};
use crate::burrow::map::Page;
use crate::burrow::model::calendar::{Age, Era};
use crate::burrow::model::rng::RulesRng;

pub fn plugin(app: &mut App) {
    let is_over = |world: &World| matches!(world.resource::<Age>().era, Era::Disaster | Era::Monsters(_));
    Ages::add(app, AgeDef { begin: |_| {}, play_chapter, is_over });
}

/// Turns what the spiders left into monsters and tokens, then rolls the disaster. With no map, history ends here.
fn play_chapter(world: &mut World) {
    let has_a_map = world.contains_resource::<Page>();
    let mut age = world.resource_mut::<Age>();
    (age.era, age.is_over) = (Era::Disaster, !has_a_map);
    world.resource_mut::<RulesRng>().dice = world.resource::<Age>().dice_afterward("disaster");
    super::monsters::inherit(world);
    upheave(world, |earth| earth.disaster());
}
