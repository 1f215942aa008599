//! A whole world: its description, what Act I hands to Act II, and playing either act with no window.

pub mod autoplay;
mod bequest;
mod burrow_summary;
mod emigrants;
mod headless_burrow;
mod prose;
mod relics;
#[cfg(test)]
mod tests;
mod world_spec;

pub use bequest::{build_bequest, chronicle_by_date};
pub use headless_burrow::HeadlessBurrow;
pub use world_spec::WorldSpec;
