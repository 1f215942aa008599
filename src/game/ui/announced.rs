//! Words that a screen reader is told of as they appear.

use bevy::prelude::*;

use crate::game::host;

/// On a text, with the name of its live region.
#[derive(Component)]
pub struct Announced(pub &'static str);

pub(super) fn plugin(app: &mut App) {
    let announce = |texts: Query<(&Announced, &Text), Changed<Text>>| {
        texts.iter().for_each(|(region, words)| host::announce(region.0, words));
    };
    app.add_systems(Last, announce);
}
