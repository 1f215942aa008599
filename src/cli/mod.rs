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

use std::process::ExitCode;

use clap::Parser;

use crate::campaign::WorldSpec;
use crate::content::Rulebook;
use crate::content::house::HouseRules;
use crate::export::Subject;
use crate::rules::{Seed, words};
use args::{Args, Command};
use error::Error;
use output::Output;

/// The exit status for bad input.
const REFUSED: u8 = 2;
/// The most characters in a complaint, however long the input that it repeats.
const MOST_IN_AN_ERROR: usize = 400;

/// Runs the program as its arguments ask.
pub fn main() -> ExitCode {
    let result = match Args::try_parse() {
        Ok(args) => run(args),
        Err(error) if error.use_stderr() => Err(error.into()),
        Err(help) => help.print().map_err(Error::Stdout),
    };
    match result {
        Err(error) if !error.is_closed_pipe() => {
            eprintln!("silkmaw: {}", words::shortened(&error.to_string(), MOST_IN_AN_ERROR));
            ExitCode::from(REFUSED)
        }
        _ => ExitCode::SUCCESS,
    }
}

/// Loads any house rules, and runs the command.
fn run(args: Args) -> Result<(), Error> {
    let seed = args.seed.unwrap_or_else(Seed::random);
    let house =
        args.rules.map(|path| HouseRules::open(&path).map_err(|cause| Error::Rules { path, cause })).transpose()?;
    let rulebook = house.as_ref().map_or(Rulebook::standard(), |house| &house.rulebook);
    match args.command {
        Some(Command::Burrow(batch)) => batch::worlds(Subject::Burrow, &WorldSpec::new(seed, rulebook.clone()), &batch),
        Some(Command::Leviathan(batch)) => {
            batch::worlds(Subject::Leviathan, &WorldSpec::new(seed, rulebook.clone()), &batch)
        }
        Some(Command::Autoplay { batch, without, difficulty }) => {
            batch::autoplay(&WorldSpec::new(seed, difficulty.applied_to(rulebook)), &batch, &without)
        }
        Some(Command::Rules { out }) => Output::open_as(&["toml"], out.as_deref())?.write(|out| match &house {
            Some(house) => write!(out, "{}", house.whole()),
            None => writeln!(out, "{}", crate::content::rulebook::TEXT.trim_end()),
        }),
        Some(Command::Saves(command)) => saves::run(command),
        #[cfg(feature = "game")]
        Some(Command::Window(command)) => window::open(seed, Some(command), house),
        #[cfg(feature = "game")]
        None => window::open(seed, None, house),
        #[cfg(not(feature = "game"))]
        Some(Command::Window(_)) | None => Err(Error::NoWindow("this build has no `game` feature")),
    }
}
