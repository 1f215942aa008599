//! Sound effects for a dive's attacks, finds and warnings.

use bevy::prelude::*;

use super::DiveViewSystems;
use super::current_site::{CurrentSite, SiteChanged};
use super::feature_sprites::LISTENING_WARNING;
use crate::action::ai::creature::{Creature, CreatureMessage, Sleeping, WindUp};
use crate::action::ai::crew::CrewMessage;
use crate::action::ai::sleep::seconds_to_listening;
use crate::action::builds::message::BuildMessage;
use crate::action::clock::Clock;
use crate::action::combat::harpoon::Harpoon;
use crate::action::combat::hazards::FloorHazard;
use crate::action::combat::message::CombatMessage;
use crate::action::components::{Dodge, Dormant, InSite, Player, Position};
use crate::action::health::{Damage, HealthMessage};
use crate::action::items::looting::ItemMessage;
use crate::action::items::torches::TorchMessage;
use crate::action::outcome::{DamageSource, DiveOutcome};
use crate::content::{AttackStyle, CreatureId, Rulebook};
use crate::game::FrameSet;
use crate::game::audio::PlaySound;
use crate::leviathan::messages::{
    AlarmMessage, DiveMessage, DiveMessages, EncounterMessage, FeatureMessage, GuardianEvent, GuardianMessage,
    OrganMessage,
};
use crate::leviathan::run_stats::is_kill_credited;
use crate::rules::assets::key_of;

/// The distance from the player, in tiles, at which a sound is panned fully to one side.
pub const FULL_PAN_DISTANCE: f32 = 12.0;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(|_: On<SiteChanged>, mut commands: Commands| commands.trigger(PlaySound::new("door")))
        .add_systems(
            Update,
            (
                play_message_sounds,
                play_warning_sounds,
                play_player_move_sounds,
                play_listening_sound,
                play_outcome_sound.run_if(resource_added::<DiveOutcome>),
            )
                .in_set(DiveViewSystems)
                .in_set(FrameSet::Paint),
        );
}

