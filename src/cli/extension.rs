//! Refuses to write one format into a file that is named as another.

use std::path::Path;

use super::error::CliError;

/// Extensions that plainly mean a format. Any other, such as `txt` or `out`, may hold anything.
const KNOWN_EXTENSIONS: &str = "json jsonl ndjson md markdown png uvtt dd2vtt df2vtt toml wav silkmaw \
    pdf ps eps epub doc docx odt rtf tex htm html xhtml xml yaml yml csv tsv xls xlsx ods ppt pptx \
    jpg jpeg gif webp avif heic bmp tif tiff svg psd ico mp3 ogg opus flac aac m4a mp4 webm mov avi mkv \
    zip gz tgz xz bz2 zst 7z rar tar";

/// Checks `path` against the `extensions` of what will be written, of which the first is the usual one.
pub fn check(path: &Path, extensions: &[&str]) -> Result<(), CliError> {
    let found = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    // A tabletop scene is JSON too.
    let fits = extensions.contains(&found.as_str()) || extensions[0] == "uvtt" && found == "json";
    if fits || !KNOWN_EXTENSIONS.split_whitespace().any(|format| format == found) {
        return Ok(());
    }
    Err(CliError::WrongExtension { path: path.into(), found, written: extensions[0].into() })
}
