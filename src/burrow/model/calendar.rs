//! The calendar: seasons, dates and eras, and how far a world has got.

use std::fmt;

use bevy::ecs::schedule::ScheduleLabel;
use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::rules::{Dice, Seed};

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

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Ending {
    WebOpened,
    LoneQueen,
    Extinct,
    YearLimit,
}

impl Ending {
    pub fn verdict(self) -> &'static str {
        match self {
            Self::WebOpened => "The Web was opened",
            Self::LoneQueen => "Only the Queen was left",
            Self::Extinct => "None was left",
            Self::YearLimit => "The age wore out",
        }
    }
}

impl Age {
    /// The stream of dice for something that is first rolled once the Age of Spiders is over.
    pub fn dice_afterward(&self, concern: &str) -> Dice {
        self.seed.dice_after(concern, self.date.0 + 1)
    }
}
