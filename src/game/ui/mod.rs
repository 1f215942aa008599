//! The interface's parts: serif text on dark plates, buttons, icons, and labels pinned to the world.

mod button;
mod floating;
mod icon;
mod pin;
mod showing;
mod theme;

use bevy::prelude::*;

pub use button::{Asks, button, chip, hint, pressable, round_button};
pub use floating::{Floating, floating};
pub use icon::{icon, picture, small_icon};
pub use pin::{Obstacle, Pin, PinnedWithin, Spared, tag};
pub use showing::Showing;
pub use theme::*;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((theme::plugin, button::plugin, floating::plugin, icon::plugin, pin::plugin));
}
