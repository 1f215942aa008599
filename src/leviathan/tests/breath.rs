//! Tests the rules of `action::breath` inside a beast with loaded dice.

use bevy::prelude::*;

use crate::action::breath::{Breath, Exertion, Winded};
use crate::action::components::Position;
use crate::action::health::Health;
use crate::action::outcome::{DamageSource, DiveOutcome};
use crate::content::CreatureId;
use crate::content::OrganKind::*;
use crate::leviathan::fixture::TestDive;

#[test]
fn breath_lasts_con_rounds_then_needs_a_roll_under_con_and_drowning_goes_on_without_one() {
    let mut run = TestDive::in_quiet_organ(Veins);
    run.edit(|breath: &mut Breath| *breath = Breath::full(9)).load_dice(&[8, 9, 4, 2]);
    assert_eq!((run.wait_rounds(9).get::<Breath>().left, run.health_lost()), (0, 0));
    assert_eq!(run.wait_rounds(1).health_lost(), 0);
    assert_eq!(run.wait_rounds(1).health_lost(), 6);
    assert_eq!(run.wait_rounds(1).health_lost(), 10);
    assert_eq!(run.go_to(Mouth).wait_rounds(1).health_lost(), 10);
    assert_eq!(run.go_to(Veins).wait_rounds(40).outcome(), Some(DiveOutcome::Died(DamageSource::DROWNED)));
}

#[test]
fn good_air_gives_back_two_rounds_and_thin_air_one() {
    let regained = |organ| {
        TestDive::in_quiet_organ(organ).edit(|breath: &mut Breath| breath.left = 0).wait_rounds(3).get::<Breath>().left
    };
    assert_eq!((regained(Throat), regained(Mouth)), (6, 3));
}

#[test]
fn two_rounds_of_combat_in_thin_air_wind_a_fighter_up_to_five_levels() {
    let mut run = TestDive::in_quiet_organ(Mouth);
    let explorer = run.explorer();
    let levels_after = |run: &mut TestDive, rounds: u32| {
        for _ in 0..rounds {
            run.world().trigger(Exertion(explorer));
            run.wait_rounds(1);
        }
        run.get::<Winded>().levels
    };
    assert_eq!([1, 1, 2, 10].map(|rounds| levels_after(&mut run, rounds)), [0, 1, 2, 5]);
    assert_eq!(run.wait_rounds(2).get::<Winded>().levels, 3);
    assert_eq!(run.go_to(Throat).wait(0.1).get::<Winded>().levels, 0);
    assert_eq!(levels_after(&mut run, 4), 0);
}

#[test]
fn crazed_sailors_get_winded_too() {
    let mut run = TestDive::in_quiet_organ(Mouth);
    let sailor = run.spawn_creatures(CreatureId("crazed_sailor"), 1, Vec2::X * 2.0)[0];
    run.edit(|health: &mut Health| *health = Health::full(500)).wait_rounds(12);
    assert!(run.component_of::<Winded>(sailor).levels >= 3);
}

#[test]
fn the_waterlogged_are_slow_for_a_minute_in_air() {
    let mut run = TestDive::in_quiet_organ(Veins);
    let pace = |run: &mut TestDive| {
        run.stand_at(Vec2::ZERO).walk(Vec2::X).wait(1.0).walk(Vec2::ZERO).wait(1.0).get::<Position>().x
    };
    run.wait_rounds(1).go_to(Throat).wait_rounds(9);
    assert!((pace(&mut run) - 4.5).abs() < 0.01);
    assert!((pace(&mut run) - 6.0).abs() < 0.01);
}

#[test]
fn only_good_air_heals() {
    let healed = |organ| {
        TestDive::in_quiet_organ(organ)
            .edit(|health: &mut Health| health.now = 1)
            .wait(1.0)
            .load_dice(&[2])
            .wait_rounds(10)
            .get::<Health>()
            .now
    };
    assert_eq!((healed(Throat), healed(Mouth)), (3, 1));
}
