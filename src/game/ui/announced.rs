//! Words that a screen reader is told of as they appear.

use bevy::input_focus::InputFocus;
use bevy::prelude::*;

use crate::game::host;

/// On a text, with the name of its live region.
#[derive(Component)]
pub struct Announced(pub &'static str);

pub(super) fn plugin(app: &mut App) {
    let announce = |texts: Query<(&Announced, &Text), Changed<Text>>| {
        texts.iter().for_each(|(region, words)| host::announce(region.0, words));
    };
    app.add_systems(Last, (announce, announce_the_focus));
}

fn announce_the_focus(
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
        host::announce("focus", &words);
        *last = words;
    }
}
