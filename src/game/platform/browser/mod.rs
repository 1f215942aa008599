//! Platform services in a browser: storage, audio, files, text input and the canvas. The page's part is in `web/`.

mod audio_output;
pub mod files;
mod overlays;
mod page;
mod storage;

use bevy::diagnostic::FrameCount;
use bevy::prelude::*;
use bevy::render::error_handler::{RenderErrorHandler, RenderErrorPolicy};
use bevy::window::WindowScaleFactorChanged;
use js_sys::Array;
use js_sys::wasm_bindgen::closure::Closure;

pub use audio_output::{AudioOutput, open_audio_output};
pub use overlays::copy_to_clipboard;
pub use page::call_js;

use super::types::{CanvasCovered, StorageIsTemporary, SystemPreferences};
use crate::game::FrameSet;
use crate::game::input_action::InputDevice;
use crate::game::settings::Settings;
use crate::save::{SharedStore, Storage};
use page::js_is_true;

/// The frame at which the loading cover is lifted. By then the first screen's shaders are compiled and used.
const FIRST_COMPLETE_FRAME: u32 = 3;

pub fn plugin(app: &mut App) {
    tracing_wasm::set_as_global_default();
    if js_is_true("hasOnlyTouch") {
        app.insert_resource(InputDevice::Touch);
    }
    if js_is_true("isStorageTemporary") {
        app.insert_resource(StorageIsTemporary);
    }
    app.add_plugins((files::plugin, overlays::plugin)).add_systems(First, |mut covered: ResMut<CanvasCovered>| {
        _ = covered.set_if_neq(CanvasCovered(js_is_true("hasFailed")))
    });
    let lift_the_cover = || _ = call_js("drawn", &[]);
    app.insert_resource(RenderErrorHandler(|error, _, _| {
        let _ = call_js("crash", &[error.description.as_str().into()]);
        RenderErrorPolicy::StopRendering
    }))
    .add_systems(
        Update,
        (
            apply_window_mode,
            sync_scale_factor,
            lift_the_cover.run_if(|frames: Res<FrameCount>| frames.0 == FIRST_COMPLETE_FRAME),
        )
            .in_set(FrameSet::Present),
    );
}

/// The game's memory use, in bytes. A page never gives any back.
pub fn memory_usage() -> usize {
    call_js("memory", &[]).ok().and_then(|bytes| bytes.as_f64()).unwrap_or_default() as usize
}

/// Overrides the window's scale factor with the page's pixel density.
/// Where the page stretches the canvas, a logical pixel is then still one of the page's, so that touch targets fit.
fn sync_scale_factor(window: Single<(Entity, &mut Window)>, mut changes: MessageWriter<WindowScaleFactorChanged>) {
    let (entity, mut window) = window.into_inner();
    let density = call_js("density", &[]).ok().and_then(|density| Some(density.as_f64()? as f32));
    if window.resolution.scale_factor_override() != density {
        window.resolution.set_scale_factor_override(density);
        changes.write(WindowScaleFactorChanged { window: entity, scale_factor: window.scale_factor().into() });
    }
}

/// The storage for saves: the browser's.
pub fn default_storage() -> Box<dyn Storage> {
    Box::new(storage::BrowserStorage)
}

/// Gives the page a way to save between frames, for when it is hidden or closed and there will be no next one.
pub fn save_on_exit(_: &mut App, store: SharedStore) {
    let _ = call_js("onLeaving", &[Closure::<dyn Fn()>::new(move || store.flush()).into_js_value()]);
}

/// Reads the browser's reduced-motion setting, language and keyboard layout.
pub fn system_preferences() -> SystemPreferences {
    let keys = call_js("printedKeys", &[]).map(|keys| Array::from(&keys)).unwrap_or_default();
    let printed_keys = keys
        .iter()
        .map(|pair| Array::from(&pair))
        .filter_map(|pair| Some((pair.get(0).as_string()?, pair.get(1).as_string()?.chars().next()?)));
    SystemPreferences {
        reduced_motion: js_is_true("prefersReducedMotion"),
        language: call_js("language", &[]).ok().and_then(|tag| tag.as_string()).unwrap_or_default(),
        printed_keys: printed_keys.collect(),
    }
}

/// Sends the full-screen and detail settings to the page, and reads full screen back, since Escape ends it unasked.
fn apply_window_mode(mut settings: ResMut<Settings>) {
    if settings.is_changed() {
        let _ = call_js("fit", &[settings.is_full_screen.into(), settings.is_low.into()]);
    } else if let Some(is_so) = call_js("isFullScreen", &[]).ok().and_then(|is_so| is_so.as_bool())
        && is_so != settings.is_full_screen
    {
        settings.is_full_screen = is_so;
    }
}

/// Puts words in one of the page's live regions, for screen readers.
pub fn announce(region: &str, words: &str) {
    let _ = call_js("announce", &[region.into(), words.into()]);
}
