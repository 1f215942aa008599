//! The alarm: what the beast does as its relics are taken. It sends its defences, gulps the sea, and convulses.

pub mod convulsions;
pub mod flood;
pub mod hunters;
pub mod level;
pub mod pockets;
#[cfg(test)]
mod tests;

use bevy::prelude::*;

pub fn plugin(app: &mut App) {
    app.add_plugins((level::plugin, hunters::plugin, flood::plugin, convulsions::plugin));
}
