//! The Age of Spiders. Each season is a schedule, and one chapter.

pub mod crowning;
pub mod ending;
pub mod fall;
pub mod fight;
pub mod founding;
mod omens;
pub mod rooms;
pub mod spring;
pub mod summer;
pub mod winter;

use bevy::prelude::*;

use super::list::{AgeDef, Ages};
use crate::burrow::history::record::record_season_census;
use crate::burrow::model::calendar::{BurrowState, Era, Season, SpiderAgeEnding};
use crate::burrow::model::history_event::HistoryEvent;
use crate::burrow::model::rng::{CosmeticRng, RulesRng};
use crate::content::Rulebook;
use crate::rules::add_rule_schedule;
use ending::end_spider_age;
use founding::GivenNames;

/// The name of the stream of dice that the age is played with.
const STREAM: &str = "spiders";

pub fn plugin(app: &mut App) {
    Ages::add(
        app,
        AgeDef {
            begin: begin_spider_age,
            play_chapter: play_season,
            is_over: |world| world.resource::<BurrowState>().ending.is_some(),
        },
    );
    for season in Season::ALL {
        add_rule_schedule(app, season);
    }
    app.add_plugins((spring::plugin, summer::plugin, fall::plugin, winter::plugin, fight::plugin, crowning::plugin));
}

/// Starts the Age of Spiders: switches to its dice, and spawns the founders.
fn begin_spider_age(world: &mut World) {
    world.resource_mut::<BurrowState>().era = Era::Spiders;
    world.resource_mut::<RulesRng>().dice = world.resource::<BurrowState>().seed.dice(STREAM);
    world.insert_resource(GivenNames::default());
    world.run_system_cached(founding::spawn_founders).expect("the age has begun");
}

/// Plays the next season, and the End of the Spider Age if that was the last.
fn play_season(world: &mut World) {
    let age = world.resource::<BurrowState>();
    let (seed, date) = (age.seed.clone(), age.date);
    if let Some(dice) = seed.dice_if_forked_at(STREAM, date.0) {
        world.resource_mut::<RulesRng>().dice = dice;
    }
    if let Some(dice) = seed.dice_if_forked_at(CosmeticRng::STREAM, date.0) {
        world.insert_resource(CosmeticRng(dice));
    }

    world.run_system_cached(omens::apply_seed_marks).expect("the age has begun");
    run_season_rules(world);
    record_season_census(world);
    let mut age = world.resource_mut::<BurrowState>();
    match age.ending {
        Some(ending) => end_spider_age(world, ending),
        None => age.date.0 += 1,
    }
}

/// Runs the rules of the current season, which may end the age. It needs no history, and leaves the date alone.
pub fn run_season_rules(world: &mut World) {
    let date = world.resource::<BurrowState>().date;
    world.trigger(HistoryEvent::SeasonBegan);
    omens::strike_opening_omens(world);
    if world.resource::<BurrowState>().ending.is_none() {
        world.run_schedule(date.season());
    }
    let worn_out = date.year() >= world.resource::<Rulebook>().spiders.year_limit;
    let mut age = world.resource_mut::<BurrowState>();
    age.ending = age.ending.or(worn_out.then_some(SpiderAgeEnding::YearLimit));
    omens::settle_prophecy(world);
}
