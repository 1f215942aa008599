//! The messages of organs and encounters, and a reader of every message that a dive sends.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use super::bequest::BargainOutcome;
use crate::action::ai::creature::CreatureMessage;
use crate::action::ai::crew::CrewMessage;
use crate::action::combat::message::CombatMessage;
use crate::action::doors::DoorMessage;
use crate::action::health::HealthMessage;
use crate::action::items::looting::ItemMessage;
use crate::action::items::torches::TorchMessage;
use crate::content::CreatureId;

/// Reports something that an organ has done, or is about to do.
#[derive(Message, Clone, Debug, PartialEq)]
pub enum OrganMessage {
    /// The explorer is somewhere for the first time, or in a wreck's next room.
    Discovered {
        is_a_wreck: bool,
    },
    Flotsam,
    Shudder,
    TorchFlares,
    YolkCaught,
    CoughComing,
    /// The Lungs coughed; `threw` is whether that threw the explorer to the Throat.
    Coughed {
        threw: bool,
    },
    Taunt(String),
    GillOpened,
    LastHeartFalters,
    Sinking,
}

/// Reports a meeting with a wanderer, a claimant or another creature that has a rule of its own.
#[derive(Message, Clone, Debug, PartialEq)]
pub enum EncounterMessage {
    MimicWoke,
    Wanderers { species: CreatureId },
    Claimed { by: String },
    Paid { to: String },
    Befriended,
    Parleyed { with: String, dealing: BargainOutcome },
}

macro_rules! dive_messages {
    ($($variant:ident($message:ty) by $reader:ident,)*) => {
        /// Any message that a dive sends.
        #[derive(Clone, Debug, PartialEq)]
        pub enum DiveMessage {
            $($variant($message),)*
        }

        /// Reads every kind of message, for views that react to most of them.
        #[derive(SystemParam)]
        pub struct DiveMessages<'w, 's> {
            $($reader: MessageReader<'w, 's, $message>,)*
        }

        impl DiveMessages<'_, '_> {
            /// The unread messages, a kind at a time, with the weightier kinds last.
            pub fn read(&mut self) -> Vec<DiveMessage> {
                std::iter::empty()$(.chain(self.$reader.read().cloned().map(DiveMessage::$variant)))*.collect()
            }
        }

        /// Drops the older messages of each kind, as the end of a frame would.
        pub fn update_messages(world: &mut World) {
            $(world.resource_mut::<Messages<$message>>().update();)*
        }
    };
}

dive_messages! {
    Door(DoorMessage) by doors,
    Torch(TorchMessage) by torches,
    Item(ItemMessage) by items,
    Creature(CreatureMessage) by creatures,
    Combat(CombatMessage) by combat,
    Health(HealthMessage) by health,
    Organ(OrganMessage) by organs,
    Crew(CrewMessage) by crew,
    Encounter(EncounterMessage) by encounters,
}

pub fn plugin(app: &mut App) {
    app.add_message::<OrganMessage>().add_message::<EncounterMessage>();
}
