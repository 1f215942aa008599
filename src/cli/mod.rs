//! The command line: parses the arguments and runs the command.

mod args;
mod batch;
#[cfg(feature = "game")]
mod bench;
#[cfg(feature = "game")]
mod display;
mod error;
mod extension;
mod output;
mod saves;
#[cfg(feature = "game")]
mod window;
mod worlds;

use std::process::ExitCode;

use clap::Parser;

use crate::campaign::WorldSpec;
use crate::content::Rulebook;
use crate::content::house_rules::HouseRules;
use crate::export::ExportSubject;
use crate::rules::{Seed, words};
use args::{Args, CliCommand};
use error::CliError;
use output::CommandOutput;
use worlds::Worlds;

/// The exit status for bad input.
const BAD_INPUT_EXIT_CODE: u8 = 2;
/// The most characters in a complaint, however long the input that it repeats.
const MAX_ERROR_CHARS: usize = 400;

/// Runs the program as its arguments ask.
pub fn main() -> ExitCode {
    let result = match Args::try_parse() {
        Ok(args) => run(args),
        Err(error) if error.use_stderr() => Err(error.into()),
        Err(help) => help.print().map_err(CliError::Stdout),
    };
    match result {
        Err(error) if !error.is_closed_pipe() => {
            eprintln!("silkmaw: {}", words::truncate_middle(&error.to_string(), MAX_ERROR_CHARS));
            ExitCode::from(BAD_INPUT_EXIT_CODE)
        }
        _ => ExitCode::SUCCESS,
    }
}

/// Loads any house rules, and runs the command.
fn run(args: Args) -> Result<(), CliError> {
    let seed = args.seed.unwrap_or_else(Seed::random);
    let house =
        args.rules.map(|path| HouseRules::open(&path).map_err(|cause| CliError::Rules { path, cause })).transpose()?;
    let rulebook = house.as_ref().map_or(Rulebook::standard(), |house| &house.rulebook);
    match args.command {
        Some(CliCommand::Burrow { batch, map, layout, patron }) => {
            let worlds = Worlds { first: WorldSpec::new(seed, rulebook.clone()), patron, batch };
            batch::export_worlds(ExportSubject::Burrow, &worlds, map.options(None), layout)
        }
        Some(CliCommand::Leviathan { batch, map, organ }) => {
            let worlds = Worlds { first: WorldSpec::new(seed, rulebook.clone()), patron: None, batch };
            batch::export_worlds(ExportSubject::Leviathan, &worlds, map.options(organ), false)
        }
        Some(CliCommand::Autoplay { batch, without, sailor, difficulty, vow, voyage, patron }) => {
            let vows: Result<Vec<_>, _> = vow.iter().map(|key| batch::find_vow(key, rulebook)).collect();
            let worlds = Worlds {
                first: WorldSpec::new(seed, difficulty.applied_to(rulebook).under_vows(&vows?)),
                patron,
                batch,
            };
            batch::autoplay(&worlds, sailor.as_deref(), &without, voyage)
        }
        Some(CliCommand::Rules { out }) => {
            CommandOutput::open_as(&["toml"], out.as_deref())?.write(|out| match &house {
                Some(house) => write!(out, "{}", house.to_full_toml()),
                None => writeln!(out, "{}", crate::content::rulebook::STANDARD_RULES_TOML.trim_end()),
            })
        }
        Some(CliCommand::Saves(command)) => saves::run(command),
        #[cfg(feature = "game")]
        Some(CliCommand::Window(command)) => window::open(seed, Some(command), house),
        #[cfg(feature = "game")]
        None => window::open(seed, None, house),
        #[cfg(not(feature = "game"))]
        Some(CliCommand::Window(_)) | None => Err(CliError::NoWindow("this build has no `game` feature")),
    }
}
