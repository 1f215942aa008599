//! Tests of the keyboard with no mouse, and of keyboards that are not QWERTY.

use bevy::input::ButtonState;
use bevy::prelude::*;

use super::player::TestPlayer;
use crate::action::clock::Clock;
use crate::game::Screen;
use crate::game::render::StageCamera;
use crate::game::screen::WorldSeed;
use crate::game::settings::Settings;
use crate::leviathan::sea::{ChasePhase, SeaChase};

impl TestPlayer {
    /// Moves the focus to a button with the arrow keys, and presses Enter.
    #[track_caller]
    pub fn choose_with_keys(&mut self, label: &str) {
        use KeyCode::*;
        self.move_focus_to(label, |player, way| player.tap_key([ArrowUp, ArrowDown, ArrowLeft, ArrowRight][way], ""));
        self.tap_key(Enter, "");
    }
}

#[test]
fn a_typed_seed_stays_text_and_the_panels_need_no_mouse() {
    let mut player = TestPlayer::on_screen(Screen::Title);
    player.choose_with_keys("Seed 42");
    for (key, printed) in [(KeyCode::KeyX, "{Map}"), (KeyCode::KeyW, "É"), (KeyCode::KeyS, " ")] {
        player.tap_key(key, printed);
    }
    player.tap_key(KeyCode::Enter, "");
    assert_eq!(player.get::<WorldSeed>().0, "{map}é".into());
    player.choose_with_keys("Watch the burrow");
    (0..8).for_each(|_| player.tap_key(KeyCode::Period, "."));
    player.tap_key(KeyCode::KeyE, "e");
    player.tap_key(KeyCode::Tab, "");
    player.choose_with_keys("Her chronicle");
    player.choose_with_keys("Menu");
    player.wait_for_text("Seed {map}é");
}

#[test]
fn keys_go_by_position_are_named_as_printed_and_can_be_changed() {
    let mut player = TestPlayer::on_screen(Screen::Leviathan);
    let start = player.position();
    player.send_key(KeyCode::KeyA, "q", ButtonState::Pressed);
    player.wait(5);
    player.send_key(KeyCode::KeyA, "q", ButtonState::Released);
    player.tap_key(KeyCode::KeyW, "z");
    assert!(player.position().x < start.x - 1.0 && player.sees("ZQSD"));

    player.tap_key(KeyCode::Escape, "");
    ["Settings", "Keys and pad", "Map"].into_iter().for_each(|label| player.choose_with_keys(label));
    player.tap_key(KeyCode::KeyU, "u");
    (0..3).for_each(|_| player.tap_key(KeyCode::Escape, ""));
    player.tap_key(KeyCode::Tab, "");
    assert!(!player.sees("The Whirling Straight Leviathan"));
    player.tap_key(KeyCode::KeyU, "u");
    assert!(player.sees("The Whirling Straight Leviathan") && player.sees("Close (U)"));
}

#[test]
fn losing_focus_pauses_either_act_and_no_key_stays_down() {
    for screen in [Screen::Burrow, Screen::Sea] {
        let mut player = TestPlayer::on_screen(screen);
        player.set_window_focus(false);
        assert!(player.sees("Paused") && player.get::<Time<Virtual>>().is_paused());
    }
    let mut player = TestPlayer::on_screen(Screen::Leviathan);
    player.send_key(KeyCode::KeyD, "d", ButtonState::Pressed);
    player.wait(3);
    player.set_window_focus(false);
    let (clock, place) = (*player.get::<Clock>(), player.position());
    player.set_window_focus(true);
    assert!(player.sees("Paused") && *player.get::<Clock>() == clock);
    player.tap_key(KeyCode::Enter, "");
    player.wait(10);
    assert!(*player.get::<Clock>() > clock && player.position().distance(place) < 0.1);
}

#[test]
fn with_shaking_off_the_sea_is_steady() {
    let is_shaken = |shakes: bool| {
        let mut player = TestPlayer::on_screen(Screen::Sea);
        player.app.world_mut().resource_mut::<Settings>().shakes = shakes;
        (0..2).for_each(|_| player.tap_key(KeyCode::Enter, ""));
        let steady = player.get::<StageCamera>().centre;
        while player.get::<SeaChase>().phase != ChasePhase::Rumble {
            player.wait(1);
            assert!(player.get::<Time>().elapsed_secs() < 60.0);
        }
        (0..20).any(|_| {
            player.wait(1);
            player.get::<StageCamera>().centre != steady
        })
    };
    assert_eq!([true, false].map(is_shaken), [true, false]);
}

#[test]
fn one_press_on_a_french_keyboard_renames_every_key_and_is_remembered() {
    let storage = crate::save::tests::TestStorage::default();
    let mut player = TestPlayer::with_storage(storage.clone(), 42, Screen::Leviathan);
    player.tap_key(KeyCode::KeyA, "q");
    player.quit();
    let mut player = TestPlayer::with_storage(storage, 42, Screen::Leviathan);
    player.tap_key(KeyCode::Escape, "");
    player.wait_for_text("ZQSD");
    assert!(player.visible_texts().iter().all(|(_, text)| text != "Q"));
}
