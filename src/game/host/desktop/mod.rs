//! What the game needs of the machine that it runs on, on the desktop.

pub mod files;
mod speakers;

use bevy::prelude::*;
use bevy::window::WindowMode;

pub use speakers::{Speakers, open_the_speakers};

use crate::game::Frame;
use crate::game::settings::Settings;
use crate::save::Shelf;
use crate::save::shelf::Folder;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, fit_the_window.in_set(Frame::Present));
}

/// The bytes that the game holds.
pub fn memory() -> usize {
    memory_stats::memory_stats().map_or(0, |memory| memory.physical_mem)
}

pub fn shelf() -> Box<dyn Shelf> {
    Box::new(Folder::home())
}

fn fit_the_window(mut window: Single<&mut Window>, settings: Res<Settings>) {
    let full = WindowMode::BorderlessFullscreen(MonitorSelection::Current);
    let wanted = if settings.is_full_screen { full } else { WindowMode::Windowed };
    if window.mode != wanted {
        window.mode = wanted;
    }
}

/// On the desktop a screen reader has only the window's title.
pub fn announce(_region: &str, _words: &str) {}
