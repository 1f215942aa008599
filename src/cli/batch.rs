//! `burrow`, `leviathan` and `autoplay`: worlds with no window, written as they are made.

use bevy::prelude::*;
use serde::Serialize;

use super::args::{AutopilotSkill, OutputFormat};
use super::error::CliError;
use super::output::CommandOutput;
use super::worlds::{Worlds, write_each_world};
use crate::autopilot::{PerkPolicy, PilotSkills};
use crate::campaign::autoplay::PilotSetup;
use crate::campaign::voyage::Voyage;
use crate::campaign::{HeadlessBurrow, PatronBot, WorldSpec, voyage_bot};
use crate::content::{Rulebook, TradeId, VowId};
use crate::export::autoplay::AutoplayReport;
use crate::export::burrow::BurrowReport;
use crate::export::layout::LayoutReport;
use crate::export::leviathan::LeviathanReport;
use crate::export::{Export, ExportFormat, ExportOptions, ExportSubject, WithHouseRules};
use crate::rules::words::snake_case;

/// The dives after which the autopilot gives up a voyage, since house rules can make one endless.
const MOST_DIVES: u32 = 40;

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
    let export = Export { subject, format, options };
    let writer = || move |spec: &WorldSpec, out: &mut Vec<u8>| export.generate_file(spec).map(|file| *out = file);
    write_each_world(worlds, output, writer, b"\n")
}

/// Writes a line of JSON for each world of the batch.
fn write_json_reports(subject: ExportSubject, worlds: &Worlds, has_layout: bool) -> Result<(), CliError> {
    let writer = || {
        // Where things lie changes no roll that is reported, so the map is made only when it is asked for.
        let mut historian = if has_layout { HeadlessBurrow::with_map() } else { HeadlessBurrow::without_map() };
        move |spec: &WorldSpec, out: &mut Vec<u8>| {
            match subject {
                ExportSubject::Burrow => {
                    let world = historian.play(spec);
                    let layout =
                        world.get_resource().map(|map| LayoutReport::new(world.resource(), world.resource(), map));
                    let report = BurrowReport::new(world.resource(), world.resource(), &spec.rules);
                    write_json_line(out, report.with_layout(layout), &spec.rules);
                }
                ExportSubject::Leviathan => {
                    write_json_line(out, LeviathanReport::new(spec, historian.bequest(spec)), &spec.rules)
                }
            }
            Ok(())
        }
    };
    write_each_world(worlds, CommandOutput::open(worlds.batch.out.as_deref())?, writer, b"")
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
    // A voyage's patron takes a hand in each strait's world, and not in the voyage's own seed.
    let patron = worlds.patron.filter(|_| is_a_voyage);
    let writer = || {
        let (mut app, mut historian) = (App::new(), HeadlessBurrow::without_map());
        let mut patron = patron.map(|skill| PatronBot::new(skill, &worlds.first.rules));
        app.add_plugins(crate::campaign::autoplay::plugin);
        move |spec: &WorldSpec, out: &mut Vec<u8>| {
            if is_a_voyage {
                autoplay_voyage(app.world_mut(), spec, (setup, &mut patron), out);
            } else {
                let tale = crate::campaign::autoplay::play_dive(app.world_mut(), spec, historian.bequest(spec), setup);
                write_json_line(out, AutoplayReport::new(&spec.seed, &tale), &spec.rules);
            }
            Ok(())
        }
    };
    let worlds = Worlds { patron: worlds.patron.filter(|_| !is_a_voyage), ..worlds.clone() };
    write_each_world(&worlds, CommandOutput::open(worlds.batch.out.as_deref())?, writer, b"")
}

/// Has the autopilot play the voyage of a seed, and writes a line of JSON for each dive.
fn autoplay_voyage(
    world: &mut World,
    spec: &WorldSpec,
    (setup, patron): (PilotSetup, &mut Option<PatronBot>),
    out: &mut Vec<u8>,
) {
    let rules = &*spec.rules;
    let mut voyage = Voyage::new(spec.seed.clone(), rules.trades.keys().copied().collect(), rules);
    while !voyage.is_over(rules) && voyage.dives < MOST_DIVES {
        let beast = voyage.beasts_done + 1;
        let (strait, tale) = voyage_bot::play_leg(world, &mut voyage, rules, (setup, patron.as_mut()));
        write_json_line(out, AutoplayReport::new(&strait.seed, &tale).in_voyage(&voyage, beast, rules), rules);
    }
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
fn write_json_line(out: &mut Vec<u8>, report: impl Serialize, rulebook: &Rulebook) {
    let report = WithHouseRules { report, house_rules: &rulebook.changed_keys };
    serde_json::to_writer(&mut *out, &report).expect("a report is plain data, and memory takes any write");
    out.push(b'\n');
}
