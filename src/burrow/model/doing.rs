//! What the monsters' rules tell. Each monster is as it was at the time.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::monster::{Monster, TokenKind};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Doing {
    /// An upheaval's caves have been filled.
    Settled,
    Arrived {
        monster: Monster,
        roll: u32,
    },
    Went {
        monster: Monster,
        path: Vec<Vec2>,
        purpose: Purpose,
        took: Vec<TokenKind>,
    },
    Webbed {
        monster: Monster,
    },
    Met(Meeting),
    Multiplied {
        monster: Monster,
    },
    Perished {
        monster: Monster,
        hazard: Hazard,
    },
    /// The last year is over.
    Closed,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Purpose {
    /// With the roll that set it going.
    Wandering(u32),
    Hunting,
    Gathering,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Meeting {
    /// The one who came, and the one who was there.
    pub monsters: [Monster; 2],
    /// Each one's roll and bonus, unless a web settled it.
    pub dice: Option<[(u32, u32); 2]>,
    pub verdict: Verdict,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Verdict {
    /// By the winner's place in the meeting.
    Won(usize),
    /// The loser was an ooze, and took the winner with it.
    Dissolved(usize),
    Tied,
}

impl Doing {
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

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Hazard {
    Lava,
    Plague,
    Fate,
}
