//! Tells a screen reader of marked texts and of the focused button.

use bevy::input_focus::InputFocus;
use bevy::prelude::*;

use crate::game::platform;

/// Marks a text that is sent to screen readers when it changes, and names its live region.
#[derive(Component)]
pub struct Announced(pub &'static str);

pub(super) fn plugin(app: &mut App) {
    let announce = |texts: Query<(&Announced, &Text), Changed<Text>>| {
        texts.iter().for_each(|(region, words)| platform::announce(region.0, words));
    };
    app.add_systems(Last, (announce, announce_focus));
}

/// Sends the focused button's text to screen readers when it changes.
fn announce_focus(
    focus: Res<InputFocus>,
    children: Query<&Children>,
    texts: Query<AnyOf<(&Text, &TextSpan)>>,
    mut last: Local<String>,
) {
    let within = focus.get().into_iter().flat_map(|button| children.iter_descendants_depth_first(button));
    let parts = texts
        .iter_many(within)
        .flat_map(|(text, span)| [text.map(|_| " "), text.map(|text| text.as_str()), span.map(|span| span.as_str())]);
    let words = parts.flatten().collect::<String>().trim_start().to_owned();
    if words != *last {
        platform::announce("focus", &words);
        *last = words;
    }
}
