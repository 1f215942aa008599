//! Tests the rules of `action::items::looting` inside a beast with loaded dice.

use bevy::prelude::*;

use crate::action::components::{Inside, Position};
use crate::action::health::Harm;
use crate::action::input::Deed;
use crate::action::items::loot::{Loot, LootKind};
use crate::action::outcome::Cause;
use crate::content::{OrganKind, TreasureKind};
use crate::leviathan::fixture::Run;

/// Bullion worth 140 gold that the player has already found.
const BULLION: Loot = Loot { is_found: true, ..Loot::plain(LootKind::Treasure(TreasureKind::Bullion), 140, 14) };

/// A test dive in which the explorer has almost finished looting `BULLION`.
fn looting() -> Run {
    let mut run = Run::in_empty(OrganKind::Throat);
    let inside = run.get::<Inside>();
    run.world().spawn((BULLION, Position(Vec2::X), inside));
    run.press(Deed::Loot).wait(1.9);
    run
}

#[test]
fn looting_takes_a_round() {
    let mut run = looting();
    assert_eq!(run.items(|it| it.gold()), 0);
    assert_eq!(run.wait(0.2).items(|it| Vec::from_iter(it.iter().copied())), [BULLION]);
}

#[test]
fn a_step_or_a_wound_disturbs_it() {
    assert_eq!(looting().walk(Vec2::X).wait(0.05).walk(Vec2::ZERO).wait(3.0).items(|it| it.gold()), 0);
    let mut run = looting();
    let harm = Harm::from_hazard(run.explorer(), 1, Cause::ACID);
    run.world().trigger(harm);
    assert_eq!(run.wait(3.0).items(|it| it.gold()), 0);
}

#[test]
fn what_is_worth_least_for_its_weight_is_dropped_first_and_can_be_taken_again() {
    let mut run = looting();
    run.wait(0.2).give(Loot { gold: 100, weight: 4, ..BULLION });
    assert_eq!(run.press(Deed::Drop).wait(0.1).items(|it| it.gold()), 100);
    assert_eq!(run.press(Deed::Loot).wait(2.1).items(|it| it.gold()), 240);
}
