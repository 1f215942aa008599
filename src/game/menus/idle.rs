//! Pauses game time and draws few frames while a menu is open, and none while the window is hidden.

use std::time::Duration;

use bevy::prelude::*;
use bevy::window::{WindowEvent, WindowOccluded};
use bevy::winit::{UpdateMode, WinitSettings};

use super::MenuStack;
use crate::game::Screen;
use crate::game::input_action::InputDevice;

/// The time between frames for a gamepad, whose buttons cannot wake the game.
const GAMEPAD_INTERVAL: Duration = Duration::from_millis(33);
/// The time between frames just after an input, whose effect may take a few frames to show.
const ATTENTIVE_INTERVAL: Duration = Duration::from_millis(100);
/// The time between frames in a menu that is left alone. Music must be queued further ahead than this.
const RESTING_INTERVAL: Duration = Duration::from_millis(500);
/// The time between frames while hidden. Showing the window wakes the game.
const HIDDEN_INTERVAL: Duration = Duration::from_secs(3600);
/// How long a menu must be left alone before it rests.
const REST_AFTER: Duration = Duration::from_secs(2);

/// Pauses virtual time and lowers the frame rate while the window is hidden or a menu covers play.
pub(super) fn throttle_when_idle(
    mut commands: Commands,
    (mut time, real): (ResMut<Time<Virtual>>, Res<Time<Real>>),
    (sheets, screen): (Res<MenuStack>, Res<State<Screen>>),
    (device, gamepads): (Res<InputDevice>, Query<(), With<Gamepad>>),
    (mut occlusions, mut is_hidden): (MessageReader<WindowOccluded>, Local<bool>),
    (mut events, mut last_input): (MessageReader<WindowEvent>, Local<Duration>),
    mut applied: Local<Option<(bool, Duration)>>,
) {
    *is_hidden = occlusions.read().last().map_or(*is_hidden, |window| window.occluded);
    if events.read().count() > 0 || sheets.is_changed() {
        *last_input = real.elapsed();
    }
    let is_title = *screen == Screen::Title;
    let interval = if *is_hidden {
        HIDDEN_INTERVAL
    } else if *device == InputDevice::Pad {
        GAMEPAD_INTERVAL
    } else if is_title || !gamepads.is_empty() || real.elapsed() < *last_input + REST_AFTER {
        ATTENTIVE_INTERVAL
    } else {
        RESTING_INTERVAL
    };
    let is_still = *is_hidden || !sheets.is_empty() && !is_title;
    if applied.replace((is_still, interval)) == Some((is_still, interval)) && !screen.is_changed() {
        return;
    }
    if is_still {
        time.pause()
    } else {
        time.unpause()
    }
    let resting = UpdateMode::reactive_low_power(interval);
    commands.insert_resource(WinitSettings {
        focused_mode: if is_still { resting } else { UpdateMode::Continuous },
        unfocused_mode: if is_still || is_title { resting } else { UpdateMode::Continuous },
    });
}
