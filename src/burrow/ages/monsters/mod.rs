//! The Age of Monsters, and whatever else lives or lies on the map outside the spiders' rules.
//!
//! All of it needs the [`BurrowMap`], since it turns on who is near whom.

mod arrivals;

mod meeting;
mod ruin;
mod settling;
#[cfg(test)]
mod tests;
mod wandering;

use bevy::ecs::schedule::ScheduleLabel;
use bevy::prelude::*;

use super::list::{AgeDef, Ages};
use crate::burrow::map::Page;
use crate::burrow::model::calendar::{Age, Era};
use crate::burrow::model::doing::Doing;
use crate::burrow::model::happening::Happening;
use crate::burrow::model::rng::{Fancy, RulesRng};
use crate::content::Rulebook;
use crate::rules::add_rule_schedule;

/// The label of the schedule that plays one year of the Age of Monsters.
#[derive(ScheduleLabel, Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Year;

pub fn plugin(app: &mut App) {
    Ages::add(app, AgeDef { begin, play_chapter: play_year, is_over: |world| world.resource::<Age>().is_over });
    add_rule_schedule(app, Year);
    app.add_systems(Year, (arrivals::admit_a_band, wandering::take_turns).chain());
}

/// Turns the remaining spiders into monsters, and their treasures and loot into tokens. Does nothing with no map.
pub fn inherit(world: &mut World) {
    if world.contains_resource::<Page>() {
        world.run_system_cached(settling::inherit).expect("there is a page");
    }
}

/// Stocks an upheaval's new caves, and kills the monsters that its lava or plague reached. Does nothing with no map.
pub fn after_an_upheaval(world: &mut World) {
    if world.contains_resource::<Page>() {
        world.run_system_cached(settling::fill_the_new_caves).expect("there is a page");
    }
}

/// Switches both random number generators to the Age of Monsters' streams.
fn begin(world: &mut World) {
    let [rules, ways] = ["monsters", "monster ways"].map(|concern| world.resource::<Age>().dice_afterward(concern));
    world.resource_mut::<RulesRng>().dice = rules;
    world.insert_resource(Fancy(ways));
}

/// Plays the next year of the Age of Monsters, and ends the history if that was the last.
fn play_year(world: &mut World) {
    let year = if let Era::Monsters(last) = world.resource::<Age>().era { last + 1 } else { 1 };
    world.resource_mut::<Age>().era = Era::Monsters(year);
    world.trigger(Happening::SeasonBegan);
    world.run_schedule(Year);
    if year >= world.resource::<Rulebook>().ages.monsters.years {
        world.resource_mut::<Age>().is_over = true;
        world.trigger(Happening::InTheRuin(Doing::Closed));
    }
}