/// Plays the sound for each gameplay message, panned to where it happened.
fn play_message_sounds(
    explorer: Single<(Entity, &Position), With<Player>>,
    mut commands: Commands,
    mut news: DiveMessages,
    (here, rulebook): (Res<CurrentSite>, Res<Rulebook>),
) {
    let (explorer, ears) = *explorer;
    for news in news.read() {
        let from = |at: Vec2| (at - ears.0) / FULL_PAN_DISTANCE;
        commands.trigger(match news {
            DiveMessage::Health(HealthMessage::Harmed {
                harm: Damage { cause: DamageSource::BLEEDING, .. }, ..
            }) => continue,
            DiveMessage::Health(HealthMessage::Harmed { harm, at, place })
                if place == here.0 && harm.cause == DamageSource::BURNING && harm.entity != explorer =>
            {
                PlaySound::new("crackle").with_offset(from(at))
            }
            DiveMessage::Build(BuildMessage::SkillUsed) => PlaySound::new("skill"),
            DiveMessage::Build(BuildMessage::PowerUsed(_) | BuildMessage::Mastered(_)) => PlaySound::new("power"),
            DiveMessage::Build(BuildMessage::TooShortOfBreath) => PlaySound::new("douse"),
            DiveMessage::Crew(CrewMessage::Ordered { to_wait }) => {
                PlaySound::new("whistle").with_rate(if to_wait { 0.8 } else { 1.1 })
            }
            DiveMessage::Health(HealthMessage::Harmed { harm, at, place }) if place == here.0 => match harm.hit {
                Some(hit) if !hit.is_solid => PlaySound::new("glance").with_offset(from(at)),
                _ if harm.entity == explorer => PlaySound::new("hurt"),
                _ => PlaySound::new("hit").with_offset(from(at)),
            },
            DiveMessage::Combat(CombatMessage::Erupted { at, .. }) => PlaySound::new("erupt").with_offset(from(at)),
            DiveMessage::Creature(CreatureMessage::Slain { species, cause, .. })
                if is_kill_credited(species, cause) =>
            {
                PlaySound::new("slain")
            }
            DiveMessage::Creature(CreatureMessage::Fled { species }) => {
                creature_sound(species, &rulebook).with_rate(1.3)
            }
            DiveMessage::Health(HealthMessage::Healed { .. })
            | DiveMessage::Crew(CrewMessage::CrewFound { .. })
            | DiveMessage::Encounter(EncounterMessage::Befriended)
            | DiveMessage::Torch(TorchMessage::TorchesRestored) => PlaySound::new("heal"),
            DiveMessage::Combat(CombatMessage::Levelled { .. }) | DiveMessage::Health(HealthMessage::Revived) => {
                PlaySound::new("level")
            }
            DiveMessage::Item(ItemMessage::Looted(loot)) if loot.relic.is_some() => PlaySound::new("relic"),
            DiveMessage::Item(ItemMessage::Looted(_)) | DiveMessage::Encounter(EncounterMessage::Paid { .. }) => {
                PlaySound::new("coins")
            }
            DiveMessage::Item(ItemMessage::Dropped(_)) => PlaySound::new("coins").with_rate(0.6),
            DiveMessage::Torch(TorchMessage::TorchDied { .. }) | DiveMessage::Torch(TorchMessage::TorchesSoaked) => {
                PlaySound::new("douse")
            }
            DiveMessage::Feature(FeatureMessage::Opened(_))
            | DiveMessage::Guardian(GuardianMessage(_, GuardianEvent::Paid)) => PlaySound::new("coins"),
            DiveMessage::Air(_) | DiveMessage::Alarm(AlarmMessage::BubbleCaught) => PlaySound::new("gasp"),
            DiveMessage::Guardian(GuardianMessage(
                id,
                GuardianEvent::Stage(_) | GuardianEvent::Stunned | GuardianEvent::Lured,
            )) => creature_sound(rulebook.guardians[&id].species, &rulebook).with_rate(0.7),
            DiveMessage::Guardian(GuardianMessage(_, GuardianEvent::Slain)) => PlaySound::new("level"),
            DiveMessage::Alarm(AlarmMessage::Wave) => PlaySound::new("warn_hunters"),
            DiveMessage::Alarm(AlarmMessage::SeaComingIn | AlarmMessage::WaterRising) => PlaySound::new("warn_flood"),
            DiveMessage::Alarm(AlarmMessage::BiteComing) => PlaySound::new("warn_bite"),
            DiveMessage::Alarm(AlarmMessage::Convulsed) => PlaySound::new("erupt").with_rate(0.5),
            DiveMessage::Alarm(AlarmMessage::Roused(_))
            | DiveMessage::Organ(OrganMessage::Sinking)
            | DiveMessage::Organ(OrganMessage::LastHeartFalters) => PlaySound::new("bellow"),
            DiveMessage::Encounter(EncounterMessage::MimicWoke) => PlaySound::new("mimic"),
            DiveMessage::Organ(OrganMessage::YolkCaught) => PlaySound::new("warn_flame"),
            DiveMessage::Organ(OrganMessage::CoughComing) => PlaySound::new("warn_cough"),
            DiveMessage::Organ(OrganMessage::Coughed { .. }) => PlaySound::new("erupt").with_rate(0.6),
            DiveMessage::Encounter(EncounterMessage::Wanderers { .. })
            | DiveMessage::Encounter(EncounterMessage::Claimed { .. }) => PlaySound::new("warn_wanderers"),
            DiveMessage::Organ(OrganMessage::Taunt(_)) => PlaySound::new("taunt"),
            DiveMessage::Health(HealthMessage::Drowning) => PlaySound::new("drowning"),
            DiveMessage::Organ(OrganMessage::GillOpened) => PlaySound::new("breach"),
            DiveMessage::Encounter(EncounterMessage::Parleyed { .. } | EncounterMessage::Spoke { .. }) => {
                PlaySound::new("spider")
            }
            _ => continue,
        });
    }
}

/// The sound of a creature's call.
fn creature_sound(species: CreatureId, rulebook: &Rulebook) -> PlaySound {
    PlaySound::new(&rulebook.bestiary[&species].voice)
}

/// The sound that warns of an attack of this style, if it is an attack.
fn attack_warning_sound(style: AttackStyle) -> Option<PlaySound> {
    (style != AttackStyle::None).then(|| PlaySound::new(format!("warn_{}", key_of(style))))
}

