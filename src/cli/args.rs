//! The commands and their flags.

use std::convert::Infallible;
use std::path::PathBuf;

use clap::{Parser, Subcommand, ValueEnum, value_parser};

use crate::rules::Seed;

/// Watch a civilisation of giant spiders rise and eat itself, then dive into a sea monster.
///
/// With no command, opens the title screen.
#[derive(Parser)]
#[command(name = "silkmaw", version)]
pub struct Args {
    /// Any text, which names one world [default: a new one]
    #[arg(long, global = true, value_name = "S", allow_negative_numbers = true, value_parser = seed)]
    pub seed: Option<Seed>,
    #[command(subcommand)]
    pub command: Option<Command>,
}

#[derive(Subcommand)]
pub enum Command {
    #[command(flatten)]
    Window(WindowCommand),
    /// Plays an Age of Spiders with no window
    Burrow(Batch),
    /// Generates a world's Leviathan with no window
    Leviathan(Batch),
    /// The autopilot plays Act II with no window
    Autoplay {
        #[command(flatten)]
        batch: Batch,
        /// Plays without a skill, to show what it is worth
        #[arg(long, value_enum, value_name = "SKILL", ignore_case = true)]
        without: Vec<Skill>,
    },
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Skill {
    /// It still steps aside, but never dodges
    Dodging,
    /// It takes no account of its breath
    Air,
}

#[derive(Subcommand)]
pub enum WindowCommand {
    /// Opens Act I, the burrow
    Watch {
        /// Plays world after world, with no input
        #[arg(long)]
        ambient: bool,
    },
    /// Opens Act II, the Leviathan
    Explore {
        /// Time moves only while a key or button is down
        #[arg(long)]
        lockstep: bool,
        /// The autopilot plays, until you move, strike or press P
        #[arg(long)]
        autopilot: bool,
    },
    /// Renders a named scene of the real game to a PNG, or lists the scenes
    Shot {
        #[arg(long, value_name = "NAME", requires = "out")]
        scene: Option<String>,
        /// The PNG to write
        #[arg(long, value_name = "FILE", requires = "scene")]
        out: Option<PathBuf>,
    },
}

#[derive(clap::Args)]
pub struct Batch {
    #[arg(long, value_enum, default_value_t = Format::Json, ignore_case = true)]
    pub format: Format,
    /// Makes this many worlds, from successive seeds
    #[arg(long, value_name = "N", default_value_t = 1, allow_negative_numbers = true, value_parser = value_parser!(u64).range(1..))]
    pub count: u64,
    /// Writes to a file instead of standard output
    #[arg(long, value_name = "FILE")]
    pub out: Option<PathBuf>,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Format {
    /// One line for each world
    Json,
}

fn seed(text: &str) -> Result<Seed, Infallible> {
    Ok(text.into())
}
