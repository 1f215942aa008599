//! The commands that open a window.

use std::io::{self, Cursor};
use std::path::Path;

use hound::{SampleFormat, WavSpec, WavWriter};
use image::ImageFormat;

use super::args::{Act, WindowCommand};
use super::display::check_for_a_display;
use super::error::Error;
use super::output::Output;
use crate::campaign::WorldSpec;
use crate::content::Rulebook;
use crate::content::house::HouseRules;
use crate::game::scenes::{self, Film, SCENES};
use crate::game::{self, Launch, Screen};
use crate::rules::Seed;

/// Runs a command that needs the game itself, or with none opens the title screen.
pub fn open(seed: Seed, command: Option<WindowCommand>, house: Option<HouseRules>) -> Result<(), Error> {
    let launch = match command {
        None => Launch::new(seed, Screen::Title),
        Some(WindowCommand::Watch { ambient }) => Launch { ambient, ..Launch::new(seed, Screen::Burrow) },
        Some(WindowCommand::Explore { lockstep, autopilot }) => {
            Launch { lockstep, autopilot, ..Launch::new(seed, Screen::Sea) }
        }
        Some(WindowCommand::Shot { scene: Some(scene), out: Some(out), frames, bare }) => {
            return shoot(&scene, &seed, Film { frames, is_bare: bare }, &out, house);
        }
        Some(WindowCommand::Listen { act, seconds, out }) => {
            let launch = match act {
                Act::Burrow => Launch::new(seed, Screen::Burrow),
                Act::Leviathan => Launch { autopilot: true, ..Launch::new(seed, Screen::Sea) },
            };
            return listen(Launch { house, ..launch }, seconds, &out);
        }
        Some(WindowCommand::Bench { only, offscreen, out }) => {
            return super::bench::run(only, offscreen, out.as_deref());
        }
        Some(WindowCommand::Shot { .. }) => return list_the_scenes(),
    };
    check_for_a_display()?;
    game::play(Launch { house, ..launch }).is_success().then_some(()).ok_or(Error::Stopped)
}

/// Prints the name and description of each scene that `shot` can render.
fn list_the_scenes() -> Result<(), Error> {
    Output::open(None)?.write(|out| SCENES.iter().try_for_each(|(name, shows, _)| writeln!(out, "{name:12} {shows}")))
}

/// Renders a named scene to a PNG file.
fn shoot(name: &str, seed: &Seed, film: Film, out: &Path, house: Option<HouseRules>) -> Result<(), Error> {
    let rulebook = house.as_ref().map_or(Rulebook::standard(), |house| &house.rulebook);
    let scene = SCENES
        .iter()
        .find(|(known, ..)| known.eq_ignore_ascii_case(name))
        .ok_or_else(|| Error::NoSuchScene(name.into()))?;
    let output = Output::open_as(&["png"], Some(out))?.for_a_picture()?;
    check_for_a_display()?;
    let launch = scenes::find(scene.2, &WorldSpec::new(seed.clone(), rulebook.clone()))
        .ok_or(Error::SceneNeverComes(scenes::SEARCH))?;
    let picture = scenes::shoot(scene.2, film, Launch { house, ..launch }).ok_or(Error::Stopped)?;
    output.write(|out| {
        let mut png = Cursor::new(Vec::new());
        picture.write_to(&mut png, ImageFormat::Png).map_err(io::Error::other)?;
        out.write_all(png.get_ref())
    })
}

/// Records the game's audio to a WAV file, with no window.
fn listen(launch: Launch, seconds: u32, out: &Path) -> Result<(), Error> {
    let spec = WavSpec { channels: 2, sample_rate: 48_000, bits_per_sample: 16, sample_format: SampleFormat::Int };
    Output::open_as(&["wav"], Some(out))?.for_a_picture()?.write(|out| {
        let mut wav = Cursor::new(Vec::new());
        let mut writer = WavWriter::new(&mut wav, spec).map_err(io::Error::other)?;
        let mut samples =
            game::headless::listen(launch, spec.sample_rate).take((seconds * spec.sample_rate) as usize).flatten();
        samples
            .try_for_each(|sample| writer.write_sample((sample * f32::from(i16::MAX)) as i16))
            .and_then(|()| writer.finalize())
            .map_err(io::Error::other)?;
        out.write_all(wav.get_ref())
    })
}
