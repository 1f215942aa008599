//! The game clock, counted in fixed ticks, and the schedules that run once a tabletop round, turn and minute.

use bevy::ecs::schedule::ScheduleLabel;
use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::schedule::Step;
use crate::rules::add_rule_schedule;

/// Seconds in one fixed tick.
pub const TICK: f32 = 1.0 / 60.0;
/// Seconds of play in a tabletop combat round.
pub const ROUND: f32 = 2.0;
/// Seconds of play in a tabletop exploration turn.
pub const TURN: f32 = 5.0;
/// Seconds of play in a tabletop minute.
pub const MINUTE: f32 = 20.0;

/// The schedule that runs once every [`ROUND`].
#[derive(ScheduleLabel, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Round;

/// The schedule that runs once every [`TURN`].
#[derive(ScheduleLabel, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Turn;

/// The schedule that runs once every [`MINUTE`].
#[derive(ScheduleLabel, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Minute;

/// The system sets of [`EveryRound`], in order, so that its dice fall the same way each time.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Upkeep {
    Air,
    Poison,
    Creatures,
    /// What the sites themselves do.
    Sites,
    /// What follows from all the rest.
    Last,
}

/// A time in ticks since the dive began. As a resource it is the current time; as a value, a timestamp.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Clock(u32);

/// Converts seconds to the nearest whole number of ticks.
pub fn ticks(seconds: f32) -> u32 {
    (seconds / TICK).round() as u32
}

impl Clock {
    /// The time in seconds since the dive began.
    pub fn seconds(self) -> f32 {
        self.0 as f32 * TICK
    }

    /// The number of whole rounds since the dive began.
    pub fn rounds(self) -> u32 {
        self.0 / ticks(ROUND)
    }

    /// The clock as it will read that many seconds from now.
    pub fn after(self, seconds: f32) -> Self {
        Self(self.0 + ticks(seconds))
    }

    /// Seconds since `earlier`, negative if that is still to come.
    pub fn since(self, earlier: Self) -> f32 {
        (self.0 as f32 - earlier.0 as f32) * TICK
    }

    /// Seconds since a round, a turn or another `period` last began.
    pub fn into_period(self, period: f32) -> f32 {
        (self.0 % ticks(period)) as f32 * TICK
    }

    /// Seconds until an effect that is active for the last `rounds` of each `every` rounds begins, or 0 while it lasts.
    pub fn until_spell(self, rounds: u32, every: u32) -> f32 {
        ((every - rounds) as f32 * ROUND - self.into_period(every as f32 * ROUND)).max(0.0)
    }

    /// Whether this tick is an exact multiple of `period` seconds.
    pub fn strikes(self, period: f32) -> bool {
        self.0.is_multiple_of(ticks(period))
    }
}

pub fn plugin(app: &mut App) {
    add_rule_schedule(app, FixedUpdate);
    add_rule_schedule(app, Round);
    add_rule_schedule(app, Turn);
    add_rule_schedule(app, Minute);
    app.configure_sets(Round, (Upkeep::Air, Upkeep::Poison, Upkeep::Creatures, Upkeep::Sites, Upkeep::Last).chain())
        .add_systems(FixedUpdate, pass_time.in_set(Step::PassTime));
}

/// Adds a tick to the [`Clock`], and runs the round, turn and minute schedules that are due.
fn pass_time(world: &mut World) {
    let mut clock = world.resource_mut::<Clock>();
    clock.0 += 1;
    let now = *clock;
    for (period, schedule) in [(ROUND, Round.intern()), (TURN, Turn.intern()), (MINUTE, Minute.intern())] {
        if now.strikes(period) {
            world.run_schedule(schedule);
        }
    }
}
