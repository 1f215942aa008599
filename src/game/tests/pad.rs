//! Tests of every screen, with a gamepad's events alone.

use bevy::input::gamepad::GamepadConnection;
use bevy::prelude::GamepadButton::*;
use bevy::prelude::*;

use super::player::TestPlayer;
use crate::action::clock::Clock;
use crate::game::Screen;
use crate::game::burrow::playhead::Playhead;
use crate::game::input_action::InputAction;
use crate::game::render::StageCamera;
use crate::game::screen::WorldSeed;
use crate::game::settings::Settings;

impl TestPlayer {
    /// Moves the focus to a button with the D-pad, and presses South.
    #[track_caller]
    pub fn choose_with_pad(&mut self, label: &str) {
        self.move_focus_to(label, |player, way| player.press_pad_button([DPadUp, DPadDown, DPadLeft, DPadRight][way]));
        self.press_pad_button(South);
    }
}

#[test]
fn a_pad_works_every_sheet_of_the_title() {
    let mut player = TestPlayer::on_screen(Screen::Title);
    player.choose_with_pad("Seed 42");
    ["s", "7", "7", "Rub out", "Use this seed"].into_iter().for_each(|key| player.choose_with_pad(key));
    assert_eq!(player.get::<WorldSeed>().to_string(), "s7");
    player.choose_with_pad("World of the day");
    assert!(humantime::parse_rfc3339(&format!("{}T00:00:00Z", player.get::<WorldSeed>().0)).is_ok());

    ["Settings", "Spiderless look", "Music", "Keys and pad", "Dodge"]
        .into_iter()
        .for_each(|label| player.choose_with_pad(label));
    player.press_pad_button(North);
    let settings = player.get::<Settings>();
    assert_eq!((settings.is_spiderless, settings.music), (true, 100));
    assert_eq!(
        [InputAction::Dodge, InputAction::Bandage].map(|action| settings.bindings.button(action)),
        [Some(North), Some(South)]
    );
    player.press_pad_button(East);
    player.choose_with_pad("Back");
    for (sheet, words) in [("Codex", "Nothing yet"), ("Hall", "It is empty")] {
        player.choose_with_pad(sheet);
        player.wait_for_text(words);
        player.press_pad_button(East);
    }
    player.choose_with_pad("More");
    player.choose_with_pad("Watch the autopilot explore");
    player.wait_for_text("To sea");
}

