//! What the game needs of the machine that it runs on, in a browser. The page does the work, in `web/`.

pub mod files;
mod speakers;
mod storage;

use bevy::diagnostic::FrameCount;
use bevy::prelude::*;
use bevy::render::error_handler::{RenderErrorHandler, RenderErrorPolicy};
use bevy::window::WindowScaleFactorChanged;
use js_sys::wasm_bindgen::{JsCast, JsValue};
use js_sys::{Function, Reflect};

pub use speakers::{Speakers, open_the_speakers};

use crate::game::Frame;
use crate::game::input::Device;
use crate::game::settings::Settings;
use crate::save::Shelf;

/// By this frame every shader of the first screen has been compiled and used.
const DRAWN: u32 = 3;

pub(super) fn plugin(app: &mut App) {
    tracing_wasm::set_as_global_default();
    if call("hasOnlyTouch", &[]).is_ok_and(|is_so| is_so.is_truthy()) {
        app.insert_resource(Device::Touch);
    }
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

/// The bytes that the game holds. A page never gives any back.
pub fn memory() -> usize {
    call("memory", &[]).ok().and_then(|bytes| bytes.as_f64()).unwrap_or_default() as usize
}

/// Where the page stretches the canvas, a logical pixel is still one of the page's, so that a thumb's targets fit.
fn match_the_density(window: Single<(Entity, &mut Window)>, mut changes: MessageWriter<WindowScaleFactorChanged>) {
    let (entity, mut window) = window.into_inner();
    let density = call("density", &[]).ok().and_then(|density| Some(density.as_f64()? as f32));
    if window.resolution.scale_factor_override() != density {
        window.resolution.set_scale_factor_override(density);
        changes.write(WindowScaleFactorChanged { window: entity, scale_factor: window.scale_factor().into() });
    }
}

/// Calls one of the page's functions.
pub fn call(name: &str, arguments: &[JsValue]) -> Result<JsValue, JsValue> {
    let page = Reflect::get(&js_sys::global(), &"silkmaw".into())?;
    Reflect::get(&page, &name.into())?.dyn_into::<Function>()?.apply(&page, &arguments.iter().collect())
}

pub fn shelf() -> Box<dyn Shelf> {
    Box::new(storage::Storage)
}

/// The page has the last word on full screen, which Escape ends without our asking.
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
