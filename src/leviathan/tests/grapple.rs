//! Tests the rules of `action::ai::grapple` inside a beast with loaded dice.

use bevy::prelude::*;

use crate::action::combat::conditions::Latched;
use crate::action::health::Health;
use crate::action::input::ActorAction;
use crate::content::{CreatureId, OrganKind};
use crate::leviathan::fixture::TestDive;

/// A test dive in which a tapeworm has just bitten the explorer.
fn dive_after_worm_bite() -> TestDive {
    let mut run = TestDive::in_quiet_organ(OrganKind::Throat);
    run.spawn_creatures(CreatureId("giant_tapeworm"), 1, Vec2::X * 5.0);
    run.load_dice(&[20, 2]).wait(1.5);
    run
}

#[test]
fn suction_drains_one_a_round() {
    let health = dive_after_worm_bite().wait_rounds(3).get::<Health>();
    assert_eq!(health.max - health.now, 2 + 3);
}

#[test]
fn a_blow_or_a_dodge_breaks_it() {
    assert_eq!(dive_after_worm_bite().walk(Vec2::NEG_X).wait(1.0).count::<Latched>(), 1);
    assert_eq!(dive_after_worm_bite().load_dice(&[1]).press(ActorAction::Thrust).wait(0.1).count::<Latched>(), 0);
    assert_eq!(dive_after_worm_bite().press(ActorAction::Dodge).wait(0.1).count::<Latched>(), 0);
}
