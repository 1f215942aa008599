//! Platform services on the desktop: storage, audio, files, text input and the window.

mod audio_output;
pub mod files;
mod preferences;
mod text_field;

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use bevy::prelude::*;
use bevy::window::WindowMode;

pub use audio_output::{AudioOutput, open_audio_output};
pub use preferences::system_preferences;
pub use text_field::copy_to_clipboard;

use crate::game::FrameSet;
use crate::game::settings::Settings;
use crate::save::{FolderStorage, SharedStore, Storage};

pub fn plugin(app: &mut App) {
    app.add_plugins((files::plugin, text_field::plugin))
        .add_systems(Update, apply_window_mode.in_set(FrameSet::Present));
}

/// The process's physical memory use, in bytes.
pub fn memory_usage() -> usize {
    memory_stats::memory_stats().map_or(0, |memory| memory.physical_mem)
}

/// The storage for saves: the game's folder on disk.
pub fn default_storage() -> Box<dyn Storage> {
    Box::new(FolderStorage::home())
}

/// Flushes the saves when it is dropped. Quitting on macOS drops the world without another frame, and so does a panic.
#[derive(Resource)]
pub struct SaveOnDrop(pub SharedStore);

impl Drop for SaveOnDrop {
    fn drop(&mut self) {
        self.0.flush();
    }
}

/// Writes saves on a thread of their own, and writes the last one without waiting for a frame however the game ends.
pub fn save_on_exit(app: &mut App, store: SharedStore) {
    static IS_SIGNALLED: AtomicBool = AtomicBool::new(false);
    store.spawn_writer_thread();
    let exit = |mut exits: MessageWriter<AppExit>| _ = exits.write(AppExit::Success);
    app.insert_resource(SaveOnDrop(store.clone()))
        .add_systems(Update, exit.run_if(|| IS_SIGNALLED.load(Ordering::Relaxed)));
    let on_a_signal = move || {
        store.flush();
        IS_SIGNALLED.store(true, Ordering::Relaxed);
        // A hidden window may never be given the frame in which to close.
        std::thread::sleep(Duration::from_secs(3));
        store.flush();
        std::process::exit(0);
    };
    ctrlc::set_handler(on_a_signal).unwrap_or_else(|error| error!("cannot save on a signal: {error}"));
}

/// Switches the window to or from full screen to match the settings.
fn apply_window_mode(mut window: Single<&mut Window>, settings: Res<Settings>) {
    let full = WindowMode::BorderlessFullscreen(MonitorSelection::Current);
    let wanted = if settings.is_full_screen { full } else { WindowMode::Windowed };
    if window.mode != wanted {
        window.mode = wanted;
    }
}

/// Does nothing: on the desktop a screen reader has only the window's title.
pub fn announce(_region: &str, _words: &str) {}
