//! The Great Disaster, which follows the spiders. It is one chapter.

use bevy::prelude::*;

use super::earth::play_upheaval;
use super::list::{AgeDef, Ages};
use crate::burrow::map::BurrowMap;
use crate::burrow::model::calendar::{BurrowState, Era};
use crate::burrow::model::history_event::HistoryEvent;
use crate::burrow::model::rng::RulesRng;
use crate::burrow::patronage::Patronage;
use crate::content::{OmenKind, Rulebook};

pub fn plugin(app: &mut App) {
    let is_over = |world: &World| world.resource::<BurrowState>().era.is_after_spiders();
    Ages::add(app, AgeDef { begin: |_| {}, play_chapter: play_disaster, is_over });
}

/// Turns what the spiders left into monsters and tokens, then rolls the disaster. With no map, history ends here.
fn play_disaster(world: &mut World) {
    let has_a_map = world.contains_resource::<BurrowMap>();
    let mut age = world.resource_mut::<BurrowState>();
    (age.era, age.is_over) = (Era::Disaster, !has_a_map);
    world.resource_mut::<RulesRng>().dice = world.resource::<BurrowState>().post_spider_dice("disaster");
    super::monsters::convert_burrow_to_ruin(world);
    let Some(omen) = world.resource::<Patronage>().first_waiting(OmenKind::Disaster) else {
        return play_upheaval(world, |earth| earth.roll_disaster());
    };
    let chosen = world.resource::<Rulebook>().patron.disasters[omen.target as usize].disaster;
    world.trigger(HistoryEvent::omen_struck(omen, None));
    play_upheaval(world, |earth| earth.chosen_disaster(chosen));
}
