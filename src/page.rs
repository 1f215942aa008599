//! The entry point in a browser. The address's fragment can ask for reports or a benchmark in place of the game.

use bevy::app::AppExit;

use crate::campaign::{HeadlessBurrow, WorldSpec};
use crate::export::{self, ExportSubject};
use crate::game::{self, LaunchOptions, Screen, bench, platform};
use crate::rules::Seed;

/// How many seeds `#worlds` reports, from 1.
const WORLDS: u64 = 20;

/// Opens the title screen, or runs the task that the address's fragment names.
pub fn main() -> AppExit {
    let task = platform::call_js("task", &[]).ok().and_then(|task| task.as_string()).unwrap_or_default();
    if task == "worlds" {
        (1..=WORLDS).map(WorldSpec::standard).for_each(|spec| report_world(&spec));
        return AppExit::Success;
    }
    match task.strip_prefix("bench=").and_then(bench::Benchmark::from_name) {
        Some(benchmark) => benchmark.run(game::build_app, |line| report(&line)),
        None => game::run_game(LaunchOptions::new(Seed::random(), Screen::Title)),
    }
}

/// Hands a line of output to the page's JavaScript.
fn report(text: &str) {
    let _ = platform::call_js("report", &[text.into()]);
}

/// Reports what `silkmaw burrow` and `silkmaw leviathan` print for a world, as JSON and then as Markdown.
fn report_world(spec: &WorldSpec) {
    let mut headless = HeadlessBurrow::without_map();
    let world = headless.play(spec);
    let burrow =
        serde_json::to_string(&export::burrow::BurrowReport::new(world.resource(), world.resource(), &spec.rules));
    let leviathan = serde_json::to_string(&export::leviathan::LeviathanReport::new(spec, headless.bequest(spec)));
    [burrow, leviathan].into_iter().flatten().for_each(|line| report(&line));
    [ExportSubject::Burrow, ExportSubject::Leviathan]
        .into_iter()
        .for_each(|subject| report(&export::markdown_document(subject, spec)));
}
