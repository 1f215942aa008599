//! The guardians of the three relics: robbing them, fighting them, and the nerves that turn their organ on them.

pub mod fight;
pub mod guardian;
pub mod nerves;
pub mod placing;
pub mod robbery;
pub mod shade;
#[cfg(test)]
mod tests;

use bevy::prelude::*;

pub fn plugin(app: &mut App) {
    app.add_plugins((robbery::plugin, fight::plugin, nerves::plugin, shade::plugin));
}
