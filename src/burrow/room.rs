//! Lairs and chambers.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::larder::{Larder, LarderOf, Royal, TreasureId};
use super::spider::Occupant;
use super::{Happening, OfTheBurrow};
use crate::rules::make::OF_THE_BURROW;
use crate::rules::{Dice, Make, Rulebook};

/// Rooms are numbered as they are dug.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct RoomId(pub u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum RoomKind {
    Lair,
    Haunt,
    Midden,
    QueensLair,
    RoyalLarder,
    Loom,
    CountlessEyes,
    WebOfWorlds,
}

impl RoomKind {
    pub fn name(self) -> &'static str {
        match self {
            Self::Lair => "Lair",
            Self::Haunt => "Spiderling Haunt",
            Self::Midden => "Midden",
            Self::QueensLair => "Queen Mother’s Lair",
            Self::RoyalLarder => "Royal Larder",
            Self::Loom => "Bone Loom",
            Self::CountlessEyes => "Chamber of Countless Eyes",
            Self::WebOfWorlds => "Web of Worlds",
        }
    }
}

#[derive(Component, Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[require(OfTheBurrow)]
pub struct Room {
    pub id: RoomId,
    pub kind: RoomKind,
    /// Those kept in the chamber itself, and not in a larder.
    pub treasures: Vec<TreasureId>,
    /// The Haunt's chambers, or the tokens on the Web of Worlds.
    pub growth: u32,
    /// What is left of long-dead prey when the age is over.
    pub loot: u32,
}

/// The next numbers to give out.
#[derive(Resource, Default, Serialize, Deserialize)]
pub(super) struct Numbering {
    pub rooms: u32,
    treasures: Vec<Make>,
    /// Monsters, tokens and traces share one count.
    pub ruin: u32,
}

impl Numbering {
    pub fn treasure(&mut self, dice: &mut Dice) -> TreasureId {
        let make = Make::roll(OF_THE_BURROW, &self.treasures, dice);
        self.treasures.push(make);
        TreasureId(self.treasures.len() as u32 - 1, make)
    }
}

#[derive(SystemParam)]
pub(super) struct Rooms<'w, 's> {
    rooms: Query<'w, 's, (Entity, &'static mut Room, Has<Occupant>)>,
    pub numbering: ResMut<'w, Numbering>,
    rulebook: Res<'w, Rulebook>,
}

impl Rooms<'_, '_> {
    pub fn find(&self, kind: RoomKind) -> Option<Entity> {
        self.rooms.iter().find_map(|(entity, room, _)| (room.kind == kind).then_some(entity))
    }

    pub fn find_mut(&mut self, kind: RoomKind) -> Option<Mut<'_, Room>> {
        self.rooms.iter_mut().find_map(|(_, room, _)| (room.kind == kind).then_some(room))
    }

    pub fn first_vacant_lair(&self) -> Option<Entity> {
        let vacant = self.rooms.iter().filter(|(_, room, occupied)| room.kind == RoomKind::Lair && !occupied);
        vacant.min_by_key(|(_, room, _)| room.id).map(|(entity, ..)| entity)
    }

    /// Spawns a room, with its larder if it has one, and tells nobody.
    pub fn spawn(&mut self, commands: &mut Commands, kind: RoomKind, treasures: Vec<TreasureId>) -> Entity {
        let id = RoomId(self.numbering.rooms);
        self.numbering.rooms += 1;
        let growth = u32::from(kind == RoomKind::Haunt);
        let room = commands.spawn(Room { id, kind, treasures, growth, loot: 0 }).id();
        let rules = &self.rulebook.spiders;
        if kind == RoomKind::Lair {
            commands.spawn((Larder::empty(rules.lair_larder), LarderOf(room)));
        } else if kind == RoomKind::RoyalLarder {
            commands.spawn((Larder::empty(rules.royal_larder), LarderOf(room), Royal));
        }
        room
    }

    /// Digs a room, with the treasure that it holds if it holds one.
    pub fn dig(&mut self, commands: &mut Commands, kind: RoomKind, treasure: Option<TreasureId>) -> Entity {
        let room = RoomId(self.numbering.rooms);
        let entity = self.spawn(commands, kind, Vec::from_iter(treasure));
        commands.trigger(Happening::Dug { room, kind, treasure });
        entity
    }
}
