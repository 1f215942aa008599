//! What the spectator has selected in the burrow.

use bevy::prelude::*;

use crate::burrow::model::monster::MonsterId;
use crate::burrow::{RoomId, SpiderId, TreasureId};

/// Something in the burrow that the player can select, by id.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Selectable {
    Treasure(TreasureId),
    Spider(SpiderId),
    Monster(MonsterId),
    Room(RoomId),
}

/// What the player has selected in the burrow, if anything.
#[derive(Resource, Default)]
pub struct BurrowSelection(pub Option<Selectable>);