#[test]
fn a_pad_plays_both_acts_to_an_escape_and_finds_it_in_the_hall() {
    let mut player = TestPlayer::on_screen(Screen::Title);
    player.press_pad_button(South);
    player.wait_for_text("RB shows each one’s card");
    (0..6).for_each(|_| player.press_pad_button(DPadRight));
    player.wait_for_text("Year 2");
    player.press_pad_button(RightTrigger);
    player.wait_for_text("Has eaten");
    player.press_pad_button(East);
    player.press_pad_button(RightTrigger2);
    let before = player.get::<StageCamera>().centre;
    player.set_pad_axis(GamepadAxis::LeftStickY, -1.0);
    player.set_pad_axis(GamepadAxis::LeftStickY, 0.0);
    assert!(
        !player.sees("Has eaten")
            && player.get::<StageCamera>().zoom() > 0
            && player.get::<StageCamera>().centre.y > before.y
    );
    player.press_pad_button(DPadUp);
    assert_eq!(player.get::<Playhead>().speed(), 2);

    player.press_pad_button(North);
    player.choose_with_pad("Births");
    player.choose_with_pad("Menu");
    player.wait_for_text("Seed 42");
    player.press_pad_button(Start);
    player.choose_with_pad("Reweave");
    assert!(player.get::<WorldSeed>().to_string().starts_with("42~"));
    while !player.get::<Playhead>().is_finished {
        player.press_pad_button(DPadRight);
    }
    player.choose_with_pad("Into the Leviathan");
    [DPadRight, DPadLeft, South].into_iter().for_each(|button| player.press_pad_button(button));
    player.wait_for_text("Skip to the inside (Select)");
    player.press_pad_button(Select);
    player.wait_for_text("to cut it free");

    for (button, words) in
        [(Select, "The Whirling Straight Leviathan"), (DPadRight, "FROM THE CHRONICLE"), (Start, "Paused")]
    {
        player.press_pad_button(button);
        player.wait_for_text(words);
        player.press_pad_button(East);
        assert!(!player.sees(words));
    }
    player.set_pad_button(RightTrigger2, 1.0);
    player.set_pad_axis(GamepadAxis::LeftStickY, 1.0);
    ["The Gills", "The Open Sea", "A new beast"].into_iter().for_each(|words| player.wait_for_text(words));
    player.set_pad_button(RightTrigger2, 0.0);
    player.set_pad_axis(GamepadAxis::LeftStickY, 0.0);
    player.choose_with_pad("Title");

    player.choose_with_pad("Hall");
    player.wait_for_text("escaped, score");
    player.press_pad_button(South);
    player.choose_with_pad("Read its chronicle");
    player.wait_for_text("THE PRIMORDIAL AGE");
    player.choose_with_pad("Next page");
    player.wait_for_text("2 of");
    player.press_pad_button(East);
    player.choose_with_pad("Forget it");
    player.choose_with_pad("Forget it");
    player.wait_for_text("It is empty");
    player.press_pad_button(East);
    player.choose_with_pad("Codex");
    player.choose_with_pad("Organs");
    player.choose_with_pad("Gills");
    player.wait_for_text("Air: thin");
}

#[test]
fn unplugging_the_pad_pauses_and_lets_go_of_its_stick() {
    let mut player = TestPlayer::on_screen(Screen::Leviathan);
    player.set_pad_axis(GamepadAxis::LeftStickX, 1.0);
    player.set_pad_connection(GamepadConnection::Disconnected);
    let (clock, place) = (*player.get::<Clock>(), player.position());
    player.wait(10);
    assert!(player.sees("Paused") && *player.get::<Clock>() == clock);
    player.tap_key(KeyCode::Escape, "");
    player.wait(10);
    assert!(*player.get::<Clock>() > clock && player.position().distance(place) < 0.1);
}

#[test]
fn a_second_pad_can_play_and_so_can_the_first_again() {
    let mut player = TestPlayer::on_screen(Screen::Leviathan);
    let pads = [player.app.world_mut().spawn_empty().id(), player.pad];
    player.pad = pads[0];
    player.set_pad_connection(GamepadConnection::Connected {
        name: "Another".into(),
        vendor_id: None,
        product_id: None,
    });
    for (pad, way) in pads.into_iter().zip([1.0, -1.0]) {
        let before = player.position().x;
        player.pad = pad;
        player.set_pad_axis(GamepadAxis::LeftStickX, way);
        player.wait(5);
        player.set_pad_axis(GamepadAxis::LeftStickX, 0.0);
        assert!((player.position().x - before) * way > 1.0);
    }
}

#[test]
fn a_spiders_card_opens_the_family_tree_and_a_row_of_it_opens_a_card() {
    let mut player = TestPlayer::on_screen(Screen::Burrow);
    (0..16).for_each(|_| player.press_pad_button(DPadRight));
    player.press_pad_button(RightTrigger);
    for leave in [East, South] {
        player.press_pad_button(North);
        player.choose_with_pad("Family");
        player.wait_for_text("who ate whom");
        player.wait(2);
        let world = player.app.world_mut();
        let spans = Vec::from_iter(world.query::<&TextSpan>().iter(world).map(|span| span.0.clone()));
        assert!(["Ate ", "Eaten by "].iter().all(|words| spans.iter().any(|span| span.contains(words))));
        player.press_pad_button(leave);
        player.wait(2);
        assert!(!player.sees("who ate whom") && player.sees("Has eaten"));
    }
}
