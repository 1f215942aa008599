//! The calendar: seasons, dates and eras, and how far a world has got.

use std::fmt;

use bevy::ecs::schedule::ScheduleLabel;
use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::rules::{Dice, Seed};

/// A season of the Age of Spiders. Each is also the label of the schedule that plays it.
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

/// A date in the Age of Spiders, as the number of seasons that came before it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Date(pub u32);

impl Date {
    /// The year, counted from 1.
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

/// Which age of the burrow's history a moment belongs to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Era {
    Primordial,
    /// The time of the dwarves or dark elves.
    Elders,
    Spiders,
    Disaster,
    /// A year of the Age of Monsters, from 1.
    Monsters(u32),
}

impl Era {
    pub fn is_before_spiders(self) -> bool {
        matches!(self, Self::Primordial | Self::Elders)
    }

    pub fn is_after_spiders(self) -> bool {
        matches!(self, Self::Disaster | Self::Monsters(_))
    }
}

/// The burrow's seed and name, and how far its history has been played.
#[derive(Resource, Debug, Serialize, Deserialize)]
pub struct BurrowState {
    pub seed: Seed,
    pub name: String,
    /// The season being played, or the next to be. It stays on the last when the age ends.
    pub date: Date,
    /// How the Age of Spiders ended, once it has.
    pub ending: Option<SpiderAgeEnding>,
    pub era: Era,
    /// The last year of the Age of Monsters has been played.
    pub is_over: bool,
}

/// How the Age of Spiders ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum SpiderAgeEnding {
    WebOpened,
    LoneQueen,
    Extinct,
    YearLimit,
}

impl SpiderAgeEnding {
    /// A short sentence for the player, such as "The Web was opened".
    pub fn description(self) -> &'static str {
        match self {
            Self::WebOpened => "The Web was opened",
            Self::LoneQueen => "Only the Queen was left",
            Self::Extinct => "None was left",
            Self::YearLimit => "The age wore out",
        }
    }
}

impl BurrowState {
    /// Derives the named random stream for something that is first rolled once the Age of Spiders is over.
    pub fn post_spider_dice(&self, concern: &str) -> Dice {
        self.seed.dice_after(concern, self.date.0 + 1)
    }
}
