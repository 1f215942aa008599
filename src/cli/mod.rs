//! The command line.

mod args;
mod batch;
mod error;
mod output;
#[cfg(feature = "game")]
mod window;

use std::process::ExitCode;

use clap::Parser;

use args::{Args, Command};
use error::Error;

/// The exit status for bad input.
const REFUSED: u8 = 2;

/// Runs the program as its arguments ask.
pub fn main() -> ExitCode {
    let result = match Args::try_parse() {
        Ok(args) => run(args),
        Err(error) if error.use_stderr() => Err(error.into()),
        Err(help) => help.print().map_err(Error::Stdout),
    };
    match result {
        Err(error) if !error.is_closed_pipe() => {
            eprintln!("silkmaw: {error}");
            ExitCode::from(REFUSED)
        }
        _ => ExitCode::SUCCESS,
    }
}

fn run(args: Args) -> Result<(), Error> {
    let seed = args.seed.unwrap_or_else(crate::fresh_seed);
    match args.command {
        Some(Command::Burrow(batch)) => batch::burrows(&seed, &batch),
        Some(Command::Leviathan(batch)) => batch::leviathans(&seed, &batch),
        Some(Command::Autoplay { batch, without }) => batch::autoplay(&seed, &batch, &without),
        #[cfg(feature = "game")]
        Some(Command::Window(command)) => window::open(seed, Some(command)),
        #[cfg(feature = "game")]
        None => window::open(seed, None),
        #[cfg(not(feature = "game"))]
        Some(Command::Window(_)) | None => Err(Error::NoWindow("this build has no `game` feature")),
    }
}
