//! What stands for the command line in a browser. The address's fragment can ask for reports in place of the game.

use bevy::app::AppExit;

use crate::export::{self, Subject};
use crate::game::{self, Launch, Screen, bench, host};
use crate::legacy::Historian;
use crate::rules::{Rulebook, Seed};

/// How many seeds `#worlds` reports, from 1.
const WORLDS: u64 = 20;

/// Opens the title screen.
pub fn main() -> AppExit {
    let task = host::call("task", &[]).ok().and_then(|task| task.as_string()).unwrap_or_default();
    if task == "worlds" {
        (1..=WORLDS).map(Seed::from).for_each(|seed| report_the_world(&seed));
        return AppExit::Success;
    }
    match task.strip_prefix("bench=").and_then(bench::Trial::named) {
        Some(trial) => trial.run(game::app, |line| report(&line)),
        None => game::play(Launch::new(Seed::random(), Screen::Title)),
    }
}

fn report(text: &str) {
    let _ = host::call("report", &[text.into()]);
}

/// What `silkmaw burrow` and `silkmaw leviathan` print, as JSON and then as Markdown.
fn report_the_world(seed: &Seed) {
    let rulebook = Rulebook::standard();
    let mut historian = Historian::brief(rulebook);
    let world = historian.play(seed);
    let burrow = serde_json::to_string(&export::burrow::Report::new(world.resource(), world.resource()));
    let leviathan = serde_json::to_string(&export::leviathan::Report::new(seed, historian.bequest(seed), rulebook));
    [burrow, leviathan].into_iter().flatten().for_each(|line| report(&line));
    [Subject::Burrow, Subject::Leviathan]
        .into_iter()
        .for_each(|subject| report(&export::document(subject, seed, rulebook)));
}
