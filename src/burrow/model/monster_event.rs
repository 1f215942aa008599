//! Events of the monsters' rules. Each holds a copy of the monster as it was at the time.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::monster::{Monster, TokenKind};

/// Something that a monster did or suffered, or a milestone of the monsters' rules.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum MonsterEvent {
    /// An upheaval's new caves have been stocked with monsters and tokens.
    Settled,
    Arrived {
        monster: Monster,
        roll: u32,
    },
    Went {
        monster: Monster,
        path: Vec<Vec2>,
        purpose: MovePurpose,
        took: Vec<TokenKind>,
    },
    Webbed {
        monster: Monster,
    },
    Met(MonsterFight),
    Multiplied {
        monster: Monster,
    },
    Perished {
        monster: Monster,
        hazard: MapHazard,
    },
    /// The last year is over.
    Closed,
}

/// Why a monster moved.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum MovePurpose {
    /// Wandering at random. Holds the roll that set it going.
    Wandering(u32),
    Hunting,
    Gathering,
}

/// The record of a fight between two monsters that met.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct MonsterFight {
    /// The one who came, and the one who was there.
    pub monsters: [Monster; 2],
    /// Each one's roll and bonus, unless a web settled it.
    pub dice: Option<[(u32, u32); 2]>,
    pub verdict: MonsterFightOutcome,
}

/// How a fight between two monsters ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum MonsterFightOutcome {
    /// Holds the winner's index in [`MonsterFight::monsters`].
    Won(usize),
    /// The loser was an ooze, and took the winner with it.
    Dissolved(usize),
    Tied,
}

impl MonsterEvent {
    /// The monsters that take part in the event: none, one or two.
    pub fn monsters(&self) -> impl Iterator<Item = &Monster> {
        match self {
            Self::Arrived { monster, .. }
            | Self::Went { monster, .. }
            | Self::Webbed { monster }
            | Self::Multiplied { monster }
            | Self::Perished { monster, .. } => std::slice::from_ref(monster),
            Self::Met(meeting) => &meeting.monsters[..],
            Self::Settled | Self::Closed => &[],
        }
        .iter()
    }
}

/// A feature of the map that kills a monster that enters it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum MapHazard {
    Lava,
    Plague,
    Fate,
}
