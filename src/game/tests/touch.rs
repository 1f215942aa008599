//! Tests of every screen, with touch events alone, on a phone held sideways.

use bevy::input::touch::TouchPhase::{Ended, Moved, Started};
use bevy::prelude::*;

use super::player::TestPlayer;
use crate::action::clock::Clock;
use crate::action::components::Dodge;
use crate::action::health::Health;
use crate::action::items::inventory::CarriedBy;
use crate::action::items::torches;
use crate::game::Screen;
use crate::game::burrow::playhead::Playhead;
use crate::game::burrow::selected::BurrowSelection;
use crate::game::input_action::InputAction;
use crate::game::render::StageCamera;
use crate::game::screen::WorldSeed;
use crate::game::settings::Settings;
use crate::game::ui::ButtonAction;
use crate::leviathan::sea::{ChasePhase, SeaChase};

/// A phone's screen held sideways, in logical pixels.
const PHONE_SIZE: Vec2 = Vec2::new(844.0, 390.0);
/// A small phone's screen held sideways, in logical pixels.
const SMALL_PHONE_SIZE: Vec2 = Vec2::new(667.0, 375.0);

impl TestPlayer {
    /// Starts a game at the title, on a phone-sized touch screen.
    pub fn on_phone() -> Self {
        Self::on_screen(Screen::Title).with_touch_screen(PHONE_SIZE)
    }

    /// Resizes the window, and taps a corner so that the game switches to touch.
    fn with_touch_screen(mut self, size: Vec2) -> Self {
        self.resize(size);
        self.tap_at(Vec2::new(size.x - 4.0, 4.0));
        self
    }

    /// Checks that every button and all of the words are inside the window, or can be scrolled into it.
    #[track_caller]
    pub fn assert_nothing_is_cut_off(&mut self) {
        self.wait(4);
        for (text, words) in self.visible_texts() {
            let (area, window) = (self.node_rect(text), self.window_area().inflate(1.0));
            let clip = self.app.world().get::<CalculatedClip>(text).map(|clip| clip.clip);
            let scrolls = clip.is_some_and(|clip| clip.height() < window.height() - 20.0);
            assert!(scrolls || window.union(area) == window, "{words:?} is at {area:?}");
        }
    }

    /// Touches and lifts a finger at a point within one frame, then runs a few frames.
    fn tap_at(&mut self, at: Vec2) {
        self.send_touch(0, Started, at);
        self.send_touch(0, Ended, at);
        self.wait(4);
    }

    /// Drags fingers together, each from its first point to its second.
    fn swipe(&mut self, fingers: &[(Vec2, Vec2)]) {
        for (phase, part) in [(Started, 0.0), (Moved, 0.3), (Moved, 0.6), (Moved, 1.0), (Ended, 1.0)] {
            (0..).zip(fingers).for_each(|(id, (from, to))| self.send_touch(id, phase, from.lerp(*to, part)));
            self.wait(2);
        }
    }

    /// Taps a button, scrolling a tall page to reach it, and asserts that it is large enough for a thumb.
    #[track_caller]
    fn tap_on(&mut self, button: Entity) {
        let window = self.window_area();
        let beyond = |player: &Self| {
            (player.node_rect(button).max.y - window.max.y).max(0.0) + player.node_rect(button).min.y.min(0.0)
        };
        if beyond(self) != 0.0 {
            let from = Vec2::new(8.0, PHONE_SIZE.y / 2.0);
            self.swipe(&[(from, from - Vec2::Y * (beyond(self) * 1.2).clamp(-180.0, 180.0))]);
        }
        let area = self.node_rect(button).intersect(window);
        assert!(area.size().min_element() >= 43.0, "{area:?} is too small");
        self.tap_at(area.center());
        // Any sooner, and the next tap could be the rest of a double one.
        self.wait(6);
    }

    /// Taps the button with this label.
    #[track_caller]
    pub fn tap(&mut self, label: &str) {
        let button = self.find_button(label);
        self.tap_on(button);
    }

