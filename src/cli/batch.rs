//! `burrow`, `leviathan` and `autoplay`: worlds with no window, written as they are made.

use std::io::{self, IsTerminal, Write};

use bevy::prelude::*;
use indicatif::{ProgressBar, ProgressStyle};
use serde::Serialize;

use super::args::{Batch, Format, Skill};
use super::error::Error;
use super::output::Output;
use crate::autopilot::Skills;
use crate::campaign::{Historian, WorldSpec};
use crate::content::Rulebook;
use crate::export::{self, Export, Subject, WithHouseRules};

/// Runs `burrow` or `leviathan`: generates each world of the batch, and writes it in the format asked for.
pub fn worlds(subject: Subject, first: &WorldSpec, batch: &Batch) -> Result<(), Error> {
    let format = batch.format()?;
    let export = match (format, subject) {
        (Format::Json, _) => return reports(subject, first, batch),
        (Format::Md, _) => Export::Document(subject),
        (Format::Uvtt, Subject::Burrow) => return Err(Error::Refused("only `silkmaw leviathan` writes uvtt")),
        _ if batch.count > 1 => return Err(Error::Refused("a picture holds one world, so leave out --count")),
        (Format::Png, _) => Export::Map(subject),
        (Format::Uvtt, _) => Export::Tabletop,
    };
    let output = Output::open(batch.out.as_deref())?;
    let output = if format == Format::Md { output } else { output.for_a_picture()? };
    each_world(first, batch, output, |spec, out| {
        out.write_all(if spec.seed == first.seed { b"" } else { b"\n" })?;
        out.write_all(&export.make(spec))
    })
}

/// Writes a line of JSON for each world of the batch.
fn reports(subject: Subject, first: &WorldSpec, batch: &Batch) -> Result<(), Error> {
    // Where things lie changes no roll that is reported, so the page is left out.
    let mut historian = Historian::brief();
    each_world(first, batch, Output::open(batch.out.as_deref())?, |spec, out| match subject {
        Subject::Burrow => {
            let world = historian.play(spec);
            line(out, export::burrow::Report::new(world.resource(), world.resource(), &spec.rules), &spec.rules)
        }
        Subject::Leviathan => line(out, export::leviathan::Report::new(spec, historian.bequest(spec)), &spec.rules),
    })
}

/// Runs `autoplay`: the autopilot dives in each world of the batch, and a line of JSON is written for each.
pub fn autoplay(first: &WorldSpec, batch: &Batch, without: &[Skill]) -> Result<(), Error> {
    if batch.format()? != Format::Json {
        return Err(Error::Refused("`silkmaw autoplay` writes only json"));
    }
    let [dodges, minds_its_air, has_powers, knows_lives] =
        [Skill::Dodging, Skill::Air, Skill::Powers, Skill::History].map(|skill| !without.contains(&skill));
    let skills = Skills { dodges, minds_its_air, has_powers, knows_lives };
    let (mut app, mut historian) = (App::new(), Historian::brief());
    app.add_plugins(crate::campaign::autoplay::plugin);
    each_world(first, batch, Output::open(batch.out.as_deref())?, |spec, out| {
        let tale = crate::campaign::autoplay::play(app.world_mut(), spec, historian.bequest(spec), skills);
        line(out, export::autoplay::Report::new(&spec.seed, &tale), &spec.rules)
    })
}

/// Writes a report as one line of JSON, with the keys that house rules changed.
fn line(out: &mut dyn Write, report: impl Serialize, rulebook: &Rulebook) -> io::Result<()> {
    serde_json::to_writer(&mut *out, &WithHouseRules { report, house_rules: &rulebook.changed_keys })?;
    writeln!(out)
}

/// Calls `write` for each successive seed of the batch, with a progress bar.
fn each_world(
    first: &WorldSpec,
    batch: &Batch,
    output: Output,
    mut write: impl FnMut(&WorldSpec, &mut dyn Write) -> io::Result<()>,
) -> Result<(), Error> {
    let progress = progress_bar(batch);
    let written =
        output.write(|out| progress.wrap_iter(0..batch.count).try_for_each(|step| write(&first.after(step), out)));
    progress.finish_and_clear();
    written
}

/// Makes the batch's progress bar. It draws only on a terminal, and not where the results themselves are scrolling by.
fn progress_bar(batch: &Batch) -> ProgressBar {
    if batch.count == 1 || batch.out.is_none() && io::stdout().is_terminal() {
        return ProgressBar::hidden();
    }
    let style =
        ProgressStyle::with_template("{wide_bar} {pos}/{len} worlds, {eta} left").expect("the template is valid");
    ProgressBar::new(batch.count).with_style(style)
}
