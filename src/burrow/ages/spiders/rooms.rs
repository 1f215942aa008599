//! Finds and digs lairs and chambers.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use crate::burrow::model::history_event::HistoryEvent;
use crate::burrow::model::larder::{IsRoyalLarder, Larder, LarderOf, TreasureId};
use crate::burrow::model::room::{NextIds, Room, RoomId, RoomKind};
use crate::burrow::model::spider::Occupant;
use crate::burrow::patronage::Patronage;
use crate::content::{OmenKind, Rulebook};
use crate::rules::Dice;

/// System parameter for finding and digging the burrow's rooms.
#[derive(SystemParam)]
pub struct BurrowRooms<'w, 's> {
    rooms: Query<'w, 's, (Entity, &'static mut Room, Has<Occupant>)>,
    numbering: ResMut<'w, NextIds>,
    patronage: Res<'w, Patronage>,
    rulebook: Res<'w, Rulebook>,
}

impl BurrowRooms<'_, '_> {
    /// The entity of a room of this kind, if one has been dug.
    pub fn find(&self, kind: RoomKind) -> Option<Entity> {
        self.rooms.iter().find_map(|(entity, room, _)| (room.kind == kind).then_some(entity))
    }

    /// Mutable access to a room of this kind, if one has been dug.
    pub fn find_mut(&mut self, kind: RoomKind) -> Option<Mut<'_, Room>> {
        self.rooms.iter_mut().find_map(|(_, room, _)| (room.kind == kind).then_some(room))
    }

    /// The earliest-dug lair that nobody lives in.
    pub fn first_vacant_lair(&self) -> Option<Entity> {
        let vacant = self.rooms.iter().filter(|(_, room, occupied)| room.kind == RoomKind::Lair && !occupied);
        vacant.min_by_key(|(_, room, _)| room.id).map(|(entity, ..)| entity)
    }

    /// Rolls the kind of a new treasure, which an omen may have whispered.
    pub fn new_treasure(&mut self, commands: &mut Commands, dice: &mut Dice) -> TreasureId {
        let whisper = self.patronage.first_waiting(OmenKind::Whisper);
        whisper.into_iter().for_each(|omen| commands.trigger(HistoryEvent::omen_struck(omen, None)));
        self.numbering.new_treasure(whisper.map(|omen| omen.target), dice)
    }

    /// Spawns a room, with its larder if it has one, without triggering an event.
    pub fn spawn(&mut self, commands: &mut Commands, kind: RoomKind, treasures: Vec<TreasureId>) -> Entity {
        let id = RoomId(self.numbering.rooms);
        self.numbering.rooms += 1;
        let growth = u32::from(kind == RoomKind::Haunt);
        let room = commands.spawn(Room { id, kind, treasures, growth, loot: 0 }).id();
        let rules = &self.rulebook.spiders;
        if kind == RoomKind::Lair {
            commands.spawn((Larder::empty(rules.lair_larder), LarderOf(room)));
        } else if kind == RoomKind::RoyalLarder {
            commands.spawn((Larder::empty(rules.royal_larder), LarderOf(room), IsRoyalLarder));
        }
        room
    }

    /// Spawns a room, with its treasure if it holds one, and triggers [`HistoryEvent::Dug`].
    pub fn dig(&mut self, commands: &mut Commands, kind: RoomKind, treasure: Option<TreasureId>) -> Entity {
        let room = RoomId(self.numbering.rooms);
        let entity = self.spawn(commands, kind, Vec::from_iter(treasure));
        commands.trigger(HistoryEvent::Dug { room, kind, treasure });
        entity
    }
}
