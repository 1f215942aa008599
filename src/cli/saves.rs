//! `silkmaw saves`: lists, exports and imports what the game has saved.

use std::path::Path;

use serde_json::json;

use super::args::SavesCommand;
use super::error::CliError;
use super::output::CommandOutput;
use crate::rules::words::counted;
use crate::save::{ARCHIVE_EXTENSION, FolderStorage, SaveStore, read_archive};

/// Runs a `saves` subcommand, and prints any notices about damaged files.
pub fn run(command: SavesCommand) -> Result<(), CliError> {
    let mut store = SaveStore::open(Box::new(FolderStorage::home()));
    check_store(&store)?;
    match command {
        SavesCommand::List => list(&mut store)?,
        SavesCommand::Export { file } => {
            let output = CommandOutput::open_as(&[ARCHIVE_EXTENSION], Some(&file))?.refuse_terminal()?;
            let archive = store.export().map_err(|cause| save_folder_error(cause.to_string()))?;
            output.write(|out| out.write_all(&archive))?;
        }
        SavesCommand::Import { file } => import(&mut store, &file)?,
    }
    store.take_notices().iter().for_each(|notice| eprintln!("silkmaw: {notice}"));
    Ok(())
}

/// Prints a line of JSON for each stored world, oldest first.
fn list(store: &mut SaveStore) -> Result<(), CliError> {
    CommandOutput::open(None)?.write(|out| {
        store.hall().into_iter().rev().try_for_each(|record| {
            let line = json!({
                "seed": record.seed.map(|seed| seed.to_string()),
                "act": record.act,
                "unfinished": store.world(record.id)?.is_some_and(|world| world.load_game().is_ok()),
                "name": record.name,
                "house_rules": record.rules.house.map(|file| file.text),
            });
            writeln!(out, "{line}")
        })
    })
}

/// Imports an exported file, and prints how many worlds it added or updated.
fn import(store: &mut SaveStore, path: &Path) -> Result<(), CliError> {
    let added = read_archive(path).and_then(|bytes| store.import(&bytes));
    let added = added.map_err(|cause| CliError::Import { path: path.into(), cause })?;
    store.flush();
    check_store(store)?;
    CommandOutput::open(None)?.write(|out| writeln!(out, "Added or updated {}.", counted(added, "world")))
}

/// Fails if the store could not be read or written.
fn check_store(store: &SaveStore) -> Result<(), CliError> {
    store.failure().map_or(Ok(()), |failure| Err(save_folder_error(failure.cause.clone())))
}

/// Makes the error for a saves folder that cannot be used.
fn save_folder_error(cause: String) -> CliError {
    CliError::Saves { path: FolderStorage::home().0, cause }
}
