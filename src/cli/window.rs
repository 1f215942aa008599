//! The commands that open a window.

use std::io::{self, Cursor};
use std::path::Path;

use image::ImageFormat;

use super::Error;
use super::args::WindowCommand;
use super::output::Output;
use crate::game::scenes::{self, SCENES};
use crate::game::{self, Launch, Screen};
use crate::rules::{Rulebook, Seed};

pub fn open(seed: Seed, command: Option<WindowCommand>, rulebook: &Rulebook) -> Result<(), Error> {
    let launch = match command {
        None => Launch::new(seed, Screen::Title),
        Some(WindowCommand::Watch { ambient }) => Launch { ambient, ..Launch::new(seed, Screen::Burrow) },
        Some(WindowCommand::Explore { lockstep, autopilot }) => {
            Launch { lockstep, autopilot, ..Launch::new(seed, Screen::Sea) }
        }
        Some(WindowCommand::Shot { scene: Some(scene), out: Some(out) }) => {
            return shoot(&scene, &seed, &out, rulebook);
        }
        Some(WindowCommand::Shot { .. }) => return list_the_scenes(),
    };
    check_for_a_display()?;
    game::app(launch, rulebook).run().is_success().then_some(()).ok_or(Error::Stopped)
}

fn list_the_scenes() -> Result<(), Error> {
    Output::open(None)?.write(|out| SCENES.iter().try_for_each(|(name, shows, _)| writeln!(out, "{name:12} {shows}")))
}

fn shoot(name: &str, seed: &Seed, out: &Path, rulebook: &Rulebook) -> Result<(), Error> {
    let scene = SCENES
        .iter()
        .find(|(known, ..)| known.eq_ignore_ascii_case(name))
        .ok_or_else(|| Error::NoSuchScene(name.into()))?;
    let output = Output::open(Some(out))?.for_a_picture()?;
    check_for_a_display()?;
    let launch = scenes::find(scene.2, seed, rulebook).ok_or(Error::SceneNeverComes(scenes::SEARCH))?;
    let picture = scenes::shoot(scene.2, launch, rulebook).ok_or(Error::Stopped)?;
    output.write(|out| {
        let mut png = Cursor::new(Vec::new());
        picture.write_to(&mut png, ImageFormat::Png).map_err(io::Error::other)?;
        out.write_all(png.get_ref())
    })
}

/// Without one, opening the window would panic.
fn check_for_a_display() -> Result<(), Error> {
    #[cfg(target_os = "linux")]
    x11rb::connect(None).map_err(|_| Error::NoWindow("there is no X11 or XWayland display"))?;
    Ok(())
}
