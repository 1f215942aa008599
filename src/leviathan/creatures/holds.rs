//! A solid hit may take hold, until the creature is struck or dodged free. Suction also drains each round.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::Creature;
use crate::leviathan::News;
use crate::leviathan::air::Exertion;
use crate::leviathan::blows::{Harm, Health};
use crate::leviathan::clock::{Round, Upkeep};
use crate::leviathan::movement::{Body, Inside};
use crate::leviathan::outcome::Cause;
use crate::leviathan::sailor::Explorer;
use crate::rules::Rulebook;
use crate::rules::book::Hold;

/// On a creature that has hold of someone.
#[derive(Component, Serialize, Deserialize)]
#[relationship(relationship_target = HeldBy)]
pub struct Latched(pub Entity);

#[derive(Component, Serialize, Deserialize)]
#[relationship_target(relationship = Latched)]
pub struct HeldBy(Vec<Entity>);

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Round, drain.in_set(Upkeep::Creatures))
        .add_observer(latch_or_let_go)
        .add_observer(lose_hold_at_doors);
}

fn latch_or_let_go(harm: On<Harm>, mut commands: Commands, creatures: Query<&Creature>, rulebook: Res<Rulebook>) {
    let Some(hit) = harm.hit else { return };
    if creatures.contains(harm.entity) {
        commands.entity(harm.entity).try_remove::<Latched>();
    } else if hit.is_solid
        && creatures.get(hit.attacker).is_ok_and(|creature| rulebook.bestiary[&creature.species].hold.is_some())
    {
        commands.run_system_cached_with(latch, (hit.attacker, harm.entity));
    }
}

/// It runs after the blow, which may have killed.
fn latch(
    In((creature, victim)): In<(Entity, Entity)>,
    mut commands: Commands,
    victims: Query<(&Health, Has<Explorer>)>,
    mut news: MessageWriter<News>,
) {
    if let Ok((Health { now: 1.., .. }, is_explorer)) = victims.get(victim) {
        commands.entity(creature).try_insert(Latched(victim));
        news.write_batch(is_explorer.then_some(News::Latched));
    }
}

fn lose_hold_at_doors(left: On<Discard, Inside>, mut commands: Commands, held: Query<&HeldBy>) {
    commands.entity(left.entity).try_remove::<Latched>();
    for creature in held.relationship_sources(left.entity) {
        commands.entity(creature).try_remove::<Latched>();
    }
}

fn drain(mut commands: Commands, latched: Query<(&Creature, &Body, &Latched)>, rulebook: Res<Rulebook>) {
    for (creature, _, &Latched(victim)) in latched.iter().sort_by_key::<&Body, _>(|body| body.number) {
        commands.trigger(Exertion(victim));
        if rulebook.bestiary[&creature.species].hold == Some(Hold::Suction) {
            commands.trigger(Harm::from_hazard(victim, rulebook.play.blows.suction, Cause::Creature(creature.species)));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::leviathan::Deed;

    use crate::leviathan::fixture::Run;
    use crate::rules::book::{OrganKind, Species};

    fn bitten() -> Run {
        let mut run = Run::in_empty(OrganKind::Throat);
        run.muster(Species::GiantTapeworm, 1, Vec2::X * 5.0);
        run.load(&[20, 2]).wait(1.5);
        run
    }

    #[test]
    fn suction_drains_one_a_round() {
        let health = bitten().rounds(3).get::<Health>();
        assert_eq!(health.max - health.now, 2 + 3);
    }

    #[test]
    fn a_blow_or_a_dodge_breaks_it() {
        assert_eq!(bitten().walk(Vec2::NEG_X).wait(1.0).count::<Latched>(), 1);
        assert_eq!(bitten().load(&[1]).press(Deed::Thrust).wait(0.1).count::<Latched>(), 0);
        assert_eq!(bitten().press(Deed::Dodge).wait(0.1).count::<Latched>(), 0);
    }
}
