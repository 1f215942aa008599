//! Environmental hazards. Each is marked on the floor first, and then damages whoever is there.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::attack_roll::Defence;
use super::conditions::{Poisoned, Prone, SavingThrow};
use super::harpoon::TargetRadius;
use super::message::CombatMessage;
use crate::action::clock::Clock;
use crate::action::components::{Body, Dodge, Dormant, GameplayRng, HomeSite, InSite, Player, Position, SiteContents};
use crate::action::health::Damage;
use crate::action::hit_zone::HitZone;
use crate::action::input::ActorInput;
use crate::action::outcome::DamageSource;
use crate::action::schedule::TickSet;
use crate::content::{HazardRules, Rulebook};

/// A circle marked on the floor that, after a warning time, damages whoever is in it.
#[derive(Component, Clone, Copy, Debug, Serialize, Deserialize)]
pub struct FloorHazard {
    pub cause: DamageSource,
    pub rules: HazardRules,
    pub began: Clock,
    pub traits: HazardTraits,
}

/// What a hazard does besides its damage.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct HazardTraits {
    /// It does nothing to a creature that is at home in its site.
    pub spares_natives: bool,
    pub knocks_down: bool,
    /// A saving throw avoids it, and it poisons those who fail.
    pub poisons: bool,
    /// It hits dormant creatures too.
    pub hits_sleepers: bool,
    /// It is a flame, and also damages whatever can be struck and is not a body.
    pub blasts: bool,
}

impl FloorHazard {
    /// A hazard that is marked from `now`, and does only damage.
    pub fn new(cause: DamageSource, rules: HazardRules, now: Clock) -> Self {
        Self { cause, rules, began: now, traits: default() }
    }

    /// Returns the hazard with these extra effects.
    pub fn with_traits(self, traits: HazardTraits) -> Self {
        Self { traits, ..self }
    }

    /// The circle that the hazard hits, when it lies at `centre`.
    pub fn zone(&self, centre: Vec2) -> HitZone {
        HitZone::Spot { centre, radius: self.rules.radius }
    }

    /// The time at which the warning ends and the hazard goes off.
    pub fn due_at(&self) -> Clock {
        self.began.after(self.rules.warning)
    }
}

pub fn plugin(app: &mut App) {
    app.add_systems(FixedUpdate, trigger_due_hazards.in_set(TickSet::Suffer));
}

/// Sets off and despawns each hazard whose warning has ended, damaging those in it who do not dodge or save.
pub fn trigger_due_hazards(
    mut commands: Commands,
    hazards: Query<(Entity, &FloorHazard, &Position, &InSite)>,
    holds: Query<&SiteContents>,
    bodies: Query<(Entity, &Body, &Position, &SavingThrow, Option<&HomeSite>, Option<&Dodge>, Has<Player>)>,
    dormant: Query<Has<ActorInput>, With<Dormant>>,
    things: Query<(Entity, &Position, &TargetRadius), With<Defence>>,
    mut luck: ResMut<GameplayRng>,
    mut news: MessageWriter<CombatMessage>,
    (clock, rulebook): (Res<Clock>, Res<Rulebook>),
) {
    let mut due: Vec<_> = hazards.iter().filter(|(_, hazard, ..)| *clock >= hazard.due_at()).collect();
    due.sort_by(|a, b| a.2.x.total_cmp(&b.2.x));
    for (entity, hazard, &Position(at), inside) in due {
        commands.entity(entity).despawn();
        let FloorHazard { cause, rules, traits, .. } = *hazard;
        for (thing, there, radius) in things.iter_many(holds.relationship_sources(inside.0)).filter(|_| traits.blasts) {
            if hazard.zone(at).overlaps_circle(there.0, radius.0) {
                commands.trigger(Damage::from_hazard(thing, luck.roll(rules.damage), cause));
            }
        }
        let present = holds.relationship_sources(inside.0);
        let is_exposed =
            |body: &Entity| dormant.get(*body).ok().is_none_or(|is_a_sailor| traits.hits_sleepers && !is_a_sailor);
        let mut present: Vec<_> = bodies.iter_many(present.filter(is_exposed)).collect();
        present.sort_by_key(|(_, body, ..)| body.number);
        for (victim, body, position, save, native, dodge, is_explorer) in present {
            news.write_batch(is_explorer.then_some(CombatMessage::Erupted { cause, at, radius: rules.radius }));
            let is_at_home = traits.spares_natives && native.is_some_and(|home| home.0 == inside.0);
            if is_at_home || !hazard.zone(at).overlaps_circle(position.0, body.radius * 0.6) {
                continue;
            }
            if dodge.is_some_and(|dodge| dodge.is_underway(*clock)) || traits.poisons && save.succeeds(&mut luck) {
                news.write_batch(is_explorer.then_some(CombatMessage::Dodged { at: position.0 }));
                continue;
            }
            let amount = luck.roll(rules.damage);
            if traits.knocks_down {
                commands.entity(victim).try_insert(Prone { until: clock.after(rulebook.play.blows.prone) });
            }
            if traits.poisons {
                commands.entity(victim).try_insert(Poisoned { rounds: luck.roll(rulebook.play.blows.poison_rounds) });
                news.write_batch(is_explorer.then_some(CombatMessage::Poisoned));
            }
            if amount > 0 {
                commands.trigger(Damage::from_hazard(victim, amount, cause));
            }
        }
    }
}
