//! `burrow`, `leviathan` and `autoplay`: worlds with no window, written as they are made.

use std::io::{self, IsTerminal, Write};

use bevy::prelude::*;
use indicatif::{ProgressBar, ProgressStyle};
use serde::Serialize;

use super::Error;
use super::args::{Batch, Format, Skill};
use super::output::Output;
use crate::export::{self, Export, Subject, WithHouseRules};
use crate::legacy::Historian;
use crate::leviathan::autopilot::{self, Skills};
use crate::rules::{Rulebook, Seed};

pub fn worlds(subject: Subject, first: &Seed, batch: &Batch, rulebook: &Rulebook) -> Result<(), Error> {
    let format = batch.format()?;
    let export = match (format, subject) {
        (Format::Json, _) => return reports(subject, first, batch, rulebook),
        (Format::Md, _) => Export::Document(subject),
        (Format::Uvtt, Subject::Burrow) => return Err(Error::Refused("only `silkmaw leviathan` writes uvtt")),
        _ if batch.count > 1 => return Err(Error::Refused("a picture holds one world, so leave out --count")),
        (Format::Png, _) => Export::Map(subject),
        (Format::Uvtt, _) => Export::Tabletop,
    };
    let output = Output::open(batch.out.as_deref())?;
    let output = if format == Format::Md { output } else { output.for_a_picture()? };
    each_world(first, batch, output, |seed, out| {
        out.write_all(if seed == first { b"" } else { b"\n" })?;
        out.write_all(&export.make(seed, rulebook))
    })
}

fn reports(subject: Subject, first: &Seed, batch: &Batch, rulebook: &Rulebook) -> Result<(), Error> {
    // Where things lie changes no roll that is reported, so the page is left out.
    let mut historian = Historian::brief(rulebook);
    each_world(first, batch, Output::open(batch.out.as_deref())?, |seed, out| match subject {
        Subject::Burrow => {
            let world = historian.play(seed);
            line(out, export::burrow::Report::new(world.resource(), world.resource()), rulebook)
        }
        Subject::Leviathan => {
            line(out, export::leviathan::Report::new(seed, historian.bequest(seed), rulebook), rulebook)
        }
    })
}

pub fn autoplay(first: &Seed, batch: &Batch, without: &[Skill], rulebook: &Rulebook) -> Result<(), Error> {
    if batch.format()? != Format::Json {
        return Err(Error::Refused("`silkmaw autoplay` writes only json"));
    }
    let [dodges, minds_its_air, has_powers, knows_lives] =
        [Skill::Dodging, Skill::Air, Skill::Powers, Skill::History].map(|skill| !without.contains(&skill));
    let skills = Skills { dodges, minds_its_air, has_powers, knows_lives };
    let (mut app, mut historian) = (App::new(), Historian::brief(rulebook));
    app.insert_resource(rulebook.clone()).add_plugins(crate::leviathan::plugin);
    each_world(first, batch, Output::open(batch.out.as_deref())?, |seed, out| {
        let tale = autopilot::play(app.world_mut(), seed, historian.bequest(seed), skills);
        line(out, export::autoplay::Report::new(seed, &tale), rulebook)
    })
}

fn line(out: &mut dyn Write, report: impl Serialize, rulebook: &Rulebook) -> io::Result<()> {
    serde_json::to_writer(&mut *out, &WithHouseRules { report, house_rules: &rulebook.changed_keys })?;
    writeln!(out)
}

fn each_world(
    first: &Seed,
    batch: &Batch,
    output: Output,
    mut write: impl FnMut(&Seed, &mut dyn Write) -> io::Result<()>,
) -> Result<(), Error> {
    let progress = progress_bar(batch);
    let written =
        output.write(|out| progress.wrap_iter(0..batch.count).try_for_each(|step| write(&first.after(step), out)));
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
