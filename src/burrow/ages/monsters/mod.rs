//! The Age of Monsters, and whatever else lives or lies on the map outside the spiders' rules.
//!
//! All of it needs the [`BurrowMap`], since it turns on who is near whom.

mod adventurers;
mod alpha;
mod arrivals;
mod breeders;
mod castle;
mod conflict;
mod delvers;
mod landmarks;
mod looters;
mod movement;
mod ruin;
mod stocking;
mod territory;
#[cfg(test)]
mod tests;
mod wandering;

use bevy::ecs::schedule::ScheduleLabel;
use bevy::prelude::*;

use super::list::{AgeDef, Ages};
use crate::burrow::History;
use crate::burrow::map::BurrowMap;
use crate::burrow::model::calendar::{BurrowState, Era};
use crate::burrow::model::history_event::HistoryEvent;
use crate::burrow::model::monster_event::MonsterEvent;
use crate::burrow::model::rng::{CosmeticRng, RulesRng};
use crate::content::MonsterRole;
use crate::rules::add_rule_schedule;
pub(super) use ruin::Ruin;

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
    app.add_systems(MonsterYear, (arrivals::roll_arrivals, play_turns, end_age_if_decided).chain());
}

/// Turns the remaining spiders into monsters, and their treasures and loot into tokens. Does nothing with no map.
pub fn convert_burrow_to_ruin(world: &mut World) {
    if world.contains_resource::<BurrowMap>() {
        Ruin(world).convert_spiders_and_loot();
    }
}

/// Stocks an upheaval's new caves, and kills the monsters that its lava or plague reached. Does nothing with no map.
pub fn apply_upheaval_effects(world: &mut World) {
    if world.contains_resource::<BurrowMap>() {
        Ruin(world).stock_new_caves();
    }
}

/// Switches both random number generators to the Age of Monsters' streams.
fn begin_monster_age(world: &mut World) {
    let [rules, ways] =
        ["monsters", "monster ways"].map(|concern| world.resource::<BurrowState>().post_spider_dice(concern));
    world.resource_mut::<RulesRng>().dice = rules;
    world.insert_resource(CosmeticRng(ways));
}

/// Plays the next year of the Age of Monsters.
fn play_year(world: &mut World) {
    let year = if let Era::Monsters(last) = world.resource::<BurrowState>().era { last + 1 } else { 1 };
    world.resource_mut::<BurrowState>().era = Era::Monsters(year);
    world.trigger(HistoryEvent::SeasonBegan);
    world.run_schedule(MonsterYear);
}

/// Gives each monster and group its turn, in order of arrival.
fn play_turns(world: &mut World) {
    let mut ruin = Ruin(world);
    for (entity, monster) in ruin.all_monsters() {
        match monster.role() {
            _ if !ruin.is_alive(entity) => {}
            MonsterRole::Wanderer => ruin.play_wanderer(entity),
            MonsterRole::Delvers => ruin.play_delvers(entity),
            MonsterRole::Breeders => ruin.play_breeders(entity),
            MonsterRole::Alpha => ruin.play_alpha(entity),
            MonsterRole::Castle => ruin.play_castle(entity),
            MonsterRole::Temple => ruin.play_temple(entity),
            MonsterRole::Adventurers => ruin.play_adventurers(entity),
        }
    }
}

/// Ends the history if a group has enough loot, the castle has fallen, or this was the last year.
fn end_age_if_decided(world: &mut World) {
    let mut ruin = Ruin(world);
    let (enough, last_year) = (ruin.rules().winning_loot, ruin.rules().years);
    let victor = ruin.richest_group().filter(|&group| ruin.loot(group) >= enough);
    if let Some(victor) = victor {
        ruin.report(MonsterEvent::Triumphed { monster: ruin.monster(victor) });
    }
    let is_last_year = matches!(ruin.0.resource::<BurrowState>().era, Era::Monsters(year) if year >= last_year);
    if victor.is_some() || is_last_year || ruin.0.resource::<History>().has_castle_fallen() {
        ruin.carry_off_relics();
        ruin.0.resource_mut::<BurrowState>().is_over = true;
        ruin.report(MonsterEvent::Closed);
    }
}
