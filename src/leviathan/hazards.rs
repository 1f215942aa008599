//! Harm that comes from the place itself. Each is marked on the floor first, and falls on whoever is there.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::blows::Harm;
use super::conditions::{Poisoned, Prone, Save};
use super::creatures::Dormant;
use super::movement::{Body, Holds, Inside, Native, Position};
use super::outcome::Cause;
use super::sailor::{Dodge, Explorer};
use super::zone::Zone;
use super::{Clock, Luck, News, Step};
use crate::rules::Rulebook;
use crate::rules::book::HazardRules;

#[derive(Component, Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Hazard {
    pub cause: Cause,
    pub rules: HazardRules,
    pub began: Clock,
}

impl Hazard {
    pub(super) fn at(place: Vec2, inside: Inside, cause: Cause, rules: HazardRules, now: Clock) -> impl Bundle {
        (Self { cause, rules, began: now }, Position(place), inside)
    }

    pub fn zone(&self, centre: Vec2) -> Zone {
        Zone::Spot { centre, radius: self.rules.radius }
    }

    pub fn due(&self) -> Clock {
        self.began.after(self.rules.warning)
    }
}

pub(super) fn plugin(app: &mut App) {
    app.add_systems(FixedUpdate, erupt.in_set(Step::Suffer));
}

pub(super) fn erupt(
    mut commands: Commands,
    hazards: Query<(Entity, &Hazard, &Position, &Inside)>,
    holds: Query<&Holds>,
    bodies: Query<(Entity, &Body, &Position, &Save, Option<&Native>, Option<&Dodge>, Has<Explorer>), Without<Dormant>>,
    mut luck: ResMut<Luck>,
    mut news: MessageWriter<News>,
    (clock, rulebook): (Res<Clock>, Res<Rulebook>),
) {
    let mut due: Vec<_> = hazards.iter().filter(|(_, hazard, ..)| *clock >= hazard.due()).collect();
    due.sort_by(|a, b| a.2.x.total_cmp(&b.2.x));
    for (entity, hazard, &Position(at), inside) in due {
        commands.entity(entity).despawn();
        let Hazard { cause, rules, .. } = *hazard;
        let present = holds.relationship_sources(inside.0);
        let mut present: Vec<_> = bodies.iter_many(present).collect();
        present.sort_by_key(|(_, body, ..)| body.number);
        for (victim, body, position, save, native, dodge, is_explorer) in present {
            news.write_batch(is_explorer.then_some(News::Erupted { cause, at, radius: rules.radius }));
            let is_at_home =
                matches!(cause, Cause::Tongue | Cause::Ichor) && native.is_some_and(|home| home.0 == inside.0);
            if is_at_home || !hazard.zone(at).touches(position.0, body.radius * 0.6) {
                continue;
            }
            if dodge.is_some_and(|dodge| dodge.is_underway(*clock)) || cause == Cause::Trap && save.is_made(&mut luck) {
                news.write_batch(is_explorer.then_some(News::Dodged { at: position.0 }));
                continue;
            }
            let amount = luck.roll(rules.damage);
            if cause == Cause::Tongue {
                commands.entity(victim).try_insert(Prone { until: clock.after(rulebook.play.blows.prone) });
            } else if cause == Cause::Trap {
                commands.entity(victim).try_insert(Poisoned { rounds: luck.roll(rulebook.play.blows.poison_rounds) });
                news.write_batch(is_explorer.then_some(News::Poisoned));
            }
            commands.trigger(Harm::from_hazard(victim, amount, cause));
        }
    }
}
