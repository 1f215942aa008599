//! What is kept between visits: unfinished worlds, the hall of past ones, the codex and the settings.
//!
//! A [`Keeper`] reads and writes each as a versioned file on a [`Shelf`].

mod codex;
mod format;
mod hall;
mod keeper;
mod place;
pub mod shelf;
#[cfg(test)]
mod tests;

pub use codex::{Codex, Met};
pub use hall::{Chronicled, Hall, PastWorld, Run};
pub use keeper::Keeper;
pub use place::{Place, Stage, WorldRules};
pub use shelf::Shelf;
