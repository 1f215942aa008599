//! A whole world: its description, what Act I hands to Act II, and playing either act with no window.

pub mod autoplay;
mod bequest;
mod burrow_summary;
mod emigrants;
pub mod feat_counts;
mod headless_burrow;
mod patron_bot;
#[cfg(test)]
mod patron_tests;
mod prose;
mod relics;
mod shades;

#[cfg(test)]
mod tests;
pub mod voyage;
pub mod voyage_bot;
#[cfg(test)]
mod voyage_tests;
mod world_spec;

pub use bequest::{build_bequest, chronicle_by_date};
pub use headless_burrow::HeadlessBurrow;
pub use patron_bot::{PatronBot, PatronSkill};
pub use world_spec::WorldSpec;
