//! The browser's storage. The page does the work, in `web/storage.js`.

use std::io::{self, ErrorKind};
use std::task::Poll;

use js_sys::wasm_bindgen::JsValue;
use js_sys::{Array, Uint8Array};

use super::page;
use crate::save::{Storage, StorageLock};

/// Stores save files in the browser, through the page's JavaScript.
pub struct BrowserStorage;

/// A request for a Web Lock, by the page's number for it.
struct WebLock(f64);

/// Calls one of the page's storage functions, turning the one-word error that it throws into an `io::Error`.
fn call_storage(name: &str, arguments: &[JsValue]) -> io::Result<JsValue> {
    page::call_js(name, arguments).map_err(|cause| match cause.as_string().as_deref() {
        Some("missing") => ErrorKind::NotFound.into(),
        Some("full") => io::Error::new(ErrorKind::StorageFull, "the browser’s storage is full"),
        _ => io::Error::other("the browser has blocked storage"),
    })
}

impl Storage for BrowserStorage {
    fn list(&self) -> io::Result<Vec<String>> {
        Ok(Array::from(&call_storage("list", &[])?).iter().filter_map(|name| name.as_string()).collect())
    }

    fn read(&self, name: &str) -> io::Result<Vec<u8>> {
        Ok(Uint8Array::from(call_storage("read", &[name.into()])?).to_vec())
    }

    fn write(&mut self, name: &str, bytes: &[u8]) -> io::Result<()> {
        call_storage("write", &[name.into(), Uint8Array::from(bytes).into()]).map(drop)
    }

    fn rename(&mut self, from: &str, to: &str) -> io::Result<()> {
        call_storage("rename", &[from.into(), to.into()]).map(drop)
    }

    fn remove(&mut self, name: &str) -> io::Result<()> {
        call_storage("remove", &[name.into()]).map(drop)
    }

    fn try_lock(&mut self, name: &str) -> Box<dyn StorageLock> {
        Box::new(WebLock(
            call_storage("lock", &[name.into()]).ok().and_then(|request| request.as_f64()).unwrap_or_default(),
        ))
    }

    fn check(&self) -> io::Result<()> {
        call_storage("check", &[]).map(drop)
    }
}

impl StorageLock for WebLock {
    fn is_held(&self) -> Poll<bool> {
        call_storage("isHeld", &[self.0.into()])
            .ok()
            .and_then(|answer| answer.as_bool())
            .map_or(Poll::Pending, Poll::Ready)
    }
}

impl Drop for WebLock {
    fn drop(&mut self) {
        let _ = call_storage("unlock", &[self.0.into()]);
    }
}
