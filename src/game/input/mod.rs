//! Reads input. A key, a gamepad button and an on-screen button all give the same [`InputAction`].

mod device;
mod input_map;
mod layout;
pub mod legends;
mod taps;
pub mod thumbs;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use leafwing_input_manager::plugin::InputManagerSystem;
use leafwing_input_manager::prelude::*;

pub use device::{Keyed, Keys};
pub use layout::KeyboardLayout;

use super::input_action::Action;
use super::settings::Settings;
use thumbs::Thumbs;

/// The actions that the player requested this frame, from any device or on-screen button.
#[derive(Resource, Default, Deref, DerefMut)]
pub struct Asked(Vec<Action>);

impl Asked {
    /// Says whether `Back` was requested, and if so removes it and `Pause`, so that Escape does not also pause.
    pub fn take_back(&mut self) -> bool {
        let is_asked = self.contains(&Action::Back);
        self.retain(|action| !is_asked || !matches!(action, Action::Back | Action::Pause));
        is_asked
    }
}

/// Actions whose buttons are down but count for nothing, because they were pressed on the interface.
#[derive(Resource, Default)]
pub struct Suppressed(pub Vec<Action>);

/// Whether a menu or an overlay is taking input away from the game. The interface keeps it up to date.
#[derive(Resource, Default)]
pub struct InputCapture {
    /// A menu has the keys and the pad.
    pub by_menu: bool,
    /// A page covers the whole window.
    pub by_overlay: bool,
}

/// The system sets of `PreUpdate` that fill [`RequestedActions`], in order.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Listening {
    Devices,
    /// A menu takes what is meant for it.
    Menus,
    Play,
}

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((InputManagerPlugin::<Action>::default(), taps::latch::<KeyCode>, taps::latch::<MouseButton>))
        .add_plugins((taps::latch_pointers, input_map::plugin, device::plugin, layout::plugin, thumbs::plugin))
        .init_resource::<Asked>()
        .init_resource::<Suppressed>()
        .init_resource::<InputCapture>()
        .configure_sets(
            PreUpdate,
            (Listening::Devices, Listening::Menus, Listening::Play)
                .chain()
                .after(InputManagerSystem::Update)
                .after(bevy::picking::PickingSystems::Last),
        )
        .add_systems(PreUpdate, listen.in_set(Listening::Devices))
        .add_systems(Last, |mut asked: ResMut<Asked>| asked.clear());
}

/// Returns a run condition that is true in a frame in which the action was requested.
pub fn asked(action: Action) -> impl Fn(Res<Asked>) -> bool + Clone {
    move |asked| asked.contains(&action)
}

/// Adds the actions just pressed to [`RequestedActions`], except for system shortcuts such as Ctrl+R.
fn listen(
    actions: Single<&ActionState<Action>>,
    mut asked: ResMut<Asked>,
    (keys, settings): (Res<ButtonInput<KeyCode>>, Res<Settings>),
) {
    use KeyCode::{AltLeft, ControlLeft, ControlRight, SuperLeft, SuperRight};
    // Ctrl+R and the like are meant for the system, unless the player has made that modifier one of their keys.
    let mut modifiers = [ControlLeft, ControlRight, SuperLeft, SuperRight, AltLeft].into_iter();
    let is_a_chord = modifiers.any(|key| keys.pressed(key) && !settings.bindings.uses(key));
    if !is_a_chord || keys.get_just_pressed().len() == 0 {
        asked.extend(actions.get_just_pressed());
    }
}

/// Reads the buttons and sticks held on any device. Nothing counts while a menu is open. Directions have `y` down.
#[derive(SystemParam)]
pub struct Hands<'w, 's> {
    actions: Single<'w, 's, &'static ActionState<Action>>,
    keys: Res<'w, ButtonInput<KeyCode>>,
    thumbs: Res<'w, Thumbs>,
    capture: Res<'w, InputCapture>,
    suppressed: Res<'w, Suppressed>,
}

impl Hands<'_, '_> {
    /// Whether an action's key, button or touch control is held.
    pub fn holds(&self, action: Action) -> bool {
        let is_down = self.actions.pressed(&action) && !self.suppressed.0.contains(&action);
        !self.capture.by_menu && (is_down || self.thumbs.hold(action))
    }

    /// A gamepad stick's deflection plus a touch stick's, or zero while a menu is open.
    fn stick(&self, action: Action, thumb: Vec2) -> Vec2 {
        (self.actions.axis_pair(&action) * Vec2::new(1.0, -1.0) + thumb) * f32::from(!self.capture.by_menu)
    }

    /// The movement input from keys and sticks, of length 0 to 1.
    pub fn walk(&self) -> Vec2 {
        let [up, down, left, right] =
            [Action::Up, Action::Down, Action::Left, Action::Right].map(|way| f32::from(self.holds(way)));
        (self.stick(Action::Move, self.thumbs.lean(thumbs::WALK)) + Vec2::new(right - left, down - up))
            .clamp_length_max(1.0)
    }

    /// The aiming input from the right gamepad or touch stick.
    pub fn aim(&self) -> Vec2 {
        self.stick(Action::Aim, self.thumbs.lean(thumbs::AIM))
    }

    /// Whether the player is moving or acting as the sailor, and not just looking at something.
    pub fn are_playing(&self, asked: &Asked) -> bool {
        use Action::{Bandage, Dodge, Drop, Loot, Throw, ThrowTorch, Thrust, Torch};
        let acts = [Thrust, Throw, Dodge, Loot, Drop, Torch, ThrowTorch, Bandage];
        acts.iter().any(|action| asked.contains(action)) || self.walk() != Vec2::ZERO
    }

    /// Whether anything at all is held, for lockstep.
    pub fn are_busy(&self) -> bool {
        self.keys.get_pressed().len() > 0
            || !self.actions.get_pressed().is_empty()
            || self.thumbs.are_down()
            || self.walk() != Vec2::ZERO
    }
}

/// Reads direction keys, the D-pad and the left stick as single steps, for moving through choices.
#[derive(SystemParam)]
pub struct Leaning<'w, 's> {
    actions: Single<'w, 's, &'static ActionState<Action>>,
    pads: Query<'w, 's, &'static Gamepad>,
    last: Local<'s, Option<Vec2>>,
}

impl Leaning<'_, '_> {
    /// The direction newly pushed this frame, as a unit vector along one axis, with `y` down.
    pub fn push(&mut self) -> Option<Vec2> {
        let ways = [
            (Action::Up, GamepadButton::DPadUp, Vec2::NEG_Y),
            (Action::Down, GamepadButton::DPadDown, Vec2::Y),
            (Action::Left, GamepadButton::DPadLeft, Vec2::NEG_X),
            (Action::Right, GamepadButton::DPadRight, Vec2::X),
        ];
        let stick = self.actions.axis_pair(&Action::Move) * Vec2::new(1.0, -1.0);
        let leant = ways.iter().map(|way| way.2).find(|way| way.dot(stick) > 0.72 * stick.length().max(0.7));
        let is_new = std::mem::replace(&mut *self.last, leant) != leant;
        let pressed = ways.into_iter().find(|(action, button, _)| {
            self.actions.just_pressed(action) || self.pads.iter().any(|pad| pad.just_pressed(*button))
        });
        pressed.map(|way| way.2).or(leant.filter(|_| is_new))
    }

    /// How many buttons the focus moves sideways this frame: -1, 0 or 1.
    pub fn step(&mut self) -> isize {
        self.push().map_or(0, |way| way.x as isize)
    }
}
