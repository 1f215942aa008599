//! Monsters, the tokens that they carry, and the traces that they leave.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::OfTheBurrow;
use super::larder::TreasureId;
use super::spider::SpiderId;
use crate::content::MonsterKind;

/// Monsters are numbered as they come, and take their turns in that order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct MonsterId(pub u32);

#[derive(Component, Clone, Debug, PartialEq, Serialize, Deserialize)]
#[require(OfTheBurrow)]
pub struct Monster {
    pub id: MonsterId,
    pub kind: MonsterKind,
    /// "the wizard", or a Great Spider's own name.
    pub name: String,
    pub spider: Option<SpiderId>,
    pub is_extraplanar: bool,
    pub at: Vec2,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum TokenKind {
    Treasure(TreasureId),
    Loot,
    Gem,
    Hoard,
    Star,
}

#[derive(Component, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[require(OfTheBurrow)]
pub struct Token {
    pub number: u32,
    pub kind: TokenKind,
    /// Where it lies, or last lay.
    pub at: Vec2,
}

#[derive(Component, Serialize, Deserialize)]
#[relationship(relationship_target = Carries)]
pub struct CarriedBy(pub Entity);

#[derive(Component, Serialize, Deserialize)]
#[relationship_target(relationship = CarriedBy)]
pub struct Carries(Vec<Entity>);

#[derive(Component, Clone, Debug, PartialEq, Serialize, Deserialize)]
#[require(OfTheBurrow)]
pub struct Trace {
    pub number: u32,
    pub kind: TraceKind,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum TraceKind {
    Web { owner: MonsterId, at: Vec2 },
    Slime(Vec<Vec2>),
}
