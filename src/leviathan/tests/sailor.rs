//! Tests the rules of `action::sailor` inside a beast with loaded dice.

use bevy::prelude::*;

use crate::action::components::Position;
use crate::action::health::Health;
use crate::action::input::ActorAction;
use crate::action::sailor::Sailor;
use crate::content::OrganKind;
use crate::leviathan::fixture::TestDive;

#[test]
fn mv_12_is_six_tiles_a_second_and_a_vein_is_crawled_at_ten_feet_a_round() {
    let walked = |organ| {
        let mut run = TestDive::in_quiet_organ(organ);
        run.walk(Vec2::X).wait(1.0);
        run.get::<Position>().x
    };
    assert!((walked(OrganKind::Throat) - 6.0).abs() < 0.01);
    assert!((walked(OrganKind::Veins) - 2.0).abs() < 0.01);
}

#[test]
fn a_bandage_is_not_wasted_on_the_unhurt() {
    let mut run = TestDive::in_quiet_organ(OrganKind::Throat);
    run.press(ActorAction::Bandage).wait(0.5);
    run.edit(|health: &mut Health| health.now = 1).load_dice(&[1, 2]).press(ActorAction::Bandage).wait(0.5);
    assert_eq!((run.get::<Sailor>().bandages, run.get::<Health>().now), (1, 6));
}
