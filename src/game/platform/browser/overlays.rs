//! Lays the page's real inputs over the game's text field and file buttons. The page's part is `web/overlays.js`.

use bevy::prelude::*;

use super::files::file_input_id;
use super::page::call_js;
use crate::game::input_action::InputDevice;
use crate::game::platform::types::{FileKind, FilePickerButton, TextField};

/// The id of the page's text input element.
const TEXT_INPUT_ID: &str = "field";

/// Query data for a UI node's size, position and clipping.
type NodePlacement<'a> = (&'a ComputedNode, &'a UiGlobalTransform, Option<&'a CalculatedClip>);

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Last, (sync_text_field, position_file_inputs));
}

/// Puts an HTML element over the visible part of a UI node, or hides it if there is no node.
fn position_element(id: &str, node: Option<NodePlacement>, window: &Window, has_the_focus: bool) {
    let area = node.map_or(Rect::default(), |(node, transform, clip)| {
        let area = Rect::from_center_size(transform.translation, node.size);
        clip.map_or(area, |clip| area.intersect(clip.clip))
    });
    let [corner, size] = [area.min, area.size()].map(|pixels| pixels / window.physical_size().as_vec2());
    let _ = call_js(
        "place",
        &[id.into(), corner.x.into(), corner.y.into(), size.x.into(), size.y.into(), has_the_focus.into()],
    );
}

/// Keeps the page's text input over the [`TextField`], and the two holding the same text.
fn sync_text_field(
    mut fields: Query<(&mut TextField, NodePlacement)>,
    window: Single<&Window>,
    device: Res<InputDevice>,
) {
    let Ok((mut field, node)) = fields.single_mut() else {
        return position_element(TEXT_INPUT_ID, None, &window, false);
    };
    let (showing, is_read_only) =
        (call_js("fieldText", &[]).ok().and_then(|text| text.as_string()), field.is_read_only);
    if let Some(text) = field.reconcile(showing.unwrap_or_default()) {
        let _ = call_js("setFieldText", &[text.into(), is_read_only.into(), TextField::MAX_CHARACTERS.into()]);
    }
    // On a phone the focus would bring up a keyboard that nobody asked for.
    position_element(TEXT_INPUT_ID, Some(node), &window, *device == InputDevice::Keys);
}

/// Puts a real file input over each file button, since Safari opens a picker only inside the tap itself.
fn position_file_inputs(buttons: Query<(&FilePickerButton, NodePlacement, Has<Outline>)>, window: Single<&Window>) {
    for kind in [FileKind::Rules, FileKind::Progress] {
        let button = buttons.iter().find(|(asks, ..)| asks.0 == kind);
        position_element(
            file_input_id(kind),
            button.map(|button| button.1),
            &window,
            button.is_some_and(|button| button.2),
        );
    }
}

/// A system that copies the text field's contents, and says whether it could. itch.io blocks any other way.
pub fn copy_to_clipboard(In(_): In<String>) -> bool {
    super::page::js_is_true("copyField")
}
