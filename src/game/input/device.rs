//! Detects which input device is in use, and names its buttons in text.

use bevy::ecs::system::SystemParam;
use bevy::input::gamepad::GamepadAxisChangedEvent;
use bevy::input::keyboard::KeyboardInput;
use bevy::prelude::*;
use bevy::ui::UiSystems;

use super::{InputSet, KeyboardLayout, touch};
use crate::game::bindings;
use crate::game::input_action::{InputAction, InputDevice};
use crate::game::settings::Settings;

/// Marks a text in which `{Dodge}` and the like are replaced by that action's button, and keeps the template.
/// It is only for the game's own words.
#[derive(Component, Default)]
pub struct KeyPlaceholders(Option<String>);

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<InputDevice>()
        .add_systems(PreUpdate, detect_input_device.in_set(InputSet::Devices))
        .add_systems(PostUpdate, update_key_placeholders.before(UiSystems::Prepare));
}

/// Sets [`InputDevice`] to whichever device was just used.
fn detect_input_device(
    mut device: ResMut<InputDevice>,
    (mut presses, mut sticks): (MessageReader<KeyboardInput>, MessageReader<GamepadAxisChangedEvent>),
    (mouse, touches, pads): (Res<ButtonInput<MouseButton>>, Res<Touches>, Query<&Gamepad>),
) {
    let is_typing = presses.read().filter(|press| press.state.is_pressed()).count() > 0;
    let is_pushed = sticks.read().any(|stick| stick.value.abs() > 0.5);
    let used = [
        (InputDevice::Touch, touches.any_just_pressed()),
        (InputDevice::Pad, is_pushed || pads.iter().any(|pad| pad.get_just_pressed().next().is_some())),
        (InputDevice::Keys, is_typing || mouse.get_just_pressed().len() > 0),
    ];
    if let Some((used, _)) = used.into_iter().find(|(_, is_used)| *is_used) {
        device.set_if_neq(used);
    }
}

/// Looks up the display names of the keys and buttons that are bound to actions.
#[derive(SystemParam)]
pub struct ButtonNames<'w> {
    pub device: Res<'w, InputDevice>,
    layout: Res<'w, KeyboardLayout>,
    settings: Res<'w, Settings>,
}

impl ButtonNames<'_> {
    /// The name of an action's key, as it is printed on the player's keyboard.
    pub fn key_name(&self, action: InputAction) -> Option<String> {
        let key = self.settings.bindings.key(action)?;
        let name = match (self.layout.printed_on(key), key) {
            (Some('.'), _) => "Full stop",
            (Some(','), _) => "Comma",
            (Some('-'), _) => "Minus",
            (Some(';'), _) => "Semicolon",
            (Some(':'), _) => "Colon",
            (Some('ß'), _) => "ß",
            (Some(printed), _) => return Some(printed.to_uppercase().collect()),
            (_, KeyCode::Escape) => "Esc",
            _ => return Some(format!("{key:?}").replace("Digit", "").replace("Arrow", "")),
        };
        Some(name.into())
    }

    /// The Xbox-style name of an action's gamepad button.
    pub fn gamepad_button_name(&self, action: InputAction) -> Option<String> {
        use GamepadButton::*;
        let confirms = (action == InputAction::Confirm).then_some(South);
        let name = match self.settings.bindings.button(action).or(confirms)? {
            South => "A",
            East => "B",
            West => "X",
            North => "Y",
            LeftTrigger => "LB",
            RightTrigger => "RB",
            LeftTrigger2 => "LT",
            RightTrigger2 => "RT",
            LeftThumb => "L3",
            RightThumb => "R3",
            other => return Some(format!("{other:?}").replace("DPad", "D-pad ")),
        };
        Some(name.into())
    }

    /// The name of an action's control on the device in use.
    fn control_name(&self, action: InputAction) -> Option<String> {
        match (*self.device, action) {
            (InputDevice::Keys, InputAction::Move) => {
                let keys = [InputAction::Up, InputAction::Left, InputAction::Down, InputAction::Right];
                let keys: Vec<String> = keys.into_iter().filter_map(|way| self.key_name(way)).collect();
                Some(keys.join(if keys.iter().all(|key| key.chars().count() == 1) { "" } else { "/" }))
            }
            (InputDevice::Keys, InputAction::Thrust) => Some(format!("Click or {}", self.key_name(action)?)),
            (InputDevice::Keys, InputAction::Throw) => Some(format!("Right click or {}", self.key_name(action)?)),
            (InputDevice::Keys, _) => self.key_name(action),
            (InputDevice::Pad, InputAction::Move) => Some("Left stick".into()),
            (InputDevice::Pad, InputAction::Kit) => {
                self.gamepad_button_name(action).or(self.gamepad_button_name(InputAction::Pause))
            }
            (InputDevice::Pad, _) => self.gamepad_button_name(action),
            (InputDevice::Touch, _) => touch::touch_control_name(action).map(Into::into),
        }
    }

    /// Replaces `{Dodge}` and the like with button names. `{Dodge?}` is a shortcut beside a label, blank on touch.
    fn fill_placeholders(&self, words: &str) -> String {
        let mut words = words.to_owned();
        for action in bindings::DEFAULT_BINDINGS.iter().map(|binding| binding.action).chain([InputAction::Move]) {
            if words.contains('{') {
                let name = self.control_name(action).unwrap_or_default();
                let shortcut = if *self.device == InputDevice::Touch { "" } else { &name };
                words = words.replace(&format!("{{{action:?}}}"), &name).replace(&format!("{{{action:?}?}}"), shortcut);
            }
        }
        words.replace(" ()", "")
    }
}

/// Fills in the button names of each new [`KeyPlaceholders`] text, and of all when the device or bindings change.
fn update_key_placeholders(mut texts: Query<(&mut KeyPlaceholders, &mut Text)>, keys: ButtonNames) {
    let have_changed = keys.device.is_changed() || keys.layout.is_changed() || keys.settings.is_changed();
    for (mut keyed, mut text) in texts.iter_mut().filter(|(keyed, _)| have_changed || keyed.0.is_none()) {
        text.0 = keys.fill_placeholders(keyed.0.get_or_insert_with(|| text.0.clone()));
    }
}
