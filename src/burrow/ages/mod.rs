//! The ages of a world, each a plugin, and playing through them a chapter at a time.

mod disaster;
mod earth;
mod list;
pub mod monsters;
mod primordial;
pub mod spiders;

use bevy::prelude::*;

use super::history::annals::Annals;
use super::model::OfTheBurrow;
use super::model::calendar::{Age, Date, Era};
use super::model::rng::{Fancy, RulesRng};
use super::model::room::Numbering;
use crate::rules::{Seed, despawn_all, names};
use list::Ages;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((primordial::plugin, spiders::plugin, disaster::plugin, monsters::plugin));
}

/// Clears away any earlier world, and plays this seed's as far as the founding of its burrow.
pub fn found(world: &mut World, seed: &Seed) {
    despawn_all::<OfTheBurrow>(world);
    let mut fancy = seed.dice(Fancy::CONCERN);
    let name = names::burrow(&mut fancy);
    world.insert_resource(Age {
        seed: seed.clone(),
        name,
        date: Date(0),
        ending: None,
        era: Era::Primordial,
        is_over: false,
    });
    world.insert_resource(RulesRng::new(seed.dice("primordial")));
    world.insert_resource(Fancy(fancy));
    world.insert_resource(Numbering::default());
    world.insert_resource(Annals::default());
    while world.resource::<Age>().era != Era::Spiders {
        play_on(world);
    }
}

/// Plays the next chapter of the current age, and begins the next age if that was its last.
pub fn play_on(world: &mut World) {
    let Some(age) = Ages::current(world) else { return };
    let annals = world.resource::<Annals>();
    let chapter = if annals.entries.is_empty() { 0 } else { annals.last_chapter() + 1 };
    world.resource_mut::<RulesRng>().begin_chapter(chapter);
    (age.play_chapter)(world);
    if let Some(next) = Ages::current(world).filter(|_| (age.is_over)(world)) {
        (next.begin)(world);
    }
}
