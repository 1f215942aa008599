//! Exports and imports all progress as one file.

use bevy::prelude::*;

use super::refresh_hall;
use crate::game::FrameSet;
use crate::game::platform::{FileContents, FileKind, FilePickerButton, FileReceived, files};
use crate::game::ui::*;
use crate::rules::words::{counted, truncate_end};
use crate::save::{ARCHIVE_EXTENSION, SharedStore};

/// Marks a button that exports all progress as one file.
#[derive(Component)]
struct ExportProgressButton;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(export_progress)
        .add_observer(pick_progress_file)
        .add_systems(Update, import_progress.in_set(FrameSet::Advance));
}

/// Builds the button that exports all progress as one file.
pub fn export_button() -> impl Bundle {
    (choice_button("Export progress", ""), ExportProgressButton)
}

/// Builds the button that picks a progress file to import.
pub fn import_button() -> impl Bundle {
    (choice_button("Import progress", ""), FilePickerButton(FileKind::Progress))
}

/// Builds a warning that this browser will forget the saves, with an export button.
pub fn temporary_storage_warning() -> impl Bundle {
    let words = text("This browser forgets an embedded game’s saves when it quits.", 15.0, ALARM);
    (Node { max_width: px(440), ..row(10.0) }, children![words, (row(0.0), children![export_button()])])
}

/// Saves all progress as one file when an export button is activated, and reports it in a toast.
fn export_progress(
    chosen: On<Activated>,
    buttons: Query<(), With<ExportProgressButton>>,
    store: Res<SharedStore>,
    mut toasts: ResMut<Toasts>,
) {
    if buttons.contains(chosen.0) {
        toasts.show(match store.lock().export() {
            Ok(archive) => files::save_download(("silkmaw-progress".into(), ARCHIVE_EXTENSION), &archive),
            Err(cause) => format!("Nothing was exported: {cause}."),
        });
    }
}

/// Opens the file picker when an import button is activated.
fn pick_progress_file(
    chosen: On<Activated>,
    mut commands: Commands,
    buttons: Query<&FilePickerButton>,
    mut toasts: ResMut<Toasts>,
) {
    if buttons.get(chosen.0).is_ok_and(|asks| asks.0 == FileKind::Progress) {
        commands.run_system_cached_with(files::open_file_picker, FileKind::Progress);
        toasts.show("Choose the file that was exported, or drop it on the game.".into());
    }
}

/// Merges each received progress file into the store, and reports it in a toast.
fn import_progress(
    mut commands: Commands,
    mut given: MessageReader<FileReceived>,
    store: Res<SharedStore>,
    mut toasts: ResMut<Toasts>,
) {
    for FileReceived { name, contents } in given.read() {
        let FileContents::Progress(bytes) = contents else { continue };
        let added = bytes.as_ref().map_err(ToString::to_string);
        toasts.show(match added.and_then(|bytes| store.lock().import(bytes).map_err(|cause| cause.to_string())) {
            Ok(worlds) => {
                format!("Imported the codex and the settings, and added or updated {}.", counted(worlds, "world"))
            }
            Err(cause) => format!("{} was not imported: {cause}.", truncate_end(name, 40)),
        });
        store.request_flush();
        commands.run_system_cached(refresh_hall);
    }
}
