//! Monsters, the tokens that they carry, and the traces that they leave.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::BurrowEntity;
use super::larder::TreasureId;
use super::spider::SpiderId;
use crate::content::MonsterKind;

/// A monster's number, in order of arrival. Monsters take their turns in that order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct MonsterId(pub u32);

/// A monster on the burrow's map.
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
}

/// The kind of valuable that a [`LootToken`] stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum TokenKind {
    Treasure(TreasureId),
    Loot,
    Gem,
    Hoard,
    Star,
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

/// A web or a slime trail that a monster has left on the map.
#[derive(Component, Clone, Debug, PartialEq, Serialize, Deserialize)]
#[require(BurrowEntity)]
pub struct MonsterTrace {
    pub number: u32,
    pub kind: TraceKind,
}

/// What a monster left behind: a spider's web at a point, or a slug's slime along a path.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum TraceKind {
    Web { owner: MonsterId, at: Vec2 },
    Slime(Vec<Vec2>),
}
