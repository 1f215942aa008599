//! `burrow`, `leviathan` and `autoplay`: worlds with no window, written as they are made.

use std::io::{self, IsTerminal, Write};

use bevy::prelude::*;
use indicatif::{ProgressBar, ProgressStyle};
use serde::Serialize;

use super::args::{AutopilotSkill, BatchArgs, OutputFormat};
use super::error::CliError;
use super::output::CommandOutput;
use crate::autopilot::{PerkPolicy, PilotSkills};
use crate::campaign::autoplay::PilotSetup;
use crate::campaign::voyage::Voyage;
use crate::campaign::{HeadlessBurrow, PatronBot, PatronSkill, WorldSpec, voyage_bot};
use crate::content::{Rulebook, TradeId, VowId};
use crate::export::autoplay::AutoplayReport;
use crate::export::layout::LayoutReport;
use crate::export::{self, Export, ExportFormat, ExportOptions, ExportSubject, WithHouseRules};
use crate::rules::words::snake_case;

/// The dives after which the autopilot gives up a voyage, since house rules can make one endless.
const MOST_DIVES: u32 = 40;

/// The worlds that a command makes, and where it writes them.
#[derive(Clone)]
pub struct Worlds {
    pub first: WorldSpec,
    /// The bot that takes a hand in each, if any.
    pub patron: Option<PatronSkill>,
    pub batch: BatchArgs,
}

/// Runs `burrow` or `leviathan`: generates each world of the batch, and writes it in the format asked for.
pub fn export_worlds(
    subject: ExportSubject,
    worlds: &Worlds,
    options: ExportOptions,
    has_layout: bool,
) -> Result<(), CliError> {
    use OutputFormat::*;

    let (batch, format) = (&worlds.batch, worlds.batch.format()?);
    let misuses = [
        (has_layout && format != Json, "--layout adds to json only"),
        (options.is_in_ink && matches!(format, Json | Md), "--ink is for png, html and uvtt"),
        (options.is_for_players && format == Json, "--players is for md, html, png and uvtt"),
        (options.grid.is_some() && format != Uvtt, "--grid is for uvtt"),
        (options.organ.is_some() && !matches!(format, Png | Uvtt), "--organ is for png and uvtt"),
        (batch.count > 1 && !matches!(format, Json | Md), "a picture or a page holds one world, so leave out --count"),
    ];
    if let Some((_, cause)) = misuses.into_iter().find(|(is_so, _)| *is_so) {
        return Err(CliError::Refused(cause));
    }
    let format = match format {
        Json => return write_json_reports(subject, worlds, has_layout),
        Md => ExportFormat::Markdown,
        Html => ExportFormat::Html,
        Png => ExportFormat::Map,
        Uvtt => ExportFormat::Scene,
    };
    let output = CommandOutput::open(batch.out.as_deref())?;
    let output = if format == ExportFormat::Markdown { output } else { output.refuse_terminal()? };
    let (mut separator, mut refusal): (&[u8], _) = (b"", None);
    let written = write_each_world(worlds, output, |spec, out| {
        let file = Export { subject, format, options }.generate_file(spec).map_err(|cause| {
            refusal = Some(cause);
            io::ErrorKind::InvalidInput
        })?;
        out.write_all(std::mem::replace(&mut separator, b"\n"))?;
        out.write_all(&file)
    });
    refusal.map_or(written, |cause| Err(cause.into()))
}

/// Writes a line of JSON for each world of the batch.
fn write_json_reports(subject: ExportSubject, worlds: &Worlds, has_layout: bool) -> Result<(), CliError> {
    // Where things lie changes no roll that is reported, so the map is made only when it is asked for.
    let mut historian = if has_layout { HeadlessBurrow::with_map() } else { HeadlessBurrow::without_map() };
    write_each_world(worlds, CommandOutput::open(worlds.batch.out.as_deref())?, |spec, out| match subject {
        ExportSubject::Burrow => {
            let world = historian.play(spec);
            let layout = world.get_resource().map(|map| LayoutReport::new(world.resource(), world.resource(), map));
            let report = export::burrow::BurrowReport::new(world.resource(), world.resource(), &spec.rules);
            write_json_line(out, report.with_layout(layout), &spec.rules)
        }
        ExportSubject::Leviathan => {
            write_json_line(out, export::leviathan::LeviathanReport::new(spec, historian.bequest(spec)), &spec.rules)
        }
    })
}