/// Plays a warning when a creature in the current site winds up or wakes, or a hazard appears there.
fn play_warning_sounds(
    ears: Single<&Position, With<Player>>,
    mut commands: Commands,
    (attackers, hazards): (
        Query<(&Creature, &Position, &InSite), Added<WindUp>>,
        Query<(&FloorHazard, &Position, &InSite), Added<FloorHazard>>,
    ),
    (mut woken, creatures): (RemovedComponents<Dormant>, Query<(&Creature, &Position, &InSite)>),
    (here, rulebook): (Res<CurrentSite>, Res<Rulebook>),
) {
    let from = |at: &Position, inside: &InSite| (here.0 == Some(inside.0)).then(|| (at.0 - ears.0) / FULL_PAN_DISTANCE);
    for (creature, at, inside) in &attackers {
        if let Some((from, warning)) = from(at, inside).zip(attack_warning_sound(creature.fighting.style)) {
            commands.trigger(warning.with_offset(from).with_source_name(&rulebook.bestiary[&creature.species].name));
            commands.trigger(creature_sound(creature.species, &rulebook).with_offset(from).with_gain(0.7));
        }
    }
    for (creature, at, inside) in creatures.iter_many(woken.read()) {
        from(at, inside)
            .into_iter()
            .for_each(|from| commands.trigger(creature_sound(creature.species, &rulebook).with_offset(from)));
    }
    for (hazard, at, inside) in &hazards {
        let patch = match hazard.cause {
            DamageSource::TONGUE => "warn_tongue",
            DamageSource::ICHOR => "warn_ichor",
            DamageSource::FLAME | DamageSource::FIRE => "warn_flame",
            DamageSource::JET | DamageSource::ACID => "warn_jet",
            DamageSource::TRAP => "warn_trap",
            DamageSource::KEG => "warn_keg",
            _ => "warn_convulsion",
        };
        from(at, inside).into_iter().for_each(|from| commands.trigger(PlaySound::new(patch).with_offset(from)));
    }
}

/// Plays a warning each time that sleepers whom the player is among are about to listen.
fn play_listening_sound(
    ears: Single<(&Position, &InSite), With<Player>>,
    mut commands: Commands,
    sleepers: Query<(&Sleeping, &Position, &InSite)>,
    (clock, rulebook, mut was_due): (Res<Clock>, Res<Rulebook>, Local<bool>),
) {
    let ((at, inside), is_due) = (*ears, seconds_to_listening(*clock, &rulebook.play.sleep) < LISTENING_WARNING);
    let is_among = |(it, centre, place): (&Sleeping, &Position, &InSite)| {
        place == inside && !it.is_watchful && !it.is_distracted && centre.distance(at.0) < it.radius + 2.0
    };
    if !std::mem::replace(&mut *was_due, is_due) && is_due && sleepers.iter().any(is_among) {
        commands.trigger(PlaySound::new("warn_listening"));
    }
}

/// When the player last thrust, and whether they were throwing and dodging, kept to detect a new move.
type PlayerMoves = (Option<Clock>, bool, bool);

/// Plays a sound when the player starts a thrust, a throw or a dodge.
fn play_player_move_sounds(
    explorer: Single<(&Harpoon, &Dodge), With<Player>>,
    mut commands: Commands,
    clock: Res<Clock>,
    mut last: Local<PlayerMoves>,
) {
    let (harpoon, dodge) = *explorer;
    let thrust = if let Harpoon::Held(Some((at, way))) = *harpoon { (way != Vec2::ZERO).then_some(at) } else { None };
    let now = (thrust, matches!(harpoon, Harpoon::Flying { .. }), dodge.is_underway(*clock));
    let was = std::mem::replace(&mut *last, now);
    let begun =
        [("thrust", thrust.is_some() && thrust != was.0), ("throw", now.1 && !was.1), ("dodge", now.2 && !was.2)];
    begun
        .into_iter()
        .filter(|(_, has_begun)| *has_begun)
        .for_each(|(patch, _)| commands.trigger(PlaySound::new(patch)));
}

/// Plays the sound of escaping or dying when the dive ends.
fn play_outcome_sound(mut commands: Commands, outcome: Res<DiveOutcome>) {
    commands.trigger(PlaySound::new(if *outcome == DiveOutcome::Escaped { "escaped" } else { "died" }));
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sound::patches;

    #[test]
    fn every_organ_and_creature_has_a_voice_and_every_attack_a_captioned_warning() {
        let rulebook = Rulebook::standard();
        assert!(rulebook.leviathan.organs.iter().all(|organ| patches().contains_key(&key_of(organ))));
        for (species, line) in &rulebook.bestiary {
            let warning = patches().get(&format!("warn_{}", key_of(line.fighting.style)));
            assert!(patches().contains_key(&line.voice), "{species:?}");
            assert!(line.fighting.style == AttackStyle::None || warning.unwrap().caption.is_some(), "{species:?}");
        }
    }
}
