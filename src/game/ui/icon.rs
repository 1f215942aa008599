//! Icons, painted the first time that each is wanted, and other small pictures.

use bevy::platform::collections::HashMap;
use bevy::prelude::*;

use crate::art::Canvas;
use crate::art::icons::{self, Icon};
use crate::game::render::ui_image;

/// Makes a UI node show an icon, enlarged by a whole number.
#[derive(Component)]
#[require(ImageNode)]
struct IconImage(Icon, i32);

pub(super) fn plugin(app: &mut App) {
    app.add_observer(set_icon_image);
}

/// Builds a UI node that shows an icon at double size.
pub fn icon(icon: Icon) -> impl Bundle {
    (IconImage(icon, 2), Pickable::IGNORE)
}

/// Builds an [`icon`] that is darkened if `is_dim`.
pub fn dimmable_icon(picture: Icon, is_dim: bool) -> impl Bundle {
    (icon(picture), ImageNode::default().with_color(Color::srgb_from_array([if is_dim { 0.35 } else { 1.0 }; 3])))
}

/// Builds a UI node that shows an icon at its own size.
pub fn small_icon(icon: Icon) -> impl Bundle {
    (IconImage(icon, 1), Pickable::IGNORE)
}

/// Builds a UI node that shows a canvas, enlarged `scale` times.
pub fn canvas_image(images: &mut Assets<Image>, canvas: &Canvas, scale: i32) -> impl Bundle + use<> {
    let size = canvas.bounds().size() * scale;
    let node = Node { width: px(size.x), height: px(size.y), flex_shrink: 0.0, ..default() };
    (ImageNode::new(images.add(ui_image(canvas))), node, Pickable::IGNORE)
}

/// Gives a new [`IconImage`] node its image and size, painting the icon on first use.
fn set_icon_image(
    added: On<Insert, IconImage>,
    mut nodes: Query<(&IconImage, &mut ImageNode, &mut Node)>,
    mut images: ResMut<Assets<Image>>,
    mut painted: Local<HashMap<Icon, (Handle<Image>, IVec2)>>,
) {
    let Ok((&IconImage(icon, scale), mut image, mut node)) = nodes.get_mut(added.entity) else { return };
    let (handle, size) = painted.entry(icon).or_insert_with(|| {
        let canvas = icons::paint(icon);
        (images.add(ui_image(&canvas)), canvas.bounds().size())
    });
    image.image = handle.clone();
    (node.width, node.height, node.flex_shrink) = (px(size.x * scale), px(size.y * scale), 0.0);
}
