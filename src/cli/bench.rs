//! `silkmaw bench`. A process can open its window only once, so each trial has a process of its own.

use std::io;
use std::path::Path;
use std::process::{Command, Stdio};
use std::sync::mpsc;

use bevy::math::UVec2;
use serde_json::Value;

use super::display::require_display;
use super::error::CliError;
use super::output::CommandOutput;
use crate::game::bench::{self, BENCHMARKS, Benchmark, offscreen};
use crate::game::{self};

/// Runs one benchmark trial or all of them, and writes a line of JSON for each. `offscreen` is the size of the
/// image to draw into, in place of a window.
pub fn run(only: Option<String>, offscreen: Option<UVec2>, out: Option<&Path>) -> Result<(), CliError> {
    let trial =
        only.as_ref().map(|name| Benchmark::from_name(name).ok_or(CliError::NoSuchTrial(name.clone()))).transpose()?;
    let output = CommandOutput::open_as(&["json", "jsonl", "ndjson"], out)?;
    if offscreen.is_none() && !matches!(trial, Some(Benchmark::Ticks)) {
        require_display()?;
    }
    let lines = match only.zip(trial) {
        Some((name, trial)) => vec![run_in_this_process(&name, trial, offscreen).ok_or(CliError::Stopped)?],
        None => run_all_in_subprocesses(offscreen).map_err(|_| CliError::Stopped)?,
    };
    output.write(|out| lines.iter().try_for_each(|line| writeln!(out, "{line}")))
}

/// Runs one trial in this process, and returns its report.
fn run_in_this_process(name: &str, trial: Benchmark, offscreen: Option<UVec2>) -> Option<Value> {
    let (sender, reports) = mpsc::channel();
    let report = move |line| sender.send(line).expect("the receiver outlives the app");
    match (trial, offscreen) {
        (Benchmark::Floor, _) => bench::run_floor_benchmark(offscreen, report),
        (_, Some(size)) => trial.run(|launch| offscreen::app(launch, size), report),
        (_, None) => trial.run(game::build_app, report),
    };
    let mut line: Value = serde_json::from_str(&reports.try_recv().ok()?).ok()?;
    line["trial"] = name.to_lowercase().into();
    Some(line)
}

/// Runs every trial in a child process, and adds each frame rate as a share of the empty scene's.
fn run_all_in_subprocesses(offscreen: Option<UVec2>) -> io::Result<Vec<Value>> {
    let mut lines: Vec<Value> = Vec::new();
    for (name, _) in BENCHMARKS {
        eprintln!("Timing {name}");
        let mut command = Command::new(std::env::current_exe()?);
        command.args(["bench", "--only", name]).stderr(Stdio::inherit());
        command.args(offscreen.map(|size| format!("--offscreen={}x{}", size.x, size.y)));
        let mut line: Value = serde_json::from_slice(&command.output()?.stdout)?;
        if let Some((fps, floor)) = line["fps"].as_f64().zip(lines.first().and_then(|floor| floor["fps"].as_f64())) {
            line["of_the_floor"] = ((100.0 * fps / floor).round() / 100.0).into();
        }
        lines.push(line);
    }
    Ok(lines)
}
