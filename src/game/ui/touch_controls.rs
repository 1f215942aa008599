//! Draws the sticks and buttons of a touch screen, and presses the buttons.

use bevy::picking::pointer::PointerId;
use bevy::prelude::*;

use super::button::TouchSized;
use super::theme::*;
use crate::art::palette::INK;
use crate::game::FrameSet;
use crate::game::input::RequestedActions;
use crate::game::input::touch::{
    ABILITY_BUTTONS, AIM_STICK, BOTTOM_BUTTONS, SIDE_BUTTONS, STICK_RADIUS, TouchControls, WALK_STICK,
};
use crate::game::input_action::{InputAction, InputDevice};
use crate::game::screen::{Screen, ScreenScoped};

/// Marks an on-screen touch button. It requests its action as the finger comes down, and not as it lifts.
#[derive(Component)]
pub struct TouchButton(pub InputAction);

/// Marks the node that holds all the touch buttons and sticks.
#[derive(Component)]
struct TouchControlsRoot;

/// Marks one circle of a virtual stick: the stick's index, and whether this is its knob and not its rim.
#[derive(Component)]
struct StickCircle(usize, bool);

pub(super) fn plugin(app: &mut App) {
    app.add_observer(press_touch_button)
        .add_systems(OnEnter(Screen::Leviathan), spawn_touch_controls)
        .add_systems(Update, update_touch_overlay.in_set(FrameSet::Paint));
}

/// Spawns the touch buttons and both virtual sticks, hidden.
fn spawn_touch_controls(mut commands: Commands) {
    let disc = |size: f32, alpha: f32| {
        let node = Node {
            width: px(size),
            height: px(size),
            border: UiRect::all(px(2)),
            border_radius: BorderRadius::MAX,
            justify_content: JustifyContent::Center,
            ..row(0.0)
        };
        (node, BackgroundColor(colour(INK).with_alpha(alpha)), BorderColor::all(colour(GOLD).with_alpha(0.7)))
    };
    let buttons = |all: &'static [(InputAction, &'static str)], size: f32| {
        Children::spawn(SpawnIter(all.iter().map(move |&(action, name)| {
            (TouchButton(action), TouchSized, disc(size, 0.72), children![text(name, 18.0, BRIGHT)])
        })))
    };
    let mut controls =
        commands.spawn((ScreenScoped, TouchControlsRoot, Pickable::IGNORE, absolute([Some(0.0); 4], default())));
    // Nothing else of the play screen may cover a button and take its taps.
    controls.insert((Visibility::Hidden, GlobalZIndex(5))).with_children(|controls| {
        // The page's own full-screen button may cover the corner.
        controls.spawn((
            absolute([None, None, Some(12.0), Some(100.0)], centred_column(10.0)),
            buttons(&SIDE_BUTTONS, 92.0),
        ));
        controls.spawn((
            absolute([None, None, Some(114.0), Some(110.0)], centred_column(10.0)),
            buttons(&ABILITY_BUTTONS, 84.0),
        ));
        controls.spawn((absolute([None, None, Some(100.0), Some(8.0)], row(6.0)), buttons(&BOTTOM_BUTTONS, 70.0)));
        for (stick, is_the_knob) in [(WALK_STICK, false), (WALK_STICK, true), (AIM_STICK, false), (AIM_STICK, true)] {
            let place = absolute(
                [None; 4],
                Node { justify_content: JustifyContent::Center, width: px(0), height: px(0), ..row(0.0) },
            );
            let (mut node, fill, edge) = disc(if is_the_knob { 62.0 } else { 140.0 }, 0.3);
            node.flex_shrink = 0.0;
            controls.spawn((
                StickCircle(stick, is_the_knob),
                place,
                Pickable::IGNORE,
                children![(node, fill, edge, Pickable::IGNORE)],
            ));
        }
    });
}

/// Requests and holds a touch button's action when a finger comes down on it.
fn press_touch_button(
    press: On<Pointer<Press>>,
    buttons: Query<&TouchButton>,
    mut thumbs: ResMut<TouchControls>,
    mut asked: ResMut<RequestedActions>,
) {
    if let (Ok(&TouchButton(action)), PointerId::Touch(finger)) = (buttons.get(press.entity), press.pointer_id) {
        thumbs.buttons.push((finger, action));
        asked.push(action);
    }
}

/// Shows the touch controls only on a touch screen, and moves each stick's circles to its finger.
fn update_touch_overlay(
    mut controls: Single<&mut Visibility, With<TouchControlsRoot>>,
    mut rings: Query<(&StickCircle, &mut UiTransform)>,
    (thumbs, device, window, scale): (Res<TouchControls>, Res<InputDevice>, Single<&Window>, Res<UiScale>),
) {
    controls.set_if_neq(if *device == InputDevice::Touch { Visibility::Inherited } else { Visibility::Hidden });
    for (&StickCircle(side, is_the_knob), mut transform) in &mut rings {
        let resting = window.size() * Vec2::new([0.13, 0.72][side], 0.64);
        let at = thumbs.sticks[side]
            .map_or(resting, |stick| stick.middle + stick.lean * STICK_RADIUS * f32::from(is_the_knob));
        transform.set_if_neq(UiTransform::from_translation(Val2::px(at.x / scale.0, at.y / scale.0)));
    }
}
