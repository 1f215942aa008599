//! The marker for what can be activated in a menu, and the event of activating it.

use bevy::prelude::*;

use crate::game::input_action::InputAction;

/// Marks a UI node that can be focused, and that gets [`Activated`] when clicked, tapped or confirmed.
#[derive(Component, Default)]
pub struct Focusable {
    /// Whether it has the focus when its menu opens.
    pub is_main: bool,
}

/// Triggered on a [`Focusable`] node when it is clicked, tapped or confirmed.
#[derive(EntityEvent)]
pub struct Activated(pub Entity);

/// The input action that a button requests when it is activated.
#[derive(Component)]
pub struct ButtonAction(pub InputAction);
