//! Tabletop time, in ticks.

use bevy::ecs::schedule::ScheduleLabel;
use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::schedule::Step;
use crate::rules::add_rule_schedule;

/// Seconds in a tick, a round, an exploration turn and a minute.
pub const TICK: f32 = 1.0 / 60.0;
pub const ROUND: f32 = 2.0;
pub const TURN: f32 = 5.0;
pub const MINUTE: f32 = 20.0;

#[derive(ScheduleLabel, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Round;

#[derive(ScheduleLabel, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Turn;

#[derive(ScheduleLabel, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Minute;

/// The parts of a round, in order, so that its dice fall the same way each time.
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

/// Ticks since the dive.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Clock(u32);

pub fn ticks(seconds: f32) -> u32 {
    (seconds / TICK).round() as u32
}

impl Clock {
    pub fn seconds(self) -> f32 {
        self.0 as f32 * TICK
    }

    /// Whole rounds gone by.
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

    /// Seconds until the last `rounds` of each `every` begin, or 0 during them.
    pub fn until_spell(self, rounds: u32, every: u32) -> f32 {
        ((every - rounds) as f32 * ROUND - self.into_period(every as f32 * ROUND)).max(0.0)
    }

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
