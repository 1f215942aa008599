//! What is heard of blows, finds and warnings in the beast.

use bevy::prelude::*;

use super::InView;
use super::scenery::{Arrived, Here};
use crate::game::Frame;
use crate::game::sound::Cue;
use crate::leviathan::creatures::{Creature, Dormant, WindUp};
use crate::leviathan::harpoon::Harpoon;
use crate::leviathan::hazards::Hazard;
use crate::leviathan::movement::{Inside, Position};
use crate::leviathan::outcome::{Cause, Outcome};
use crate::leviathan::sailor::{Dodge, Explorer};
use crate::leviathan::{Clock, News};
use crate::rules::Rulebook;
use crate::rules::book::{Style, key_of};

/// Tiles from the explorer at which a sound is all in one ear.
pub const EARSHOT: f32 = 12.0;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(|_: On<Arrived>, mut commands: Commands| commands.trigger(Cue::new("door"))).add_systems(
        Update,
        (report, warn, wield, close.run_if(resource_added::<Outcome>)).in_set(InView).in_set(Frame::Paint),
    );
}

fn report(
    explorer: Single<(Entity, &Position), With<Explorer>>,
    mut commands: Commands,
    mut news: MessageReader<News>,
    here: Res<Here>,
) {
    let (explorer, ears) = *explorer;
    for news in news.read() {
        let from = |at: Vec2| (at - ears.0) / EARSHOT;
        commands.trigger(match *news {
            News::Harmed { harm, at, place } if place == here.0 => match harm.hit {
                Some(hit) if !hit.is_solid => Cue::new("glance").from(from(at)),
                _ if harm.entity == explorer => Cue::new("hurt"),
                _ => Cue::new("hit").from(from(at)),
            },
            News::Erupted { at, .. } => Cue::new("erupt").from(from(at)),
            News::Slain { .. } => Cue::new("slain"),
            News::Fled { species } => Cue::of(species).rate(1.3),
            News::Healed { .. } | News::CrewFound { .. } | News::Befriended | News::TorchesRestored => Cue::new("heal"),
            News::Levelled { .. } | News::Revived => Cue::new("level"),
            News::Looted(loot) if loot.relic.is_some() => Cue::new("relic"),
            News::Looted(_) | News::Paid { .. } => Cue::new("coins"),
            News::Dropped(_) => Cue::new("coins").rate(0.6),
            News::TorchDied { .. } | News::TorchesSoaked => Cue::new("douse"),
            News::Flotsam => Cue::new("splash"),
            News::Shudder | News::Sinking | News::LastHeartFalters => Cue::new("bellow"),
            News::MimicWoke => Cue::new("mimic"),
            News::YolkCaught => Cue::new("warn_flame"),
            News::CoughComing => Cue::new("warn_cough"),
            News::Coughed { .. } => Cue::new("erupt").rate(0.6),
            News::Wanderers { .. } | News::Claimed { .. } => Cue::new("warn_wanderers"),
            News::Taunt(_) => Cue::new("taunt"),
            News::Drowning => Cue::new("drowning"),
            News::GillOpened => Cue::new("breach"),
            News::Parleyed { .. } => Cue::new("spider"),
            _ => continue,
        });
    }
}

fn warning_of(style: Style) -> Option<Cue> {
    (style != Style::None).then(|| Cue::new(format!("warn_{}", key_of(style))))
}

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
            commands.trigger(Cue::of(creature.species).from(from).gain(0.7));
        }
    }
    for (creature, at, inside) in creatures.iter_many(woken.read()) {
        from(at, inside).into_iter().for_each(|from| commands.trigger(Cue::of(creature.species).from(from)));
    }
    for (hazard, at, inside) in &hazards {
        let patch = match hazard.cause {
            Cause::Tongue => "warn_tongue",
            Cause::Ichor => "warn_ichor",
            Cause::Flame => "warn_flame",
            Cause::Trap => "warn_trap",
            _ => "warn_debris",
        };
        from(at, inside).into_iter().for_each(|from| commands.trigger(Cue::new(patch).from(from)));
    }
}

/// When the explorer last thrust, and whether they were throwing and dodging.
type Doing = (Option<Clock>, bool, bool);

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
            assert!(patches().contains_key(&key_of(species)), "{species:?}");
            assert!(line.fighting.style == Style::None || warning.unwrap().caption.is_some(), "{species:?}");
        }
    }
}
