//! Where results go: standard output, or a file that is replaced only once they are whole.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use super::Error;

pub struct Output {
    sink: Sink,
    /// As the user gave it.
    path: Option<PathBuf>,
}

enum Sink {
    Stream(Box<dyn Write>),
    /// A file beside the one that it will replace.
    Draft(NamedTempFile, PathBuf),
}

impl Output {
    /// Fails now, before any work is done, if the path cannot be written.
    pub fn open(path: Option<&Path>) -> Result<Self, Error> {
        let sink = match path {
            None => Sink::Stream(Box::new(io::stdout())),
            Some(path) => Sink::open(path).map_err(|cause| Error::File { path: path.into(), cause })?,
        };
        Ok(Self { sink, path: path.map(Path::to_owned) })
    }

    pub fn write(self, fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<(), Error> {
        let buffered = |sink: &mut dyn Write| {
            let mut buffer = BufWriter::new(sink);
            fill(&mut buffer)?;
            buffer.flush()
        };
        let written = match self.sink {
            Sink::Stream(mut stream) => buffered(&mut stream),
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
                return Ok(Self::Stream(Box::new(file)));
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
