//! Pauses game time and draws few frames while a menu is open or the window is hidden.

use std::time::Duration;

use bevy::prelude::*;
use bevy::window::WindowOccluded;
use bevy::winit::{UpdateMode, WinitSettings};

use super::MenuStack;
use crate::game::Screen;
use crate::game::input_action::InputDevice;

/// The time between frames while idle. A gamepad cannot wake the game, so this must be short enough for one.
const IDLE_FRAME_INTERVAL: Duration = Duration::from_millis(100);

/// Pauses virtual time and lowers the frame rate while the window is hidden or a menu covers play.
pub(super) fn throttle_when_idle(
    mut commands: Commands,
    mut time: ResMut<Time<Virtual>>,
    sheets: Res<MenuStack>,
    screen: Res<State<Screen>>,
    device: Res<InputDevice>,
    (mut occlusions, mut is_hidden): (MessageReader<WindowOccluded>, Local<bool>),
) {
    match occlusions.read().last() {
        Some(window) => *is_hidden = window.occluded,
        None if sheets.is_changed() || screen.is_changed() || device.is_changed() => {}
        None => return,
    }
    let resting = UpdateMode::reactive_low_power(if *device == InputDevice::Pad {
        IDLE_FRAME_INTERVAL / 3
    } else {
        IDLE_FRAME_INTERVAL
    });
    let is_still = *is_hidden || !sheets.is_empty() && *screen != Screen::Title;
    if is_still {
        time.pause()
    } else {
        time.unpause()
    }
    commands.insert_resource(WinitSettings {
        focused_mode: if is_still { resting } else { UpdateMode::Continuous },
        unfocused_mode: if is_still || *screen == Screen::Title { resting } else { UpdateMode::Continuous },
    });
}
