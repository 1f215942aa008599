//! Tests the rules of `action::ai::pursuit` inside a beast with loaded dice.

use bevy::prelude::*;

use crate::action::components::Position;
use crate::action::health::Health;
use crate::action::input::ActorAction;
use crate::content::{CreatureId, OrganKind};
use crate::leviathan::fixture::TestDive;

#[test]
fn creatures_wait_until_someone_is_near_and_nearer_in_the_dark() {
    let comes = |distance: f32, in_the_dark: bool| {
        let mut run = TestDive::in_quiet_organ(OrganKind::Mouth);
        if in_the_dark {
            run.press(ActorAction::Torch);
        }
        let sailor = run.wait(0.1).spawn_creatures(CreatureId("crazed_sailor"), 1, Vec2::X * distance)[0];
        run.wait(1.0).component_of::<Position>(sailor).x < distance - 1.0
    };
    assert_eq!(
        [comes(17.0, false), comes(12.0, false), comes(12.0, true), comes(7.0, true)],
        [false, true, false, true]
    );
}

#[test]
fn they_find_their_way_round_an_obstacle() {
    let mut run = TestDive::in_quiet_organ(OrganKind::Heart);
    run.stand_at(Vec2::new(6.0, 4.0)).spawn_creatures(CreatureId("crazed_sailor"), 1, Vec2::new(-4.5, 4.0));
    let health = run.wait(0.1).stand_at(Vec2::new(3.4, -3.0)).wait(5.0).get::<Health>();
    assert!(health.now < health.max);
}
