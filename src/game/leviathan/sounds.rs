//! Sound effects for a dive's attacks, finds and warnings.

use bevy::prelude::*;

use super::InView;
use super::current_site::{Arrived, Here};
use crate::action::ai::creature::{Creature, CreatureMessage, WindUp};
use crate::action::ai::crew::CrewMessage;
use crate::action::clock::Clock;
use crate::action::combat::harpoon::Harpoon;
use crate::action::combat::hazards::Hazard;
use crate::action::combat::message::CombatMessage;
use crate::action::components::{Dodge, Dormant, Explorer, Inside, Position};
use crate::action::health::HealthMessage;
use crate::action::items::looting::ItemMessage;
use crate::action::items::torches::TorchMessage;
use crate::action::outcome::{Cause, Outcome};
use crate::content::{Rulebook, Species, Style};
use crate::game::Frame;
use crate::game::sound::Cue;
use crate::leviathan::messages::{DiveMessage, DiveMessages, EncounterMessage, OrganMessage};
use crate::leviathan::record::is_credited;
use crate::rules::assets::key_of;

/// The distance from the player, in tiles, at which a sound is panned fully to one side.
pub const EARSHOT: f32 = 12.0;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(|_: On<Arrived>, mut commands: Commands| commands.trigger(Cue::new("door"))).add_systems(
        Update,
        (report, warn, wield, close.run_if(resource_added::<Outcome>)).in_set(InView).in_set(Frame::Paint),
    );
}

/// Plays the sound for each gameplay message, panned to where it happened.
fn report(
    explorer: Single<(Entity, &Position), With<Explorer>>,
    mut commands: Commands,
    mut news: DiveMessages,
    (here, rulebook): (Res<Here>, Res<Rulebook>),
) {
    let (explorer, ears) = *explorer;
    for news in news.read() {
        let from = |at: Vec2| (at - ears.0) / EARSHOT;
        commands.trigger(match news {
            DiveMessage::Health(HealthMessage::Harmed { harm, at, place }) if place == here.0 => match harm.hit {
                Some(hit) if !hit.is_solid => Cue::new("glance").from(from(at)),
                _ if harm.entity == explorer => Cue::new("hurt"),
                _ => Cue::new("hit").from(from(at)),
            },
            DiveMessage::Combat(CombatMessage::Erupted { at, .. }) => Cue::new("erupt").from(from(at)),
            DiveMessage::Creature(CreatureMessage::Slain { species, cause, .. }) if is_credited(species, cause) => {
                Cue::new("slain")
            }
            DiveMessage::Creature(CreatureMessage::Fled { species }) => voice(species, &rulebook).rate(1.3),
            DiveMessage::Health(HealthMessage::Healed { .. })
            | DiveMessage::Crew(CrewMessage::CrewFound { .. })
            | DiveMessage::Encounter(EncounterMessage::Befriended)
            | DiveMessage::Torch(TorchMessage::TorchesRestored) => Cue::new("heal"),
            DiveMessage::Combat(CombatMessage::Levelled { .. }) | DiveMessage::Health(HealthMessage::Revived) => {
                Cue::new("level")
            }
            DiveMessage::Item(ItemMessage::Looted(loot)) if loot.relic.is_some() => Cue::new("relic"),
            DiveMessage::Item(ItemMessage::Looted(_)) | DiveMessage::Encounter(EncounterMessage::Paid { .. }) => {
                Cue::new("coins")
            }
            DiveMessage::Item(ItemMessage::Dropped(_)) => Cue::new("coins").rate(0.6),
            DiveMessage::Torch(TorchMessage::TorchDied { .. }) | DiveMessage::Torch(TorchMessage::TorchesSoaked) => {
                Cue::new("douse")
            }
            DiveMessage::Organ(OrganMessage::Flotsam) => Cue::new("splash"),
            DiveMessage::Organ(OrganMessage::Shudder)
            | DiveMessage::Organ(OrganMessage::Sinking)
            | DiveMessage::Organ(OrganMessage::LastHeartFalters) => Cue::new("bellow"),
            DiveMessage::Encounter(EncounterMessage::MimicWoke) => Cue::new("mimic"),
            DiveMessage::Organ(OrganMessage::YolkCaught) => Cue::new("warn_flame"),
            DiveMessage::Organ(OrganMessage::CoughComing) => Cue::new("warn_cough"),
            DiveMessage::Organ(OrganMessage::Coughed { .. }) => Cue::new("erupt").rate(0.6),
            DiveMessage::Encounter(EncounterMessage::Wanderers { .. })
            | DiveMessage::Encounter(EncounterMessage::Claimed { .. }) => Cue::new("warn_wanderers"),
            DiveMessage::Organ(OrganMessage::Taunt(_)) => Cue::new("taunt"),
            DiveMessage::Health(HealthMessage::Drowning) => Cue::new("drowning"),
            DiveMessage::Organ(OrganMessage::GillOpened) => Cue::new("breach"),
            DiveMessage::Encounter(EncounterMessage::Parleyed { .. }) => Cue::new("spider"),
            _ => continue,
        });
    }
}

