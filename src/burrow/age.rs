//! The calendar: which season comes next, and the dice that it is played with.

use std::fmt;

use bevy::ecs::schedule::ScheduleLabel;
use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::annals::close_the_season;
use super::ending::{Ending, end_of_the_spider_age};
use super::{Happening, ruin, upheaval};
use crate::rules::{Dice, Rulebook, Seed, add_rule_schedule};

/// Each season is also the label of its schedule.
#[derive(ScheduleLabel, Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Season {
    Spring,
    Summer,
    Fall,
    Winter,
}

impl Season {
    pub const ALL: [Self; 4] = [Self::Spring, Self::Summer, Self::Fall, Self::Winter];
}

/// How many seasons came before this one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Date(pub u32);

impl Date {
    pub fn year(self) -> u32 {
        self.0 / 4 + 1
    }

    pub fn season(self) -> Season {
        Season::ALL[self.0 as usize % 4]
    }
}

impl fmt::Display for Date {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "Year {}, {:?}", self.year(), self.season())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Era {
    Primordial,
    Spiders,
    Disaster,
    /// A year of the Age of Monsters, from 1.
    Monsters(u32),
}

#[derive(Resource, Debug, Serialize, Deserialize)]
pub struct Age {
    pub seed: Seed,
    pub name: String,
    /// The season being played, or the next to be. It stays on the last when the age ends.
    pub date: Date,
    pub ending: Option<Ending>,
    pub era: Era,
    /// The last year of the Age of Monsters has been played.
    pub is_over: bool,
}

/// The dice of the rules.
#[derive(Resource, Deref, DerefMut, Serialize, Deserialize)]
pub(super) struct Fate(pub Dice);

/// The dice of names, parentage and looks, which change no rule.
#[derive(Resource, Deref, DerefMut, Serialize, Deserialize)]
pub(super) struct Fancy(pub Dice);

impl Fate {
    pub const CONCERN: &str = "spiders";
}

impl Fancy {
    pub const CONCERN: &str = "spider names";
}

pub(super) fn plugin(app: &mut App) {
    for season in Season::ALL {
        add_rule_schedule(app, season);
    }
}

/// Plays whatever comes next: a season, the Great Disaster, or a year of monsters.
pub fn play_on(world: &mut World) {
    let age = world.resource::<Age>();
    match (age.ending, age.era) {
        _ if age.is_over => {}
        (None, _) => play_season(world),
        (_, Era::Primordial | Era::Spiders) => upheaval::strike(world),
        (_, Era::Disaster) => ruin::play_year(world, 1),
        (_, Era::Monsters(year)) => ruin::play_year(world, year + 1),
    }
}

/// Plays the next season, and the End of the Spider Age if that was the last.
fn play_season(world: &mut World) {
    let age = world.resource::<Age>();
    let (seed, date) = (age.seed.clone(), age.date);
    if let Some(dice) = seed.rewoven_dice(Fate::CONCERN, date.0) {
        world.insert_resource(Fate(dice));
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
