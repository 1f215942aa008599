//! Touch input in Act II: a virtual stick under each thumb, wherever it comes down, and buttons round the edge.

use bevy::prelude::*;

use super::{InputCapture, InputSet, RequestedActions};
use crate::game::Screen;
use crate::game::input_action::InputAction;

/// The index of the left, walking stick in [`TouchControls::sticks`].
pub const WALK_STICK: usize = 0;
/// The index of the right, aiming stick in [`TouchControls::sticks`].
pub const AIM_STICK: usize = 1;
/// Logical pixels from a virtual stick's centre to its rim.
pub const STICK_RADIUS: f32 = 42.0;

/// The touch buttons down the right edge, with their labels.
pub const SIDE_BUTTONS: [(InputAction, &str); 3] =
    [(InputAction::Loot, "Use"), (InputAction::Throw, "Throw"), (InputAction::Dodge, "Dodge")];
/// The touch buttons for abilities, which stand beside those down the right edge.
pub const ABILITY_BUTTONS: [(InputAction, &str); 2] = [(InputAction::Power, "Relic"), (InputAction::Skill, "Skill")];

/// The rare actions that have no touch button of their own, and are on the kit page.
const KIT_ACTIONS: [InputAction; 4] =
    [InputAction::Drop, InputAction::Chronicle, InputAction::NextPower, InputAction::Order];

/// The touch buttons along the bottom edge, with their labels.
pub const BOTTOM_BUTTONS: [(InputAction, &str); 6] = [
    (InputAction::Bandage, "Heal"),
    (InputAction::Torch, "Torch"),
    (InputAction::ThrowTorch, "Toss"),
    (InputAction::Kit, "Kit"),
    (InputAction::Map, "Map"),
    (InputAction::Pause, "Menu"),
];

/// The name of the touch button or stick that gives an action.
pub(super) fn touch_control_name(action: InputAction) -> Option<&'static str> {
    let sticks = [(InputAction::Move, "Left thumb"), (InputAction::Thrust, "Right thumb")];
    let action = if KIT_ACTIONS.contains(&action) { InputAction::Kit } else { action };
    SIDE_BUTTONS
        .into_iter()
        .chain(ABILITY_BUTTONS)
        .chain(BOTTOM_BUTTONS)
        .chain(sticks)
        .find(|(named, _)| *named == action)
        .map(|(_, name)| name)
}

/// An on-screen joystick that one finger is holding.
#[derive(Clone, Copy)]
pub struct VirtualStick {
    finger: u64,
    /// Its centre, in logical pixels.
    pub middle: Vec2,
    /// Its deflection, of length 0 to 1, with `y` down.
    pub lean: Vec2,
}

/// The virtual sticks and touch buttons that are being held.
#[derive(Resource, Default)]
pub struct TouchControls {
    pub sticks: [Option<VirtualStick>; 2],
    /// Each finger that is on a button, by its id, with that button's action.
    pub buttons: Vec<(u64, InputAction)>,
}

impl TouchControls {
    /// A stick's deflection, of length 0 to 1. It is zero if the stick is not held or is in its dead zone.
    pub fn deflection(&self, stick: usize) -> Vec2 {
        self.sticks[stick].map(|stick| stick.lean).filter(|lean| lean.length() > 0.2).unwrap_or_default()
    }

    /// Whether a finger is holding an action's button. The right stick also holds `Thrust`.
    pub fn is_held(&self, action: InputAction) -> bool {
        action == InputAction::Thrust && self.sticks[AIM_STICK].is_some()
            || self.buttons.iter().any(|held| held.1 == action)
    }

    /// Whether any stick or touch button is held.
    pub fn any_held(&self) -> bool {
        !self.buttons.is_empty() || self.sticks.iter().any(Option::is_some)
    }
}

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<TouchControls>().add_systems(PreUpdate, update_touch_controls.in_set(InputSet::Devices));
}

/// Starts a virtual stick under each new touch, moves the held ones, and releases what fingers have left.
fn update_touch_controls(
    window: Single<&Window>,
    (mut thumbs, mut asked): (ResMut<TouchControls>, ResMut<RequestedActions>),
    (touches, screen): (Res<Touches>, Res<State<Screen>>),
    capture: Res<InputCapture>,
) {
    let TouchControls { sticks, buttons } = &mut *thumbs;
    let is_free = |finger: u64| {
        *screen == Screen::Leviathan && !capture.by_overlay && buttons.iter().all(|held| held.0 != finger)
    };
    for touch in touches.iter_just_pressed().filter(|touch| is_free(touch.id())) {
        let side = if touch.position().x < window.width() / 2.0 { WALK_STICK } else { AIM_STICK };
        sticks[side] = Some(VirtualStick { finger: touch.id(), middle: touch.position(), lean: Vec2::ZERO });
        asked.extend((side == AIM_STICK).then_some(InputAction::Thrust));
    }
    buttons.retain(|held| touches.get_pressed(held.0).is_some());
    for stick in sticks {
        *stick = stick.and_then(|VirtualStick { finger, middle, .. }| {
            // The stick is dragged along behind a thumb that goes past its rim.
            let at = touches.get_pressed(finger)?.position();
            let lean = ((at - middle) / STICK_RADIUS).clamp_length_max(1.0);
            Some(VirtualStick { finger, middle: at - lean * STICK_RADIUS, lean })
        });
    }
}
