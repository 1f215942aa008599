//! The Age of Spiders. Each season is a schedule, and one chapter.

pub mod crowning;
pub mod ending;
pub mod fall;
pub mod fight;
pub mod founding;
pub mod rooms;
pub mod spring;
pub mod summer;
pub mod winter;

use bevy::prelude::*;

use super::list::{AgeDef, Ages};
use crate::burrow::history::annals::close_the_season;
use crate::burrow::model::calendar::{Age, Ending, Era, Season};
use crate::burrow::model::happening::Happening;
use crate::burrow::model::rng::{Fancy, RulesRng};
use crate::content::Rulebook;
use crate::rules::add_rule_schedule;
use ending::end_of_the_spider_age;
use founding::GivenNames;

/// The name of the stream of dice that the age is played with.
const STREAM: &str = "spiders";

pub fn plugin(app: &mut App) {
    Ages::add(
        app,
        AgeDef { begin, play_chapter: play_season, is_over: |world| world.resource::<Age>().ending.is_some() },
    );
    for season in Season::ALL {
        add_rule_schedule(app, season);
    }
    app.add_plugins((spring::plugin, summer::plugin, fall::plugin, winter::plugin, fight::plugin, crowning::plugin));
}

/// Starts the Age of Spiders: switches to its dice, and spawns the founders.
fn begin(world: &mut World) {
    world.resource_mut::<Age>().era = Era::Spiders;
    world.resource_mut::<RulesRng>().dice = world.resource::<Age>().seed.dice(STREAM);
    world.insert_resource(GivenNames::default());
    world.run_system_cached(founding::settle_the_founders).expect("the age has begun");
}

/// Plays the next season, and the End of the Spider Age if that was the last.
fn play_season(world: &mut World) {
    let age = world.resource::<Age>();
    let (seed, date) = (age.seed.clone(), age.date);
    if let Some(dice) = seed.rewoven_dice(STREAM, date.0) {
        world.resource_mut::<RulesRng>().dice = dice;
    }
    if let Some(dice) = seed.rewoven_dice(Fancy::CONCERN, date.0) {
        world.insert_resource(Fancy(dice));
    }

    world.trigger(Happening::SeasonBegan);
    world.run_schedule(date.season());
    close_the_season(world);

    let worn_out = date.year() >= world.resource::<Rulebook>().spiders.year_limit;
    let mut age = world.resource_mut::<Age>();
    age.ending = age.ending.or(worn_out.then_some(Ending::YearLimit));
    match age.ending {
        Some(ending) => end_of_the_spider_age(world, ending),
        None => age.date.0 += 1,
    }
}
