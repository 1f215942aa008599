//! Tests the rules of `action::combat::harpoon` inside a beast with loaded dice.

use bevy::prelude::*;

use crate::action::combat::harpoon::Harpoon;
use crate::action::health::Health;
use crate::action::input::ActorAction;
use crate::content::{CreatureId, OrganKind};
use crate::leviathan::fixture::TestDive;

/// Whether this action damages a tapeworm at `worm_at`.
fn attack_hits_worm(deed: ActorAction, worm_at: Vec2) -> bool {
    let mut run = TestDive::in_quiet_organ(OrganKind::Mouth);
    let worm = run.spawn_creatures(CreatureId("giant_tapeworm"), 1, worm_at)[0];
    run.load_dice(&[1]).press(deed).wait(0.6);
    let health = run.component_of::<Health>(worm);
    health.now < health.max
}

#[test]
fn a_thrust_is_short_a_throw_is_long_and_both_must_be_aimed() {
    assert!(
        attack_hits_worm(ActorAction::Thrust, Vec2::X * 4.0) && !attack_hits_worm(ActorAction::Thrust, Vec2::X * 6.0)
    );
    assert!(attack_hits_worm(ActorAction::Throw, Vec2::X * 10.0));
    assert!(
        !attack_hits_worm(ActorAction::Thrust, Vec2::X * -3.0) && !attack_hits_worm(ActorAction::Throw, Vec2::Y * 6.0)
    );
}

#[test]
fn a_thrown_harpoon_comes_back() {
    let mut run = TestDive::in_quiet_organ(OrganKind::Mouth);
    assert!(matches!(run.press(ActorAction::Throw).wait(0.2).get(), Harpoon::Flying { .. }));
    assert!(matches!(run.wait(2.0).get(), Harpoon::Held(_)));
}
