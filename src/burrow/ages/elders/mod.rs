//! The Elder Age: in some worlds, dwarves or dark elves dig before the spiders, and leave their halls to them.
//!
//! It has dice of its own, and needs the [`BurrowMap`], since it turns on where the ore is.

mod dark_elves;
mod dwarves;
mod hold;
#[cfg(test)]
mod tests;

use bevy::prelude::*;

use super::list::{AgeDef, Ages};
use crate::burrow::map::BurrowMap;
use crate::burrow::model::calendar::{BurrowState, Era};
use crate::burrow::model::rng::RulesRng;
use crate::content::{ElderPeople, Rulebook};
use hold::ElderHold;

pub fn plugin(app: &mut App) {
    let is_over = |world: &World| world.resource::<BurrowState>().era != Era::Primordial;
    Ages::add(app, AgeDef { begin: |_| {}, play_chapter: play_elder_age, is_over });
}

/// Rolls whether an elder people comes, and which, and plays its whole age.
fn play_elder_age(world: &mut World) {
    world.resource_mut::<BurrowState>().era = Era::Elders;
    if !world.contains_resource::<BurrowMap>() {
        return;
    }
    world.resource_mut::<RulesRng>().dice = world.resource::<BurrowState>().seed.dice("elders");
    let people = world.resource_scope(|world, mut rng: Mut<RulesRng>| {
        let rules = &world.resource::<Rulebook>().ages.elders;
        rng.chance("elders", rules.chance).then(|| *rules.peoples.row(rng.roll("people", rules.peoples.die())))
    });
    if let Some(people) = people {
        play_people(world, people);
    }
}

/// Plays one people's age, from its arrival to its end.
fn play_people(world: &mut World, people: ElderPeople) {
    let mut hold = ElderHold::new(world, people);
    let ending = match people {
        ElderPeople::Dwarves => dwarves::play(&mut hold),
        ElderPeople::DarkElves => dark_elves::play(&mut hold),
    };
    hold.abandon(ending);
}
