//! `burrow`, `leviathan` and `autoplay`: worlds with no window, written as they are made.

use std::io::{self, IsTerminal, Write};

use bevy::prelude::*;
use indicatif::{ProgressBar, ProgressStyle};

use super::Error;
use super::args::{Batch, Format, Skill};
use super::output::Output;
use crate::leviathan::autopilot::{self, Skills};
use crate::rules::{Rulebook, Seed};
use crate::{burrow, export, leviathan};

pub fn burrows(first: &Seed, batch: &Batch) -> Result<(), Error> {
    // Where things lie changes no roll that is reported, so the page is left out.
    let mut app = App::new();
    app.add_plugins(burrow::plugin);
    let world = app.world_mut();
    each_world(first, batch, |seed, out| {
        burrow::play_history(world, seed);
        // No frame ever ends here, so nothing else would forget the despawned.
        world.clear_trackers();
        serde_json::to_writer(out, &export::burrow::Report::new(world.resource(), world.resource()))
    })
}

pub fn leviathans(first: &Seed, batch: &Batch) -> Result<(), Error> {
    each_world(first, batch, |seed, out| {
        serde_json::to_writer(out, &export::leviathan::Report::new(seed, Rulebook::standard()))
    })
}

pub fn autoplay(first: &Seed, batch: &Batch, without: &[Skill]) -> Result<(), Error> {
    let skills = Skills { dodges: !without.contains(&Skill::Dodging), minds_its_air: !without.contains(&Skill::Air) };
    let mut app = App::new();
    app.add_plugins(leviathan::plugin);
    each_world(first, batch, |seed, out| {
        let tale = autopilot::play(app.world_mut(), seed, skills);
        serde_json::to_writer(out, &export::autoplay::Report::new(seed, &tale))
    })
}

fn each_world(
    first: &Seed,
    batch: &Batch,
    mut report: impl FnMut(&Seed, &mut dyn Write) -> serde_json::Result<()>,
) -> Result<(), Error> {
    let Format::Json = batch.format;
    let output = Output::open(batch.out.as_deref())?;
    let progress = progress_bar(batch);
    let written = output.write(|out| {
        progress.wrap_iter(0..batch.count).try_for_each(|step| {
            report(&first.after(step), out)?;
            writeln!(out)
        })
    });
    progress.finish_and_clear();
    written
}

/// It draws only on a terminal, and not where the results themselves are scrolling by.
fn progress_bar(batch: &Batch) -> ProgressBar {
    if batch.count == 1 || batch.out.is_none() && io::stdout().is_terminal() {
        return ProgressBar::hidden();
    }
    let style =
        ProgressStyle::with_template("{wide_bar} {pos}/{len} worlds, {eta} left").expect("the template is valid");
    ProgressBar::new(batch.count).with_style(style)
}
