//! What a tick of Act II costs with a fight's creatures, and with ten times as many.

use bevy::platform::time::Instant;
use bevy::prelude::*;
use serde_json::{Value, json};

use super::tenths;
use super::trials::{BEAST, keep_alive};
use crate::game::arranging::melee;
use crate::legacy::Historian;
use crate::leviathan::creatures::Creature;
use crate::leviathan::sea::Boarding;
use crate::leviathan::{self, News};
use crate::rules::{Rulebook, despawn_all};

const TICKS: u32 = 600;

pub(super) fn measure() -> Value {
    let [few, many] = [1, 10].map(fight);
    json!({"creatures": [few.0, many.0], "tick_us": [tenths(few.1), tenths(many.1)], "ratio": tenths(many.1 / few.1)})
}

/// How many creatures there are, and the mean microseconds of a tick.
fn fight(times: usize) -> (usize, f64) {
    let (mut app, seed, rulebook) = (App::new(), BEAST.into(), Rulebook::standard());
    let world = app.add_plugins(leviathan::plugin).world_mut();
    leviathan::dive(world, &seed, Historian::brief(rulebook).bequest(&seed), Boarding::skipping(&seed, rulebook));
    despawn_all::<Creature>(world);
    melee(world, times);
    let creatures = world.query::<&Creature>().iter(world).len();
    world.run_schedule(FixedUpdate);
    let began = Instant::now();
    for _ in 0..TICKS {
        keep_alive(world);
        world.run_schedule(FixedUpdate);
        world.resource_mut::<Messages<News>>().update();
    }
    (creatures, began.elapsed().as_secs_f64() * 1e6 / f64::from(TICKS))
}
