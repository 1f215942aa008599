//! A page over the whole window. One that is too tall for it scrolls, by wheel, drag or focus.

use bevy::input::mouse::MouseScrollUnit;
use bevy::prelude::*;

use super::{centred_column, colour, placed, plate};
use crate::art::palette::INK;
use crate::game::screen::OnScreen;

#[derive(Component)]
#[require(OnScreen, ScrollPosition, GlobalZIndex(10))]
pub struct Overlay;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(|wheel: On<Pointer<Scroll>>, mut overlays: Overlays| {
        scroll(&mut overlays, wheel.entity, wheel.y * if wheel.unit == MouseScrollUnit::Line { 60.0 } else { 1.0 });
    })
    .add_observer(|drag: On<Pointer<Drag>>, mut overlays: Overlays, scale: Res<UiScale>| {
        scroll(&mut overlays, drag.entity, drag.delta.y / scale.0);
    });
}

type Overlays<'w, 's> = Query<'w, 's, (&'static mut ScrollPosition, &'static ComputedNode), With<Overlay>>;

fn scroll(overlays: &mut Overlays, entity: Entity, by: f32) {
    if let Ok((mut position, node)) = overlays.get_mut(entity) {
        let most = (node.content_size.y - node.size.y).max(0.0) * node.inverse_scale_factor;
        position.y = (position.y.clamp(0.0, most) - by).clamp(0.0, most);
    }
}

/// Dims the whole window, and centres its children over everything else.
pub fn overlay() -> impl Bundle {
    // Unlike `Center`, this keeps the top of a tall page in reach.
    let node =
        Node { justify_content: JustifyContent::SpaceEvenly, overflow: Overflow::scroll_y(), ..centred_column(0.0) };
    (Overlay, placed([Some(0.0); 4], node), BackgroundColor(colour(INK).with_alpha(0.7)))
}

/// The plate for a page of words in an [`overlay`].
pub fn page(width: f32) -> impl Bundle {
    plate(Node { width: px(width), flex_shrink: 0.0, padding: UiRect::axes(px(36), px(18)), ..centred_column(11.0) })
}
