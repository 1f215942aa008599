//! A whole world: its description, what Act I hands to Act II, and playing either act with no window.

pub mod autoplay;
mod bequeath;
mod emigrants;
mod headless_burrow;
mod prose;
mod relics;
mod telling;
#[cfg(test)]
mod tests;
mod world_spec;

pub use bequeath::{bequeath, chronicle};
pub use headless_burrow::Historian;
pub use world_spec::WorldSpec;
