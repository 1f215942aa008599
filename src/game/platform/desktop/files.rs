//! Saves exported files, and reads picked or dropped ones, on the desktop.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use bevy::prelude::*;
use bevy::tasks::futures::check_ready;
use bevy::tasks::{IoTaskPool, Task};

use crate::content::house_rules::HouseRules;
use crate::game::platform::types::{FileContents, FileKind, FileReceived};
use crate::save::{has_save_magic, read_archive};

/// The file dialog that is open: the kind of file wanted, and the task that yields its path.
#[derive(Resource)]
pub struct OpenFilePicker(FileKind, Task<Option<PathBuf>>);

pub(super) fn plugin(app: &mut App) {
    app.add_systems(PreUpdate, (read_dropped_files, read_picked_file.run_if(resource_exists::<OpenFilePicker>)));
}

/// Saves a file in the downloads folder, or the home folder if there is none. Returns a message for the player.
pub fn save_download((stem, extension): (String, &str), bytes: &[u8]) -> String {
    let folder = dirs::download_dir().filter(|folder| folder.is_dir()).or_else(dirs::home_dir).unwrap_or_default();
    match save_in(&folder, &stem, extension, bytes) {
        Ok(path) => format!("Saved as {}", path.display()),
        Err(cause) => format!("Nothing was saved in {}: {cause}", folder.display()),
    }
}

/// Writes a file in `folder`, numbering its name if that is taken. It gets its name only once it is whole.
fn save_in(folder: &Path, stem: &str, extension: &str, bytes: &[u8]) -> io::Result<PathBuf> {
    let mut draft = tempfile::Builder::new().prefix("silkmaw-").make_in(folder, |draft| File::create_new(draft))?;
    draft.write_all(bytes)?;
    let numbered = (2_u32..).map(|number| format!("{stem}-{number}.{extension}"));
    let mut paths = [format!("{stem}.{extension}")].into_iter().chain(numbered).map(|name| folder.join(name));
    let path = paths.find(|path| !path.exists()).expect("the numbers do not run out");
    draft.persist_noclobber(&path)?;
    Ok(path)
}

/// A system that opens the file picker.
pub fn open_file_picker(In(kind): In<FileKind>, mut commands: Commands, open: Option<Res<OpenFilePicker>>) {
    if open.is_none() {
        let title = if kind == FileKind::Rules { "House rules" } else { "Progress to import" };
        let picked = rfd::AsyncFileDialog::new().set_title(title).pick_file();
        let path = IoTaskPool::get().spawn(async move { Some(picked.await?.path().to_owned()) });
        commands.insert_resource(OpenFilePicker(kind, path));
    }
}

/// Sends [`FileReceived`] once the player has chosen a file in the dialog.
fn read_picked_file(
    mut commands: Commands,
    mut picker: ResMut<OpenFilePicker>,
    mut given: MessageWriter<FileReceived>,
) {
    if let Some(path) = check_ready(&mut picker.1) {
        commands.remove_resource::<OpenFilePicker>();
        given.write_batch(path.map(|path| read_file(&path, picker.0)));
    }
}

/// Sends [`FileReceived`] for each file dropped on the window: as progress if it starts like a save, else as rules.
fn read_dropped_files(mut drops: MessageReader<FileDragAndDrop>, mut given: MessageWriter<FileReceived>) {
    for drop in drops.read() {
        if let FileDragAndDrop::DroppedFile { path_buf: path, .. } = drop {
            let mut start = [0; 16];
            let is_progress =
                File::open(path).and_then(|mut file| file.read(&mut start)).is_ok() && has_save_magic(&start);
            given.write(read_file(path, if is_progress { FileKind::Progress } else { FileKind::Rules }));
        }
    }
}

/// Reads a file as house rules or as a progress archive.
fn read_file(path: &Path, kind: FileKind) -> FileReceived {
    let contents = match kind {
        FileKind::Rules => FileContents::Rules(HouseRules::open(path).map(Box::new)),
        FileKind::Progress => FileContents::Progress(read_archive(path)),
    };
    FileReceived { name: path.file_name().unwrap_or_default().to_string_lossy().into_owned(), contents }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_second_export_leaves_the_first_as_it_was() {
        let folder = tempfile::tempdir().unwrap();
        let paths = [b"1", b"2"].map(|bytes| save_in(folder.path(), "map", "png", bytes).unwrap());
        assert_eq!(paths, ["map.png", "map-2.png"].map(|name| folder.path().join(name)));
        assert_eq!(paths.map(|path| std::fs::read(path).unwrap()), [b"1", b"2"]);
    }
}