/// Runs `autoplay`: the autopilot dives in each world of the batch, and a line of JSON is written for each.
pub fn autoplay(
    worlds: &Worlds,
    sailor: Option<&str>,
    without: &[AutopilotSkill],
    is_a_voyage: bool,
) -> Result<(), CliError> {
    if worlds.batch.format()? != OutputFormat::Json {
        return Err(CliError::Refused("`silkmaw autoplay` writes only json"));
    }
    let [dodges, minds_its_air, has_powers, knows_lives] =
        [AutopilotSkill::Dodging, AutopilotSkill::Air, AutopilotSkill::Powers, AutopilotSkill::History]
            .map(|skill| !without.contains(&skill));
    let perks = match () {
        () if without.contains(&AutopilotSkill::Perks) => PerkPolicy::Pass,
        () if without.contains(&AutopilotSkill::Theme) => PerkPolicy::Random,
        () => PerkPolicy::Themed,
    };
    let trade = sailor.map(|key| find_trade(key, &worlds.first.rules)).transpose()?;
    let setup = PilotSetup { trade, skills: PilotSkills { dodges, minds_its_air, has_powers, knows_lives, perks } };
    let (mut app, mut historian) = (App::new(), HeadlessBurrow::without_map());
    app.add_plugins(crate::campaign::autoplay::plugin);
    if is_a_voyage {
        return autoplay_voyages(worlds, app.world_mut(), setup);
    }
    write_each_world(worlds, CommandOutput::open(worlds.batch.out.as_deref())?, |spec, out| {
        let tale = crate::campaign::autoplay::play_dive(app.world_mut(), spec, historian.bequest(spec), setup);
        write_json_line(out, AutoplayReport::new(&spec.seed, &tale), &spec.rules)
    })
}

/// Has the autopilot play a voyage from each seed of the batch, and writes a line of JSON for each dive.
fn autoplay_voyages(worlds: &Worlds, world: &mut World, setup: PilotSetup) -> Result<(), CliError> {
    let mut patron = worlds.patron.map(|skill| PatronBot::new(skill, &worlds.first.rules));
    let voyages = Worlds { patron: None, ..worlds.clone() };
    write_each_world(&voyages, CommandOutput::open(worlds.batch.out.as_deref())?, |spec, out| {
        let rules = &*spec.rules;
        let mut voyage = Voyage::new(spec.seed.clone(), rules.trades.keys().copied().collect(), rules);
        while !voyage.is_over(rules) && voyage.dives < MOST_DIVES {
            let beast = voyage.beasts_done + 1;
            let (strait, tale) = voyage_bot::play_leg(world, &mut voyage, rules, (setup, patron.as_mut()));
            write_json_line(out, AutoplayReport::new(&strait.seed, &tale).in_voyage(&voyage, beast, rules), rules)?;
        }
        Ok(())
    })
}

/// Looks up a vow by its key, in any case and with spaces or hyphens.
pub fn find_vow(typed: &str, rulebook: &Rulebook) -> Result<VowId, CliError> {
    let (key, known) = (snake_case(typed), Vec::from_iter(rulebook.vows.keys().map(|vow| vow.0)).join(", "));
    rulebook.vows.keys().find(|vow| vow.0 == key).copied().ok_or(CliError::UnknownKey {
        what: "vow",
        typed: typed.into(),
        known,
    })
}

/// Looks up a trade that is aboard by its key, in any case and with spaces or hyphens.
fn find_trade(typed: &str, rulebook: &Rulebook) -> Result<TradeId, CliError> {
    let (key, aboard) = (snake_case(typed), || rulebook.trades.keys().take(rulebook.play.crew.aboard));
    let known = || Vec::from_iter(aboard().map(|trade| trade.0)).join(", ");
    aboard().find(|trade| trade.0 == key).copied().ok_or_else(|| CliError::UnknownKey {
        what: "sailor",
        typed: typed.into(),
        known: known(),
    })
}

/// Writes a report as one line of JSON, with the keys that house rules changed.
fn write_json_line(out: &mut dyn Write, report: impl Serialize, rulebook: &Rulebook) -> io::Result<()> {
    serde_json::to_writer(&mut *out, &WithHouseRules { report, house_rules: &rulebook.changed_keys })?;
    writeln!(out)
}

/// Calls `write` for each successive seed of the batch, with a progress bar.
fn write_each_world(
    worlds: &Worlds,
    output: CommandOutput,
    mut write: impl FnMut(&WorldSpec, &mut dyn Write) -> io::Result<()>,
) -> Result<(), CliError> {
    let Worlds { first, patron, batch } = worlds;
    if patron.is_some() && !first.seed.marks().is_empty() {
        return Err(CliError::Refused("this seed already holds a watcher's choices, so leave out --patron"));
    }
    let (progress, mut bot) = (progress_bar(batch), patron.map(|skill| PatronBot::new(skill, &first.rules)));
    let mut world = |step: u64| bot.as_mut().map_or(first.after(step), |bot| bot.meddle(&first.after(step)));
    let written = output.write(|out| progress.wrap_iter(0..batch.count).try_for_each(|step| write(&world(step), out)));
    progress.finish_and_clear();
    written
}

/// Makes the batch's progress bar. It draws only on a terminal, and not where the results themselves are scrolling by.
fn progress_bar(batch: &BatchArgs) -> ProgressBar {
    if batch.count == 1 || batch.out.is_none() && io::stdout().is_terminal() {
        return ProgressBar::hidden();
    }
    let style =
        ProgressStyle::with_template("{wide_bar} {pos}/{len} worlds, {eta} left").expect("the template is valid");
    ProgressBar::new(batch.count).with_style(style)
}
