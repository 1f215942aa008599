//! The Age of Monsters, and whatever else lives or lies on the page outside the spiders' rules.
//!
//! All of it needs the [`Page`], since it turns on who is near whom.

mod arrivals;
mod doing;
mod meeting;
mod monster;
mod settling;
#[cfg(test)]
mod tests;
mod wandering;

use bevy::ecs::schedule::ScheduleLabel;
use bevy::prelude::*;

pub use doing::{Doing, Meeting, Purpose, Verdict};
pub(super) use monster::{CarriedBy, Carries};
pub use monster::{Monster, MonsterId, Token, TokenKind, Trace, TraceKind};

use super::page::Page;
use super::{Age, Era, Happening};
use crate::rules::{Rulebook, add_rule_schedule};

/// A year of the Age of Monsters.
#[derive(ScheduleLabel, Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Year;

pub(super) fn plugin(app: &mut App) {
    add_rule_schedule(app, Year);
    app.add_systems(Year, (arrivals::admit_a_band, wandering::take_turns).chain());
}

/// What the spiders left becomes monsters and tokens.
pub(super) fn inherit(world: &mut World) {
    if world.contains_resource::<Page>() {
        world.run_system_cached(settling::inherit).expect("there is a page");
    }
}

/// Fills the new caves, and kills those whom lava or plague has reached.
pub(super) fn after_an_upheaval(world: &mut World) {
    if world.contains_resource::<Page>() {
        world.run_system_cached(settling::fill_the_new_caves).expect("there is a page");
    }
}

pub(super) fn play_year(world: &mut World, year: u32) {
    world.resource_mut::<Age>().era = Era::Monsters(year);
    world.trigger(Happening::SeasonBegan);
    world.run_schedule(Year);
    if year >= world.resource::<Rulebook>().ages.monsters.years {
        world.resource_mut::<Age>().is_over = true;
        world.trigger(Happening::InTheRuin(Doing::Closed));
    }
}

fn tell(commands: &mut Commands, doing: Doing) {
    commands.trigger(Happening::InTheRuin(doing));
}
