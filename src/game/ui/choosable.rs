//! What can be chosen in a menu, and the event of choosing it.

use bevy::prelude::*;

use crate::game::input_action::Action;

/// It can be clicked, tapped or focused, and is then [`Chosen`].
#[derive(Component, Default)]
pub struct Choosable {
    pub is_main: bool,
}

/// A [`Choosable`] thing has been clicked, tapped or confirmed.
#[derive(EntityEvent)]
pub struct Chosen(pub Entity);

#[derive(Component)]
pub struct Asks(pub Action);