    /// Taps the button that requests this action.
    #[track_caller]
    fn tap_action_button(&mut self, action: InputAction) {
        let world = self.app.world_mut();
        let (button, _) =
            world.query::<(Entity, &ButtonAction)>().iter(world).find(|(_, asks)| asks.0 == action).unwrap();
        self.tap_on(button);
    }
}

#[test]
fn a_thumb_works_every_sheet_of_the_title() {
    let mut player = TestPlayer::on_phone();
    [
        "Seed 42",
        "s",
        "7",
        "Use this seed",
        "Settings",
        "Text size",
        "Text size",
        "Shake",
        "Keys and pad",
        "In the burrow",
    ]
    .into_iter()
    .for_each(|label| player.tap(label));
    player.wait_for_text("Next season");
    assert_eq!(player.get::<WorldSeed>().to_string(), "s7");
    assert_eq!((player.get::<Settings>().text_size, player.get::<Settings>().shakes), (130, false));
    // Choosing an action waits for a key, and a thumb can still leave.
    ["Faster", "Back", "Back", "Codex", "Creatures", "Back", "Hall", "Back", "More", "Watch world after world"]
        .into_iter()
        .for_each(|label| player.tap(label));
    player.wait_for_text("CHRONICLE");
}

#[test]
fn thumbs_play_both_acts_to_an_escape_and_find_it_in_the_hall() {
    let mut player = TestPlayer::on_phone();
    player.tap("Watch the burrow");
    player.wait_for_text("pinch to zoom");
    (0..10).for_each(|_| player.tap_action_button(InputAction::Step));
    player.wait_for_text("Year 3");
    player.wait(40);
    let mut grid = (3..12).flat_map(|row| (4..20).map(move |column| Vec2::new(column as f32, row as f32) * 28.0));
    while player.get::<BurrowSelection>().0.is_none() {
        player.tap_at(grid.next().expect("some tap finds a spider or a room"));
    }
    player.tap("Close");
    let (zoom, middle) = (player.get::<StageCamera>().zoom(), Vec2::new(350.0, 200.0));
    player.swipe(&[(middle - 30.0, middle - 50.0), (middle + 30.0, middle + 50.0)]);
    let before = player.get::<StageCamera>().centre;
    player.swipe(&[(middle, middle - Vec2::Y * 80.0)]);
    assert!(player.get::<StageCamera>().zoom() > zoom && player.get::<StageCamera>().centre.y > before.y + 20.0);
    assert_eq!(player.get::<BurrowSelection>().0, None);
    player.swipe(&[(Vec2::new(400.0, 362.0), Vec2::new(200.0, 362.0))]);
    assert!(player.get::<Playhead>().saved_playback().shown < 12);
    ["All", "Throne", "Menu", "Go on"].into_iter().for_each(|label| player.tap(label));
    player.tap_action_button(InputAction::SkipToEnd);
    player.tap("Into the Leviathan");
    player.wait_for_text("An oyster knife");
    player.assert_nothing_is_cut_off();
    player.tap("A harpoon");
    player.tap("Skip to the inside");
    player.wait_for_text("hold your right thumb down to cut it free");

    for (label, words, close) in
        [("Map", "The Whirling Straight", "Close"), ("Kit", "A blow is solid", "Back"), ("Menu", "Paused", "Go on")]
    {
        player.tap(label);
        player.wait_for_text(words);
        player.tap(close);
        assert!(!player.sees(words));
    }
    ["Kit", "Read the chronicle", "Close"].into_iter().for_each(|label| player.tap(label));
    let (left, right) = (Vec2::new(120.0, 250.0), Vec2::new(600.0, 220.0));
    player.send_touch(1, Started, left);
    player.send_touch(2, Started, right);
    player.wait(1);
    player.send_touch(1, Moved, left - Vec2::Y * 60.0);
    player.send_touch(2, Moved, right - Vec2::Y * 60.0);
    let dodge = player.find_button("Dodge");
    player.tap_at(player.node_rect(dodge).center());
    let (clock, world) = (*player.get::<Clock>(), player.app.world_mut());
    assert!(world.query::<&Dodge>().iter(world).any(|dodge| clock.since(dodge.ends) < 0.3));
    ["The Gills", "The Open Sea", "A new beast"].into_iter().for_each(|words| player.wait_for_text(words));
    player.send_touch(1, Ended, left);
    player.send_touch(2, Ended, right);
    ["Title", "Hall", "Seed 42 ·", "Read its chronicle", "Next page", "Back", "Watch this seed anew"]
        .into_iter()
        .for_each(|label| player.tap(label));
    player.wait_for_text("The Black Pines");
}

