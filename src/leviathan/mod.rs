//! Act II: the Whirling Straight Leviathan, as plugins on top of `action`.
//!
//! [`Anatomy`] is rolled from the tables and carved into one site for each organ. [`dive::start_dive`] spawns it all.

pub mod anatomy;
pub mod bequest;
pub mod carving;
mod causes;
pub mod dive;
pub mod emigrants;
pub mod exploration;
#[cfg(test)]
mod fixture;
pub mod legacy;
pub mod messages;
pub mod mimic;
pub mod ningen;
pub mod organs;
pub mod placing;
pub mod prose;
pub mod record;
pub mod saved;
pub mod sea;
pub mod silk;
mod stirring;
pub mod stocking;
pub mod swim;
pub mod tale;
#[cfg(test)]
mod tests;
pub mod wandering;

use bevy::prelude::*;

pub use anatomy::Anatomy;

/// Adds all the rules of a dive, those of `action` too.
pub fn plugin(app: &mut App) {
    app.add_plugins((crate::action::plugin, messages::plugin, record::plugin, exploration::plugin, organs::plugin))
        .add_plugins((emigrants::plugin, silk::plugin, mimic::plugin, ningen::plugin, wandering::plugin))
        .add_plugins((stirring::plugin, swim::plugin));
}
