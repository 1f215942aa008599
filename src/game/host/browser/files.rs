//! Files in and out, in a browser. The page does the work, in `web/files.js`.

use js_sys::wasm_bindgen::JsCast;
use js_sys::{Array, Uint8Array};

use super::call;
use crate::rules::house::{HouseError, HouseRules};

/// Offers it as a download, and says so.
pub fn save((stem, extension): (String, &str), bytes: &[u8]) -> String {
    let name = format!("{stem}.{extension}");
    match call("download", &[name.as_str().into(), Uint8Array::from(bytes).into()]) {
        Ok(_) => format!("Look for {name} in your downloads."),
        Err(_) => "The page would not start the download.".into(),
    }
}

/// Opens the file picker, and says how else to give the game a file.
pub fn ask_for_rules() -> &'static str {
    match call("choose", &[]) {
        Ok(_) => "Choose a rules file, or drop one on the game.",
        Err(_) => "Drop a rules file on the game.",
    }
}

/// The name of a file that has just been given, and what is in it.
pub fn rules_given() -> Option<(String, Result<HouseRules, HouseError>)> {
    let given: Array = call("take", &[]).ok()?.dyn_into().ok()?;
    Some((given.get(0).as_string()?, HouseRules::read(&given.get(1).as_string()?)))
}
