//! Tests the rules of `action::ai::attack` inside a beast with loaded dice.

use bevy::prelude::*;

use crate::action::ai::creature::WindUp;
use crate::action::clock::TICK;
use crate::action::health::Health;
use crate::action::input::Deed;
use crate::action::outcome::{Cause, Outcome};
use crate::content::{OrganKind, Species};
use crate::leviathan::fixture::Run;

/// The damage from a crazed sailor's first attack, to an explorer who does `reply` halfway through its wind-up.
fn harm_after(reply: impl Fn(&mut Run)) -> u32 {
    let mut run = Run::in_empty(OrganKind::Throat);
    run.muster(Species("crazed_sailor"), 1, Vec2::X * 2.0);
    reply(run.load(&[12, 5]).wait(0.3));
    let health = run.wait(0.7).get::<Health>();
    health.max - health.now
}

#[test]
fn an_attack_lands_only_on_one_who_stays_in_its_lane() {
    assert_eq!(harm_after(|_| {}), 5);
    assert_eq!(harm_after(|run| _ = run.wait(0.2).stand_at(Vec2::Y * 3.0)), 0);
    assert_eq!(harm_after(|run| _ = run.wait(0.2).walk(Vec2::X).press(Deed::Dodge)), 0);
}

#[test]
fn at_most_two_wind_up_at_once_and_a_crowd_kills() {
    let mut run = Run::in_empty(OrganKind::Throat);
    run.muster(Species("crazed_sailor"), 9, Vec2::X * 3.0);
    let winding = (0..1800).map(|_| run.wait(TICK).count::<WindUp>()).max();
    assert_eq!(winding, Some(2));
    assert_eq!(run.outcome(), Some(Outcome::Died(Cause::creature(Species("crazed_sailor")))));
}

#[test]
fn a_swarm_attacks_once_a_round() {
    let mut run = Run::in_empty(OrganKind::Throat);
    run.muster(Species("giant_isopod"), 20, Vec2::X * 3.0);
    let health = run.load(&[1; 9]).rounds(5).get::<Health>();
    assert_eq!(health.max - health.now, 5);
}
