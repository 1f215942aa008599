//! Tests the rules of `action::ai::holds` inside a beast with loaded dice.

use bevy::prelude::*;

use crate::action::combat::conditions::Latched;
use crate::action::health::Health;
use crate::action::input::Deed;
use crate::content::{OrganKind, Species};
use crate::leviathan::fixture::Run;

/// A test dive in which a tapeworm has just bitten the explorer.
fn bitten() -> Run {
    let mut run = Run::in_empty(OrganKind::Throat);
    run.muster(Species("giant_tapeworm"), 1, Vec2::X * 5.0);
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
