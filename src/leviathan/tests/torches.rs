//! Tests the rules of `action::items::torches` inside a beast with loaded dice.

use bevy::prelude::*;

use crate::action::input::ActorAction;
use crate::action::items::inventory::Inventory;
use crate::action::items::torches::Torch;
use crate::content::OrganKind::*;
use crate::leviathan::fixture::TestDive;

/// The explorer's torches, one letter each: Lit, Spent, Wet or Fresh.
fn torch_states(run: &mut TestDive) -> String {
    let explorer = run.explorer();
    let world = run.world();
    let letter = |entity| match world.get::<Torch>(entity).unwrap() {
        torch if torch.is_burnt_out() => 'S',
        torch if torch.is_lit => 'L',
        torch if torch.is_wet => 'W',
        _ => 'F',
    };
    world.get::<Inventory>(explorer).unwrap().iter().map(letter).collect()
}

#[test]
fn thin_air_kills_a_torch_in_1d4_minutes_and_good_air_relights_it() {
    let mut run = TestDive::in_quiet_organ(Mouth);
    assert_eq!(torch_states(run.load_dice(&[2, 1, 4]).wait(39.0)), "LFFF");
    assert_eq!(torch_states(run.wait(2.0)), "SLFF");
    assert_eq!(torch_states(run.wait(20.0)), "SSLF");
    assert_eq!(torch_states(run.go_to(Throat).wait(200.0)), "LFFF");
}

#[test]
fn a_doused_torch_keeps_its_life() {
    let mut run = TestDive::in_quiet_organ(Mouth);
    assert_eq!(torch_states(run.load_dice(&[1]).wait(1.0).press(ActorAction::Torch).wait(60.0)), "FFFF");
    assert_eq!(torch_states(run.press(ActorAction::Torch).wait(10.0)), "LFFF");
}

#[test]
fn a_vein_soaks_them_all_until_a_minute_has_passed_in_air() {
    let mut run = TestDive::in_quiet_organ(Veins);
    assert_eq!(torch_states(run.wait_rounds(1).go_to(Throat).wait(19.0)), "WWWW");
    assert_eq!(torch_states(run.wait(1.5)), "LFFF");
}
