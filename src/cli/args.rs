//! The commands and their flags.

use std::convert::Infallible;
use std::path::PathBuf;

use bevy::math::UVec2;
use clap::{Parser, Subcommand, ValueEnum, value_parser};

use super::error::CliError;
use super::extension;
use crate::campaign::PatronSkill;
use crate::content::Difficulty;
use crate::export::ExportOptions;
use crate::rules::Seed;

/// Watch a civilisation of giant spiders rise and eat itself, then dive into a sea monster.
///
/// With no command, opens the title screen.
#[derive(Parser)]
#[command(name = "silkmaw", version)]
pub struct Args {
    /// Any text, which names one world [default: a new one]
    #[arg(long, global = true, value_name = "S", allow_negative_numbers = true, value_parser = parse_seed)]
    pub seed: Option<Seed>,
    /// House rules: a TOML file that holds what it changes of `silkmaw rules`
    #[arg(long, global = true, value_name = "FILE")]
    pub rules: Option<PathBuf>,
    #[command(subcommand)]
    pub command: Option<CliCommand>,
}

#[derive(Subcommand)]
pub enum CliCommand {
    #[command(flatten)]
    Window(WindowCommand),
    /// Plays an Age of Spiders with no window
    Burrow {
        #[command(flatten)]
        batch: BatchArgs,
        #[command(flatten)]
        map: MapArgs,
        /// Adds where the rooms lie to the JSON
        #[arg(long)]
        layout: bool,
        /// A bot takes a favourite and a prophecy, and spends omens. The seed that is printed replays it
        #[arg(long, value_enum, value_name = "SKILL", ignore_case = true)]
        patron: Option<PatronSkill>,
    },
    /// Generates a world's Leviathan with no window
    Leviathan {
        #[command(flatten)]
        batch: BatchArgs,
        #[command(flatten)]
        map: MapArgs,
        /// Shows only the organ with this number in the key, in a png or a uvtt
        #[arg(long, value_name = "N")]
        organ: Option<usize>,
    },
    /// Prints the rules as TOML, to edit
    Rules {
        /// Writes to a file instead of standard output
        #[arg(long, value_name = "FILE")]
        out: Option<PathBuf>,
    },
    /// Lists, exports or imports what the game has saved
    #[command(subcommand)]
    Saves(SavesCommand),
    /// The autopilot plays Act II with no window
    Autoplay {
        #[command(flatten)]
        batch: BatchArgs,
        /// Plays without a skill, to show what it is worth
        #[arg(long, value_enum, value_name = "SKILL", ignore_case = true)]
        without: Vec<AutopilotSkill>,
        /// Who dives, by their key under `trades` in the rules [default: the seed decides]
        #[arg(long, value_name = "KEY")]
        sailor: Option<String>,
        #[arg(long, value_enum, value_name = "LEVEL", ignore_case = true, default_value = "fair")]
        difficulty: Difficulty,
        /// Dives under a vow, by its key under `vows` in the rules
        #[arg(long, value_name = "KEY")]
        vow: Vec<String>,
        /// Plays a whole voyage from each seed, and prints a line for each dive
        #[arg(long, conflicts_with = "sailor")]
        voyage: bool,
        /// A bot takes a hand in Act I first
        #[arg(long, value_enum, value_name = "SKILL", ignore_case = true)]
        patron: Option<PatronSkill>,
    },
}

