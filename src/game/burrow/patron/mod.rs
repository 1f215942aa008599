//! The watcher's hand in the burrow: choosing a favourite and a prophecy, and sending omens.

mod odds;
mod panel;
mod rethrow;
mod status;
mod words;

use bevy::prelude::*;

pub use panel::PatronPage;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((panel::plugin, odds::plugin, rethrow::plugin, status::plugin));
}
