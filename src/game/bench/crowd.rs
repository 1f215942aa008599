//! Benchmarks a tick of Act II with one fight's creatures, and with ten times as many.

use bevy::platform::time::Instant;
use bevy::prelude::*;
use serde_json::{Value, json};

use super::benchmarks::{LEVIATHAN_SEED, keep_player_alive};
use super::round_to_tenths;
use crate::action::ai::creature::Creature;
use crate::campaign::{HeadlessBurrow, WorldSpec};
use crate::game::scene_setup::{give_perks, set_up_melee};
use crate::leviathan;
use crate::leviathan::messages::update_messages;
use crate::leviathan::sea::DiveParty;
use crate::rules::despawn_all;

/// How many ticks are timed in each fight.
const TIMED_TICKS: u32 = 600;
/// Perks that answer blows, so that effects are at work though the player only stands there.
const PERKS: &[&str] = &["salamander", "bad_blood", "pyre", "spatter"];

/// Times a small and a large fight, and returns their creature counts, microseconds a tick, and ratio as JSON.
pub(super) fn measure_tick_cost() -> Value {
    let [few, many] = [1, 10].map(time_fight_ticks);
    json!({"creatures": [few.0, many.0], "tick_us": [round_to_tenths(few.1), round_to_tenths(many.1)], "ratio": round_to_tenths(many.1 / few.1)})
}

/// Runs a windowless melee at `times` its usual size. Returns the creature count and mean microseconds a tick.
fn time_fight_ticks(times: usize) -> (usize, f64) {
    let (mut app, spec) = (App::new(), WorldSpec::standard(LEVIATHAN_SEED));
    let world = app.add_plugins(leviathan::plugin).world_mut();
    spec.start_dive(
        world,
        HeadlessBurrow::without_map().bequest(&spec),
        DiveParty::from_skipped_chase(&spec.seed, &spec.rules),
    );
    despawn_all::<Creature>(world);
    set_up_melee(world, times);
    give_perks(world, PERKS);
    let creatures = world.query::<&Creature>().iter(world).len();
    world.run_schedule(FixedUpdate);
    let began = Instant::now();
    for _ in 0..TIMED_TICKS {
        keep_player_alive(world);
        world.run_schedule(FixedUpdate);
        update_messages(world);
    }
    (creatures, began.elapsed().as_secs_f64() * 1e6 / f64::from(TIMED_TICKS))
}