#[derive(Subcommand)]
pub enum SavesCommand {
    /// Prints a line of JSON for each stored world
    List,
    /// Writes all progress to one file
    Export { file: PathBuf },
    /// Adds the progress in an exported file to what is here
    Import { file: PathBuf },
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum AutopilotSkill {
    /// It still steps aside, but never dodges
    Dodging,
    /// It takes no account of its breath
    Air,
    /// The relics that it finds do nothing
    Powers,
    /// It reads no spider's life, so it knows no liar and no shade's weakness
    History,
    /// It takes no perks
    Perks,
    /// It takes perks at random
    Theme,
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
        /// Draws this many frames around the scene's moment, a tenth of a second apart, one under another
        #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..=60))]
        frames: u32,
        /// Leaves out the interface
        #[arg(long)]
        bare: bool,
    },
    /// Times the heaviest scenes and an empty one, and prints a line of JSON for each
    Bench {
        /// Runs one trial: floor, burrow, fight, guardian, flood, monsters, digging, scrubbing, organs, openings, worlds or ticks
        #[arg(long, value_name = "TRIAL")]
        only: Option<String>,
        /// Draws into an image as fast as it can, for a machine with a GPU and no display [default size: 1280x720]
        #[arg(long, value_name = "WIDTHxHEIGHT", num_args = 0..=1, default_missing_value = "1280x720", value_parser = parse_size)]
        offscreen: Option<UVec2>,
        /// Writes to a file instead of standard output
        #[arg(long, value_name = "FILE")]
        out: Option<PathBuf>,
    },
    /// Writes what a player would hear of an act to a WAV file, with no window
    Listen {
        /// The autopilot plays the Leviathan
        #[arg(long, value_enum, ignore_case = true, default_value = "burrow")]
        act: ActArg,
        #[arg(long, value_name = "N", default_value_t = 120, value_parser = value_parser!(u32).range(1..=900))]
        seconds: u32,
        #[arg(long, value_name = "FILE")]
        out: PathBuf,
    },
}

#[derive(Clone, Copy, ValueEnum)]
pub enum ActArg {
    Burrow,
    Leviathan,
}

#[derive(Clone, clap::Args)]
pub struct BatchArgs {
    /// What to write [default: the extension of --out, or else json]
    #[arg(long, value_enum, ignore_case = true)]
    format: Option<OutputFormat>,
    /// Makes this many worlds, from successive seeds
    #[arg(long, value_name = "N", default_value_t = 1, allow_negative_numbers = true, value_parser = value_parser!(u64).range(1..))]
    pub count: u64,
    /// Writes to a file instead of standard output
    #[arg(long, value_name = "FILE")]
    pub out: Option<PathBuf>,
}

#[derive(clap::Args)]
pub struct MapArgs {
    /// Draws for a printer: black on white, with a grid and a scale
    #[arg(long)]
    ink: bool,
    /// Leaves out keys, secrets and contents
    #[arg(long)]
    players: bool,
    /// The pixels across a square of a uvtt [default: 54, or fewer if the scene is very large]
    #[arg(long, value_name = "PIXELS", value_parser = value_parser!(i32).range(20..=300))]
    grid: Option<i32>,
}

impl MapArgs {
    /// The options that these flags and `--organ` ask for.
    pub fn options(&self, organ: Option<usize>) -> ExportOptions {
        ExportOptions { is_in_ink: self.ink, is_for_players: self.players, grid: self.grid, organ }
    }
}

impl BatchArgs {
    /// The format asked for, by `--format` or by the extension of `--out`.
    pub fn format(&self) -> Result<OutputFormat, CliError> {
        let by_extension = || OutputFormat::from_str(self.out.as_ref()?.extension()?.to_str()?, true).ok();
        let format = self.format.or_else(by_extension).unwrap_or(OutputFormat::Json);
        let name = format.to_possible_value().expect("no format is hidden");
        self.out.iter().try_for_each(|path| extension::check(path, &Vec::from_iter(name.get_name_and_aliases())))?;
        Ok(format)
    }
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum OutputFormat {
    /// One line for each world
    #[value(aliases = ["jsonl", "ndjson"])]
    Json,
    /// The ruin with its history, or the Leviathan, as a keyed dungeon
    #[value(alias = "markdown")]
    Md,
    /// The same with its maps, in one file to read or print
    #[value(alias = "htm")]
    Html,
    /// The map that goes with it
    Png,
    /// A scene for a virtual tabletop
    #[value(aliases = ["dd2vtt", "df2vtt"])]
    Uvtt,
}

/// Parses `--seed`, which accepts any text.
fn parse_seed(text: &str) -> Result<Seed, Infallible> {
    Ok(text.into())
}

/// Reads a size in pixels, such as `1920x1080`.
fn parse_size(text: &str) -> Result<UVec2, &'static str> {
    let side = |text: &str| text.trim().parse().ok().filter(|pixels| (180..=8192).contains(pixels));
    let size =
        text.split_once(['x', 'X', '×']).and_then(|(width, height)| Some(UVec2::new(side(width)?, side(height)?)));
    size.ok_or("a size is written as 1920x1080, and each side is from 180 to 8192")
}
