//! Silkmaw: watch a civilisation of giant spiders rise and eat itself, then dive into the sea monster
//! that swallowed what they left.
//!
//! Each module imports only from those above it in this list: `rules`, `content`, `burrow`, `action`, `leviathan`,
//! `autopilot`, `campaign`,
//! `art`, `sound`, `save`, `export`, `game`, and then `cli` on the desktop or `page` in a browser.

// With no window or no command line, some of what the rules offer has no reader. The default build checks for dead code.
#![cfg_attr(any(not(feature = "game"), target_arch = "wasm32"), allow(dead_code, unused_imports))]

mod action;
mod art;
mod autopilot;
mod burrow;
mod campaign;
#[cfg(not(target_arch = "wasm32"))]
mod cli;
mod content;
mod export;
#[cfg(feature = "game")]
mod game;

mod leviathan;
#[cfg(all(target_arch = "wasm32", feature = "game"))]
mod page;
mod rules;
mod save;
mod sound;
#[cfg(test)]
mod testing;

#[cfg(not(target_arch = "wasm32"))]
pub use cli::main;

#[cfg(all(target_arch = "wasm32", feature = "game"))]
pub use page::main;
