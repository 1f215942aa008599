//! The interface's parts: serif text on dark plates, buttons, icons, and labels pinned to the world.

mod button;
mod captions;
mod floating;
mod focus;
mod focusable;
mod hairlines;
mod icon;
mod overlay;
mod pin;
mod rebuild;
mod screen_reader;
mod theme;
mod toast;
mod touch_controls;

use bevy::prelude::*;

pub use button::{
    ClickTracker, TouchSized, button, button_frame, chip, choice_button, control_hint, key_chip, round_button,
};
pub use floating::{FloatingText, floating_text};
pub use focus::{Menu, MenuFocus};
pub use focusable::{Activated, ButtonAction, Focusable};
pub use icon::{canvas_image, dimmable_icon, icon, small_icon};
pub use overlay::{Overlay, WheelSteps, overlay, page_plate, spawn_dialog};
pub use pin::{GivesWay, LabelAvoidArea, LabelMargins, LabelObstacle, PinnedLabel, label_background, ui_rect_of};
pub use rebuild::BuiltFrom;
pub use screen_reader::Announced;
pub use theme::*;
pub use toast::Toasts;
pub use touch_controls::TouchButton;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((
        screen_reader::plugin,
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
