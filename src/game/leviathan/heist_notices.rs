//! Words the notices of features, guardians, the alarm and the opening lesson.

use bevy::prelude::*;

use crate::action::air_supply::AirMessage;
use crate::art::palette::{Rgb, WATER};
use crate::content::{GuardianId, Rulebook};
use crate::game::input_action::InputDevice;
use crate::game::ui::{ALARM, GOLD, PLAIN};
use crate::leviathan::alarm::level::Alarm;
use crate::leviathan::lesson_step::Lesson;
use crate::leviathan::messages::{AlarmMessage, DiveMessage, FeatureMessage, GuardianEvent, GuardianMessage};
use crate::leviathan::trade::describe_rewards;

/// The notice for a message about air skins, a feature, a guardian or the alarm, if it has one.
pub(super) fn heist_notice(message: &DiveMessage, rulebook: &Rulebook, is_dead: bool) -> Option<(String, Rgb)> {
    Some(match *message {
        DiveMessage::Air(AirMessage::SkinUsed) => {
            ("You share out a skin of air. Good air will fill it again.".into(), WATER[6])
        }
        DiveMessage::Air(AirMessage::SkinsFilled) => ("You fill your air skins.".into(), WATER[6]),
        DiveMessage::Feature(FeatureMessage::Opened(id)) => {
            (format!("You get {}.", describe_rewards(&rulebook.features[&id].rewards)), GOLD)
        }
        DiveMessage::Feature(FeatureMessage::CannotPay(price)) => {
            (format!("You cannot spare {}.", price.describe()), PLAIN)
        }
        DiveMessage::Feature(FeatureMessage::GasLit) => ("The gas catches. Get clear.".into(), ALARM),
        DiveMessage::Guardian(GuardianMessage(id, event)) => {
            let def = &rulebook.guardians[&id];
            match event {
                GuardianEvent::Stage(0) => {
                    (format!("{} Strike a violet nerve while {} is near it.", def.stages[0].story, def.name), ALARM)
                }
                GuardianEvent::Stage(stage) => (def.stages[stage].story.clone(), ALARM),
                GuardianEvent::Lured => (format!("{} goes after the light.", def.name), GOLD),
                GuardianEvent::Paid => (format!("{} is satisfied. The relic is yours to take.", def.name), GOLD),
                GuardianEvent::Stunned => (format!("The organ turns on {}, who reels.", def.name), GOLD),
                GuardianEvent::LaidToRest => {
                    let blessing = describe_rewards(&rulebook.shades.blessing);
                    (format!("Somebody has understood {} at last, and she fades. You get {blessing}.", def.name), GOLD)
                }
                GuardianEvent::Slain if id == GuardianId::SHADE => {
                    let spoils = describe_rewards(&def.rewards);
                    (format!("{} comes apart, but she has been dead before. You get {spoils}.", def.name), GOLD)
                }
                GuardianEvent::Slain => {
                    (format!("{} is dead. You get {}.", def.name, describe_rewards(&def.rewards)), GOLD)
                }
                GuardianEvent::Robbed => return None,
            }
        }
        DiveMessage::Alarm(AlarmMessage::SeaComingIn) => (
            "The sea is coming in. The map ({Map}) shows where it goes next, and pale rings will keep their air."
                .into(),
            ALARM,
        ),
        DiveMessage::Alarm(AlarmMessage::WaterRising) => {
            ("Water is rising here. Mark the nearest ring of air.".into(), ALARM)
        }
        DiveMessage::Alarm(AlarmMessage::Answered(1)) if !is_dead => (
            "The beast has felt that. Its defences are coming for you, and the map shows where they are.".into(),
            ALARM,
        ),
        DiveMessage::Alarm(AlarmMessage::Answered(Alarm::CONVULSIONS)) if !is_dead => {
            ("The beast convulses, and something huge tears out of the wall. Run for the Gills.".into(), ALARM)
        }
        _ => return None,
    })
}

/// What the opening lesson asks the player to do next.
pub(super) fn lesson_notice(lesson: Lesson, device: InputDevice) -> &'static str {
    match lesson {
        Lesson::Thrust if device == InputDevice::Touch => {
            "Walk up to your sea bag, and hold your right thumb down to cut it free."
        }
        Lesson::Thrust => "Walk ({Move}) up to your sea bag, and thrust ({Thrust}) to cut it free.",
        Lesson::Dodge(_) => {
            "Slime is about to drop on the marked floor. It is harmless, but later marks are not: dodge ({Dodge})."
        }
        Lesson::Breath => {
            "Your air skin is in the pool. Wade in, press {Loot} and keep still. Watch your breath go, at the top left."
        }
    }
}
