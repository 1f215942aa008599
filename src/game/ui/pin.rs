//! Labels that follow a place in the world. Where two would overlap, the lesser steps aside or hides.

use bevy::camera::visibility::VisibilitySystems;
use bevy::prelude::*;
use bevy::ui::UiSystems;

use super::{absolute, centred_column, colour};
use crate::art::palette::INK;
use crate::game::FrameSet;
use crate::game::render::StageCamera;
use crate::game::screen::ScreenScoped;

/// Makes a UI label follow a point in the world.
#[derive(Component, Clone, Copy, PartialEq)]
#[require(ScreenScoped, Pickable::IGNORE, GlobalZIndex(-1), Visibility::Hidden)]
pub struct PinnedLabel {
    /// The point that the label is centred on, in art pixels.
    pub at: Vec2,
    /// Its priority where labels overlap: the higher is shown. With none, it neither hides another nor is hidden.
    pub rank: Option<u32>,
}

/// Marks a UI node that pinned labels keep clear of.
#[derive(Component)]
pub struct LabelObstacle;

/// A part of the world, in art pixels, that no label covers.
#[derive(Component)]
pub struct LabelAvoidArea(pub Rect);

/// Hides a panel while it would cover a [`LabelAvoidArea`], and holds the real seconds at which it may show again.
#[derive(Component, Default)]
pub struct GivesWay(f32);

/// Seconds for which a panel that has given way stays hidden, so that it does not flicker.
const GIVES_WAY_FOR: f32 = 0.5;

/// The margins of the window that labels keep out of: left and top, then right and bottom.
#[derive(Resource, Default)]
pub struct LabelMargins(pub Vec2, pub Vec2);

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<LabelMargins>()
        .add_systems(Update, position_pinned_labels.in_set(FrameSet::Present))
        .add_systems(
            PostUpdate,
            hide_what_covers_the_action.after(UiSystems::Layout).before(VisibilitySystems::VisibilityPropagate),
        );
}

/// Builds the dark rounded background of a pinned label.
pub fn label_background() -> impl Bundle {
    let node =
        Node { padding: UiRect::axes(px(8), px(1)), border_radius: BorderRadius::all(px(10)), ..centred_column(1.0) };
    (absolute([None; 4], node), BackgroundColor(colour(INK).with_alpha(0.93)))
}

/// A UI node's rectangle, in interface units.
pub fn ui_rect_of((node, place): (&ComputedNode, &UiGlobalTransform)) -> Rect {
    Rect::from_center_size(place.translation * node.inverse_scale_factor, node.size * node.inverse_scale_factor)
}

impl LabelAvoidArea {
    /// The area, in interface units.
    pub fn in_ui(&self, lens: &StageCamera) -> Rect {
        Rect::from_corners(lens.world_to_ui(self.0.min), lens.world_to_ui(self.0.max))
    }
}

/// Hides each panel that [`GivesWay`], and each label that has just grown, if it was laid out over an area to avoid.
fn hide_what_covers_the_action(
    mut nodes: Query<(AnyOf<(&mut GivesWay, &PinnedLabel)>, &ComputedNode, &UiGlobalTransform, &mut Visibility)>,
    (spared, lens, time): (Query<&LabelAvoidArea>, Res<StageCamera>, Res<Time<Real>>),
) {
    for ((panel, _), node, place, mut visibility) in &mut nodes {
        let is_in_the_way =
            spared.iter().any(|area| !area.in_ui(&lens).intersect(ui_rect_of((node, place))).is_empty());
        if let Some(mut panel) = panel {
            if is_in_the_way {
                panel.0 = time.elapsed_secs() + GIVES_WAY_FOR;
            }
            visibility.set_if_neq(if time.elapsed_secs() < panel.0 {
                Visibility::Hidden
            } else {
                Visibility::Inherited
            });
        } else if is_in_the_way {
            *visibility = Visibility::Hidden;
        }
    }
}

/// Moves each pinned label to a clear spot near its point, highest rank first, and hides those that do not fit.
fn position_pinned_labels(
    mut pins: Query<(&PinnedLabel, &ComputedNode, &mut UiTransform, &mut Visibility)>,
    obstacles: Query<(&ComputedNode, &UiGlobalTransform), With<LabelObstacle>>,
    spared: Query<&LabelAvoidArea>,
    lens: Res<StageCamera>,
    margins: Res<LabelMargins>,
) {
    let open = Rect { min: margins.0, max: lens.world_to_ui(lens.view().max) - margins.1 };
    let mut taken: Vec<Rect> = obstacles.iter().map(ui_rect_of).collect();
    for (pin, node, mut transform, mut visibility) in
        pins.iter_mut().sort_by_key::<&PinnedLabel, _>(|pin| std::cmp::Reverse(pin.rank))
    {
        let (size, wanted) = (node.size * node.inverse_scale_factor, lens.world_to_ui(pin.at));
        let near = [(0.0, 0.0), (0.0, 0.6), (0.35, 0.0), (-0.35, 0.0), (0.0, 1.1), (0.0, -1.1)];
        let farther = [
            (0.0, 1.8),
            (0.0, -1.8),
            (0.7, 0.0),
            (-0.7, 0.0),
            (0.7, -1.2),
            (-0.7, -1.2),
            (0.7, 1.2),
            (-0.7, 1.2),
            (0.0, -2.8),
            (0.0, 2.8),
        ];
        let places = near.into_iter().chain(farther).map(|aside| {
            let corner = (wanted + size * (Vec2::from(aside) - 0.5)).min(open.max - size).max(open.min).round();
            Rect::from_corners(corner, corner + size)
        });
        let is_clear = |area: &Rect| pin.rank.is_none() || taken.iter().all(|other| other.intersect(*area).is_empty());
        let spares = |area: &Rect| spared.iter().all(|spared| spared.in_ui(&lens).intersect(*area).is_empty());
        // Until it has been laid out, its size is unknown.
        let place =
            places.filter(is_clear).find(spares).filter(|_| size != Vec2::ZERO && open.inflate(12.0).contains(wanted));
        if let Some(area) = place {
            taken.extend(pin.rank.map(|_| area));
            transform.translation = Val2::px(area.min.x, area.min.y);
        }
        visibility.set_if_neq(if place.is_some() { Visibility::Inherited } else { Visibility::Hidden });
    }
}
