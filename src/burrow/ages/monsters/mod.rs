//! The Age of Monsters, and whatever else lives or lies on the map outside the spiders' rules.
//!
//! All of it needs the [`BurrowMap`], since it turns on who is near whom.

mod arrivals;

mod fight;
mod ruin;
mod stocking;
#[cfg(test)]
mod tests;
mod wandering;

use bevy::ecs::schedule::ScheduleLabel;
use bevy::prelude::*;

use super::list::{AgeDef, Ages};
use crate::burrow::map::BurrowMap;
use crate::burrow::model::calendar::{BurrowState, Era};
use crate::burrow::model::history_event::HistoryEvent;
use crate::burrow::model::monster_event::MonsterEvent;
use crate::burrow::model::rng::{CosmeticRng, RulesRng};
use crate::content::Rulebook;
use crate::rules::add_rule_schedule;

/// The label of the schedule that plays one year of the Age of Monsters.
#[derive(ScheduleLabel, Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct MonsterYear;

pub fn plugin(app: &mut App) {
    Ages::add(
        app,
        AgeDef {
            begin: begin_monster_age,
            play_chapter: play_year,
            is_over: |world| world.resource::<BurrowState>().is_over,
        },
    );
    add_rule_schedule(app, MonsterYear);
    app.add_systems(MonsterYear, (arrivals::roll_monster_arrivals, wandering::queue_monster_turns).chain());
}

/// Turns the remaining spiders into monsters, and their treasures and loot into tokens. Does nothing with no map.
pub fn convert_burrow_to_ruin(world: &mut World) {
    if world.contains_resource::<BurrowMap>() {
        world.run_system_cached(stocking::convert_spiders_and_loot).expect("there is a page");
    }
}

/// Stocks an upheaval's new caves, and kills the monsters that its lava or plague reached. Does nothing with no map.
pub fn apply_upheaval_effects(world: &mut World) {
    if world.contains_resource::<BurrowMap>() {
        world.run_system_cached(stocking::stock_new_caves).expect("there is a page");
    }
}

/// Switches both random number generators to the Age of Monsters' streams.
fn begin_monster_age(world: &mut World) {
    let [rules, ways] =
        ["monsters", "monster ways"].map(|concern| world.resource::<BurrowState>().post_spider_dice(concern));
    world.resource_mut::<RulesRng>().dice = rules;
    world.insert_resource(CosmeticRng(ways));
}

/// Plays the next year of the Age of Monsters, and ends the history if that was the last.
fn play_year(world: &mut World) {
    let year = if let Era::Monsters(last) = world.resource::<BurrowState>().era { last + 1 } else { 1 };
    world.resource_mut::<BurrowState>().era = Era::Monsters(year);
    world.trigger(HistoryEvent::SeasonBegan);
    world.run_schedule(MonsterYear);
    if year >= world.resource::<Rulebook>().ages.monsters.years {
        world.resource_mut::<BurrowState>().is_over = true;
        world.trigger(HistoryEvent::InTheRuin(MonsterEvent::Closed));
    }
}
