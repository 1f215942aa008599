//! Every screen, with touch events alone, on a phone held sideways.

use bevy::input::touch::TouchPhase::{Ended, Moved, Started};
use bevy::prelude::*;
use bevy::window::WindowResized;

use super::player::Player;
use crate::game::Screen;
use crate::game::burrow::playhead::Playhead;
use crate::game::burrow::selection::Selected;
use crate::game::input::Action;
use crate::game::screen::WorldSeed;
use crate::game::settings::Settings;
use crate::game::stage::Lens;
use crate::game::ui::Asks;
use crate::leviathan::Clock;
use crate::leviathan::sailor::Dodge;

const PHONE: Vec2 = Vec2::new(844.0, 390.0);

impl Player {
    fn on_a_phone() -> Self {
        let mut player = Self::on(Screen::Title);
        player.app.world_mut().get_mut::<Window>(player.window).unwrap().resolution.set(PHONE.x, PHONE.y);
        player.send(WindowResized { window: player.window, width: PHONE.x, height: PHONE.y });
        player.tap_at(Vec2::new(800.0, 20.0));
        player
    }

    /// Down and up within one frame.
    fn tap_at(&mut self, at: Vec2) {
        self.finger(0, Started, at);
        self.finger(0, Ended, at);
        self.wait(4);
    }

    fn swipe(&mut self, fingers: &[(Vec2, Vec2)]) {
        for (phase, part) in [(Started, 0.0), (Moved, 0.3), (Moved, 0.6), (Moved, 1.0), (Ended, 1.0)] {
            (0..).zip(fingers).for_each(|(id, (from, to))| self.finger(id, phase, from.lerp(*to, part)));
            self.wait(2);
        }
    }

    /// It must be large enough for a thumb. A tall page is scrolled to reach it.
    #[track_caller]
    fn tap_on(&mut self, button: Entity) {
        let beyond =
            |player: &Self| (player.area(button).max.y - PHONE.y).max(0.0) + player.area(button).min.y.min(0.0);
        if beyond(self) != 0.0 {
            let from = Vec2::new(8.0, PHONE.y / 2.0);
            self.swipe(&[(from, from - Vec2::Y * (beyond(self) * 1.2).clamp(-180.0, 180.0))]);
        }
        let area = self.area(button).intersect(Rect::from_corners(Vec2::ZERO, PHONE));
        assert!(area.size().min_element() >= 43.0, "{area:?} is too small");
        self.tap_at(area.center());
    }

    #[track_caller]
    fn tap(&mut self, label: &str) {
        let button = self.button(label);
        self.tap_on(button);
    }

    #[track_caller]
    fn tap_the_icon(&mut self, action: Action) {
        let world = self.app.world_mut();
        let (button, _) = world.query::<(Entity, &Asks)>().iter(world).find(|(_, asks)| asks.0 == action).unwrap();
        self.tap_on(button);
    }
}

#[test]
fn a_thumb_works_every_sheet_of_the_title() {
    let mut player = Player::on_a_phone();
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
    player.expects("Next season");
    assert_eq!(player.get::<WorldSeed>().to_string(), "s7");
    assert_eq!((player.get::<Settings>().text_size, player.get::<Settings>().shakes), (130, false));
    // Choosing an action waits for a key, and a thumb can still leave.
    ["Faster", "Back", "Back", "Codex", "Creatures", "Back", "Hall", "Back", "More", "Watch world after world"]
        .into_iter()
        .for_each(|label| player.tap(label));
    player.expects("CHRONICLE");
}

#[test]
fn thumbs_play_both_acts_to_an_escape_and_find_it_in_the_hall() {
    let mut player = Player::on_a_phone();
    player.tap("Watch the burrow");
    player.expects("pinch to zoom");
    (0..10).for_each(|_| player.tap_the_icon(Action::Step));
    player.expects("Year 3");
    player.wait(40);
    let mut grid = (3..12).flat_map(|row| (4..20).map(move |column| Vec2::new(column as f32, row as f32) * 28.0));
    while player.get::<Selected>().0.is_none() {
        player.tap_at(grid.next().expect("some tap finds a spider or a room"));
    }
    player.tap("Close");
    let (zoom, middle) = (player.get::<Lens>().zoom(), Vec2::new(350.0, 200.0));
    player.swipe(&[(middle - 30.0, middle - 50.0), (middle + 30.0, middle + 50.0)]);
    let before = player.get::<Lens>().centre;
    player.swipe(&[(middle, middle - Vec2::Y * 80.0)]);
    assert!(player.get::<Lens>().zoom() > zoom && player.get::<Lens>().centre.y > before.y + 20.0);
    assert_eq!(player.get::<Selected>().0, None);
    player.swipe(&[(Vec2::new(400.0, 362.0), Vec2::new(200.0, 362.0))]);
    assert!(player.get::<Playhead>().place().0 < 12);
    ["All", "Throne", "Menu", "Go on"].into_iter().for_each(|label| player.tap(label));
    player.tap_the_icon(Action::SkipToEnd);
    ["Into the Leviathan", "To sea"].into_iter().for_each(|label| player.tap(label));
    player.expects("13 breath");
    player.tap_at(Vec2::new(422.0, 345.0));
    player.tap("Skip to the inside");
    player.expects("Your left thumb walks");

    for (label, words, close) in [
        ("Map", "The Whirling Straight", "Close"),
        ("Read", "FROM THE CHRONICLE", "Close"),
        ("Menu", "Paused", "Go on"),
    ] {
        player.tap(label);
        player.expects(words);
        player.tap(close);
        assert!(!player.sees(words));
    }
    let (left, right) = (Vec2::new(120.0, 250.0), Vec2::new(600.0, 220.0));
    player.finger(1, Started, left);
    player.finger(2, Started, right);
    player.wait(1);
    player.finger(1, Moved, left - Vec2::Y * 60.0);
    player.finger(2, Moved, right - Vec2::Y * 60.0);
    player.tap("Dodge");
    let (clock, world) = (*player.get::<Clock>(), player.app.world_mut());
    assert!(world.query::<&Dodge>().iter(world).any(|dodge| clock.since(dodge.ends) < 0.3));
    ["The Gills", "The Open Sea", "A new beast"].into_iter().for_each(|words| player.expects(words));
    player.finger(1, Ended, left);
    player.finger(2, Ended, right);
    ["Title", "Hall", "Seed 42 ·", "Read its chronicle", "Next page", "Back", "Watch this seed anew"]
        .into_iter()
        .for_each(|label| player.tap(label));
    player.expects("Before the spiders");
}
