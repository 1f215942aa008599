//! Tests the rules of `action::items::looting` inside a beast with loaded dice.

use bevy::prelude::*;

use crate::action::components::{InSite, Position};
use crate::action::health::Damage;
use crate::action::input::ActorAction;
use crate::action::items::loot::Loot;
use crate::action::outcome::DamageSource;
use crate::content::{OrganKind, TreasureKind};
use crate::leviathan::fixture::TestDive;

/// Bullion worth 140 gold that the player has already found.
const BULLION: Loot = Loot { is_found: true, ..Loot::plain(TreasureKind::Bullion, 140, 14) };

/// A test dive in which the explorer has almost finished looting `BULLION`.
fn dive_mid_looting() -> TestDive {
    let mut run = TestDive::in_quiet_organ(OrganKind::Throat);
    let inside = run.get::<InSite>();
    run.world().spawn((BULLION, Position(Vec2::X), inside));
    run.press(ActorAction::Loot).wait(1.9);
    run
}

#[test]
fn looting_takes_a_round() {
    let mut run = dive_mid_looting();
    assert_eq!(run.query_items(|it| it.gold()), 0);
    assert_eq!(run.wait(0.2).query_items(|it| Vec::from_iter(it.iter().copied())), [BULLION]);
}

#[test]
fn a_step_or_a_wound_disturbs_it() {
    assert_eq!(dive_mid_looting().walk(Vec2::X).wait(0.05).walk(Vec2::ZERO).wait(3.0).query_items(|it| it.gold()), 0);
    let mut run = dive_mid_looting();
    let harm = Damage::from_hazard(run.explorer(), 1, DamageSource::ACID);
    run.world().trigger(harm);
    assert_eq!(run.wait(3.0).query_items(|it| it.gold()), 0);
}

#[test]
fn what_is_worth_least_for_its_weight_is_dropped_first_and_can_be_taken_again() {
    let mut run = dive_mid_looting();
    run.wait(0.2).give(Loot { gold: 100, weight: 4, ..BULLION });
    assert_eq!(run.press(ActorAction::Drop).wait(0.1).query_items(|it| it.gold()), 100);
    assert_eq!(run.press(ActorAction::Loot).wait(2.1).query_items(|it| it.gold()), 240);
}
