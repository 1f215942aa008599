//! The messages of organs, encounters, features, guardians and the alarm, and a reader of all messages.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::bequest::BargainOutcome;
use super::combos::Combo;
use crate::action::ai::creature::CreatureMessage;
use crate::action::ai::crew::CrewMessage;
use crate::action::air_supply::AirMessage;
use crate::action::builds::message::BuildMessage;
use crate::action::combat::message::CombatMessage;
use crate::action::doors::DoorMessage;
use crate::action::effect_events::EffectMessage;
use crate::action::health::HealthMessage;
use crate::action::items::looting::ItemMessage;
use crate::action::items::torches::TorchMessage;
use crate::content::{CreatureId, FeatureId, GuardianId, Price};

/// Reports something that an organ has done, or is about to do.
#[derive(Message, Clone, Debug, PartialEq)]
pub enum OrganMessage {
    /// The explorer is somewhere for the first time, or in a wreck's next room.
    Discovered {
        is_a_wreck: bool,
    },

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
    Wanderers {
        species: CreatureId,
    },
    Claimed {
        by: String,
    },
    Paid {
        to: String,
    },
    Befriended,
    Parleyed {
        with: String,
        dealing: BargainOutcome,
    },
    /// The favourite has said something.
    Spoke {
        name: String,
        words: String,
    },
    /// An emigrant has heard how the sailor treated another, and is now a friend or an enemy.
    TookSides {
        name: String,
        is_a_friend: bool,
    },
}

/// Reports something that a feature has done.
#[derive(Message, Clone, Debug, PartialEq)]
pub enum FeatureMessage {
    Opened(FeatureId),
    /// A cache was offered something that the player does not have.
    CannotPay(Price),
    GasLit,
}

/// Reports a turn in the player's dealings with a guardian.
#[derive(Message, Clone, Debug, PartialEq)]
pub struct GuardianMessage(pub GuardianId, pub GuardianEvent);

/// What has happened to a guardian.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum GuardianEvent {
    /// The stage of its fight with this index has begun.
    Stage(usize),
    Lured,
    Paid,
    /// Its relic was taken without a fight.
    Robbed,
    Stunned,
    Slain,
    /// The shade was robbed through her weakness, and is gone for good.
    LaidToRest,
}

/// Reports what the beast is doing about the theft of its relics.
#[derive(Message, Clone, Debug, PartialEq)]
pub enum AlarmMessage {
    /// This many relics have been taken, and the beast's answer is coming.
    Roused(u32),
    /// The answer to this many relics has begun.
    Answered(u32),
    /// A wave of defences has set out.
    Wave,
    SeaComingIn,
    /// The player's organ has begun to fill.
    WaterRising,
    Convulsed,
    /// The beast has marked a bite, on the swim up.
    BiteComing,
    BubbleCaught,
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
    Air(AirMessage) by air,
    Item(ItemMessage) by items,
    Creature(CreatureMessage) by creatures,
    Combat(CombatMessage) by combat,
    Health(HealthMessage) by health,
    Organ(OrganMessage) by organs,
    Crew(CrewMessage) by crew,
    Encounter(EncounterMessage) by encounters,
    Feature(FeatureMessage) by features,
    Alarm(AlarmMessage) by alarm,
    Guardian(GuardianMessage) by guardians,
    Effect(EffectMessage) by effects,
    Build(BuildMessage) by builds,
    Combo(Combo) by combos,
}

pub fn plugin(app: &mut App) {
    app.add_message::<OrganMessage>()
        .add_message::<EncounterMessage>()
        .add_message::<FeatureMessage>()
        .add_message::<GuardianMessage>()
        .add_message::<AlarmMessage>();
}
