//! Events of the monsters' rules. Each holds a copy of the monster as it was at the time.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::elder_event::HallSite;
use super::larder::TreasureId;
use super::monster::{Monster, TokenKind};
use crate::content::{Landmark, MonsterKind};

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
    /// A group's people, loot or territory changed, other than in a conflict.
    Changed {
        monster: Monster,
        changes: Vec<GroupChange>,
    },
    /// A special feature appeared. A room has a builder.
    Appeared {
        landmark: Landmark,
        site: HallSite,
        builder: Option<Monster>,
    },
    /// A looter came, and took a relic from its holder or from the floor.
    Stole {
        monster: Monster,
        treasure: TreasureId,
        holder: Option<Monster>,
    },
    /// It went up out of the ruin with all that it carried: soldiers to their castle, and others towards the sea.
    Left {
        monster: Monster,
        path: Vec<Vec2>,
        carried: Vec<TokenKind>,
    },
    /// A group has enough loot to end the age.
    Triumphed {
        monster: Monster,
    },
    /// The last year is over.
    Closed,
}

/// One thing that happened to a group in its turn.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum GroupChange {
    Grew,
    /// It lost one for want of loot.
    Starved,
    /// Some went off as a colony.
    Split,
    Spread,
    Mined,
    Spent,
    /// A shrine gave it back one of its dead.
    Healed,
    Took(Vec<TokenKind>),
}

/// Why a monster moved.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum MovePurpose {
    /// Wandering at random. Holds the roll that set it going.
    Wandering(u32),
    Hunting,
    Gathering,
    /// Delvers, along the tunnels.
    Spreading,
    /// Delvers, through the rock.
    Digging,
    /// An alpha predator with nothing to do.
    Roaming,
    Retreating,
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

/// How a fight between two monsters ended. Each number is the winner's index in [`MonsterFight::monsters`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum MonsterFightOutcome {
    /// The loser is dead, to the last of them.
    Won(usize),
    /// The loser was an ooze, and took the winner with it.
    Dissolved(usize),
    /// Both are dead.
    Tied,
    /// The loser lost one of its number.
    Wounded(usize),
    /// One of the loser's number joined the winner.
    Converted(usize),
    Robbed(usize),
    /// The loser was an alpha predator, and moved off.
    DrivenOff(usize),
    /// Each lost one of its number.
    Bloodied,
    /// Neither lost anything.
    Standoff,
}

impl MonsterEvent {
    /// The monsters that take part in the event: none, one or two.
    pub fn monsters(&self) -> impl Iterator<Item = &Monster> {
        let pair = match self {
            Self::Arrived { monster, .. }
            | Self::Went { monster, .. }
            | Self::Webbed { monster }
            | Self::Multiplied { monster }
            | Self::Perished { monster, .. }
            | Self::Changed { monster, .. }
            | Self::Left { monster, .. }
            | Self::Triumphed { monster } => [Some(monster), None],
            Self::Stole { monster, holder, .. } => [Some(monster), holder.as_ref()],
            Self::Appeared { builder, .. } => [builder.as_ref(), None],
            Self::Met(meeting) => meeting.monsters.each_ref().map(Some),
            Self::Settled | Self::Closed => [None; 2],
        };
        pair.into_iter().flatten()
    }

    /// The tokens that were picked up in the event.
    pub fn tokens_taken(&self) -> &[TokenKind] {
        match self {
            Self::Went { took, .. } => took,
            Self::Changed { changes, .. } => changes
                .iter()
                .find_map(|change| if let GroupChange::Took(took) = change { Some(&took[..]) } else { None })
                .unwrap_or_default(),
            _ => &[],
        }
    }

    /// Who took tokens out of the world in this event, and which.
    pub fn carried_to_sea(&self) -> Option<(&Monster, &[TokenKind])> {
        match self {
            Self::Left { monster, carried, .. } if monster.kind != MonsterKind::Soldiers => Some((monster, carried)),
            _ => None,
        }
    }
}

/// A feature of the map that kills a monster that enters it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum MapHazard {
    Lava,
    Plague,
    Fate,
}
