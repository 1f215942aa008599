//! What the game needs of the machine that it runs on, in a browser. The page does the work, in `web/`.

pub mod files;
mod speakers;
mod storage;

use bevy::prelude::*;
use js_sys::wasm_bindgen::{JsCast, JsValue};
use js_sys::{Function, Reflect};

pub use speakers::{Speakers, open_the_speakers};

use crate::game::settings::Settings;
use crate::save::Shelf;

/// Calls one of the page's functions.
pub fn call(name: &str, arguments: &[JsValue]) -> Result<JsValue, JsValue> {
    let page = Reflect::get(&js_sys::global(), &"silkmaw".into())?;
    Reflect::get(&page, &name.into())?.dyn_into::<Function>()?.apply(&page, &arguments.iter().collect())
}

pub fn shelf() -> Box<dyn Shelf> {
    Box::new(storage::Storage)
}

/// The page has the last word on full screen, which Escape ends without our asking.
pub fn fit_the_window(mut settings: ResMut<Settings>) {
    if settings.is_changed() {
        let _ = call("fit", &[settings.is_full_screen.into(), settings.is_low.into()]);
    } else if let Some(is_so) = call("isFullScreen", &[]).ok().and_then(|is_so| is_so.as_bool())
        && is_so != settings.is_full_screen
    {
        settings.is_full_screen = is_so;
    }
}

/// Puts words in one of the page's live regions, for screen readers.
pub fn announce(region: &str, words: &str) {
    let _ = call("announce", &[region.into(), words.into()]);
}
