//! What the spectator has selected in the burrow.

use bevy::prelude::*;

use crate::burrow::model::monster::MonsterId;
use crate::burrow::{RoomId, SpiderId, TreasureId};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Thing {
    Treasure(TreasureId),
    Spider(SpiderId),
    Monster(MonsterId),
    Room(RoomId),
}

#[derive(Resource, Default)]
pub struct Selected(pub Option<Thing>);
