//! Labels that follow a place in the world. Where two would overlap, the lesser gives way.

use bevy::prelude::*;

use super::{centred_column, colour, placed};
use crate::art::palette::INK;
use crate::game::Frame;
use crate::game::screen::OnScreen;
use crate::game::stage::Lens;

#[derive(Component, Clone, Copy, PartialEq)]
#[require(OnScreen, Pickable::IGNORE, GlobalZIndex(-1), Visibility::Hidden)]
pub struct Pin {
    /// In art pixels. The label is centred on it.
    pub at: Vec2,
    /// The higher is shown. With none, it neither hides another nor is hidden.
    pub rank: Option<u32>,
}

/// The margins of the window that labels keep out of: left and top, then right and bottom.
#[derive(Resource, Default)]
pub struct PinnedWithin(pub Vec2, pub Vec2);

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<PinnedWithin>().add_systems(Update, follow.in_set(Frame::Present));
}

/// A dark lozenge for a pinned label.
pub fn tag() -> impl Bundle {
    let node =
        Node { padding: UiRect::axes(px(8), px(1)), border_radius: BorderRadius::all(px(10)), ..centred_column(1.0) };
    (placed([None; 4], node), BackgroundColor(colour(INK).with_alpha(0.93)))
}

fn follow(
    mut pins: Query<(&Pin, &ComputedNode, &mut UiTransform, &mut Visibility)>,
    lens: Res<Lens>,
    margins: Res<PinnedWithin>,
) {
    let view = lens.view();
    let open = Rect { min: margins.0, max: lens.to_interface(view.max) - margins.1 };
    let mut taken: Vec<Rect> = Vec::new();
    for (pin, node, mut transform, mut visibility) in
        pins.iter_mut().sort_by_key::<&Pin, _>(|pin| std::cmp::Reverse(pin.rank))
    {
        let (size, wanted) = (node.size * node.inverse_scale_factor, lens.to_interface(pin.at));
        let corner = (wanted - size / 2.0).min(open.max - size).max(open.min).round();
        let area = Rect::from_corners(corner, corner + size);
        let is_clear = pin.rank.is_none() || taken.iter().all(|other| other.intersect(area).is_empty());
        // Until it has been laid out, its size is unknown.
        let is_shown = is_clear && size != Vec2::ZERO && open.inflate(12.0).contains(wanted);
        if is_shown && pin.rank.is_some() {
            taken.push(area);
        }
        transform.translation = Val2::px(corner.x, corner.y);
        visibility.set_if_neq(if is_shown { Visibility::Inherited } else { Visibility::Hidden });
    }
}
