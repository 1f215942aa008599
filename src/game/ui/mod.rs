//! The interface's parts: serif text on dark plates, buttons, icons, and labels pinned to the world.

mod announced;
mod button;
mod captions;
mod choosable;
mod floating;
mod focus;
mod hairlines;
mod icon;
mod overlay;
mod pin;
mod showing;
mod theme;
mod toast;
mod touch_controls;

use bevy::prelude::*;

pub use announced::Announced;
pub use button::{Clicks, ThumbSized, button, chip, choice, hint, key_chip, pressable, round_button};
pub use choosable::{Asks, Choosable, Chosen};
pub use floating::{Floating, floating};
pub use focus::{Focus, Menu};
pub use icon::{icon, picture, small_icon};
pub use overlay::{Overlay, WheelSteps, overlay, page, spawn_dialog};
pub use pin::{Obstacle, Pin, PinnedWithin, Spared, area_of, tag};
pub use showing::Showing;
pub use theme::*;
pub use toast::Toasts;
pub use touch_controls::ThumbButton;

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
        toast::plugin,
        captions::plugin,
        touch_controls::plugin,
    ));
}
