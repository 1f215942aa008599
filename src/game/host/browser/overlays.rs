//! Lays the page's real inputs over the game's text field and file buttons. The page's part is `web/overlays.js`.

use bevy::prelude::*;

use super::files::input_for;
use super::page::call;
use crate::game::host::types::{AsksForFile, FileKind, TextField};
use crate::game::input_action::Device;

/// The id of the page's text input element.
const FIELD: &str = "field";

/// Query data for a UI node's size, position and clipping.
type Placed<'a> = (&'a ComputedNode, &'a UiGlobalTransform, Option<&'a CalculatedClip>);

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Last, (sync_text, cover_the_file_buttons));
}

/// Puts an HTML element over the visible part of a UI node, or hides it if there is no node.
fn place(id: &str, node: Option<Placed>, window: &Window, has_the_focus: bool) {
    let area = node.map_or(Rect::default(), |(node, place, clip)| {
        let area = Rect::from_center_size(place.translation, node.size);
        clip.map_or(area, |clip| area.intersect(clip.clip))
    });
    let [corner, size] = [area.min, area.size()].map(|pixels| pixels / window.physical_size().as_vec2());
    let _ = call(
        "place",
        &[id.into(), corner.x.into(), corner.y.into(), size.x.into(), size.y.into(), has_the_focus.into()],
    );
}

/// Keeps the page's text input over the [`TextField`], and the two holding the same text.
fn sync_text(mut fields: Query<(&mut TextField, Placed)>, window: Single<&Window>, device: Res<Device>) {
    let Ok((mut field, node)) = fields.single_mut() else { return place(FIELD, None, &window, false) };
    let (showing, is_read_only) = (call("fieldText", &[]).ok().and_then(|text| text.as_string()), field.is_read_only);
    if let Some(text) = field.reconcile(showing.unwrap_or_default()) {
        let _ = call("setFieldText", &[text.into(), is_read_only.into(), TextField::MOST_CHARACTERS.into()]);
    }
    // On a phone the focus would bring up a keyboard that nobody asked for.
    place(FIELD, Some(node), &window, *device == Device::Keys);
}

/// Puts a real file input over each file button, since Safari opens a picker only inside the tap itself.
fn cover_the_file_buttons(buttons: Query<(&AsksForFile, Placed, Has<Outline>)>, window: Single<&Window>) {
    for kind in [FileKind::Rules, FileKind::Progress] {
        let button = buttons.iter().find(|(asks, ..)| asks.0 == kind);
        place(input_for(kind), button.map(|button| button.1), &window, button.is_some_and(|button| button.2));
    }
}

/// A system that copies the text field's contents, and says whether it could. itch.io blocks any other way.
pub fn copy_to_clipboard(In(_): In<String>) -> bool {
    super::page::is_true("copyField")
}
