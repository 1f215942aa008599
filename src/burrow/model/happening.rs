//! What the rules tell: who, where, why and the dice.

use std::cmp::Ordering;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::calendar::Ending;
use super::doing::Doing;
use super::larder::TreasureId;
use super::room::{RoomId, RoomKind};
use super::spider::{SpiderId, Who};
use super::upheaval::Upheaval;
use crate::content::Hunt;

/// Each is triggered once its effects are in the world.
#[derive(Event, Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Happening {
    Dawn,
    Upheaved(Upheaval),
    Founded { founders: Vec<Who> },
    SeasonBegan,
    Dug { room: RoomId, kind: RoomKind, treasure: Option<TreasureId> },
    HauntGrew { room: RoomId },
    EggSacsBurst { roll: u32, population: u32, brood: Vec<Who>, mother: SpiderId },
    CameOfAge { spider: Who, pilgrim: bool },
    Hunted { spider: Who, roll: u32, catch: Hunt },
    TreasureWoven { spider: Who, treasure: TreasureId },
    QueenFed { queen: Who, roll: u32, eaten: u32 },
    WebStretched { tokens: u32, population: u32 },
    TributePaid { queen: Who, payers: Vec<SpiderId> },
    Fought(Fight),
    Moved { spider: Who },
    Crowned { spider: Who, title: String },
    AgeEnded { ending: Ending, queen: Option<Who> },
    Parted { ending: Ending, left: Vec<Who>, stayed: Vec<Who> },
    InTheRuin(Doing),
}

impl Happening {
    /// The treasure that it made.
    pub fn treasure(&self) -> Option<TreasureId> {
        match self {
            Self::Dug { treasure, .. } => *treasure,
            Self::TreasureWoven { treasure, .. } => Some(*treasure),
            _ => None,
        }
    }

    /// Whether a spider has a part in it, by name.
    pub fn concerns(&self, id: SpiderId) -> bool {
        match self {
            Self::Founded { founders: all } | Self::EggSacsBurst { brood: all, .. } => {
                all.iter().any(|who| who.id == id)
            }
            Self::CameOfAge { spider: who, .. }
            | Self::Hunted { spider: who, .. }
            | Self::TreasureWoven { spider: who, .. }
            | Self::QueenFed { queen: who, .. }
            | Self::TributePaid { queen: who, .. }
            | Self::Moved { spider: who }
            | Self::Crowned { spider: who, .. }
            | Self::AgeEnded { queen: Some(who), .. } => who.id == id,
            Self::Fought(fight) => fight.attacker.who.id == id || fight.defender.who.id == id,
            Self::Parted { left, stayed, .. } => left.iter().chain(stayed).any(|who| who.id == id),
            Self::InTheRuin(doing) => doing.monsters().any(|monster| monster.spider == Some(id)),
            _ => false,
        }
    }
}

/// Why two spiders fought.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Quarrel {
    /// A hunter turned on her sister.
    Hunger,
    /// They were tied for richest.
    Rivalry,
    /// The richest attacked the Queen.
    Challenge,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Fighter {
    pub who: Who,
    pub roll: u32,
    pub larder: u32,
    pub bonus: u32,
}

impl Fighter {
    pub fn total(&self) -> u32 {
        self.roll + self.larder + self.bonus
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Fight {
    pub quarrel: Quarrel,
    pub attacker: Fighter,
    pub defender: Fighter,
}

impl Fight {
    /// The winner and the loser, unless a tie killed both.
    pub fn outcome(&self) -> Option<(&Who, &Who)> {
        match self.attacker.total().cmp(&self.defender.total()) {
            Ordering::Greater => Some((&self.attacker.who, &self.defender.who)),
            Ordering::Less => Some((&self.defender.who, &self.attacker.who)),
            Ordering::Equal => None,
        }
    }

    pub fn margin(&self) -> u32 {
        self.attacker.total().abs_diff(self.defender.total())
    }

    /// "9 to 7", the higher first.
    pub fn score(&self) -> String {
        let totals = [self.attacker.total(), self.defender.total()];
        format!("{} to {}", totals[0].max(totals[1]), totals[0].min(totals[1]))
    }

    pub fn is_usurpation(&self) -> bool {
        self.outcome().is_some_and(|(_, loser)| loser.is_queen)
    }
}
