//! Where results go: standard output, or a file that is replaced only once they are whole.

use std::fs::{self, File};
use std::io::{self, BufWriter, IsTerminal, Seek, Write};
use std::path::{Path, PathBuf};

use super::error::CliError;
use super::extension;

/// A command's destination: standard output, or a file that is replaced only once it is whole.
pub struct CommandOutput {
    sink: OutputSink,
    /// The file's path, as the user gave it.
    path: Option<PathBuf>,
}

/// What an output writes into: a stream, or a temporary file.
enum OutputSink {
    /// Standard output, a pipe or a device, and whether it is a terminal.
    Stream(Box<dyn Write>, bool),
    /// A file with no name, which an interruption cannot leave behind, and the path that it is for.
    Draft(File, PathBuf),
}

impl CommandOutput {
    /// Opens a file, or else standard output. It fails now, before any work is done, if the path cannot be written.
    pub fn open(path: Option<&Path>) -> Result<Self, CliError> {
        let sink = match path {
            None => OutputSink::Stream(Box::new(io::stdout()), io::stdout().is_terminal()),
            Some(path) => OutputSink::open(path).map_err(|cause| CliError::File { path: path.into(), cause })?,
        };
        Ok(Self { sink, path: path.map(Path::to_owned) })
    }

    /// Opens the output of a command that writes one format, whose usual extension comes first.
    pub fn open_as(extensions: &[&str], path: Option<&Path>) -> Result<Self, CliError> {
        path.iter().try_for_each(|path| extension::check(path, extensions))?;
        Self::open(path)
    }

    /// Fails if the output is a terminal, which binary data must not be written to.
    pub fn refuse_terminal(self) -> Result<Self, CliError> {
        match self.sink {
            OutputSink::Stream(_, true) => {
                Err(CliError::Refused("a picture, a sound or a save cannot go to a terminal; name a file with --out"))
            }
            _ => Ok(self),
        }
    }

    /// Writes all that `fill` produces, and then puts the file, if there is one, in place.
    pub fn write(self, fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<(), CliError> {
        let buffered = |sink: &mut dyn Write| {
            let mut buffer = BufWriter::new(sink);
            fill(&mut buffer)?;
            buffer.flush()
        };
        let written = match self.sink {
            OutputSink::Stream(mut stream, _) => buffered(&mut stream),
            OutputSink::Draft(mut draft, target) => {
                buffered(&mut draft).and_then(|()| replace_atomically(&target, draft))
            }
        };
        written.map_err(|cause| match self.path {
            Some(path) => CliError::File { path, cause },
            None => CliError::Stdout(cause),
        })
    }
}

impl OutputSink {
    /// Opens a pipe or a device directly, or else a temporary file in the path's folder.
    fn open(path: &Path) -> io::Result<Self> {
        let mut target = std::path::absolute(path)?;
        if path.exists() {
            let file = File::options().write(true).open(path)?;
            // A pipe or a device is written to, never replaced.
            if !file.metadata()?.is_file() {
                let is_a_terminal = file.is_terminal();
                return Ok(Self::Stream(Box::new(file), is_a_terminal));
            }
            target = fs::canonicalize(path)?;
        }
        Ok(Self::Draft(tempfile::tempfile_in(folder_of(&target))?, target))
    }
}

fn folder_of(file: &Path) -> &Path {
    file.parent().unwrap_or(file)
}

/// Puts a finished draft in the place of `target`, all at once, and keeps the permissions that `target` had.
fn replace_atomically(target: &Path, mut draft: File) -> io::Result<()> {
    let mut named =
        tempfile::Builder::new().prefix("silkmaw-").make_in(folder_of(target), |it| File::create_new(it))?;
    if let Ok(old) = target.metadata() {
        named.as_file().set_permissions(old.permissions())?;
    }
    draft.rewind()?;
    io::copy(&mut draft, named.as_file_mut())?;
    Ok(named.persist(target).map(drop)?)
}
