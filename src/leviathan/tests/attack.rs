//! Tests the rules of `action::ai::attack` inside a beast with loaded dice.

use bevy::prelude::*;

use crate::action::ai::creature::WindUp;
use crate::action::clock::TICK;
use crate::action::health::Health;
use crate::action::input::ActorAction;
use crate::action::outcome::{DamageSource, DiveOutcome};
use crate::content::{CreatureId, OrganKind};
use crate::leviathan::fixture::TestDive;

/// The damage from a crazed sailor's first attack, to an explorer who does `reply` halfway through its wind-up.
fn damage_taken_after(reply: impl Fn(&mut TestDive)) -> u32 {
    let mut run = TestDive::in_quiet_organ(OrganKind::Throat);
    run.spawn_creatures(CreatureId("crazed_sailor"), 1, Vec2::X * 2.0);
    reply(run.load_dice(&[12, 5]).wait(0.3));
    let health = run.wait(0.7).get::<Health>();
    health.max - health.now
}

#[test]
fn an_attack_lands_only_on_one_who_stays_in_its_lane() {
    assert_eq!(damage_taken_after(|_| {}), 5);
    assert_eq!(damage_taken_after(|run| _ = run.wait(0.2).stand_at(Vec2::Y * 3.0)), 0);
    assert_eq!(damage_taken_after(|run| _ = run.wait(0.2).walk(Vec2::X).press(ActorAction::Dodge)), 0);
}

#[test]
fn at_most_two_wind_up_at_once_and_a_crowd_kills() {
    let mut run = TestDive::in_quiet_organ(OrganKind::Throat);
    run.spawn_creatures(CreatureId("crazed_sailor"), 9, Vec2::X * 3.0);
    let winding = (0..1800).map(|_| run.wait(TICK).count::<WindUp>()).max();
    assert_eq!(winding, Some(2));
    assert_eq!(run.outcome(), Some(DiveOutcome::Died(DamageSource::creature(CreatureId("crazed_sailor")))));
}

#[test]
fn a_swarm_attacks_once_a_round() {
    let mut run = TestDive::in_quiet_organ(OrganKind::Throat);
    run.spawn_creatures(CreatureId("giant_isopod"), 20, Vec2::X * 3.0);
    let health = run.load_dice(&[1; 9]).wait_rounds(5).get::<Health>();
    assert_eq!(health.max - health.now, 5);
}
