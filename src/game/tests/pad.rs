//! Tests of every screen, with a gamepad's events alone.

use bevy::input::gamepad::GamepadConnection;
use bevy::prelude::GamepadButton::*;
use bevy::prelude::*;

use super::player::TestPlayer;
use crate::action::clock::Clock;
use crate::game::Screen;
use crate::game::burrow::playhead::Playhead;
use crate::game::input_action::Action;
use crate::game::screen::WorldSeed;
use crate::game::settings::Settings;
use crate::game::stage::Lens;

impl TestPlayer {
    /// Moves the focus to a button with the D-pad, and presses South.
    #[track_caller]
    fn choose(&mut self, label: &str) {
        self.steer_to(label, |player, way| player.press([DPadUp, DPadDown, DPadLeft, DPadRight][way]));
        self.press(South);
    }
}

#[test]
fn a_pad_works_every_sheet_of_the_title() {
    let mut player = TestPlayer::on(Screen::Title);
    player.choose("Seed 42");
    ["s", "7", "7", "Rub out", "Use this seed"].into_iter().for_each(|key| player.choose(key));
    assert_eq!(player.get::<WorldSeed>().to_string(), "s7");
    player.choose("World of the day");
    assert!(humantime::parse_rfc3339(&format!("{}T00:00:00Z", player.get::<WorldSeed>().0)).is_ok());

    ["Settings", "Spiderless look", "Music", "Keys and pad", "Dodge"]
        .into_iter()
        .for_each(|label| player.choose(label));
    player.press(North);
    let settings = player.get::<Settings>();
    assert_eq!((settings.is_spiderless, settings.music), (true, 100));
    assert_eq!(
        [Action::Dodge, Action::Bandage].map(|action| settings.bindings.button(action)),
        [Some(North), Some(South)]
    );
    player.press(East);
    player.choose("Back");
    for (sheet, words) in [("Codex", "Nothing yet"), ("Hall", "It is empty")] {
        player.choose(sheet);
        player.expects(words);
        player.press(East);
    }
    player.choose("More");
    player.choose("Watch the autopilot explore");
    player.expects("To sea");
}

#[test]
fn a_pad_plays_both_acts_to_an_escape_and_finds_it_in_the_hall() {
    let mut player = TestPlayer::on(Screen::Title);
    player.press(South);
    player.expects("RB shows each one’s card");
    (0..6).for_each(|_| player.press(DPadRight));
    player.expects("Year 2");
    player.press(RightTrigger);
    player.expects("Has eaten");
    player.press(East);
    player.press(RightTrigger2);
    let before = player.get::<Lens>().centre;
    player.lean(GamepadAxis::LeftStickY, -1.0);
    player.lean(GamepadAxis::LeftStickY, 0.0);
    assert!(!player.sees("Has eaten") && player.get::<Lens>().zoom() > 0 && player.get::<Lens>().centre.y > before.y);
    player.press(DPadUp);
    assert_eq!(player.get::<Playhead>().speed(), 2);

    player.press(North);
    player.choose("Births");
    player.choose("Menu");
    player.expects("Seed 42");
    player.press(Start);
    player.choose("Reweave");
    assert!(player.get::<WorldSeed>().to_string().starts_with("42~"));
    while !player.get::<Playhead>().is_finished {
        player.press(DPadRight);
    }
    player.choose("Into the Leviathan");
    player.choose("To sea");
    player.press(DPadRight);
    player.press(South);
    player.expects("Skip to the inside (Select)");
    player.press(Select);
    player.expects("The left stick walks");

    for (button, words) in
        [(Select, "The Whirling Straight Leviathan"), (LeftTrigger, "FROM THE CHRONICLE"), (Start, "Paused")]
    {
        player.press(button);
        player.expects(words);
        player.press(East);
        assert!(!player.sees(words));
    }
    player.hold(RightTrigger2, 1.0);
    player.lean(GamepadAxis::LeftStickY, 1.0);
    ["The Gills", "The Open Sea", "A new beast"].into_iter().for_each(|words| player.expects(words));
    player.hold(RightTrigger2, 0.0);
    player.lean(GamepadAxis::LeftStickY, 0.0);
    player.choose("Title");

    player.choose("Hall");
    player.expects("escaped, score");
    player.press(South);
    player.choose("Read its chronicle");
    player.expects("THE PRIMORDIAL AGE");
    player.choose("Next page");
    player.expects("2 of");
    player.press(East);
    player.choose("Forget it");
    player.choose("Forget it");
    player.expects("It is empty");
    player.press(East);
    player.choose("Codex");
    player.choose("Organs");
    player.choose("Gills");
    player.expects("Air: thin");
}

#[test]
fn unplugging_the_pad_pauses_and_lets_go_of_its_stick() {
    let mut player = TestPlayer::on(Screen::Leviathan);
    player.lean(GamepadAxis::LeftStickX, 1.0);
    player.plug(GamepadConnection::Disconnected);
    let (clock, place) = (*player.get::<Clock>(), player.position());
    player.wait(10);
    assert!(player.sees("Paused") && *player.get::<Clock>() == clock);
    player.key(KeyCode::Escape, "");
    player.wait(10);
    assert!(*player.get::<Clock>() > clock && player.position().distance(place) < 0.1);
}

#[test]
fn a_second_pad_can_play_and_so_can_the_first_again() {
    let mut player = TestPlayer::on(Screen::Leviathan);
    let pads = [player.app.world_mut().spawn_empty().id(), player.pad];
    player.pad = pads[0];
    player.plug(GamepadConnection::Connected { name: "Another".into(), vendor_id: None, product_id: None });
    for (pad, way) in pads.into_iter().zip([1.0, -1.0]) {
        let before = player.position().x;
        player.pad = pad;
        player.lean(GamepadAxis::LeftStickX, way);
        player.wait(5);
        player.lean(GamepadAxis::LeftStickX, 0.0);
        assert!((player.position().x - before) * way > 1.0);
    }
}
