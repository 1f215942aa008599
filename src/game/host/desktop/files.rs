//! Files in and out, on the desktop.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use bevy::prelude::*;

use crate::rules::house::{HouseError, HouseRules};

/// Saves it with the user's downloads, and says where.
pub fn save((stem, extension): (String, &str), bytes: &[u8]) -> String {
    let folder = dirs::download_dir().or_else(dirs::home_dir).unwrap_or_default();
    match save_in(&folder, &stem, extension, bytes) {
        Ok(path) => format!("Saved as {}", path.display()),
        Err(cause) => format!("Nothing was saved in {}: {cause}", folder.display()),
    }
}

/// It is named only once it is whole, and never takes another file's name.
fn save_in(folder: &Path, stem: &str, extension: &str, bytes: &[u8]) -> io::Result<PathBuf> {
    let mut draft =
        tempfile::Builder::new().prefix(".silkmaw").make_in(folder, |draft| std::fs::File::create_new(draft))?;
    draft.write_all(bytes)?;
    let numbered = (2_u32..).map(|number| format!("{stem}-{number}.{extension}"));
    let mut paths = [format!("{stem}.{extension}")].into_iter().chain(numbered).map(|name| folder.join(name));
    let path = paths.find(|path| !path.exists()).expect("the numbers do not run out");
    draft.persist_noclobber(&path)?;
    Ok(path)
}

/// Says how to give the game a file.
pub fn ask_for_rules() -> &'static str {
    "Drop a rules file on this window. “silkmaw rules” prints one to edit."
}

/// The name of a file that has just been given, and what is in it.
pub fn rules_given(mut drops: MessageReader<FileDragAndDrop>) -> Option<(String, Result<HouseRules, HouseError>)> {
    let paths = drops.read().filter_map(|drop| match drop {
        FileDragAndDrop::DroppedFile { path_buf, .. } => Some(path_buf),
        _ => None,
    });
    let path = paths.last()?;
    Some((path.file_name()?.display().to_string(), HouseRules::open(path)))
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
