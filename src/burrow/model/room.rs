//! The burrow's rooms (lairs and chambers), and the counters that give out ids.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::BurrowEntity;
use super::larder::TreasureId;
use crate::content::relics::{BURROW_MATERIALS, FORM_FAMILIES};
use crate::content::{ChamberId, Phrase, RelicKind};
use crate::rules::Dice;

/// A room's number, from 0 in the order dug.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct RoomId(pub u32);

/// What a room of the burrow is: a lair, or one of the special chambers.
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
    /// A chamber from house rules.
    Added {
        id: ChamberId,
        name: Phrase,
        story: Phrase,
    },
}

impl RoomKind {
    /// Its name in JSON.
    pub fn key(self) -> &'static str {
        match self {
            Self::Lair => "lair",
            Self::Haunt => "haunt",
            Self::Midden => "midden",
            Self::QueensLair => "queens_lair",
            Self::RoyalLarder => "royal_larder",
            Self::Loom => "loom",
            Self::CountlessEyes => "countless_eyes",
            Self::WebOfWorlds => "web_of_worlds",
            Self::Added { id, .. } => id.0,
        }
    }

    /// The name shown to the player.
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
            Self::Added { name, .. } => name.0,
        }
    }
}

/// A lair or chamber of the burrow. Its position is in the map.
#[derive(Component, Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[require(BurrowEntity)]
pub struct Room {
    pub id: RoomId,
    pub kind: RoomKind,
    /// Those kept in the chamber itself, and not in a larder.
    pub treasures: Vec<TreasureId>,
    /// How many times the Haunt has been dug or enlarged, or how many tokens are on the Web of Worlds.
    pub growth: u32,
    /// What is left of long-dead prey when the age is over.
    pub loot: u32,
}

/// Counters that give out the ids of rooms, treasures, monsters, tokens and traces.
#[derive(Resource, Default, Serialize, Deserialize)]
pub struct NextIds {
    pub rooms: u32,
    treasures: Vec<RelicKind>,
    /// Monsters, tokens and traces share one count.
    pub ruin: u32,
}

impl NextIds {
    /// The counters of a burrow that has so many rooms, and nothing else.
    pub fn after_rooms(rooms: u32) -> Self {
        Self { rooms, ..default() }
    }

    /// Gives the first id to a treasure that is remade in another material from `was`. There is none after that.
    pub fn remade_treasure(&mut self, was: RelicKind, dice: &mut Dice) -> Option<TreasureId> {
        self.treasures.is_empty().then(|| {
            self.treasures.push(RelicKind::roll_among(&[&[was.form]], BURROW_MATERIALS, &[was], dice));
            TreasureId(0, self.treasures[0])
        })
    }

    /// Rolls the kind of a new treasure, and gives it the next id. `family` is the index of the forms to keep to.
    pub fn new_treasure(&mut self, family: Option<u32>, dice: &mut Dice) -> TreasureId {
        let families = family.map_or(&FORM_FAMILIES[..], |index| std::slice::from_ref(&FORM_FAMILIES[index as usize]));
        let make = RelicKind::roll_among(families, BURROW_MATERIALS, &self.treasures, dice);
        self.treasures.push(make);
        TreasureId(self.treasures.len() as u32 - 1, make)
    }
}
