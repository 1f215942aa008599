//! Tests the rules of `action::breath` inside a beast with loaded dice.

use bevy::prelude::*;

use crate::action::breath::{Breath, Exertion, Winded};
use crate::action::components::Position;
use crate::action::health::Health;
use crate::action::outcome::{Cause, Outcome};
use crate::content::OrganKind::*;
use crate::content::Species;
use crate::leviathan::fixture::Run;

#[test]
fn breath_lasts_con_rounds_then_needs_a_roll_under_con_and_drowning_goes_on_without_one() {
    let mut run = Run::in_empty(Veins);
    run.edit(|breath: &mut Breath| *breath = Breath::full(9)).load(&[8, 9, 4, 2]);
    assert_eq!((run.rounds(9).get::<Breath>().left, run.lost()), (0, 0));
    assert_eq!(run.rounds(1).lost(), 0);
    assert_eq!(run.rounds(1).lost(), 4);
    assert_eq!(run.rounds(1).lost(), 6);
    assert_eq!(run.go_to(Mouth).rounds(1).lost(), 6);
    assert_eq!(run.go_to(Veins).rounds(40).outcome(), Some(Outcome::Died(Cause::DROWNED)));
}

#[test]
fn good_air_gives_back_two_rounds_and_thin_air_one() {
    let regained =
        |organ| Run::in_empty(organ).edit(|breath: &mut Breath| breath.left = 0).rounds(3).get::<Breath>().left;
    assert_eq!((regained(Throat), regained(Mouth)), (6, 3));
}

#[test]
fn two_rounds_of_combat_in_thin_air_wind_a_fighter_up_to_five_levels() {
    let mut run = Run::in_empty(Mouth);
    let explorer = run.explorer();
    let levels_after = |run: &mut Run, rounds: u32| {
        for _ in 0..rounds {
            run.world().trigger(Exertion(explorer));
            run.rounds(1);
        }
        run.get::<Winded>().levels
    };
    assert_eq!([1, 1, 2, 10].map(|rounds| levels_after(&mut run, rounds)), [0, 1, 2, 5]);
    assert_eq!(run.rounds(2).get::<Winded>().levels, 3);
    assert_eq!(run.go_to(Throat).wait(0.1).get::<Winded>().levels, 0);
    assert_eq!(levels_after(&mut run, 4), 0);
}

#[test]
fn crazed_sailors_get_winded_too() {
    let mut run = Run::in_empty(Mouth);
    let sailor = run.muster(Species("crazed_sailor"), 1, Vec2::X * 2.0)[0];
    run.edit(|health: &mut Health| *health = Health::full(500)).rounds(12);
    assert!(run.of::<Winded>(sailor).levels >= 3);
}

#[test]
fn the_waterlogged_are_slow_for_a_minute_in_air() {
    let mut run = Run::in_empty(Veins);
    let pace =
        |run: &mut Run| run.stand_at(Vec2::ZERO).walk(Vec2::X).wait(1.0).walk(Vec2::ZERO).wait(1.0).get::<Position>().x;
    run.rounds(1).go_to(Throat).rounds(9);
    assert!((pace(&mut run) - 4.5).abs() < 0.01);
    assert!((pace(&mut run) - 6.0).abs() < 0.01);
}

#[test]
fn only_good_air_heals() {
    let healed = |organ| {
        Run::in_empty(organ)
            .edit(|health: &mut Health| health.now = 1)
            .wait(1.0)
            .load(&[2])
            .rounds(10)
            .get::<Health>()
            .now
    };
    assert_eq!((healed(Throat), healed(Mouth)), (3, 1));
}
