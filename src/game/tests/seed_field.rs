//! Tests of typing, editing and composing a seed. The window tests paste one, since that needs the system's clipboard.

use bevy::prelude::*;

use super::player::TestPlayer;
use crate::game::screen::WorldSeed;
use crate::game::{LaunchOptions, Screen};
use crate::rules::Seed;

#[test]
fn an_input_method_can_name_a_world_and_a_chord_types_nothing() {
    let mut player = TestPlayer::on_screen(Screen::Title);
    player.choose_with_keys("Seed 42");
    let window = player.window;
    player.send(Ime::Preedit { window, value: "くも".into(), cursor: None });
    player.wait(2);
    player.send(Ime::Preedit { window, value: String::new(), cursor: None });
    player.send(Ime::Commit { window, value: "蜘蛛".into() });
    player.wait(2);
    player.tap_key_with_control(KeyCode::KeyB, "b");
    player.tap_key(KeyCode::Enter, "");
    assert_eq!(player.get::<WorldSeed>().0, "蜘蛛".into());
}

#[test]
fn a_seed_that_was_rewoven_in_every_season_can_be_edited_back_in() {
    let seed = (1..60).fold(Seed::from(42), |seed, season| seed.forked(season, 1));
    let mut player = TestPlayer::new(LaunchOptions::new(seed.clone(), Screen::Title));
    ["Seed 42~", "Edit"].into_iter().for_each(|label| player.click(label));
    player.tap_key(KeyCode::Digit2, "2");
    player.click("Use this seed");
    assert_eq!(player.get::<WorldSeed>().0, seed.forked(59, 12));
}

#[test]
fn control_and_r_does_not_reweave() {
    let mut player = TestPlayer::on_screen(Screen::Burrow);
    (0..3).for_each(|_| player.tap_key(KeyCode::Period, "."));
    player.tap_key_with_control(KeyCode::KeyR, "r");
    assert_eq!(player.get::<WorldSeed>().0, 42.into());
    player.tap_key(KeyCode::KeyR, "r");
    assert_ne!(player.get::<WorldSeed>().0, 42.into());
}
