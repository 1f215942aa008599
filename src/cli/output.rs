//! Where results go: standard output, or a file that is replaced only once they are whole.

use std::fs::{self, File};
use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use super::Error;

pub struct Output {
    sink: Sink,
    /// As the user gave it.
    path: Option<PathBuf>,
}

enum Sink {
    /// With whether it is a terminal.
    Stream(Box<dyn Write>, bool),
    /// A file beside the one that it will replace.
    Draft(NamedTempFile, PathBuf),
}

impl Output {
    /// Fails now, before any work is done, if the path cannot be written.
    pub fn open(path: Option<&Path>) -> Result<Self, Error> {
        let sink = match path {
            None => Sink::Stream(Box::new(io::stdout()), io::stdout().is_terminal()),
            Some(path) => Sink::open(path).map_err(|cause| Error::File { path: path.into(), cause })?,
        };
        Ok(Self { sink, path: path.map(Path::to_owned) })
    }

    pub fn for_a_picture(self) -> Result<Self, Error> {
        match self.sink {
            Sink::Stream(_, true) => {
                Err(Error::Refused("a picture or a sound cannot go to a terminal; name a file with --out"))
            }
            _ => Ok(self),
        }
    }

    pub fn write(self, fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<(), Error> {
        let buffered = |sink: &mut dyn Write| {
            let mut buffer = BufWriter::new(sink);
            fill(&mut buffer)?;
            buffer.flush()
        };
        let written = match self.sink {
            Sink::Stream(mut stream, _) => buffered(&mut stream),
            Sink::Draft(mut draft, target) => {
                buffered(draft.as_file_mut()).and_then(|()| Ok(draft.persist(target).map(drop)?))
            }
        };
        written.map_err(|cause| match self.path {
            Some(path) => Error::File { path, cause },
            None => Error::Stdout(cause),
        })
    }
}

impl Sink {
    fn open(path: &Path) -> io::Result<Self> {
        let mut permissions = None;
        let mut target = path.to_owned();
        if path.exists() {
            let file = File::options().write(true).open(path)?;
            let metadata = file.metadata()?;
            // A pipe or a device is written to, never replaced.
            if !metadata.is_file() {
                let is_a_terminal = file.is_terminal();
                return Ok(Self::Stream(Box::new(file), is_a_terminal));
            }
            permissions = Some(metadata.permissions());
            target = fs::canonicalize(path)?;
        }
        let folder = std::path::absolute(&target)?.parent().map(Path::to_owned).unwrap_or_default();
        let draft = tempfile::Builder::new().prefix(".silkmaw").make_in(folder, |draft| File::create_new(draft))?;
        if let Some(permissions) = permissions {
            draft.as_file().set_permissions(permissions)?;
        }
        Ok(Self::Draft(draft, target))
    }
}
