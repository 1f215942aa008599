//! The interface's parts: serif text on dark plates, buttons, icons, and labels pinned to the world.

mod announced;
mod button;
mod floating;
mod focus;
mod hairlines;
mod icon;
mod overlay;
mod pin;
mod showing;
mod theme;

use bevy::prelude::*;

pub use announced::Announced;
pub use button::{Asks, Chosen, Clicks, ThumbSized, button, chip, choice, hint, key_chip, pressable, round_button};
pub use floating::{Floating, floating};
pub use focus::{Choosable, Focus, Menu};
pub use icon::{icon, picture, small_icon};
pub use overlay::{Overlay, overlay, page};
pub use pin::{Obstacle, Pin, PinnedWithin, Spared, area_of, tag};
pub use showing::Showing;
pub use theme::*;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((
        announced::plugin,
        theme::plugin,
        button::plugin,
        floating::plugin,
        focus::plugin,
        hairlines::plugin,
        icon::plugin,
        overlay::plugin,
        pin::plugin,
    ));
}

/// The lines that a turn of the wheel moves a list by. A sideways turn, which is 0 here, moves none.
pub fn notch(upward: f32) -> isize {
    isize::from(upward > 0.0) - isize::from(upward < 0.0)
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_sideways_scroll_moves_no_list() {
        assert_eq!([-40.0, -0.0, 0.0, 0.1].map(super::notch), [-1, 0, 0, 1]);
    }
}
