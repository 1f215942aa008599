//! The entry point in a browser. The address's fragment can ask for reports or a benchmark in place of the game.

use bevy::app::AppExit;

use crate::campaign::{Historian, WorldSpec};
use crate::export::{self, Subject};
use crate::game::{self, Launch, Screen, bench, host};

/// How many seeds `#worlds` reports, from 1.
const WORLDS: u64 = 20;

/// Opens the title screen, or runs the task that the address's fragment names.
pub fn main() -> AppExit {
    let task = host::call("task", &[]).ok().and_then(|task| task.as_string()).unwrap_or_default();
    if task == "worlds" {
        (1..=WORLDS).map(WorldSpec::standard).for_each(|spec| report_the_world(&spec));
        return AppExit::Success;
    }
    match task.strip_prefix("bench=").and_then(bench::Trial::named) {
        Some(trial) => trial.run(game::app, |line| report(&line)),
        None => game::play(Launch::new(Seed::random(), Screen::Title)),
    }
}

/// Hands a line of output to the page's JavaScript.
fn report(text: &str) {
    let _ = host::call("report", &[text.into()]);
}

/// Reports what `silkmaw burrow` and `silkmaw leviathan` print for a world, as JSON and then as Markdown.
fn report_the_world(spec: &WorldSpec) {
    let mut historian = Historian::brief();
    let world = historian.play(spec);
    let burrow = serde_json::to_string(&export::burrow::Report::new(world.resource(), world.resource(), &spec.rules));
    let leviathan = serde_json::to_string(&export::leviathan::Report::new(spec, historian.bequest(spec)));
    [burrow, leviathan].into_iter().flatten().for_each(|line| report(&line));
    [Subject::Burrow, Subject::Leviathan].into_iter().for_each(|subject| report(&export::document(subject, spec)));
}
