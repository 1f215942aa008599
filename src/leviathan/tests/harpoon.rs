//! Tests the rules of `action::combat::harpoon` inside a beast with loaded dice.

use bevy::prelude::*;

use crate::action::combat::harpoon::Harpoon;
use crate::action::health::Health;
use crate::action::input::Deed;
use crate::content::{OrganKind, Species};
use crate::leviathan::fixture::Run;

/// Whether this action damages a tapeworm at `worm_at`.
fn is_hurt(deed: Deed, worm_at: Vec2) -> bool {
    let mut run = Run::in_empty(OrganKind::Mouth);
    let worm = run.muster(Species("giant_tapeworm"), 1, worm_at)[0];
    run.load(&[1]).press(deed).wait(0.6);
    let health = run.of::<Health>(worm);
    health.now < health.max
}

#[test]
fn a_thrust_is_short_a_throw_is_long_and_both_must_be_aimed() {
    assert!(is_hurt(Deed::Thrust, Vec2::X * 4.0) && !is_hurt(Deed::Thrust, Vec2::X * 6.0));
    assert!(is_hurt(Deed::Throw, Vec2::X * 10.0));
    assert!(!is_hurt(Deed::Thrust, Vec2::X * -3.0) && !is_hurt(Deed::Throw, Vec2::Y * 6.0));
}

#[test]
fn a_thrown_harpoon_comes_back() {
    let mut run = Run::in_empty(OrganKind::Mouth);
    assert!(matches!(run.press(Deed::Throw).wait(0.2).get(), Harpoon::Flying { .. }));
    assert!(matches!(run.wait(2.0).get(), Harpoon::Held(_)));
}
