//! Benchmarks a tick of Act II with one fight's creatures, and with ten times as many.

use bevy::platform::time::Instant;
use bevy::prelude::*;
use serde_json::{Value, json};

use super::tenths;
use super::trials::{BEAST, keep_alive};
use crate::action::ai::creature::Creature;
use crate::campaign::{Historian, WorldSpec};
use crate::game::arranging::melee;
use crate::leviathan;
use crate::leviathan::messages::update_messages;
use crate::leviathan::sea::Boarding;
use crate::rules::despawn_all;

/// How many ticks are timed in each fight.
const TICKS: u32 = 600;

/// Times a small and a large fight, and returns their creature counts, microseconds a tick, and ratio as JSON.
pub(super) fn measure() -> Value {
    let [few, many] = [1, 10].map(fight);
    json!({"creatures": [few.0, many.0], "tick_us": [tenths(few.1), tenths(many.1)], "ratio": tenths(many.1 / few.1)})
}

/// Runs a windowless melee at `times` its usual size. Returns the creature count and mean microseconds a tick.
fn fight(times: usize) -> (usize, f64) {
    let (mut app, spec) = (App::new(), WorldSpec::standard(BEAST));
    let world = app.add_plugins(leviathan::plugin).world_mut();
    spec.dive(world, Historian::brief().bequest(&spec), Boarding::skipping(&spec.seed, &spec.rules));
    despawn_all::<Creature>(world);
    melee(world, times);
    let creatures = world.query::<&Creature>().iter(world).len();
    world.run_schedule(FixedUpdate);
    let began = Instant::now();
    for _ in 0..TICKS {
        keep_alive(world);
        world.run_schedule(FixedUpdate);
        update_messages(world);
    }
    (creatures, began.elapsed().as_secs_f64() * 1e6 / f64::from(TICKS))
}
