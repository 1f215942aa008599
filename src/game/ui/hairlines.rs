//! Keeps borders and rules a whole pixel thick in a small window, where they would round to nothing.

use bevy::prelude::*;
use bevy::ui::UiSystems;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(PostUpdate, thicken_hairlines.before(UiSystems::Prepare));
}

/// Widens every one-unit border and line so that it covers at least one physical pixel.
fn thicken_hairlines(
    mut nodes: Query<&mut Node>,
    window: Single<&Window>,
    scale: Res<UiScale>,
    mut last: Local<Option<Val>>,
) {
    let hair = px((scale.0 * window.scale_factor()).recip().max(1.0));
    let before = last.replace(hair).unwrap_or(hair);
    for mut node in nodes.iter_mut().filter(|node| hair != before || hair != px(1) && node.is_changed()) {
        let Node { border: UiRect { left, right, top, bottom }, width, height, min_width, min_height, .. } = &mut *node;
        for length in [left, right, top, bottom, width, height, min_width, min_height] {
            if *length == px(1) || *length == before {
                *length = hair;
            }
        }
    }
}
