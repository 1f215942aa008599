//! The browser's storage, as a shelf. It may be blocked or full, and then says so.

use std::io::{self, ErrorKind};

use base64::prelude::*;
use js_sys::wasm_bindgen::JsValue;

use crate::save::Shelf;

pub struct Storage;

fn call(name: &str, arguments: &[JsValue]) -> io::Result<JsValue> {
    super::call(name, arguments).map_err(|cause| io::Error::other(cause.as_string().unwrap_or_default()))
}

fn text_of(name: &str) -> io::Result<String> {
    call("read", &[name.into()])?.as_string().ok_or(ErrorKind::NotFound.into())
}

impl Shelf for Storage {
    /// Text that is not base64 is handed on as it is, to be found damaged and set aside.
    fn read(&self, name: &str) -> io::Result<Vec<u8>> {
        text_of(name).map(|text| BASE64_STANDARD.decode(&text).unwrap_or(text.into()))
    }

    fn write(&mut self, name: &str, bytes: &[u8]) -> io::Result<()> {
        call("write", &[name.into(), BASE64_STANDARD.encode(bytes).into()]).map(drop)
    }

    fn rename(&mut self, from: &str, to: &str) -> io::Result<()> {
        call("rename", &[from.into(), to.into()])?.is_truthy().then_some(()).ok_or(ErrorKind::NotFound.into())
    }

    fn remove(&mut self, name: &str) -> io::Result<()> {
        call("remove", &[name.into()]).map(drop)
    }
}
