//! Events of the Elder Age, in which dwarves or dark elves dig before the spiders.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::content::{ElderPeople, HallKind};

/// Something that an elder people did or suffered.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ElderEvent {
    pub people: ElderPeople,
    /// The year of their age, from 1.
    pub year: u32,
    /// How many dwarves there are, or how many live in the dark elves' city.
    pub population: u32,
    pub deed: ElderDeed,
}

/// What happened in an [`ElderEvent`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum ElderDeed {
    Built(HallKind, HallSite),
    /// The slaves rose. Holds the roll and the number of the nobles, and then of the slaves.
    Revolt([(u32, u32); 2]),
    Ended(ElderEnding),
}

/// Where a room or tunnel that the spiders did not dig lies, in tiles.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct HallSite {
    /// The room, unless it is only a tunnel.
    pub area: Option<Rect>,
    /// The tunnel that leads to it.
    pub path: Vec<Vec2>,
}

impl HallSite {
    /// The middle of the room, or else the end of the tunnel.
    pub fn centre(&self) -> Vec2 {
        self.area.map_or(self.path[self.path.len() - 1], |area| area.center())
    }
}

/// How the Elder Age ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum ElderEnding {
    DugTooDeep,
    OutOfOre,
    /// The dark elves' city grew too large.
    Overgrown,
    ReachedSurface,
    /// The age reached its last year, or nobody was left.
    Dwindled,
}

/// Whether the slaves won a revolt with these rolls and numbers. The nobles win a tie.
pub fn slaves_won([nobles, slaves]: [(u32, u32); 2]) -> bool {
    slaves.0 + slaves.1 > nobles.0 + nobles.1
}
