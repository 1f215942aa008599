//! The command line's errors, each in one line that names the cause.

use std::io;
use std::path::PathBuf;

use crate::content::house_rules::HouseRulesError;
use crate::export::ExportError;
use crate::save::ImportError;

/// Why a command failed.
#[derive(Debug, thiserror::Error)]
pub enum CliError {
    #[error("there is no {what} {typed:?}; choose from {known}")]
    UnknownKey { what: &'static str, typed: String, known: String },
    #[error("{}", one_line(.0))]
    Usage(#[from] clap::Error),
    #[error("cannot write {path:?}: {cause}")]
    File { path: PathBuf, cause: io::Error },
    #[error("{path:?} is named as {found}, but this command would write {written}; see --help for its formats")]
    WrongExtension { path: PathBuf, found: String, written: String },
    #[error("cannot import {path:?}: {cause}")]
    Import { path: PathBuf, cause: ImportError },
    #[error("cannot use the saves in {path:?}: {cause}")]
    Saves { path: PathBuf, cause: String },
    #[error("{0}")]
    Export(#[from] ExportError),
    #[error("{0}")]
    Refused(&'static str),
    #[error("cannot use the rules in {path:?}: {cause}")]
    Rules { path: PathBuf, cause: HouseRulesError },
    #[error("cannot write to standard output: {0}")]
    Stdout(io::Error),
    #[error("cannot open a window: {0}; `silkmaw burrow` and `silkmaw leviathan` need none")]
    NoWindow(&'static str),
    #[cfg(feature = "game")]
    #[error("there is no scene {0:?}; `silkmaw shot` lists them")]
    NoSuchScene(String),
    #[cfg(feature = "game")]
    #[error("there is no trial {0:?}; `silkmaw bench --help` lists them")]
    NoSuchTrial(String),
    #[cfg(feature = "game")]
    #[error("the game stopped before it was done")]
    Stopped,
    #[cfg(feature = "game")]
    #[error("under these rules, none of the next {0} seeds has that scene")]
    SceneNeverComes(u64),
}

impl CliError {
    /// Whether the reader of the output closed the pipe, having all that it wanted.
    pub fn is_closed_pipe(&self) -> bool {
        matches!(self, Self::Stdout(cause) | Self::File { cause, .. } if cause.kind() == io::ErrorKind::BrokenPipe)
    }
}

/// Puts clap's complaint and its tip on one line, without the usage that follows them.
fn one_line(error: &clap::Error) -> String {
    let text = error.to_string();
    let wanted = |part: &&str| !part.starts_with("Usage:") && !part.starts_with("For more information");
    let parts = text.trim_start_matches("error: ").split("\n\n").take_while(wanted);
    parts.map(|part| part.split_whitespace().collect::<Vec<_>>().join(" ")).collect::<Vec<_>>().join("; ")
}
