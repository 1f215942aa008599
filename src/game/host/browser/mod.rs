//! Platform services in a browser: storage, audio, files, text input and the canvas. The page's part is in `web/`.

pub mod files;
mod overlays;
mod page;
mod speakers;
mod storage;

use bevy::diagnostic::FrameCount;
use bevy::prelude::*;
use bevy::render::error_handler::{RenderErrorHandler, RenderErrorPolicy};
use bevy::window::WindowScaleFactorChanged;
use js_sys::Array;
use js_sys::wasm_bindgen::closure::Closure;

pub use overlays::copy_to_clipboard;
pub use page::call;
pub use speakers::{Speakers, open_the_speakers};

use super::types::{Covered, StorageIsTemporary, SystemPreferences};
use crate::game::Frame;
use crate::game::input_action::Device;
use crate::game::settings::Settings;
use crate::save::{SharedStore, Storage};
use page::is_true;

/// The frame at which the loading cover is lifted. By then the first screen's shaders are compiled and used.
const DRAWN: u32 = 3;

pub fn plugin(app: &mut App) {
    tracing_wasm::set_as_global_default();
    if is_true("hasOnlyTouch") {
        app.insert_resource(Device::Touch);
    }
    if is_true("isStorageTemporary") {
        app.insert_resource(StorageIsTemporary);
    }
    app.add_plugins((files::plugin, overlays::plugin))
        .add_systems(First, |mut covered: ResMut<Covered>| _ = covered.set_if_neq(Covered(is_true("hasFailed"))));
    let lift_the_cover = || _ = call("drawn", &[]);
    app.insert_resource(RenderErrorHandler(|error, _, _| {
        let _ = call("crash", &[error.description.as_str().into()]);
        RenderErrorPolicy::StopRendering
    }))
    .add_systems(
        Update,
        (fit_the_window, match_the_density, lift_the_cover.run_if(|frames: Res<FrameCount>| frames.0 == DRAWN))
            .in_set(Frame::Present),
    );
}

/// The game's memory use, in bytes. A page never gives any back.
pub fn memory() -> usize {
    call("memory", &[]).ok().and_then(|bytes| bytes.as_f64()).unwrap_or_default() as usize
}

/// Overrides the window's scale factor with the page's pixel density.
/// Where the page stretches the canvas, a logical pixel is then still one of the page's, so that touch targets fit.
fn match_the_density(window: Single<(Entity, &mut Window)>, mut changes: MessageWriter<WindowScaleFactorChanged>) {
    let (entity, mut window) = window.into_inner();
    let density = call("density", &[]).ok().and_then(|density| Some(density.as_f64()? as f32));
    if window.resolution.scale_factor_override() != density {
        window.resolution.set_scale_factor_override(density);
        changes.write(WindowScaleFactorChanged { window: entity, scale_factor: window.scale_factor().into() });
    }
}

/// The storage for saves: the browser's.
pub fn storage() -> Box<dyn Storage> {
    Box::new(storage::BrowserStorage)
}

/// Gives the page a way to save between frames, for when it is hidden or closed and there will be no next one.
pub fn save_on_leaving(_: &mut App, store: SharedStore) {
    let _ = call("onLeaving", &[Closure::<dyn Fn()>::new(move || store.flush()).into_js_value()]);
}

/// Reads the browser's reduced-motion setting, language and keyboard layout.
pub fn system_preferences() -> SystemPreferences {
    let keys = call("printedKeys", &[]).map(|keys| Array::from(&keys)).unwrap_or_default();
    let printed_keys = keys
        .iter()
        .map(|pair| Array::from(&pair))
        .filter_map(|pair| Some((pair.get(0).as_string()?, pair.get(1).as_string()?.chars().next()?)));
    SystemPreferences {
        reduced_motion: is_true("prefersReducedMotion"),
        language: call("language", &[]).ok().and_then(|tag| tag.as_string()).unwrap_or_default(),
        printed_keys: printed_keys.collect(),
    }
}

/// Sends the full-screen and detail settings to the page, and reads full screen back, since Escape ends it unasked.
fn fit_the_window(mut settings: ResMut<Settings>) {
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
