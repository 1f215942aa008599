//! The commands that open a window.

use std::io::{self, Cursor};
use std::path::Path;

use hound::{SampleFormat, WavSpec, WavWriter};
use image::ImageFormat;

use super::args::{ActArg, WindowCommand};
use super::display::require_display;
use super::error::CliError;
use super::output::CommandOutput;
use crate::campaign::WorldSpec;
use crate::content::Rulebook;
use crate::content::house_rules::HouseRules;
use crate::game::scenes::{self, SCENES, ShotOptions};
use crate::game::{self, LaunchOptions, Screen};
use crate::rules::Seed;

/// Runs a command that needs the game itself, or with none opens the title screen.
pub fn open(seed: Seed, command: Option<WindowCommand>, house: Option<HouseRules>) -> Result<(), CliError> {
    let launch = match command {
        None => LaunchOptions::new(seed, Screen::Title),
        Some(WindowCommand::Watch { ambient }) => LaunchOptions { ambient, ..LaunchOptions::new(seed, Screen::Burrow) },
        Some(WindowCommand::Explore { lockstep, autopilot }) => {
            LaunchOptions { lockstep, autopilot, ..LaunchOptions::new(seed, Screen::Sea) }
        }
        Some(WindowCommand::Shot { scene: Some(scene), out: Some(out), frames, bare }) => {
            return write_screenshot(&scene, &seed, ShotOptions { frames, is_bare: bare }, &out, house);
        }
        Some(WindowCommand::Listen { act, seconds, out }) => {
            let launch = match act {
                ActArg::Burrow => LaunchOptions::new(seed, Screen::Burrow),
                ActArg::Leviathan => LaunchOptions { autopilot: true, ..LaunchOptions::new(seed, Screen::Sea) },
            };
            return record_wav(LaunchOptions { house, ..launch }, seconds, &out);
        }
        Some(WindowCommand::Bench { only, offscreen, out }) => {
            return super::bench::run(only, offscreen, out.as_deref());
        }
        Some(WindowCommand::Shot { .. }) => return list_scenes(),
    };
    require_display()?;
    game::run_game(LaunchOptions { house, ..launch }).is_success().then_some(()).ok_or(CliError::Stopped)
}

/// Prints the name and description of each scene that `shot` can render.
fn list_scenes() -> Result<(), CliError> {
    CommandOutput::open(None)?
        .write(|out| SCENES.iter().try_for_each(|(name, shows, _)| writeln!(out, "{name:12} {shows}")))
}

/// Renders a named scene to a PNG file.
fn write_screenshot(
    name: &str,
    seed: &Seed,
    film: ShotOptions,
    out: &Path,
    house: Option<HouseRules>,
) -> Result<(), CliError> {
    let rulebook = house.as_ref().map_or(Rulebook::standard(), |house| &house.rulebook);
    let scene = SCENES
        .iter()
        .find(|(known, ..)| known.eq_ignore_ascii_case(name))
        .ok_or_else(|| CliError::NoSuchScene(name.into()))?;
    let output = CommandOutput::open_as(&["png"], Some(out))?.refuse_terminal()?;
    require_display()?;
    let launch = scenes::find_world_with_scene(scene.2, &WorldSpec::new(seed.clone(), rulebook.clone()))
        .ok_or(CliError::SceneNeverComes(scenes::MAX_SEEDS_TRIED))?;
    let picture = scenes::capture_scene(scene.2, film, LaunchOptions { house, ..launch }).ok_or(CliError::Stopped)?;
    output.write(|out| {
        let mut png = Cursor::new(Vec::new());
        picture.write_to(&mut png, ImageFormat::Png).map_err(io::Error::other)?;
        out.write_all(png.get_ref())
    })
}

/// Records the game's audio to a WAV file, with no window.
fn record_wav(launch: LaunchOptions, seconds: u32, out: &Path) -> Result<(), CliError> {
    let spec = WavSpec { channels: 2, sample_rate: 48_000, bits_per_sample: 16, sample_format: SampleFormat::Int };
    CommandOutput::open_as(&["wav"], Some(out))?.refuse_terminal()?.write(|out| {
        let mut wav = Cursor::new(Vec::new());
        let mut writer = WavWriter::new(&mut wav, spec).map_err(io::Error::other)?;
        let mut samples = game::headless::record_audio(launch, spec.sample_rate)
            .take((seconds * spec.sample_rate) as usize)
            .flatten();
        samples
            .try_for_each(|sample| writer.write_sample((sample * f32::from(i16::MAX)) as i16))
            .and_then(|()| writer.finalize())
            .map_err(io::Error::other)?;
        out.write_all(wav.get_ref())
    })
}
