//! Monsters, the tokens that they carry, and the traces that they leave.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::BurrowEntity;
use super::larder::TreasureId;
use super::spider::SpiderId;
use crate::content::{MonsterKind, MonsterRole};

/// A monster's number, in order of arrival. Monsters take their turns in that order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct MonsterId(pub u32);

/// A monster, or a group of them, on the burrow's map.
#[derive(Component, Clone, Debug, PartialEq, Serialize, Deserialize)]
#[require(BurrowEntity)]
pub struct Monster {
    pub id: MonsterId,
    pub kind: MonsterKind,
    /// "the wizard", or a Great Spider's own name.
    pub name: String,
    /// The Great Spider that it was, if any.
    pub spider: Option<SpiderId>,
    /// It arrived through the Web of Worlds.
    pub is_extraplanar: bool,
    /// Its position on the map, in tiles.
    pub at: Vec2,
    /// How many it counts as.
    #[serde(default = "lone_population")]
    pub population: u32,
    #[serde(default)]
    pub territory: Territory,
}

/// The population of a monster that is not a group.
fn lone_population() -> u32 {
    1
}

/// The ground that a group holds: all that is within `reach` tiles of its posts, along the tunnels.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Territory {
    /// Its home is first. The castle's posts are its keep and its farms.
    pub posts: Vec<Vec2>,
    pub reach: f32,
}

impl Monster {
    pub fn role(&self) -> MonsterRole {
        self.kind.role()
    }

    /// Where another monster meets it: where it stands, or for the castle its outermost farm.
    pub fn front(&self) -> Vec2 {
        self.territory.posts.last().copied().filter(|_| self.role() == MonsterRole::Castle).unwrap_or(self.at)
    }
}

/// The kind of valuable that a [`LootToken`] stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum TokenKind {
    Treasure(TreasureId),
    Loot,
    Gem,
    Hoard,
    Star,
    /// It adds 1 to its holder's roll in a conflict.
    Artifact,
}

impl TokenKind {
    /// The spiders' treasure that it stands for, if any.
    pub fn treasure(self) -> Option<TreasureId> {
        if let Self::Treasure(treasure) = self { Some(treasure) } else { None }
    }
}

/// A valuable that lies on the burrow's map or is carried by a monster.
#[derive(Component, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[require(BurrowEntity)]
pub struct LootToken {
    pub number: u32,
    pub kind: TokenKind,
    /// Where it lies, or last lay.
    pub at: Vec2,
}

/// Relationship from a token to the monster that carries it.
#[derive(Component, Serialize, Deserialize)]
#[relationship(relationship_target = CarriedTokens)]
pub struct TokenCarriedBy(pub Entity);

/// Relationship target on a monster: the tokens that it carries.
#[derive(Component, Serialize, Deserialize)]
#[relationship_target(relationship = TokenCarriedBy)]
pub struct CarriedTokens(Vec<Entity>);

/// A web, a slime trail or a monument on the map.
#[derive(Component, Clone, Debug, PartialEq, Serialize, Deserialize)]
#[require(BurrowEntity)]
pub struct MonsterTrace {
    pub number: u32,
    pub kind: TraceKind,
}

/// What a monster left behind: a spider's web at a point, a slug's slime along a path, or a monument.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum TraceKind {
    Web { owner: MonsterId, at: Vec2 },
    Slime(Vec<Vec2>),
    Statue(Vec2),
    Shrine(Vec2),
}