#[test]
fn on_a_small_phone_nothing_is_cut_off_and_every_screen_can_be_left() {
    let mut player = TestPlayer::on_screen(Screen::Title).with_touch_screen(SMALL_PHONE_SIZE);
    player.assert_nothing_is_cut_off();
    player.tap("Watch the burrow");
    player.tap_action_button(InputAction::SkipToEnd);
    player.assert_nothing_is_cut_off();
    player.tap("Into the Leviathan");
    player.assert_nothing_is_cut_off();
    ["Menu", "Save and leave"].into_iter().for_each(|label| player.tap(label));
    player.assert_nothing_is_cut_off();
    let mut player = TestPlayer::on_screen(Screen::Leviathan).with_touch_screen(SMALL_PHONE_SIZE);
    player.die();
    player.assert_nothing_is_cut_off();
}

#[test]
fn the_chronicles_buttons_end_above_its_lines() {
    for size in [PHONE_SIZE, SMALL_PHONE_SIZE] {
        let mut player = TestPlayer::on_screen(Screen::Burrow).with_touch_screen(size);
        player.wait_for_text("THE PRIMORDIAL AGE");
        let button = player.find_button("Later");
        let (date, _) = player.visible_texts().into_iter().find(|(_, text)| text == "THE PRIMORDIAL AGE").unwrap();
        assert!(player.node_rect(button).max.y <= player.node_rect(date).min.y, "{size}");
    }
}

#[test]
fn no_number_of_torches_covers_the_heal_button() {
    let mut player = TestPlayer::on_screen(Screen::Leviathan).with_touch_screen(SMALL_PHONE_SIZE);
    let world = player.app.world_mut();
    let explorer = crate::game::scene_setup::player_entity_mut(world).id();
    world.spawn_batch([(); 8].map(|()| (torches::Torch::default(), CarriedBy(explorer))));
    player.edit_explorer(|health: &mut Health| health.now = 1);
    player.tap("Heal");
    player.edit_explorer(|health: &mut Health| assert!(health.now > 1));
}

#[test]
fn a_phone_held_upright_stops_the_game_and_asks_to_be_turned() {
    let mut player = TestPlayer::on_screen(Screen::Leviathan).with_touch_screen(PHONE_SIZE);
    player.resize(PHONE_SIZE.yx());
    let (clock, world) = (*player.get::<Clock>(), player.app.world_mut());
    assert!(world.query::<&Text>().iter(world).any(|text| text.contains("Turn your phone")));
    player.resize(PHONE_SIZE);
    player.wait(10);
    assert!(*player.get::<Clock>() == clock && player.sees("Paused"));
}

#[test]
fn a_double_tap_on_to_sea_picks_no_sailor() {
    let mut player = TestPlayer::on_screen(Screen::Sea).with_touch_screen(PHONE_SIZE);
    let button = player.find_button("To sea");
    let at = player.node_rect(button).center();
    (0..2).for_each(|_| player.tap_at(at));
    assert!(player.get::<SeaChase>().phase == ChasePhase::Choosing && !player.sees("To sea"));
}

#[test]
fn a_thumb_uses_the_skill() {
    let mut player = TestPlayer::on_screen(Screen::Leviathan).with_touch_screen(PHONE_SIZE);
    let mut buttons = player.app.world_mut().query::<(Entity, &crate::game::ui::TouchButton)>();
    let (button, _) = buttons.iter(player.app.world()).find(|(_, button)| button.0 == InputAction::Skill).unwrap();
    player.wait(3);
    player.tap_at(player.node_rect(button).center());
    player.wait_for_text("in 8 s");
}
