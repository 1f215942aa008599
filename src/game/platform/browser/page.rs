//! Calls the functions that the scripts in `web/` put on `globalThis.silkmaw`.

use js_sys::wasm_bindgen::{JsCast, JsValue};
use js_sys::{Function, Reflect};

/// Calls the JavaScript function of that name on `globalThis.silkmaw`.
pub fn call_js(name: &str, arguments: &[JsValue]) -> Result<JsValue, JsValue> {
    let page = Reflect::get(&js_sys::global(), &"silkmaw".into())?;
    Reflect::get(&page, &name.into())?.dyn_into::<Function>()?.apply(&page, &arguments.iter().collect())
}

/// Calls a JavaScript function with no arguments, and says whether its result is truthy.
pub(super) fn js_is_true(question: &str) -> bool {
    call_js(question, &[]).is_ok_and(|answer| answer.is_truthy())
}
