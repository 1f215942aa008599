//! Creatures that latch on with a solid hit, until they are struck or dodged free. Suction also does damage each round.

use bevy::prelude::*;

use super::creature::Creature;
use crate::action::breath::Exertion;
use crate::action::clock::{EveryRound, RoundSet};
use crate::action::combat::conditions::{HeldBy, Latched};
use crate::action::combat::message::CombatMessage;
use crate::action::components::{Body, InSite, Player};
use crate::action::health::{Damage, Health};
use crate::action::outcome::DamageSource;
use crate::content::{HoldKind, Rulebook};

pub fn plugin(app: &mut App) {
    app.add_systems(EveryRound, apply_hold_effects.in_set(RoundSet::Creatures))
        .add_observer(latch_or_let_go)
        .add_observer(release_holds_on_leaving_site);
}

/// Makes a creature let go when it is hit, and latch on when it lands a solid hit and is a kind that holds.
fn latch_or_let_go(harm: On<Damage>, mut commands: Commands, creatures: Query<&Creature>, rulebook: Res<Rulebook>) {
    let Some(hit) = harm.hit else { return };
    if creatures.contains(harm.entity) {
        commands.entity(harm.entity).try_remove::<Latched>();
    } else if hit.is_solid
        && creatures.get(hit.attacker).is_ok_and(|creature| rulebook.bestiary[&creature.species].hold.is_some())
    {
        commands.run_system_cached_with(latch_onto_victim, (hit.attacker, harm.entity));
    }
}

/// Latches a creature onto its victim, if the victim has survived the hit.
fn latch_onto_victim(
    In((creature, victim)): In<(Entity, Entity)>,
    mut commands: Commands,
    victims: Query<(&Health, Has<Player>)>,
    mut news: MessageWriter<CombatMessage>,
) {
    if let Ok((Health { now: 1.., .. }, is_explorer)) = victims.get(victim) {
        commands.entity(creature).try_insert(Latched(victim));
        news.write_batch(is_explorer.then_some(CombatMessage::Latched));
    }
}

/// Breaks every hold by or on an entity when it leaves its site.
fn release_holds_on_leaving_site(left: On<Discard, InSite>, mut commands: Commands, held: Query<&HeldBy>) {
    commands.entity(left.entity).try_remove::<Latched>();
    for creature in held.relationship_sources(left.entity) {
        commands.entity(creature).try_remove::<Latched>();
    }
}

/// Each round, counts being held as exertion, and damages those who are held by suction.
fn apply_hold_effects(mut commands: Commands, latched: Query<(&Creature, &Body, &Latched)>, rulebook: Res<Rulebook>) {
    for (creature, _, &Latched(victim)) in latched.iter().sort_by_key::<&Body, _>(|body| body.number) {
        commands.trigger(Exertion(victim));
        if rulebook.bestiary[&creature.species].hold == Some(HoldKind::Suction) {
            commands.trigger(Damage::from_hazard(
                victim,
                rulebook.play.blows.suction,
                DamageSource::creature(creature.species),
            ));
        }
    }
}