/// The sound of a creature's call.
fn voice(species: Species, rulebook: &Rulebook) -> Cue {
    Cue::new(&rulebook.bestiary[&species].voice)
}

/// The sound that warns of an attack of this style, if it is an attack.
fn warning_of(style: Style) -> Option<Cue> {
    (style != Style::None).then(|| Cue::new(format!("warn_{}", key_of(style))))
}

/// Plays a warning when a creature in the current site winds up or wakes, or a hazard appears there.
fn warn(
    ears: Single<&Position, With<Explorer>>,
    mut commands: Commands,
    (attackers, hazards): (
        Query<(&Creature, &Position, &Inside), Added<WindUp>>,
        Query<(&Hazard, &Position, &Inside), Added<Hazard>>,
    ),
    (mut woken, creatures): (RemovedComponents<Dormant>, Query<(&Creature, &Position, &Inside)>),
    (here, rulebook): (Res<Here>, Res<Rulebook>),
) {
    let from = |at: &Position, inside: &Inside| (here.0 == Some(inside.0)).then(|| (at.0 - ears.0) / EARSHOT);
    for (creature, at, inside) in &attackers {
        if let Some((from, warning)) = from(at, inside).zip(warning_of(creature.fighting.style)) {
            commands.trigger(warning.from(from).by(&rulebook.bestiary[&creature.species].name));
            commands.trigger(voice(creature.species, &rulebook).from(from).gain(0.7));
        }
    }
    for (creature, at, inside) in creatures.iter_many(woken.read()) {
        from(at, inside).into_iter().for_each(|from| commands.trigger(voice(creature.species, &rulebook).from(from)));
    }
    for (hazard, at, inside) in &hazards {
        let patch = match hazard.cause {
            Cause::TONGUE => "warn_tongue",
            Cause::ICHOR => "warn_ichor",
            Cause::FLAME => "warn_flame",
            Cause::TRAP => "warn_trap",
            _ => "warn_debris",
        };
        from(at, inside).into_iter().for_each(|from| commands.trigger(Cue::new(patch).from(from)));
    }
}

/// When the player last thrust, and whether they were throwing and dodging, kept to detect a new move.
type Doing = (Option<Clock>, bool, bool);

/// Plays a sound when the player starts a thrust, a throw or a dodge.
fn wield(
    explorer: Single<(&Harpoon, &Dodge), With<Explorer>>,
    mut commands: Commands,
    clock: Res<Clock>,
    mut last: Local<Doing>,
) {
    let (harpoon, dodge) = *explorer;
    let thrust = if let Harpoon::Held(Some((at, way))) = *harpoon { (way != Vec2::ZERO).then_some(at) } else { None };
    let now = (thrust, matches!(harpoon, Harpoon::Flying { .. }), dodge.is_underway(*clock));
    let was = std::mem::replace(&mut *last, now);
    let begun =
        [("thrust", thrust.is_some() && thrust != was.0), ("throw", now.1 && !was.1), ("dodge", now.2 && !was.2)];
    begun.into_iter().filter(|(_, has_begun)| *has_begun).for_each(|(patch, _)| commands.trigger(Cue::new(patch)));
}

/// Plays the sound of escaping or dying when the dive ends.
fn close(mut commands: Commands, outcome: Res<Outcome>) {
    commands.trigger(Cue::new(if *outcome == Outcome::Escaped { "escaped" } else { "died" }));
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
            assert!(line.fighting.style == Style::None || warning.unwrap().caption.is_some(), "{species:?}");
        }
    }
}
