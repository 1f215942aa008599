//! Touch input in Act II: a virtual stick under each thumb, wherever it comes down, and buttons round the edge.

use bevy::prelude::*;

use super::{Asked, InputCapture, Listening};
use crate::game::Screen;
use crate::game::input_action::Action;

/// The index of the left, walking stick in [`TouchControls::sticks`].
pub const WALK: usize = 0;
/// The index of the right, aiming stick in [`TouchControls::sticks`].
pub const AIM: usize = 1;
/// Logical pixels from a virtual stick's centre to its rim.
pub const THROW: f32 = 42.0;

/// The touch buttons down the right edge, with their labels.
pub const AT_THE_SIDE: [(Action, &str); 3] =
    [(Action::Loot, "Use"), (Action::Throw, "Throw"), (Action::Dodge, "Dodge")];
/// The touch buttons along the bottom edge, with their labels.
pub const AT_THE_FOOT: [(Action, &str); 7] = [
    (Action::Bandage, "Heal"),
    (Action::Torch, "Torch"),
    (Action::ThrowTorch, "Toss"),
    (Action::Drop, "Drop"),
    (Action::Chronicle, "Read"),
    (Action::Map, "Map"),
    (Action::Pause, "Menu"),
];

/// The name of the touch button or stick that gives an action.
pub(super) fn name(action: Action) -> Option<&'static str> {
    let sticks = [(Action::Move, "Left thumb"), (Action::Thrust, "Right thumb")];
    AT_THE_SIDE.into_iter().chain(AT_THE_FOOT).chain(sticks).find(|(named, _)| *named == action).map(|(_, name)| name)
}

/// An on-screen joystick that one finger is holding.
#[derive(Clone, Copy)]
pub struct Stick {
    finger: u64,
    /// Its centre, in logical pixels.
    pub middle: Vec2,
    /// Its deflection, of length 0 to 1, with `y` down.
    pub lean: Vec2,
}

/// The virtual sticks and touch buttons that are being held.
#[derive(Resource, Default)]
pub struct Thumbs {
    pub sticks: [Option<Stick>; 2],
    /// Each finger that is on a button, by its id, with that button's action.
    pub buttons: Vec<(u64, Action)>,
}

impl Thumbs {
    /// A stick's deflection, of length 0 to 1. It is zero if the stick is not held or is in its dead zone.
    pub fn lean(&self, stick: usize) -> Vec2 {
        self.sticks[stick].map(|stick| stick.lean).filter(|lean| lean.length() > 0.2).unwrap_or_default()
    }

    /// Whether a finger is holding an action's button. The right stick also holds `Thrust`.
    pub fn hold(&self, action: Action) -> bool {
        action == Action::Thrust && self.sticks[AIM].is_some() || self.buttons.iter().any(|held| held.1 == action)
    }

    /// Whether any stick or touch button is held.
    pub fn are_down(&self) -> bool {
        !self.buttons.is_empty() || self.sticks.iter().any(Option::is_some)
    }
}

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Thumbs>().add_systems(PreUpdate, feel.in_set(Listening::Devices));
}

/// Starts a virtual stick under each new touch, moves the held ones, and releases what fingers have left.
fn feel(
    window: Single<&Window>,
    (mut thumbs, mut asked): (ResMut<Thumbs>, ResMut<Asked>),
    (touches, screen): (Res<Touches>, Res<State<Screen>>),
    capture: Res<InputCapture>,
) {
    let Thumbs { sticks, buttons } = &mut *thumbs;
    let is_free = |finger: u64| {
        *screen == Screen::Leviathan && !capture.by_overlay && buttons.iter().all(|held| held.0 != finger)
    };
    for touch in touches.iter_just_pressed().filter(|touch| is_free(touch.id())) {
        let side = if touch.position().x < window.width() / 2.0 { WALK } else { AIM };
        sticks[side] = Some(Stick { finger: touch.id(), middle: touch.position(), lean: Vec2::ZERO });
        asked.extend((side == AIM).then_some(Action::Thrust));
    }
    buttons.retain(|held| touches.get_pressed(held.0).is_some());
    for stick in sticks {
        *stick = stick.and_then(|Stick { finger, middle, .. }| {
            // The stick is dragged along behind a thumb that goes past its rim.
            let at = touches.get_pressed(finger)?.position();
            let lean = ((at - middle) / THROW).clamp_length_max(1.0);
            Some(Stick { finger, middle: at - lean * THROW, lean })
        });
    }
}
