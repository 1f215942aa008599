//! Tests the rules of `action::combat::attack_roll` inside a beast with loaded dice.

use bevy::prelude::*;

use crate::action::breath::Winded;
use crate::action::health::Health;
use crate::action::input::ActorAction;
use crate::content::{CreatureId, OrganKind};
use crate::leviathan::fixture::TestDive;

/// The damage that a thrust does to a tapeworm, whose Def is 3.
fn thrust_damage(winded: u32, faces: &[u32]) -> u32 {
    let mut run = TestDive::in_quiet_organ(OrganKind::Mouth);
    let worm = run.spawn_creatures(CreatureId("giant_tapeworm"), 1, Vec2::X * 3.0)[0];
    run.edit(|explorer: &mut Winded| explorer.levels = winded).load_dice(faces).press(ActorAction::Thrust).wait(0.1);
    let health = run.component_of::<Health>(worm);
    health.max - health.now
}

#[test]
fn a_roll_that_meets_10_plus_def_is_solid_and_any_other_glances() {
    assert_eq!((thrust_damage(0, &[10, 6]), thrust_damage(0, &[9])), (6, 1));
}

#[test]
fn each_level_of_winded_takes_two_from_the_roll() {
    assert_eq!((thrust_damage(2, &[14, 6]), thrust_damage(2, &[13])), (6, 1));
}
