//! Reads input. A key, a gamepad button and an on-screen button all give the same [`InputAction`].

mod device;
mod input_map;
mod layout;
pub mod legends;
mod taps;
pub mod touch;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use leafwing_input_manager::plugin::InputManagerSystem;
use leafwing_input_manager::prelude::*;

pub use device::{ButtonNames, KeyPlaceholders};
pub use layout::KeyboardLayout;

use super::input_action::InputAction;
use super::settings::Settings;
use touch::TouchControls;

/// The actions that the player requested this frame, from any device or on-screen button.
#[derive(Resource, Default, Deref, DerefMut)]
pub struct RequestedActions(Vec<InputAction>);

impl RequestedActions {
    /// Says whether `Back` was requested, and if so removes it and `Pause`, so that Escape does not also pause.
    pub fn consume_back(&mut self) -> bool {
        let is_asked = self.contains(&InputAction::Back);
        self.retain(|action| !is_asked || !matches!(action, InputAction::Back | InputAction::Pause));
        is_asked
    }
}

/// Actions whose buttons are down but count for nothing, because they were pressed on the interface.
#[derive(Resource, Default)]
pub struct SuppressedActions(pub Vec<InputAction>);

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
pub enum InputSet {
    Devices,
    /// A menu takes what is meant for it.
    Menus,
    Play,
}

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((
        InputManagerPlugin::<InputAction>::default(),
        taps::latch_button_taps::<KeyCode>,
        taps::latch_button_taps::<MouseButton>,
    ))
    .add_plugins((taps::latch_pointer_taps, input_map::plugin, device::plugin, layout::plugin, touch::plugin))
    .init_resource::<RequestedActions>()
    .init_resource::<SuppressedActions>()
    .init_resource::<InputCapture>()
    .configure_sets(
        PreUpdate,
        (InputSet::Devices, InputSet::Menus, InputSet::Play)
            .chain()
            .after(InputManagerSystem::Update)
            .after(bevy::picking::PickingSystems::Last),
    )
    .add_systems(PreUpdate, collect_pressed_actions.in_set(InputSet::Devices))
    .add_systems(Last, |mut asked: ResMut<RequestedActions>| asked.clear());
}

/// Returns a run condition that is true in a frame in which the action was requested.
pub fn action_requested(action: InputAction) -> impl Fn(Res<RequestedActions>) -> bool + Clone {
    move |asked| asked.contains(&action)
}

/// Adds the actions just pressed to [`RequestedActions`], except for system shortcuts such as Ctrl+R.
fn collect_pressed_actions(
    actions: Single<&ActionState<InputAction>>,
    mut asked: ResMut<RequestedActions>,
    (keys, settings): (Res<ButtonInput<KeyCode>>, Res<Settings>),
) {
    use KeyCode::{AltLeft, ControlLeft, ControlRight, SuperLeft, SuperRight};
    // Ctrl+R and the like are meant for the system, unless the player has made that modifier one of their keys.
    let mut modifiers = [ControlLeft, ControlRight, SuperLeft, SuperRight, AltLeft].into_iter();
    let is_a_chord = modifiers.any(|key| keys.pressed(key) && !settings.bindings.is_key_rebound(key));
    if !is_a_chord || keys.get_just_pressed().len() == 0 {
        asked.extend(actions.get_just_pressed());
    }
}

/// Reads the buttons and sticks held on any device. Nothing counts while a menu is open. Directions have `y` down.
#[derive(SystemParam)]
pub struct HeldInput<'w, 's> {
    actions: Single<'w, 's, &'static ActionState<InputAction>>,
    keys: Res<'w, ButtonInput<KeyCode>>,
    thumbs: Res<'w, TouchControls>,
    capture: Res<'w, InputCapture>,
    suppressed: Res<'w, SuppressedActions>,
}

impl HeldInput<'_, '_> {
    /// Whether an action's key, button or touch control is held.
    pub fn is_held(&self, action: InputAction) -> bool {
        let is_down = self.actions.pressed(&action) && !self.suppressed.0.contains(&action);
        !self.capture.by_menu && (is_down || self.thumbs.is_held(action))
    }

    /// A gamepad stick's deflection plus a touch stick's, or zero while a menu is open.
    fn stick_axis(&self, action: InputAction, thumb: Vec2) -> Vec2 {
        (self.actions.axis_pair(&action) * Vec2::new(1.0, -1.0) + thumb) * f32::from(!self.capture.by_menu)
    }

    /// The movement input from keys and sticks, of length 0 to 1.
    pub fn movement(&self) -> Vec2 {
        let [up, down, left, right] = [InputAction::Up, InputAction::Down, InputAction::Left, InputAction::Right]
            .map(|way| f32::from(self.is_held(way)));
        (self.stick_axis(InputAction::Move, self.thumbs.deflection(touch::WALK_STICK))
            + Vec2::new(right - left, down - up))
        .clamp_length_max(1.0)
    }

    /// The aiming input from the right gamepad or touch stick.
    pub fn aim(&self) -> Vec2 {
        self.stick_axis(InputAction::Aim, self.thumbs.deflection(touch::AIM_STICK))
    }

    /// Whether the player is moving or acting as the sailor, and not just looking at something.
    pub fn is_playing(&self, asked: &RequestedActions) -> bool {
        use InputAction::{Bandage, Dodge, Drop, Loot, Power, Skill, Throw, ThrowTorch, Thrust, Torch};
        let acts = [Thrust, Throw, Dodge, Loot, Drop, Torch, ThrowTorch, Bandage, Skill, Power];
        acts.iter().any(|action| asked.contains(action)) || self.movement() != Vec2::ZERO
    }

    /// Whether anything at all is held, for lockstep.
    pub fn any_held(&self) -> bool {
        self.keys.get_pressed().len() > 0
            || !self.actions.get_pressed().is_empty()
            || self.thumbs.any_held()
            || self.movement() != Vec2::ZERO
    }
}

/// Reads direction keys, the D-pad and the left stick as single steps, for moving through choices.
#[derive(SystemParam)]
pub struct MenuNavigation<'w, 's> {
    actions: Single<'w, 's, &'static ActionState<InputAction>>,
    pads: Query<'w, 's, &'static Gamepad>,
    last: Local<'s, Option<Vec2>>,
}

impl MenuNavigation<'_, '_> {
    /// The direction newly pushed this frame, as a unit vector along one axis, with `y` down.
    pub fn just_pushed(&mut self) -> Option<Vec2> {
        let ways = [
            (InputAction::Up, GamepadButton::DPadUp, Vec2::NEG_Y),
            (InputAction::Down, GamepadButton::DPadDown, Vec2::Y),
            (InputAction::Left, GamepadButton::DPadLeft, Vec2::NEG_X),
            (InputAction::Right, GamepadButton::DPadRight, Vec2::X),
        ];
        let stick = self.actions.axis_pair(&InputAction::Move) * Vec2::new(1.0, -1.0);
        let leant = ways.iter().map(|way| way.2).find(|way| way.dot(stick) > 0.72 * stick.length().max(0.7));
        let is_new = std::mem::replace(&mut *self.last, leant) != leant;
        let pressed = ways.into_iter().find(|(action, button, _)| {
            self.actions.just_pressed(action) || self.pads.iter().any(|pad| pad.just_pressed(*button))
        });
        pressed.map(|way| way.2).or(leant.filter(|_| is_new))
    }

    /// How many buttons the focus moves sideways this frame: -1, 0 or 1.
    pub fn horizontal_step(&mut self) -> isize {
        self.just_pushed().map_or(0, |way| way.x as isize)
    }
}
