//! Downloads exported files, and reads picked or dropped ones, in a browser. The page's part is `web/files.js`.

use bevy::prelude::*;
use js_sys::wasm_bindgen::JsCast;
use js_sys::{Array, Uint8Array};

use super::page::call_js;
use crate::content::house_rules::HouseRules;
use crate::game::platform::types::{FileContents, FileKind, FileReceived};
use crate::save::ImportError;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(PreUpdate, |mut given: MessageWriter<FileReceived>| _ = given.write_batch(take_received_file()));
}

/// The id of the page's input for this kind of file.
pub(super) fn file_input_id(kind: FileKind) -> &'static str {
    match kind {
        FileKind::Rules => "rules",
        FileKind::Progress => "progress-file",
    }
}

/// Offers a file as a download. Returns a message for the player.
pub fn save_download((stem, extension): (String, &str), bytes: &[u8]) -> String {
    let name = format!("{stem}.{extension}");
    match call_js("download", &[name.as_str().into(), Uint8Array::from(bytes).into()]) {
        Ok(_) => format!("Look for {name} in your downloads."),
        Err(_) => "The page would not start the download.".into(),
    }
}

/// A system that opens the file picker, in the browsers that allow it a frame after the press.
pub fn open_file_picker(In(kind): In<FileKind>) {
    let _ = call_js("pick", &[file_input_id(kind).into()]);
}

/// Takes the file just picked or dropped, if any. Rules come as text, and progress as bytes, or nothing if too large.
fn take_received_file() -> Option<FileReceived> {
    let given: Array = call_js("take", &[]).ok()?.dyn_into().ok()?;
    let (name, contents) = (given.get(0).as_string()?, given.get(1));
    let contents = match contents.as_string() {
        Some(text) => FileContents::Rules(HouseRules::parse(&text).map(|house| Box::new(house.with_name(&name)))),
        None => FileContents::Progress(
            contents.dyn_into::<Uint8Array>().map(|bytes| bytes.to_vec()).map_err(|_| ImportError::TooLarge),
        ),
    };
    Some(FileReceived { name, contents })
}
