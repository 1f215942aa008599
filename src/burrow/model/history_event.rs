//! The events that the burrow's rules trigger: who did what, where, why and with which dice.

use std::cmp::Ordering;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::calendar::SpiderAgeEnding;
use super::elder_event::ElderEvent;
use super::larder::TreasureId;
use super::monster_event::MonsterEvent;
use super::patron_event::{Omen, PatronEvent};
use super::room::{RoomId, RoomKind};
use super::spider::{SpiderId, SpiderRef};
use super::upheaval::Upheaval;
use crate::content::{HuntResult, OmenKind};
use crate::rules::Roll;

/// One event in the burrow's history. Each is triggered once its effects are in the world.
#[derive(Event, Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum HistoryEvent {
    /// The world begins. It is always the first event.
    Dawn,
    Upheaved(Upheaval),
    Elders(ElderEvent),
    Founded {
        founders: Vec<SpiderRef>,
    },
    SeasonBegan,
    Dug {
        room: RoomId,
        kind: RoomKind,
        treasure: Option<TreasureId>,
    },
    HauntGrew {
        room: RoomId,
    },
    EggSacsBurst {
        roll: u32,
        population: u32,
        brood: Vec<SpiderRef>,
        mother: SpiderId,
    },
    CameOfAge {
        spider: SpiderRef,
        pilgrim: bool,
    },
    Hunted {
        spider: SpiderRef,
        roll: u32,
        catch: HuntResult,
    },
    TreasureWoven {
        spider: SpiderRef,
        treasure: TreasureId,
    },
    QueenFed {
        queen: SpiderRef,
        roll: u32,
        eaten: u32,
    },
    WebStretched {
        tokens: u32,
        population: u32,
    },
    TributePaid {
        queen: SpiderRef,
        payers: Vec<SpiderId>,
    },
    Fought(SpiderFight),
    Moved {
        spider: SpiderRef,
    },
    Crowned {
        spider: SpiderRef,
        title: String,
    },
    AgeEnded {
        ending: SpiderAgeEnding,
        queen: Option<SpiderRef>,
    },
    /// The age has ended, and each sister has left the burrow or stayed.
    Parted {
        ending: SpiderAgeEnding,
        left: Vec<SpiderRef>,
        stayed: Vec<SpiderRef>,
    },
    /// An event of the monsters' rules.
    InTheRuin(MonsterEvent),
    Patron(PatronEvent),
}

impl HistoryEvent {
    /// The treasure that this event created, if any.
    pub fn created_treasure(&self) -> Option<TreasureId> {
        match self {
            Self::Dug { treasure, .. } => *treasure,
            Self::TreasureWoven { treasure, .. } | Self::Patron(PatronEvent::RelicFound { treasure, .. }) => {
                Some(*treasure)
            }
            _ => None,
        }
    }

    /// The event of an omen's taking effect.
    pub fn omen_struck(omen: Omen, spider: Option<SpiderRef>) -> Self {
        Self::Patron(PatronEvent::OmenStruck(omen, spider))
    }

    /// The omen of this kind that takes effect in this event, if one does.
    pub fn struck_omen(&self, kind: OmenKind) -> Option<Omen> {
        match self {
            Self::Patron(PatronEvent::OmenStruck(omen, _)) if omen.kind == kind => Some(*omen),
            _ => None,
        }
    }

    /// Whether the event names this spider as taking part.
    pub fn involves_spider(&self, id: SpiderId) -> bool {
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
            Self::Patron(event) => event.spider().is_some_and(|who| who.id == id),
            Self::InTheRuin(doing) => doing.monsters().any(|monster| monster.spider == Some(id)),
            _ => false,
        }
    }
}

/// Why two spiders fought.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum FightReason {
    /// A hunter turned on her sister.
    Hunger,
    /// They were tied for richest.
    Rivalry,
    /// The richest attacked the Queen.
    Challenge,
}

/// One spider's side of a fight: who she is, her roll and what is added to it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Fighter {
    pub who: SpiderRef,
    pub roll: u32,
    /// The size of her larder.
    pub larder: u32,
    /// The Queen's bonus, or 0.
    pub bonus: u32,
    /// What an omen adds.
    #[serde(default)]
    pub omen: u32,
}

impl Fighter {
    /// Her fight score: her roll, her larder's size and her bonuses.
    pub fn total(&self) -> u32 {
        self.roll + self.larder + self.bonus + self.omen
    }
}

/// The record of a fight between two spiders.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SpiderFight {
    pub quarrel: FightReason,
    pub attacker: Fighter,
    pub defender: Fighter,
}

impl SpiderFight {
    /// The winner and the loser, unless a tie killed both.
    pub fn outcome(&self) -> Option<(&SpiderRef, &SpiderRef)> {
        match self.attacker.total().cmp(&self.defender.total()) {
            Ordering::Greater => Some((&self.attacker.who, &self.defender.who)),
            Ordering::Less => Some((&self.defender.who, &self.attacker.who)),
            Ordering::Equal => None,
        }
    }

    /// Every way that the fight could go if `die` were thrown again for both, each with its chance.
    pub fn possible_throws(&self, die: Roll) -> impl Iterator<Item = (Self, f64)> {
        let throws = die.outcomes().flat_map(move |first| die.outcomes().map(move |second| (first, second)));
        throws.filter(|(first, second)| first.1 * second.1 > 0.0).map(|(first, second)| {
            let mut fight = self.clone();
            (fight.attacker.roll, fight.defender.roll) = (first.0, second.0);
            (fight, first.1 * second.1)
        })
    }

    /// Whether this spider wins.
    pub fn is_won_by(&self, spider: SpiderId) -> bool {
        self.outcome().is_some_and(|(winner, _)| winner.id == spider)
    }

    /// The fighters who die: the loser, or both.
    pub fn dead(&self) -> impl Iterator<Item = &SpiderRef> {
        [&self.attacker.who, &self.defender.who].into_iter().filter(|who| !self.is_won_by(who.id))
    }

    /// The difference between the two fighters' totals.
    pub fn margin(&self) -> u32 {
        self.attacker.total().abs_diff(self.defender.total())
    }

    /// Formats the two totals, the higher first: "9 to 7".
    pub fn score_text(&self) -> String {
        let totals = [self.attacker.total(), self.defender.total()];
        format!("{} to {}", totals[0].max(totals[1]), totals[0].min(totals[1]))
    }

    /// Whether the Queen lost to a challenger who survived.
    pub fn is_usurpation(&self) -> bool {
        self.outcome().is_some_and(|(_, loser)| loser.is_queen)
    }
}
