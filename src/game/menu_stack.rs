//! Which menus are open. Any screen can open one, and `menus` builds them.

use bevy::prelude::*;

use super::bindings::BindingScope;
use super::input_action::InputAction;
use crate::rules::Seed;
use crate::save::WorldId;

/// One menu that can be open, with whatever it needs to be built.
#[derive(Clone, PartialEq)]
pub enum MenuPage {
    Pause,
    /// What the sailor has, and the rare actions of a dive.
    Kit,
    /// The title's lesser choices.
    More,
    /// The field for typing a seed.
    Seed,
    /// A seed in full, to be copied.
    CopySeed(Seed),
    Settings,
    /// The bindings of one act, and the action that is waiting for its new button.
    Controls(BindingScope, Option<InputAction>),
    /// The codex, at a section and an entry of it.
    Codex(usize, usize),
    /// The list of stored worlds, at a page of it.
    Hall(usize),
    /// A world, and a page of its chronicle, or none for how it ended.
    World(WorldId, Option<usize>),
    /// The confirmation for deleting a world.
    Forget(WorldId),
    Vows,
    Feats,
    /// The relics that have been brought up, the dead, and each trade's records.
    Cabin,
    /// Lines on the world of the day, to be copied.
    Share(Vec<String>),
}

/// The open menus. The last is the one that shows.
#[derive(Resource, Default, Deref, DerefMut)]
pub struct MenuStack(Vec<MenuPage>);

/// Makes a button push this menu onto the stack.
#[derive(Component)]
pub struct OpensMenu(pub MenuPage);
