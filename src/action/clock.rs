//! The game clock, counted in fixed ticks, and the schedules that run once a tabletop round, turn and minute.

use bevy::ecs::schedule::ScheduleLabel;
use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::schedule::TickSet;
use crate::rules::add_rule_schedule;

/// Seconds in one fixed tick.
pub const TICK: f32 = 1.0 / 60.0;
pub use crate::content::table_terms::ROUND;
/// Seconds of play in a tabletop exploration turn.
pub const TURN: f32 = 5.0;
/// Seconds of play in a tabletop minute.
pub const MINUTE: f32 = 20.0;

/// The schedule that runs once every [`ROUND`].
#[derive(ScheduleLabel, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct EveryRound;

/// The schedule that runs once every [`TURN`].
#[derive(ScheduleLabel, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct EveryTurn;

/// The schedule that runs once every [`MINUTE`].
#[derive(ScheduleLabel, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct EveryMinute;

/// The system sets of [`EveryRound`], in order, so that its dice fall the same way each time.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum RoundSet {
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
pub fn seconds_to_ticks(seconds: f32) -> u32 {
    (seconds / TICK).round() as u32
}

impl Clock {
    /// The time in seconds since the dive began.
    pub fn seconds(self) -> f32 {
        self.0 as f32 * TICK
    }

    /// The number of whole rounds since the dive began.
    pub fn rounds(self) -> u32 {
        self.0 / seconds_to_ticks(ROUND)
    }

    /// The clock as it will read that many seconds from now.
    pub fn after(self, seconds: f32) -> Self {
        Self(self.0 + seconds_to_ticks(seconds))
    }

    /// Seconds since `earlier`, negative if that is still to come.
    pub fn since(self, earlier: Self) -> f32 {
        (self.0 as f32 - earlier.0 as f32) * TICK
    }

    /// Seconds since a round, a turn or another `period` last began.
    pub fn seconds_into_period(self, period: f32) -> f32 {
        (self.0 % seconds_to_ticks(period)) as f32 * TICK
    }

    /// Seconds until an effect that is active for the last `rounds` of each `every` rounds begins, or 0 while it lasts.
    pub fn seconds_until_active(self, rounds: u32, every: u32) -> f32 {
        ((every - rounds) as f32 * ROUND - self.seconds_into_period(every as f32 * ROUND)).max(0.0)
    }

    /// Whether this tick is an exact multiple of `period` seconds.
    pub fn is_period_start(self, period: f32) -> bool {
        self.0.is_multiple_of(seconds_to_ticks(period))
    }
}

pub fn plugin(app: &mut App) {
    add_rule_schedule(app, FixedUpdate);
    add_rule_schedule(app, EveryRound);
    add_rule_schedule(app, EveryTurn);
    add_rule_schedule(app, EveryMinute);
    app.configure_sets(
        EveryRound,
        (RoundSet::Air, RoundSet::Poison, RoundSet::Creatures, RoundSet::Sites, RoundSet::Last).chain(),
    )
    .add_systems(FixedUpdate, advance_clock.in_set(TickSet::PassTime));
}

/// Adds a tick to the [`Clock`], and runs the round, turn and minute schedules that are due.
fn advance_clock(world: &mut World) {
    let mut clock = world.resource_mut::<Clock>();
    clock.0 += 1;
    let now = *clock;
    for (period, schedule) in [(ROUND, EveryRound.intern()), (TURN, EveryTurn.intern()), (MINUTE, EveryMinute.intern())]
    {
        if now.is_period_start(period) {
            world.run_schedule(schedule);
        }
    }
}
