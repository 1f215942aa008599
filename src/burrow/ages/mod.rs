//! The ages of a world, each a plugin, and playing through them a chapter at a time.

mod disaster;
mod earth;
mod elders;
mod list;
pub mod monsters;
mod primordial;
pub mod spiders;

use bevy::prelude::*;

use super::history::record::History;
use super::model::BurrowEntity;
use super::model::calendar::{BurrowState, Date, Era};
use super::model::rng::{CosmeticRng, RulesRng};
use super::model::room::NextIds;
use crate::rules::{Seed, despawn_all, names};
use list::Ages;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((primordial::plugin, elders::plugin, spiders::plugin, disaster::plugin, monsters::plugin));
}

/// Clears away any earlier world, and plays this seed's as far as the founding of its burrow.
pub fn start_burrow_history(world: &mut World, seed: &Seed) {
    despawn_all::<BurrowEntity>(world);
    let mut fancy = seed.dice(CosmeticRng::STREAM);
    let name = names::burrow(&mut fancy);
    world.insert_resource(BurrowState {
        seed: seed.clone(),
        name,
        date: Date(0),
        ending: None,
        era: Era::Primordial,
        is_over: false,
    });
    world.insert_resource(RulesRng::new(seed.dice("primordial")));
    world.insert_resource(CosmeticRng(fancy));
    world.insert_resource(NextIds::default());
    world.insert_resource(History::default());
    world.flush();
    while world.resource::<BurrowState>().era != Era::Spiders {
        play_next_chapter(world);
    }
}

/// Plays the next chapter of the current age, and begins the next age if that was its last.
pub fn play_next_chapter(world: &mut World) {
    let Some(age) = Ages::current(world) else { return };
    let annals = world.resource::<History>();
    let chapter = if annals.entries.is_empty() { 0 } else { annals.last_chapter() + 1 };
    world.resource_mut::<RulesRng>().begin_chapter(chapter);
    (age.play_chapter)(world);
    if let Some(next) = Ages::current(world).filter(|_| (age.is_over)(world)) {
        (next.begin)(world);
    }
}
