//! Suction: a solid hit latches on, and drains each round until the creature is struck or dodged free.

use bevy::prelude::*;

use super::Creature;
use crate::leviathan::News;
use crate::leviathan::air::Exertion;
use crate::leviathan::blows::Harm;
use crate::leviathan::clock::{Round, Upkeep};
use crate::leviathan::explorer::Explorer;
use crate::leviathan::movement::Inside;
use crate::leviathan::outcome::Cause;
use crate::rules::Rulebook;

/// On a creature that has hold of the explorer.
#[derive(Component)]
pub struct Latched;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Round, drain.in_set(Upkeep::Creatures))
        .add_observer(latch_or_let_go)
        .add_observer(lose_hold_at_doors);
}

fn latch_or_let_go(
    harm: On<Harm>,
    mut commands: Commands,
    creatures: Query<&Creature>,
    mut news: MessageWriter<News>,
    rulebook: Res<Rulebook>,
) {
    let Some(hit) = harm.hit else { return };
    if creatures.contains(harm.entity) {
        commands.entity(harm.entity).try_remove::<Latched>();
    } else if hit.is_solid
        && creatures.get(hit.attacker).is_ok_and(|creature| rulebook.bestiary[&creature.species].suction)
    {
        commands.entity(hit.attacker).insert(Latched);
        news.write(News::Latched);
    }
}

fn lose_hold_at_doors(
    left: On<Discard, Inside>,
    mut commands: Commands,
    explorers: Query<(), With<Explorer>>,
    latched: Query<Entity, With<Latched>>,
) {
    for creature in latched.iter().filter(|_| explorers.contains(left.entity)) {
        commands.entity(creature).try_remove::<Latched>();
    }
}

fn drain(
    explorer: Single<Entity, With<Explorer>>,
    mut commands: Commands,
    latched: Query<&Creature, With<Latched>>,
    rulebook: Res<Rulebook>,
) {
    for creature in &latched {
        commands.trigger(Exertion(*explorer));
        commands.trigger(Harm::from_hazard(*explorer, rulebook.play.blows.suction, Cause::Creature(creature.species)));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::leviathan::Deed;
    use crate::leviathan::blows::Health;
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
