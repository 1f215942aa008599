//! Tests the rules of `action::ai::morale` inside a beast with loaded dice.

use bevy::prelude::*;

use crate::action::ai::creature::Fleeing;
use crate::action::health::{Damage, Health};
use crate::action::outcome::DamageSource;
use crate::content::{CreatureId, OrganKind};
use crate::leviathan::fixture::TestDive;

/// Damages `victim` with these dice loaded, and counts the creatures that are then fleeing.
fn fleeing_after(run: &mut TestDive, victim: Entity, amount: u32, faces: &[u32]) -> usize {
    run.load_dice(faces).world().trigger(Damage::from_hazard(victim, amount, DamageSource::HARPOON));
    run.world().flush();
    run.count::<Fleeing>()
}

#[test]
fn a_group_checks_at_its_first_death_and_at_half_its_number() {
    let mut run = TestDive::in_quiet_organ(OrganKind::Throat);
    let sailors = run.spawn_creatures(CreatureId("crazed_sailor"), 6, Vec2::X * 9.0);
    assert_eq!(fleeing_after(&mut run, sailors[0], 99, &[13, 13, 13, 13, 14]), 1);
    assert_eq!(fleeing_after(&mut run, sailors[1], 99, &[20, 20, 20]), 1);
    assert_eq!(fleeing_after(&mut run, sailors[2], 99, &[20, 1]), 2);
}

#[test]
fn a_rout_in_another_organ_earns_nothing() {
    let mut run = TestDive::in_quiet_organ(OrganKind::Throat);
    let sailors = run.spawn_creatures(CreatureId("crazed_sailor"), 3, Vec2::X * 9.0);
    assert_eq!(fleeing_after(run.go_to(OrganKind::Mouth), sailors[0], 99, &[20, 20]), 2);
    assert_eq!(run.world().resource::<crate::action::combat::experience::Experience>().xp, 0);
}

#[test]
fn a_loner_checks_once_at_half_its_hit_points() {
    for (face, fleeing) in [(10, 0), (11, 1)] {
        let mut run = TestDive::in_quiet_organ(OrganKind::Throat);
        let worm = run.spawn_creatures(CreatureId("giant_tapeworm"), 1, Vec2::X * 9.0)[0];
        run.world().entity_mut(worm).insert(Health::full(20));
        assert_eq!(fleeing_after(&mut run, worm, 9, &[20]), 0);
        assert_eq!(fleeing_after(&mut run, worm, 1, &[face]), fleeing);
        assert_eq!(fleeing_after(&mut run, worm, 1, &[20]), fleeing);
    }
}
