//! Icons, painted the first time that each is wanted and shown at twice their size.

use bevy::platform::collections::HashMap;
use bevy::prelude::*;

use crate::art::icons::{self, Icon};
use crate::game::stage::interface_image;

#[derive(Component)]
#[require(ImageNode)]
struct Pictured(Icon);

pub(super) fn plugin(app: &mut App) {
    app.add_observer(paint);
}

pub fn icon(icon: Icon) -> impl Bundle {
    (Pictured(icon), Pickable::IGNORE)
}

fn paint(
    added: On<Insert, Pictured>,
    mut nodes: Query<(&Pictured, &mut ImageNode, &mut Node)>,
    mut images: ResMut<Assets<Image>>,
    mut painted: Local<HashMap<Icon, (Handle<Image>, IVec2)>>,
) {
    let Ok((&Pictured(icon), mut image, mut node)) = nodes.get_mut(added.entity) else { return };
    let (handle, size) = painted.entry(icon).or_insert_with(|| {
        let canvas = icons::paint(icon);
        (images.add(interface_image(&canvas)), canvas.bounds().size())
    });
    image.image = handle.clone();
    (node.width, node.height, node.flex_shrink) = (px(size.x * 2), px(size.y * 2), 0.0);
}
